using System;
using System.Runtime.InteropServices;

namespace Tacgrid
{
    /// <summary>A thread's unmoving memory for arguments and lists, reused by every call.</summary>
    internal sealed unsafe class Scratch
    {
        private const int Alignment = 8;
        private const int FirstSize = 4096;

        private Block block;
        private long size;
        private long used;

        /// <summary>The bytes at the address that Reserve last gave.</summary>
        public long Spare => size - used;

        public void Reset() => used = 0;

        /// <summary>Memory that lasts until the end of the call.</summary>
        public void* Take(int count, int itemSize)
        {
            long bytes = ((long)count * itemSize + Alignment - 1) & -Alignment;
            void* taken = Reserve(bytes);
            used += bytes;
            return taken;
        }

        /// <summary>At least this much memory, which lasts only until more is asked for.</summary>
        public void* Reserve(long bytes)
        {
            if (block == null || bytes > Spare) Grow(Math.Max(2 * (used + bytes), FirstSize));
            return (byte*)block.Address + used;
        }

        private void Grow(long wanted)
        {
            var larger = new Block(wanted);
            block?.Dispose(); // what this call took from it lasts until the call ends
            block = larger;
            size = wanted;
        }

        private sealed class Block : NativeObject
        {
            public Block(long size) => Own((void*)Marshal.AllocHGlobal(new IntPtr(size)));

            internal override void Destroy(void* released) => Marshal.FreeHGlobal((IntPtr)released);
        }
    }
}
