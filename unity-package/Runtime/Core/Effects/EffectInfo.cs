using System.Runtime.InteropServices;
using Attune.Interop;

namespace Attune
{
    /// <summary>An active effect, as it was when asked for.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct EffectInfo
    {
        private readonly attune_effect_info_t raw;

        public long Handle => Handles.Effect(raw.effect);
        public ulong Actor => raw.actor;
        public ulong Instigator => Handles.Actor(raw.instigator);

        /// <summary>Invalid for an effect that has no definition.</summary>
        public GameplayTag Definition => raw.definition;

        /// <summary>
        /// With <see cref="Op"/>, <see cref="Field"/> and <see cref="Magnitude"/>: the first modifier, at one stack.
        /// </summary>
        public GameplayTag Attribute => raw.attribute;

        public ModifierOp Op => (ModifierOp)raw.op;
        public HateField Field => (HateField)raw.field;
        public double Magnitude => raw.magnitude;
        public GameplayTag Grant => raw.grant;
        public TagSet GrantSet => (TagSet)raw.grant_set;
        public double Level => raw.level;
        public int Stacks => (int)raw.stacks;
        public bool Suspended => raw.suspended != 0;

        /// <summary>The id that an ad hoc effect stacks by, or -1.</summary>
        public int StackId => raw.stack_id;

        /// <summary>Null for an effect that lasts until it is removed.</summary>
        public ulong? EndTick => raw.end_tick == Native.ATTUNE_FOREVER ? (ulong?)null : raw.end_tick;

        public double SecondsLeft => EndTick.HasValue ? raw.seconds_left : double.PositiveInfinity;
    }
}
