using System;
using System.Runtime.CompilerServices;

namespace Attune.Interop
{
    /// <summary>
    /// Pointers into one world's columns, so that a read costs no native call.
    ///
    /// They are followed only while holding the gate, or a loan. Every call that may move or free a column first
    /// takes the gate and forgets them, and is refused during a loan. The gate is never held across a native call
    /// or user code, so it cannot deadlock. A reader that finds it taken asks the library instead of waiting.
    /// </summary>
    internal sealed unsafe class ColumnCache
    {
        private const int NoOneThread = 0;

        private Entry[] entries = new Entry[16];
        private int count;
        private ReadGate gate = ReadGate.Create();
        private int moves;
        private int mover;
        private int loans;
        private long movesBegun;
        private ulong destroyAfterLoans;

        /// <summary>Succeeds only on the gate's owner, which in most games is the one thread that reads.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal bool TryReadAsOwner(ulong actor, ulong attribute, out double value)
        {
            value = 0;
            if (!gate.TryEnterAsOwner()) return false;
            bool found = TryFollow(actor, attribute, ref value);
            gate.LeaveAsOwner();
            return found;
        }

        /// <summary>If it fails, <paramref name="stale"/> says whether <see cref="Learn"/> would help.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal bool TryRead(ulong actor, ulong attribute, out double value, out bool stale)
        {
            value = 0;
            stale = gate.TryEnter();
            if (!stale) return false;
            bool found = TryFollow(actor, attribute, ref value);
            gate.Leave();
            return found;
        }

        /// <summary>Fetches a column's pointers, and keeps them unless a move overlapped the fetch.</summary>
        internal void Learn(ulong world, ulong attribute)
        {
            gate.Enter();
            bool still = moves == 0;
            long before = movesBegun;
            gate.Leave();
            attune_column_view_t view;
            if (!still || Native.attune_attribute_view(world, attribute, &view) != Native.ATTUNE_OK) return;
            gate.Enter();
            try
            {
                if (movesBegun == before) Store(new Entry { Attribute = attribute, View = view });
            }
            finally
            {
                gate.Leave();
            }
        }

        /// <summary>Wraps a native call that may move columns.</summary>
        internal Move BeginMove()
        {
            int thread = Environment.CurrentManagedThreadId;
            gate.Enter();
            bool lent = loans > 0;
            if (!lent) Suspend(thread);
            gate.Leave();
            if (lent)
                throw new InvalidOperationException(
                    "The world cannot grow, load or take definitions during ReadColumn.");
            return new Move(this);
        }

        /// <summary>
        /// Keeps every column in place until the loan is disposed. A move on this same thread is no obstacle: it is
        /// waiting for one of its handlers, and the loan ends before that returns.
        /// </summary>
        internal Loan BeginLoan()
        {
            int thread = Environment.CurrentManagedThreadId;
            gate.Enter();
            bool moving = moves > 0 && mover != thread;
            if (!moving) loans++;
            gate.Leave();
            if (moving)
                throw new InvalidOperationException(
                    "ReadColumn cannot start while another thread grows or loads the world, or once it has ended.");
            return new Loan(this);
        }

        /// <summary>Sends every later read to the library.</summary>
        internal void Close()
        {
            gate.Enter();
            Suspend(NoOneThread);
            gate.Leave();
        }

        /// <summary>Destroys the native world now, or as soon as its last loan ends.</summary>
        internal void Destroy(ulong world)
        {
            gate.Enter();
            Suspend(NoOneThread);
            bool lent = loans > 0;
            if (lent) destroyAfterLoans = world;
            gate.Leave();
            if (!lent) Native.attune_world_destroy(world);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private bool TryFollow(ulong actor, ulong attribute, ref double value)
        {
            ref Entry entry = ref Find(entries, attribute);
            // An unused entry has no slots, so it holds nobody.
            if (!AttributeColumn.Holds(entry.View, actor)) return false;
            value = AttributeColumn.Read(entry.View, unchecked((uint)actor));
            return true;
        }

        // The table is at most half full, and a tag is already a good hash.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static ref Entry Find(Entry[] table, ulong attribute)
        {
            int mask = table.Length - 1;
            for (int index = unchecked((int)attribute) & mask; ; index = (index + 1) & mask)
            {
                ref Entry entry = ref table[index];
                if (entry.Attribute == attribute || entry.Attribute == 0) return ref entry;
            }
        }

        private void Store(in Entry entry)
        {
            gate.Exclude();
            if (count * 2 >= entries.Length)
            {
                var larger = new Entry[entries.Length * 2];
                foreach (Entry kept in entries)
                    if (kept.Attribute != 0) Find(larger, kept.Attribute) = kept;
                entries = larger;
            }
            ref Entry place = ref Find(entries, entry.Attribute);
            if (place.Attribute == 0) count++;
            place = entry;
        }

        private void Suspend(int thread)
        {
            mover = moves == 0 || mover == thread ? thread : NoOneThread;
            moves++;
            movesBegun++;
            if (count == 0) return;
            gate.Exclude();
            Array.Clear(entries, 0, entries.Length);
            count = 0;
        }

        /// <summary>The default value stands for a call that moves nothing.</summary>
        internal readonly struct Move : IDisposable
        {
            private readonly ColumnCache cache;

            internal Move(ColumnCache cache) => this.cache = cache;

            public void Dispose()
            {
                if (cache == null) return;
                cache.gate.Enter();
                cache.moves--;
                cache.gate.Leave();
            }
        }

        internal readonly struct Loan : IDisposable
        {
            private readonly ColumnCache cache;

            internal Loan(ColumnCache cache) => this.cache = cache;

            public void Dispose()
            {
                cache.gate.Enter();
                ulong world = --cache.loans == 0 ? cache.destroyAfterLoans : 0;
                cache.gate.Leave();
                if (world != 0) Native.attune_world_destroy(world);
            }
        }

        private struct Entry
        {
            internal ulong Attribute;
            internal attune_column_view_t View;
        }
    }
}
