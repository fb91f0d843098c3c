using System;

namespace Attune.Interop
{
    /// <summary>The library spells "none" as 0, and HATE as all bits set.</summary>
    internal static class Handles
    {
        internal static ulong Actor(ulong native) => native == 0 ? HateWorld.InvalidActor : native;

        internal static ulong OptionalActor(ulong actor) => actor == HateWorld.InvalidActor ? 0 : actor;

        internal static long Effect(ulong native) => native == 0 ? HateWorld.InvalidEffect : (long)native;

        /// <summary>Converts what a batch call wrote, in place.</summary>
        internal static void Effects(Span<long> effects)
        {
            foreach (ref long effect in effects) effect = Effect((ulong)effect);
        }

        internal static ulong NativeEffect(long effect) => unchecked((ulong)effect);
    }
}
