using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Attune.Interop
{
    /// <summary>
    /// A spin lock that one thread, its owner, passes for reading without an atomic instruction, which would cost more
    /// than the read. The first thread to write is the owner, until a second one writes; from then on there is none.
    /// </summary>
    internal struct ReadGate
    {
        private const int Nobody = -1;

        private static int threadsNumbered;
        [ThreadStatic] private static int thisThread;

        private int locked;
        private bool mayBeOwned;
        private volatile int owner;
        private volatile bool ownerIsReading;

#if ENABLE_IL2CPP
        // IL2CPP has no process-wide barrier, without which an owner could not be put out.
        internal static ReadGate Create() => new ReadGate { owner = Nobody };
#else
        internal static ReadGate Create() => new ReadGate { owner = Nobody, mayBeOwned = true };
#endif

        /// <summary>If it returns true, the caller may read until <see cref="LeaveAsOwner"/>.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal bool TryEnterAsOwner()
        {
            if (owner != thisThread) return false;
            ownerIsReading = true;
            if (owner != Nobody) return true;
            ownerIsReading = false;
            return false;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void LeaveAsOwner() => ownerIsReading = false;

        /// <summary>If it returns true, the caller may read until <see cref="Leave"/>.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal bool TryEnter() => Interlocked.CompareExchange(ref locked, 1, 0) == 0;

        /// <summary>Enters in whichever way this thread can. <see cref="LeaveAfterRead"/> must be told which.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal bool TryEnterToRead(out bool asOwner) => (asOwner = TryEnterAsOwner()) || TryEnter();

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void LeaveAfterRead(bool asOwner)
        {
            if (asOwner) LeaveAsOwner();
            else Leave();
        }

        /// <summary>Keeps out every thread but the owner, which only reads.</summary>
        internal void Enter()
        {
            var wait = default(SpinWait);
            while (!TryEnter()) wait.SpinOnce();
        }

        /// <summary>After <see cref="Enter"/>, keeps out the owner too, so that the caller may write.</summary>
        internal void Exclude()
        {
            if (mayBeOwned)
            {
                mayBeOwned = false;
                if (thisThread == 0) thisThread = Interlocked.Increment(ref threadsNumbered);
                owner = thisThread;
            }
            else if (owner != Nobody && owner != thisThread)
            {
                // The barrier stands in for the one that the owner leaves out: after it, either the owner's flag is
                // seen here, or the owner's second look finds Nobody.
                owner = Nobody;
                Interlocked.MemoryBarrierProcessWide();
                var wait = default(SpinWait);
                while (ownerIsReading) wait.SpinOnce();
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void Leave() => Volatile.Write(ref locked, 0);
    }
}
