using System;
using System.Runtime.CompilerServices;
using Attune.Interop;

namespace Attune
{
    public sealed unsafe partial class HateWorld
    {
        public delegate float MagnitudeCalc(HateWorld world, ulong source, ulong target);

        public delegate void ExecutionCalc(HateWorld world, ulong source, ulong target);

        /// <summary>Changes an attribute for good. It ignores immunity.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void ApplyInstant(ulong actor, GameplayTag attribute, ModifierOp op, double magnitude) =>
            Check(Native.attune_attribute_apply(handle, actor, attribute.Id, (uint)op, magnitude));

        /// <summary>Changes many actors in a single call, each by its own magnitude.</summary>
        public void ApplyInstant(
            ReadOnlySpan<ulong> actors, GameplayTag attribute, ModifierOp op, ReadOnlySpan<double> magnitudes)
        {
            Arguments.OnePerActor(magnitudes.Length, actors.Length, nameof(magnitudes));
            fixed (ulong* who = actors)
            fixed (double* items = magnitudes)
                Check(Native.attune_attribute_apply_batch(
                    handle, who, (uint)actors.Length, attribute.Id, (uint)op, items));
        }

        /// <summary>
        /// Returns false, and emits <paramref name="blockedCue"/>, if the actor is immune to the asset tag.
        /// </summary>
        public bool TryApplyInstant(
            ulong actor, GameplayTag attribute, ModifierOp op, double magnitude, GameplayTag assetTag,
            GameplayTag blockedCue = default)
        {
            Outcome outcome;
            Check(Native.attune_attribute_try_apply(
                handle, actor, attribute.Id, (uint)op, magnitude, assetTag.Id, blockedCue.Id, (uint*)&outcome));
            return outcome.Succeeded();
        }

        /// <summary>Changes every live actor, and returns how many there are.</summary>
        public ulong ApplyInstantAll(GameplayTag attribute, ModifierOp op, double magnitude)
        {
            uint count;
            Check(Native.attune_attribute_apply_all(handle, attribute.Id, (uint)op, magnitude, &count));
            return count;
        }

        /// <summary>Changes the actors that meet the conditions, and returns how many did.</summary>
        public int ApplyInstantWhere(
            GameplayTag attribute, ModifierOp op, double magnitude, params GameplayTagCondition[] conditions)
        {
            attune_condition_t* room = stackalloc attune_condition_t[Arguments.StackRoom(conditions)];
            return ApplyInstantWhere(attribute, op, magnitude, new ConditionList(room, conditions));
        }

        /// <summary>The same for one or two conditions, without allocating an array.</summary>
        public int ApplyInstantWhere(
            GameplayTag attribute, ModifierOp op, double magnitude, GameplayTagCondition first,
            GameplayTagCondition second = null)
        {
            attune_condition_t* room = stackalloc attune_condition_t[2];
            return ApplyInstantWhere(attribute, op, magnitude, new ConditionList(room, first, second));
        }

        /// <summary>
        /// Runs a hit through the world's damage pipeline. <paramref name="source"/> may be <see cref="InvalidActor"/>.
        /// </summary>
        public DamageResult DealDamage(
            ulong source, ulong target, double amount, ReadOnlySpan<GameplayTag> tags = default)
        {
            DamageResult result;
            fixed (GameplayTag* items = tags)
                Check(Native.attune_damage_deal(
                    handle, Handles.OptionalActor(source), target, amount, (ulong*)items, (uint)tags.Length,
                    (attune_damage_result_t*)&result));
            return result;
        }

        /// <inheritdoc cref="DealDamage(ulong, ulong, double, ReadOnlySpan{GameplayTag})"/>
        public DamageResult DealDamage(ulong source, ulong target, double amount, GameplayTag tag) =>
            DealDamage(source, target, amount, new ReadOnlySpan<GameplayTag>(&tag, tag.IsValid ? 1 : 0));

        public void ApplyInstantCalc(
            ulong source, ulong target, GameplayTag attribute, ModifierOp op, MagnitudeCalc calc) =>
            ApplyInstant(target, attribute, op, Arguments.NotNull(calc, nameof(calc))(this, source, target));

        public void RunExecution(ulong source, ulong target, ExecutionCalc exec)
        {
            ThrowIfDisposed();
            Arguments.NotNull(exec, nameof(exec))(this, source, target);
        }

        private int ApplyInstantWhere(GameplayTag attribute, ModifierOp op, double magnitude, ConditionList conditions)
        {
            uint count;
            Check(Native.attune_attribute_apply_where(
                handle, attribute.Id, (uint)op, magnitude, conditions.Items, conditions.Count, &count));
            return (int)count;
        }
    }
}
