using System;
using System.Runtime.CompilerServices;
using Attune.Interop;

namespace Attune
{
    // Effects that need no definition. One of d ticks is gone after exactly d steps.
    public sealed unsafe partial class HateWorld
    {
        /// <summary>Adds to Current for a while, and returns the effect's handle.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public long ApplyDuration(ulong actor, GameplayTag attribute, double magnitude, int durationTicks) =>
            ApplyDuration(actor, attribute, HateField.Current, ModifierOp.Add, magnitude, durationTicks);

        public long ApplyDuration(
            ulong actor, GameplayTag attribute, double magnitude, int durationTicks, GameplayTag grantStatus) =>
            ApplyDuration(actor, attribute, ModifierOp.Add, magnitude, durationTicks, grantStatus);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public long ApplyDuration(
            ulong actor, GameplayTag attribute, ModifierOp op, double magnitude, int durationTicks) =>
            ApplyDuration(actor, attribute, HateField.Current, op, magnitude, durationTicks);

        /// <summary>Modifies Current or a cap for a while, and returns the effect's handle.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public long ApplyDuration(
            ulong actor, GameplayTag attribute, HateField field, ModifierOp op, double magnitude, int durationTicks)
        {
            attune_lasting_desc_t desc;
            DescribeModifier(&desc, attribute, op, magnitude, durationTicks);
            desc.field = (uint)field;
            return ApplyLasting(actor, &desc);
        }

        /// <summary>The effect is suspended while <paramref name="ongoingRequirement"/> fails.</summary>
        public long ApplyDuration(
            ulong actor, GameplayTag attribute, ModifierOp op, double magnitude, int durationTicks,
            GameplayTagCondition[] ongoingRequirement) =>
            ApplyDuration(actor, attribute, op, magnitude, durationTicks, GameplayTag.Invalid, ongoingRequirement);

        /// <summary>The effect grants a status while it lasts.</summary>
        public long ApplyDuration(
            ulong actor, GameplayTag attribute, ModifierOp op, double magnitude, int durationTicks,
            GameplayTag grantStatus, GameplayTagCondition[] ongoingRequirement = null)
        {
            attune_condition_t* room = stackalloc attune_condition_t[Arguments.StackRoom(ongoingRequirement)];
            var ongoing = new ConditionList(room, ongoingRequirement);
            attune_lasting_desc_t desc;
            DescribeModifier(&desc, attribute, op, magnitude, durationTicks);
            desc.grant = grantStatus.Id;
            desc.ongoing = ongoing.Items;
            desc.ongoing_count = ongoing.Count;
            return ApplyLasting(actor, &desc);
        }

        /// <summary>
        /// Adds a stack to the actor's effect with this id, or starts it. A negative id makes a plain effect.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public long ApplyStackingDuration(
            ulong actor, GameplayTag attribute, ModifierOp op, double magnitudePerStack, int durationTicks,
            int effectId, int stackLimit, StackRefresh refresh = StackRefresh.RefreshDuration)
        {
            attune_lasting_desc_t desc;
            DescribeModifier(&desc, attribute, op, magnitudePerStack, durationTicks);
            if (effectId >= 0)
            {
                desc.stack_id = (uint)effectId;
                desc.stack_limit = (uint)Math.Max(1, stackLimit);
                desc.refresh = (uint)refresh;
            }
            return ApplyLasting(actor, &desc);
        }

        /// <summary>
        /// Returns <see cref="InvalidEffect"/>, and emits the cue, if the actor is immune to the asset tag.
        /// </summary>
        public long TryApplyDuration(
            ulong actor, GameplayTag attribute, ModifierOp op, double magnitude, int durationTicks,
            GameplayTag assetTag, GameplayTag blockedCue = default)
        {
            attune_lasting_desc_t desc;
            DescribeModifier(&desc, attribute, op, magnitude, durationTicks);
            desc.asset_tag = assetTag.Id;
            desc.blocked_cue = blockedCue.Id;
            return ApplyLasting(actor, &desc);
        }

        public long ApplyDurationCalc(
            ulong source, ulong target, GameplayTag attribute, ModifierOp op, MagnitudeCalc calc, int durationTicks) =>
            ApplyDuration(
                target, attribute, op, Arguments.NotNull(calc, nameof(calc))(this, source, target), durationTicks);

        public EffectResult ApplyLasting(ulong actor, LastingEffect effect)
        {
            attune_condition_t* room = stackalloc attune_condition_t[Arguments.StackRoom(effect.OngoingRequirement)];
            attune_lasting_desc_t desc = effect.ToNative(new ConditionList(room, effect.OngoingRequirement));
            ulong applied;
            uint outcome;
            Check(Native.attune_effect_apply_lasting(handle, actor, &desc, &applied, &outcome));
            return new EffectResult(applied, outcome);
        }

        /// <summary>
        /// Applies one effect to many actors in a single call. <paramref name="handles"/> may be empty.
        /// </summary>
        public void ApplyLasting(ReadOnlySpan<ulong> actors, LastingEffect effect, Span<long> handles = default)
        {
            Arguments.EmptyOrOnePerActor(handles.Length, actors.Length, nameof(handles));
            attune_condition_t* room = stackalloc attune_condition_t[Arguments.StackRoom(effect.OngoingRequirement)];
            attune_lasting_desc_t desc = effect.ToNative(new ConditionList(room, effect.OngoingRequirement));
            fixed (ulong* who = actors)
            fixed (long* applied = handles)
                CheckBatch(handles, Native.attune_effect_apply_lasting_batch(
                    handle, who, (uint)actors.Length, &desc, (ulong*)applied));
        }

        public long GrantStatusFor(ulong actor, GameplayTag status, int durationTicks) =>
            GrantFor(actor, TagSet.Status, status, durationTicks);

        public long GrantImmunityFor(ulong actor, GameplayTag immunity, int durationTicks) =>
            GrantFor(actor, TagSet.Immunity, immunity, durationTicks);

        public long GrantAbilityFor(ulong actor, GameplayTag ability, int durationTicks) =>
            GrantFor(actor, TagSet.Ability, Registered(ability), durationTicks);

        // The library takes no attribute to mean no modifier, where these calls always name one.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void DescribeModifier(
            attune_lasting_desc_t* desc, GameplayTag attribute, ModifierOp op, double magnitude, int ticks)
        {
            if (!attribute.IsValid) RequireDefinition(DefinitionKind.Attribute, attribute);
            desc->size = (uint)sizeof(attune_lasting_desc_t);
            desc->attribute = attribute.Id;
            desc->op = (uint)op;
            desc->magnitude = magnitude;
            desc->ticks = Arguments.Ticks(ticks);
            // For `= default`, Mono would make a slow call to clear the struct a second time.
            desc->grant = desc->asset_tag = desc->blocked_cue = 0;
            desc->field = desc->grant_set = desc->stack_id = desc->stack_limit = desc->refresh = 0;
            desc->ongoing = null;
            desc->ongoing_count = 0;
        }

        private long GrantFor(ulong actor, TagSet set, GameplayTag tag, int ticks) =>
            ApplyLasting(actor, new LastingEffect { Grant = tag, GrantSet = set, DurationTicks = ticks }).Handle;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private long ApplyLasting(ulong actor, attune_lasting_desc_t* desc)
        {
            ulong applied;
            Check(Native.attune_effect_apply_lasting(handle, actor, desc, &applied, null));
            return Handles.Effect(applied);
        }
    }
}
