using System;

namespace Attune.Interop
{
    /// <summary>Checks and conversions that must happen before a value can cross to the library.</summary>
    internal static class Arguments
    {
        /// <summary>Conditions and considerations are converted on the stack, which this protects.</summary>
        internal const int LongestList = 1024;

        internal static uint NotNegative(int value, string name) =>
            value >= 0 ? (uint)value : throw new ArgumentOutOfRangeException(name, value, "It cannot be negative.");

        internal static T NotNull<T>(T value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        /// <summary>As in HATE, a negative duration means the same as none.</summary>
        internal static ulong Ticks(int ticks) => ticks > 0 ? (ulong)ticks : 0;

        internal static uint Flag(bool value) => value ? 1u : 0u;

        internal static uint Length<T>(T[] items) => (uint)(items?.Length ?? 0);

        internal static int StackRoom<T>(T[] items) => Length(items) <= LongestList
            ? (int)Length(items)
            : throw new ArgumentException(
                $"A list of {typeof(T).Name} holds at most {LongestList}, not {items.Length}.");

        internal static void OnePerActor(int length, int actors, string name)
        {
            if (length != actors) throw new ArgumentException($"There are {actors} actors but {length} {name}.", name);
        }

        internal static void EmptyOrOnePerActor(int length, int actors, string name)
        {
            if (length != 0) OnePerActor(length, actors, name);
        }
    }
}
