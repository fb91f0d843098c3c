using System;

namespace Attune
{
    public enum HateValueType { Integral, SinglePrecision, DoublePrecision }

    /// <summary>One of an attribute's four values. A lasting effect cannot target Base.</summary>
    public enum HateField { Current, Min, Max, Base }

    /// <summary>AddPercent magnitudes are summed before they multiply, where Multiply magnitudes compound.</summary>
    public enum ModifierOp { Add, Multiply, Override, AddPercent }

    /// <summary>The column types that HATE names, with its numbers.</summary>
    public enum DataLensValueType { Int8 = 1, UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64, Float, Double }

    /// <summary>How a value follows a change of its maximum.</summary>
    public enum MaxAdjustment { Proportional, Delta }

    [Flags]
    public enum AttributeTraits
    {
        None = 0,

        /// <summary>Written as it is seen, like health: damage passes through flat buffs.</summary>
        Pool = 1,

        /// <summary>Only actors that were given it have it.</summary>
        Optional = 2,

        /// <summary>Sent to clients.</summary>
        Replicated = 8,
    }

    /// <summary>Declares an attribute: its name, its type and the range that it never leaves.</summary>
    public readonly struct HateAttribute
    {
        public readonly GameplayTag Tag;
        public readonly HateValueType Type;
        public readonly double Min;
        public readonly double Max;

        /// <summary>Reversed bounds are swapped. An infinite bound leaves that side open.</summary>
        public HateAttribute(GameplayTag tag, HateValueType type, double min, double max)
        {
            Tag = tag;
            Type = type;
            (Min, Max) = min > max ? (max, min) : (min, max);
        }

        public GameplayTagValueType LogicalType =>
            Type != HateValueType.Integral ? GameplayTagValueType.Decimal
            : Min >= 0 ? GameplayTagValueType.Unsigned
            : GameplayTagValueType.Signed;

        /// <summary>
        /// The narrowest primitive that holds the range. <see cref="AttributeColumn.Storage"/> is what Attune stores.
        /// </summary>
        public DataLensValueType StorageType => Type switch
        {
            HateValueType.SinglePrecision => DataLensValueType.Float,
            HateValueType.DoublePrecision => DataLensValueType.Double,
            _ when Within(0, byte.MaxValue) => DataLensValueType.UInt8,
            _ when Within(0, ushort.MaxValue) => DataLensValueType.UInt16,
            _ when Within(0, uint.MaxValue) => DataLensValueType.UInt32,
            _ when Min >= 0 => DataLensValueType.UInt64,
            _ when Within(sbyte.MinValue, sbyte.MaxValue) => DataLensValueType.Int8,
            _ when Within(short.MinValue, short.MaxValue) => DataLensValueType.Int16,
            _ when Within(int.MinValue, int.MaxValue) => DataLensValueType.Int32,
            _ => DataLensValueType.Int64,
        };

        public double Clamp(double value) => Math.Clamp(value, Min, Max);

        public bool IsValid(double value) => value >= Min && value <= Max;

        private bool Within(double low, double high) => Min >= low && Max <= high;
    }
}
