using System;
using System.Runtime.CompilerServices;
using Attune.Interop;

namespace Attune
{
    public enum ColumnStorage { UInt8, UInt16, UInt32, Single, Double }

    /// <summary>Receives a column from <see cref="HateWorld.ReadColumn"/>. A static lambda allocates nothing.</summary>
    public delegate void ColumnReader<TState>(AttributeColumn column, ref TState state);

    /// <summary>
    /// Every actor's Current value of one attribute, by slot, in the world's own memory. The compiler keeps it and
    /// its spans from outliving the reader that received it, and the world keeps the memory until then.
    /// </summary>
    public readonly unsafe ref struct AttributeColumn
    {
        private readonly attune_column_view_t view;

        internal AttributeColumn(in attune_column_view_t view) => this.view = view;

        /// <summary>The number of slots. Some may be free: see <see cref="Has"/>.</summary>
        public int Length => (int)view.slots;

        public ColumnStorage Storage => (ColumnStorage)view.storage;

        /// <summary>What to add to a stored number to get the value. It is 0 for floating-point attributes.</summary>
        public double Offset => view.offset;

        /// <summary>The value in a slot. It means nothing unless <see cref="Has"/> is true.</summary>
        public double this[int slot] => Read(view, InRange(slot));

        /// <summary>Whether the slot holds a live actor that has the attribute.</summary>
        public bool Has(int slot) => ActorAt(slot) != HateWorld.InvalidActor && IsPresent(view, (uint)slot);

        /// <summary>The actor in a slot, or <see cref="HateWorld.InvalidActor"/>.</summary>
        public ulong ActorAt(int slot) => ActorAt(view, InRange(slot));

        /// <summary>
        /// The stored numbers. <typeparamref name="T"/> must be the type that <see cref="Storage"/> names.
        /// </summary>
        public ReadOnlySpan<T> AsSpan<T>() where T : unmanaged
        {
            Type stored = Storage switch
            {
                ColumnStorage.UInt8 => typeof(byte),
                ColumnStorage.UInt16 => typeof(ushort),
                ColumnStorage.UInt32 => typeof(uint),
                ColumnStorage.Single => typeof(float),
                _ => typeof(double),
            };
            if (typeof(T) != stored)
                throw new InvalidCastException($"The column holds {stored.Name}, not {typeof(T).Name}.");
            return new ReadOnlySpan<T>(view.values, Length);
        }

        /// <summary>Whether the handle names a live actor that has the attribute. It checks the slot's range.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static bool Holds(in attune_column_view_t view, ulong actor) =>
            IsAlive(view, actor) && IsPresent(view, unchecked((uint)actor));

        /// <summary>It checks the slot's range.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static bool IsAlive(in attune_column_view_t view, ulong actor)
        {
            uint slot = unchecked((uint)actor), generation = (uint)(actor >> 32);
            return slot < view.slots && view.generations[slot] == generation && IsLive(generation);
        }

        /// <summary>The caller has checked the slot's range.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static ulong ActorAt(in attune_column_view_t view, uint slot)
        {
            uint generation = view.generations[slot];
            return IsLive(generation) ? ((ulong)generation << 32) | slot : HateWorld.InvalidActor;
        }

        /// <summary>The caller has checked the slot's range.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static double Read(in attune_column_view_t view, uint slot)
        {
            if (view.storage == Native.ATTUNE_STORAGE_F32) return ((float*)view.values)[slot];
            if (view.storage == Native.ATTUNE_STORAGE_F64) return ((double*)view.values)[slot];
            long stored = view.storage == Native.ATTUNE_STORAGE_U8 ? ((byte*)view.values)[slot]
                : view.storage == Native.ATTUNE_STORAGE_U16 ? ((ushort*)view.values)[slot]
                : ((uint*)view.values)[slot];
            return stored + view.offset;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static bool IsPresent(in attune_column_view_t view, uint slot) =>
            view.present == null || IsSet(view.present, slot);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static bool IsSet(ulong* bits, uint slot) => ((bits[slot / 64] >> (int)(slot % 64)) & 1) != 0;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static bool IsLive(uint generation) => (generation & 1) != 0;

        private uint InRange(int slot) =>
            slot >= 0 && slot < Length ? (uint)slot : throw new ArgumentOutOfRangeException(nameof(slot));
    }
}
