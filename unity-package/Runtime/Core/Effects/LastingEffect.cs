using Attune.Interop;

namespace Attune
{
    /// <summary>
    /// An effect that needs no definition, with every option that the <c>ApplyDuration</c> calls share out.
    /// </summary>
    public struct LastingEffect
    {
        /// <summary>Without one, the effect only grants its tag.</summary>
        public GameplayTag Attribute;

        public HateField Field;
        public ModifierOp Op;
        public double Magnitude;

        /// <summary>Null lasts until it is removed.</summary>
        public int? DurationTicks;

        public GameplayTag Grant;
        public TagSet GrantSet;

        /// <summary>
        /// An actor that is immune to this tag refuses the effect, and shows <see cref="BlockedCue"/>.
        /// </summary>
        public GameplayTag AssetTag;

        public GameplayTag BlockedCue;

        /// <summary>When <see cref="StackLimit"/> is above 0, an actor's effects with the same id stack.</summary>
        public int StackId;

        public int StackLimit;
        public StackRefresh Refresh;

        /// <summary>The effect is suspended while these fail.</summary>
        public GameplayTagCondition[] OngoingRequirement;

        internal unsafe attune_lasting_desc_t ToNative(ConditionList ongoing) => new attune_lasting_desc_t
        {
            size = (uint)sizeof(attune_lasting_desc_t),
            attribute = Attribute.Id,
            field = (uint)Field,
            op = (uint)Op,
            magnitude = Magnitude,
            ticks = DurationTicks is int ticks ? Arguments.Ticks(ticks) : Native.ATTUNE_FOREVER,
            grant = Grant.Id,
            grant_set = (uint)GrantSet,
            asset_tag = AssetTag.Id,
            blocked_cue = BlockedCue.Id,
            stack_id = Arguments.NotNegative(StackId, nameof(StackId)),
            stack_limit = Arguments.NotNegative(StackLimit, nameof(StackLimit)),
            refresh = (uint)Refresh,
            ongoing = ongoing.Items,
            ongoing_count = ongoing.Count,
        };
    }
}
