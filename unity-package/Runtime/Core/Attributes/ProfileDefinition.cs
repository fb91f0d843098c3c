using System;
using System.Runtime.InteropServices;
using Attune.Interop;

namespace Attune
{
    public enum TriggerComparison { AtMost, AtLeast, Equal }

    /// <summary>What an actor starts with. See <see cref="HateWorld.DefineProfile"/>.</summary>
    public sealed class ProfileDefinition
    {
        public ProfileDefinition(GameplayTag name) => Name = name;

        public GameplayTag Name { get; }
        public NamedValue[] Values { get; set; } = Array.Empty<NamedValue>();
        public ClampRule[] Clamps { get; set; } = Array.Empty<ClampRule>();
        public TriggerRule[] Triggers { get; set; } = Array.Empty<TriggerRule>();
        public GameplayTag[] BaseTags { get; set; } = Array.Empty<GameplayTag>();
    }

    /// <summary>Caps an attribute. The maximum follows <c>maxAttribute</c> if that is given.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ClampRule
    {
        private readonly attune_clamp_rule_t raw;

        public ClampRule(
            GameplayTag attribute, double? min = null, double? max = null, GameplayTag maxAttribute = default,
            bool log = false) =>
            raw = new attune_clamp_rule_t
            {
                attribute = attribute.Id,
                max_attribute = maxAttribute.Id,
                min = min ?? 0,
                max = max ?? 0,
                flags = (min.HasValue ? Native.ATTUNE_CLAMP_HAS_MIN : 0)
                    | (max.HasValue ? Native.ATTUNE_CLAMP_HAS_MAX : 0)
                    | (log ? Native.ATTUNE_CLAMP_LOG : 0),
            };

        public GameplayTag Attribute => raw.attribute;
    }

    /// <summary>Raises a gameplay event each time that an attribute comes to meet a threshold.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct TriggerRule
    {
        private readonly attune_trigger_rule_t raw;

        public TriggerRule(GameplayTag attribute, TriggerComparison comparison, double threshold, GameplayTag raises) =>
            raw = new attune_trigger_rule_t
            {
                attribute = attribute.Id,
                comparison = (uint)comparison,
                threshold = threshold,
                @event = raises.Id,
            };

        public GameplayTag Attribute => raw.attribute;
    }
}
