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

        private ViewTable views = ViewTable.Create();
        private ReadGate gate = ReadGate.Create();
        private int moves;
        private int mover;
        private int loans;
        private long movesBegun;
        private ulong destroyAfterLoans;

        /// <summary>Succeeds only on the gate's owner, which in most games is the one thread that reads.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal bool TryReadAsOwner(ulong actor, ulong attribute, uint field, out double value)
        {
            value = 0;
            if (!gate.TryEnterAsOwner()) return false;
            bool found = views.Find(attribute, field).TryRead(actor, ref value);
            gate.LeaveAsOwner();
            return found;
        }

        /// <summary>If it fails, <paramref name="learn"/> says whether <see cref="Learn"/> is due.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal bool TryRead(ulong actor, ulong attribute, uint field, out double value, out bool learn)
        {
            value = 0;
            learn = false;
            if (!gate.TryEnter()) return false;
            ref ViewTable.Entry entry = ref views.Find(attribute, field);
            bool found = entry.TryRead(actor, ref value);
            if (entry.ReadsToWait > 0) entry.ReadsToWait--;
            else learn = SlotOf(actor) >= entry.View.column.slots;
            gate.Leave();
            return found;
        }

        /// <summary>It fails for an actor that is not alive, and where no view tells.</summary>
        internal bool TryHas(ulong actor, ulong attribute, out bool has, out bool learn)
        {
            has = learn = false;
            if (!gate.TryEnterToRead(out bool asOwner)) return false;
            ref attune_column_view_t view = ref views.Find(attribute, Native.ATTUNE_FIELD_CURRENT).View.column;
            bool known = AttributeColumn.IsAlive(view, actor);
            has = known && AttributeColumn.IsPresent(view, SlotOf(actor));
            learn = SlotOf(actor) >= view.slots;
            gate.LeaveAfterRead(asOwner);
            return known;
        }

        /// <summary>It fails until some column has been learnt, and for a slot past the end.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal bool TryGetActorAt(uint slot, out ulong actor)
        {
            actor = HateWorld.InvalidActor;
            if (!gate.TryEnterToRead(out bool asOwner)) return false;
            bool known = slot < views.Actors.slots;
            if (known) actor = AttributeColumn.ActorAt(views.Actors, slot);
            gate.LeaveAfterRead(asOwner);
            return known;
        }

        /// <summary>Fetches a column's pointers, and keeps them unless a move overlapped the fetch.</summary>
        internal void Learn(ulong world, ulong attribute, uint field)
        {
            gate.Enter();
            bool still = moves == 0, hasWaited = views.Find(attribute, field).Attribute != 0;
            long before = movesBegun;
            gate.Leave();
            if (!still || !TryFetch(world, attribute, field, hasWaited, out ViewTable.Entry entry)) return;
            gate.Enter();
            try
            {
                if (movesBegun != before) return;
                gate.Exclude();
                views.Store(entry);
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
        private static uint SlotOf(ulong actor) => unchecked((uint)actor);

        // Viewing any field but Current may make a column, which every later write has to keep up. That is worth it
        // only for a field that is read for everyone, so it waits for one read a slot. It waits again if a hook asks.
        private static bool TryFetch(
            ulong world, ulong attribute, uint field, bool hasWaited, out ViewTable.Entry entry)
        {
            entry = new ViewTable.Entry { Attribute = attribute, Field = field };
            attune_field_view_t view = default;
            bool isCurrent = field == Native.ATTUNE_FIELD_CURRENT;
            bool made = !isCurrent && hasWaited
                && Native.attune_attribute_view_field(world, attribute, field, &view) == Native.ATTUNE_OK;
            if (!made && Native.attune_attribute_view(world, attribute, &view.column) != Native.ATTUNE_OK) return false;
            if (made || isCurrent) entry.View = view;
            else entry.ReadsToWait = view.column.slots;
            return true;
        }

        private void Suspend(int thread)
        {
            mover = moves == 0 || mover == thread ? thread : NoOneThread;
            moves++;
            movesBegun++;
            if (views.Actors.slots == 0) return;
            gate.Exclude();
            views.ForgetViews();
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
    }
}
