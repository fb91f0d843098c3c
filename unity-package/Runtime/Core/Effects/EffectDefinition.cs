using System;
using System.Runtime.InteropServices;
using Attune.Interop;

namespace Attune
{
    /// <summary>What applying an ad hoc stacking effect again does to its end.</summary>
    public enum StackRefresh { RefreshDuration, KeepLongest, KeepExisting }

    public enum EffectDuration { Instant, Timed, Infinite }

    public enum EffectStacking { None, Refresh, AddStack }

    /// <summary>One change that a defined effect makes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct EffectModifier
    {
        private readonly attune_modifier_t raw;

        public EffectModifier(
            GameplayTag attribute, ModifierOp op, double magnitude, HateField field = HateField.Current) =>
            raw = new attune_modifier_t
            {
                attribute = attribute.Id,
                op = (uint)op,
                magnitude = magnitude,
                field = (uint)field,
            };

        public GameplayTag Attribute => raw.attribute;
        public ModifierOp Op => (ModifierOp)raw.op;
        public double Magnitude => raw.magnitude;
        public HateField Field => (HateField)raw.field;
    }

    /// <summary>
    /// An effect defined in code. JSON definitions offer more: formulas, procs and other kinds of stacking.
    /// </summary>
    public sealed class EffectDefinition
    {
        public EffectDefinition(GameplayTag name) => Name = name;

        public GameplayTag Name { get; }

        /// <summary>Removing the parent definition removes this one too.</summary>
        public GameplayTag Parent { get; set; }

        /// <summary>What the effect stacks by, and what immunity and removal by tag match.</summary>
        public GameplayTag AssetTag { get; set; }

        public GameplayTag BlockedCue { get; set; }
        public EffectDuration Duration { get; set; }
        public double DurationSeconds { get; set; }

        /// <summary>Above 0, the modifiers are applied as instants, once a period.</summary>
        public double PeriodSeconds { get; set; }

        /// <summary>From 0 to 1. Null applies always.</summary>
        public double? Chance { get; set; }

        public EffectStacking Stacking { get; set; }
        public int MaxStacks { get; set; }
        public bool ScaleWithStacks { get; set; }
        public bool UsesMagnitudeHook { get; set; }
        public EffectModifier[] Modifiers { get; set; } = Array.Empty<EffectModifier>();
        public GameplayTag[] GrantedTags { get; set; } = Array.Empty<GameplayTag>();
        public GameplayTag[] Cues { get; set; } = Array.Empty<GameplayTag>();
        public GameplayTag[] RequiredTags { get; set; } = Array.Empty<GameplayTag>();
        public GameplayTag[] BlockingTags { get; set; } = Array.Empty<GameplayTag>();

        /// <summary>Other effects with these tags are removed when this one is applied.</summary>
        public GameplayTag[] Removes { get; set; } = Array.Empty<GameplayTag>();
    }
}
