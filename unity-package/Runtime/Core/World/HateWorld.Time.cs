using System;
using Attune.Interop;

namespace Attune
{
    public sealed unsafe partial class HateWorld
    {
        public ulong Tick => Info.Tick;

        /// <summary><see cref="Tick"/>, held at <see cref="int.MaxValue"/>.</summary>
        public int CurrentTick => NarrowTick(Tick);

        /// <summary>Runs whole ticks: payloads and periodic effects fire, then effects expire.</summary>
        public StepResult Step(int ticks = 1)
        {
            StepResult result;
            Check(Native.attune_world_step(
                handle, Arguments.NotNegative(ticks, nameof(ticks)), (attune_step_result_t*)&result));
            return result;
        }

        /// <summary>Runs the ticks that fit in this much time, and keeps the remainder for the next call.</summary>
        public StepResult Advance(double seconds)
        {
            StepResult result;
            Check(Native.attune_world_advance_seconds(handle, seconds, (attune_step_result_t*)&result));
            return result;
        }

        /// <summary>The ticks that a definition's duration of this many seconds lasts.</summary>
        public int TicksIn(double seconds)
        {
            ulong ticks;
            Check(Native.attune_world_ticks_in(handle, seconds, &ticks));
            return ticks <= int.MaxValue
                ? (int)ticks
                : throw new System.ArgumentOutOfRangeException(nameof(seconds), "Its ticks do not fit an int.");
        }

        /// <summary>
        /// Moves the clock only. It is the first of the three phases that <see cref="Step"/> runs together.
        /// </summary>
        public void AdvanceTick(int ticks = 1) =>
            Check(Native.attune_world_advance_clock(handle, Arguments.NotNegative(ticks, nameof(ticks))));

        /// <summary>Fires the payloads and periodic effects that are due. Returns the number of payloads.</summary>
        public int AdvanceAbilities()
        {
            ulong fired;
            Check(Native.attune_world_fire_due(handle, &fired));
            return (int)fired;
        }

        /// <summary>Removes the effects that are due, and returns how many.</summary>
        public ulong ExpireEffects()
        {
            ulong expired;
            Check(Native.attune_world_expire_due(handle, &expired));
            return expired;
        }

        /// <summary>Does nothing: every read is up to date.</summary>
        public void RecomputeCurrent() => ThrowIfDisposed();

        /// <inheritdoc cref="RecomputeCurrent"/>
        public void RecomputeTags() => ThrowIfDisposed();

        /// <inheritdoc cref="RecomputeCurrent"/>
        public void RecomputeAbilities() => ThrowIfDisposed();

        /// <inheritdoc cref="RecomputeCurrent"/>
        public void RecomputeImmunity() => ThrowIfDisposed();

        /// <inheritdoc cref="RecomputeCurrent"/>
        public void RecomputeSuspension() => ThrowIfDisposed();

        private static int NarrowTick(ulong tick) => (int)Math.Min(tick, int.MaxValue);
    }
}
