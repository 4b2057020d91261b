using System;
using System.Threading;

namespace Tacgrid
{
    /// <summary>
    /// Owns memory in the C library, which goes when the object is disposed or finalised. Any number
    /// of threads may read an object at once, or one thread may change it.
    /// </summary>
    public abstract unsafe class NativeObject : IDisposable
    {
        private const long LeastPressure = 1 << 16;

        private IntPtr address;
        private long pressure;
        private NativeObject lender;

        internal NativeObject() { }

        /// <summary>Frees an object that was never disposed.</summary>
        ~NativeObject() => Release();

        /// <summary>Whether using the object throws <see cref="ObjectDisposedException"/>.</summary>
        public bool IsDisposed => Volatile.Read(ref (lender ?? this).address) == IntPtr.Zero;

        internal bool IsBorrowed => lender != null;

        /// <summary>Stays valid until the end of the <see cref="Call"/> in which it is read.</summary>
        internal void* Address
        {
            get
            {
                void* found = (void*)Volatile.Read(ref address);
                if (found == null || (lender != null && lender.IsDisposed)) ThrowDisposed();
                return found;
            }
        }

        /// <summary>
        /// Frees the object. It is safe in any order, more than once and from any thread: calls that
        /// are under way finish first. It does nothing to a set that another object owns.
        /// </summary>
        public void Dispose()
        {
            Release();
            GC.SuppressFinalize(this);
        }

        /// <summary>A rough size lets the collector know when a forgotten object matters.</summary>
        internal void Own(void* made, long roughSize = 0)
        {
            address = (IntPtr)made;
            if (roughSize < LeastPressure) return;
            GC.AddMemoryPressure(roughSize);
            pressure = roughSize;
        }

        internal void Borrow(void* lent, NativeObject owner)
        {
            address = (IntPtr)lent;
            lender = owner;
        }

        internal abstract void Destroy(void* released);

        private void Release()
        {
            if (IsBorrowed) return;
            IntPtr released = Interlocked.Exchange(ref address, IntPtr.Zero);
            if (released == IntPtr.Zero) return;
            Reclaimer.Retire(this, released);
            if (pressure != 0) GC.RemoveMemoryPressure(pressure);
        }

        private void ThrowDisposed() =>
            throw new ObjectDisposedException((lender ?? this).GetType().Name);
    }
}
