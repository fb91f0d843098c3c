using Attune.Interop;

namespace Attune
{
    /// <summary>
    /// An ability with a cost, a cooldown and a delayed instant on its caster. An invalid tag switches its part off.
    /// </summary>
    public readonly struct AbilityDef
    {
        public readonly GameplayTag Id;
        public readonly GameplayTag CostAttr;
        public readonly float CostAmount;
        public readonly int CooldownTicks;
        public readonly GameplayTag CooldownTag;
        public readonly GameplayTagCondition[] Requirement;
        public readonly GameplayTag ActivateCue;
        public readonly GameplayTag EffectAttr;
        public readonly ModifierOp EffectOp;
        public readonly float EffectMag;
        public readonly int EffectDelayTicks;
        public readonly GameplayTag EffectCue;

        public AbilityDef(
            GameplayTag id = default, GameplayTag costAttr = default, float costAmount = 0, int cooldownTicks = 0,
            GameplayTag cooldownTag = default, GameplayTagCondition[] requirement = null,
            GameplayTag activateCue = default, GameplayTag effectAttr = default, ModifierOp effectOp = ModifierOp.Add,
            float effectMag = 0, int effectDelayTicks = 0, GameplayTag effectCue = default)
        {
            Id = id;
            CostAttr = costAttr;
            CostAmount = costAmount;
            CooldownTicks = cooldownTicks;
            CooldownTag = cooldownTag;
            Requirement = requirement;
            ActivateCue = activateCue;
            EffectAttr = effectAttr;
            EffectOp = effectOp;
            EffectMag = effectMag;
            EffectDelayTicks = effectDelayTicks;
            EffectCue = effectCue;
        }

        internal unsafe attune_ability_desc_t ToNative(ConditionList requirement) => new attune_ability_desc_t
        {
            size = (uint)sizeof(attune_ability_desc_t),
            name = Id.Id,
            cost_attribute = CostAttr.Id,
            cost = CostAmount,
            cooldown_tag = CooldownTag.Id,
            cooldown_ticks = Arguments.Ticks(CooldownTicks),
            activate_cue = ActivateCue.Id,
            payload_attribute = EffectAttr.Id,
            payload_op = (uint)EffectOp,
            payload_magnitude = EffectMag,
            payload_delay_ticks = Arguments.Ticks(EffectDelayTicks),
            payload_cue = EffectCue.Id,
            requirement = requirement.Items,
            requirement_count = requirement.Count,
        };
    }
}
