using System;
using System.Collections.Generic;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>The buffer, capacity and count of a C call that gives a list.</summary>
    internal unsafe struct Listing
    {
        public void* Items;
        public uint Capacity;
        public uint Count;

        private readonly Scratch scratch;
        private readonly int itemSize;

        public Listing(Call call, int itemSize, int expected = 0) : this()
        {
            scratch = call.Scratch;
            this.itemSize = itemSize;
            Count = (uint)expected;
            MakeRoom();
        }

        public static List<T> Emptied<T>(List<T> into, uint count)
        {
            if (into == null) return new List<T>((int)count);
            into.Clear();
            return into;
        }

        /// <summary>Whether the call must be made again, now that there is room.</summary>
        public bool Outgrown(int status)
        {
            if (status == TAC_ERR_BUFFER) MakeRoom();
            else Check(status);
            return status == TAC_ERR_BUFFER;
        }

        public List<T> ToList<T>(List<T> into)
        {
            List<T> list = Emptied(into, Count);
            var items = new Span<T>(Items, (int)Count);
            for (int i = 0; i < items.Length; i++) list.Add(items[i]);
            return list;
        }

        private void MakeRoom()
        {
            Items = scratch.Reserve((long)Count * itemSize);
            Capacity = (uint)Math.Min(scratch.Spare / itemSize, uint.MaxValue);
        }
    }
}
