using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Attune.Interop;

namespace Attune
{
    // Defined effects, and the removal and inspection of any effect.
    public sealed unsafe partial class HateWorld
    {
        public int ActiveEffectCount => Info.Effects;

        /// <summary>Applies a defined effect at level 1, with no instigator.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public EffectResult ApplyEffect(ulong actor, GameplayTag definition)
        {
            ulong applied;
            uint outcome;
            Check(Native.attune_effect_apply(handle, actor, definition.Id, null, &applied, &outcome));
            return new EffectResult(applied, outcome);
        }

        /// <summary>Applies a defined effect. Its formulas can read the instigator, the level and the values.</summary>
        public EffectResult ApplyEffect(
            ulong actor, GameplayTag definition, ulong instigator = InvalidActor, double level = 1,
            ReadOnlySpan<NamedValue> values = default)
        {
            ulong applied;
            uint outcome;
            fixed (NamedValue* named = values)
            {
                attune_application_t how = Application(instigator, level, named, values.Length);
                Check(Native.attune_effect_apply(handle, actor, definition.Id, &how, &applied, &outcome));
            }
            return new EffectResult(applied, outcome);
        }

        /// <summary>
        /// Applies a defined effect to many actors in a single call. The two result spans may be empty.
        /// </summary>
        public void ApplyEffect(
            ReadOnlySpan<ulong> actors, GameplayTag definition, ulong instigator = InvalidActor, double level = 1,
            ReadOnlySpan<NamedValue> values = default, Span<long> handles = default, Span<Outcome> outcomes = default)
        {
            Arguments.EmptyOrOnePerActor(handles.Length, actors.Length, nameof(handles));
            Arguments.EmptyOrOnePerActor(outcomes.Length, actors.Length, nameof(outcomes));
            fixed (ulong* who = actors)
            fixed (NamedValue* named = values)
            fixed (long* applied = handles)
            fixed (Outcome* results = outcomes)
            {
                attune_application_t how = Application(instigator, level, named, values.Length);
                CheckBatch(handles, Native.attune_effect_apply_batch(
                    handle, who, (uint)actors.Length, definition.Id, &how, (ulong*)applied, (uint*)results));
            }
        }

        /// <summary>
        /// Applies a defined effect to the actors that meet the conditions, and returns how many took it.
        /// </summary>
        public int ApplyEffectWhere(
            GameplayTag definition, GameplayTagCondition[] conditions, ulong instigator = InvalidActor,
            double level = 1, ReadOnlySpan<NamedValue> values = default)
        {
            attune_condition_t* room = stackalloc attune_condition_t[Arguments.StackRoom(conditions)];
            var where = new ConditionList(room, conditions);
            uint applied;
            fixed (NamedValue* named = values)
            {
                attune_application_t how = Application(instigator, level, named, values.Length);
                Check(Native.attune_effect_apply_where(
                    handle, definition.Id, &how, where.Items, where.Count, &applied));
            }
            return (int)applied;
        }

        /// <summary>Removes some stacks, or with 0 the whole effect. Returns false if it had already ended.</summary>
        public bool RemoveEffect(long effectHandle, int stacks = 0) => CheckUnless(
            Native.ATTUNE_ERROR_INVALID_EFFECT,
            Native.attune_effect_remove(handle, Handles.NativeEffect(effectHandle),
                Arguments.NotNegative(stacks, nameof(stacks))));

        /// <summary>
        /// Removes stacks (0 is all) from the effects with this tag or one below it. Returns how many it touched.
        /// </summary>
        public int RemoveEffectsByTag(ulong actor, GameplayTag tag, int stacks = 0)
        {
            uint touched;
            Check(Native.attune_effect_remove_by_tag(
                handle, actor, tag.Id, Arguments.NotNegative(stacks, nameof(stacks)), &touched));
            return (int)touched;
        }

        /// <summary>Removes stacks (0 is all) from the effects of a definition. Returns how many it touched.</summary>
        public int RemoveEffectsByDefinition(ulong actor, GameplayTag definition, int stacks = 0)
        {
            uint touched;
            Check(Native.attune_effect_remove_by_definition(
                handle, actor, definition.Id, Arguments.NotNegative(stacks, nameof(stacks)), &touched));
            return (int)touched;
        }

        public int RemoveAllEffects(ulong actor)
        {
            uint touched;
            Check(Native.attune_effect_remove_all(handle, actor, &touched));
            return (int)touched;
        }

        public bool IsEffectActive(long effectHandle)
        {
            uint active;
            Check(Native.attune_effect_is_active(handle, Handles.NativeEffect(effectHandle), &active));
            return active != 0;
        }

        /// <summary>Returns false if the effect has ended.</summary>
        public bool TryGetEffect(long effectHandle, out EffectInfo effect)
        {
            EffectInfo found = default;
            int status = Native.attune_effect_get_info(
                handle, Handles.NativeEffect(effectHandle), (attune_effect_info_t*)&found);
            effect = found;
            return CheckUnless(Native.ATTUNE_ERROR_INVALID_EFFECT, status);
        }

        /// <summary>It is 0 once the effect has ended.</summary>
        public int GetStackCount(long effectHandle) =>
            TryGetEffect(effectHandle, out EffectInfo effect) ? effect.Stacks : 0;

        public bool IsEffectSuspended(long effectHandle) =>
            TryGetEffect(effectHandle, out EffectInfo effect) && effect.Suspended;

        /// <summary>The seconds left on the longest timed effect that gives the actor this tag, or 0.</summary>
        public double GetTimeRemaining(ulong actor, GameplayTag tag)
        {
            double seconds;
            Check(Native.attune_effect_time_remaining(handle, actor, tag.Id, &seconds));
            return seconds;
        }

        /// <summary>Whether the actor has enough of every attribute that a definition takes from.</summary>
        public bool CanAfford(
            ulong actor, GameplayTag definition, ulong instigator = InvalidActor, double level = 1,
            ReadOnlySpan<NamedValue> values = default)
        {
            uint affordable;
            fixed (NamedValue* named = values)
            {
                attune_application_t how = Application(instigator, level, named, values.Length);
                Check(Native.attune_effect_can_afford(handle, actor, definition.Id, &how, &affordable));
            }
            return affordable != 0;
        }

        /// <summary>What a definition does to an attribute, for a tooltip.</summary>
        public double GetEffectMagnitude(GameplayTag definition, GameplayTag attribute)
        {
            double magnitude;
            Check(Native.attune_effect_get_magnitude(handle, definition.Id, attribute.Id, &magnitude));
            return magnitude;
        }

        /// <summary>Replaces the list's contents with an actor's effects.</summary>
        public void GetEffects(ulong actor, List<EffectInfo> results) =>
            Listing.Refill(results, EffectsOn(Handles.Actor(actor)));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static attune_application_t Application(
            ulong instigator, double level, NamedValue* values, int count) =>
            new attune_application_t
            {
                size = (uint)sizeof(attune_application_t),
                instigator = Handles.OptionalActor(instigator),
                level = level,
                flags = Native.ATTUNE_APPLICATION_HAS_LEVEL,
                values = (attune_named_value_t*)values,
                value_count = (uint)count,
            };

        // The effects were applied even if a handler threw, so their handles are converted first.
        private void CheckBatch(Span<long> handles, int status)
        {
            if (status == Native.ATTUNE_OK || status == Native.ATTUNE_ERROR_CASCADE_LIMIT) Handles.Effects(handles);
            Check(status);
        }

        /// <summary>With 0, everyone's.</summary>
        private ArraySegment<EffectInfo> EffectsOn(ulong actor) =>
            Listing.Fetch<EffectInfo, (ulong world, ulong actor)>(this, (handle, actor),
                static (of, items, capacity, count) =>
                    Native.attune_effect_list(of.world, of.actor, (attune_effect_info_t*)items, capacity, count));
    }
}
