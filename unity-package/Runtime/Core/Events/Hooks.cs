using System;
using System.Runtime.InteropServices;
using Attune.Interop;

namespace Attune
{
    /// <summary>Sees a change before it is clamped, and returns the value to use.</summary>
    public delegate double PreChangeHook(ulong actor, GameplayTag attribute, double attempted);

    /// <summary>Returns the magnitude of one modifier, when its effect is applied and at each periodic tick.</summary>
    public delegate double MagnitudeHook(MagnitudeQuery query);

    /// <summary>
    /// Starts <paramref name="work"/> on up to <paramref name="helpers"/> other threads, and need not wait for them:
    /// the calling thread does whatever they leave, and work that starts late does no harm. It must not call the world.
    /// </summary>
    public delegate void JobScheduler(Action work, int helpers);

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct MagnitudeQuery
    {
        private readonly attune_magnitude_query_t raw;

        public ulong Target => raw.target;
        public ulong Instigator => Handles.Actor(raw.instigator);
        public GameplayTag Definition => raw.definition;
        public GameplayTag Attribute => raw.attribute;
        public double Level => raw.level;

        /// <summary>What the definition gives.</summary>
        public double Magnitude => raw.magnitude;
    }
}
