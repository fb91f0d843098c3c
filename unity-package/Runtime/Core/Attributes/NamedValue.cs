using System.Runtime.InteropServices;

namespace Attune
{
    /// <summary>An attribute's value, or a number that the caller passes to an effect's formulas.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct NamedValue
    {
        public readonly GameplayTag Name;
        public readonly double Value;

        public NamedValue(GameplayTag name, double value)
        {
            Name = name;
            Value = value;
        }
    }
}
