using System;
using System.Buffers;
using System.Collections.Concurrent;
using System.Runtime.CompilerServices;
using Attune.Interop;

namespace Attune
{
    public sealed unsafe partial class HateWorld
    {
        private readonly ConcurrentDictionary<GameplayTag, AbilityDef> abilityDefs =
            new ConcurrentDictionary<GameplayTag, AbilityDef>();

        public int AbilityCount => Definitions(DefinitionKind.Ability).Count;

        /// <summary>How many payloads are waiting to fire.</summary>
        public int PendingTaskCount => Info.Payloads;

        /// <summary>Adds an ability. If its id is taken the first one stays, as in HATE.</summary>
        public void RegisterAbility(in AbilityDef ability)
        {
            if (!HasRegisteredAbility(ability.Id)) DefineAbility(ability);
        }

        /// <summary>Adds an ability, or replaces the one with its id.</summary>
        public void DefineAbility(AbilityDef ability)
        {
            if (!ability.Id.IsValid)
                throw new ArgumentException("An ability needs an id to be registered.", nameof(ability));
            attune_condition_t* room = stackalloc attune_condition_t[Arguments.StackRoom(ability.Requirement)];
            attune_ability_desc_t desc = ability.ToNative(new ConditionList(room, ability.Requirement));
            using (columns.BeginMove()) Check(Native.attune_ability_define(handle, &desc));
            abilityDefs[ability.Id] = ability;
        }

        public bool HasRegisteredAbility(GameplayTag ability) => HasDefinition(DefinitionKind.Ability, ability);

        /// <summary>What was last registered from C# under this id.</summary>
        public AbilityDef GetAbility(GameplayTag ability) =>
            abilityDefs.TryGetValue(Registered(ability), out AbilityDef found)
                ? found
                : throw new InvalidOperationException($"'{ability}' comes from JSON, and has no AbilityDef.");

        public void GrantAbility(ulong actor, GameplayTag ability) => AddTag(actor, ability, TagSet.Ability);

        public void RevokeAbility(ulong actor, GameplayTag ability) => RemoveTag(actor, ability, TagSet.Ability);

        public void RevokeAllAbilities(ulong actor) => ClearTags(actor, TagSet.Ability);

        /// <summary>Returns the number of live actors.</summary>
        public ulong GrantAbilityAll(GameplayTag ability) => (ulong)AddTagAll(ability, TagSet.Ability);

        /// <summary>Returns the number of live actors.</summary>
        public ulong RevokeAbilityAll(GameplayTag ability) => (ulong)RemoveTagAll(ability, TagSet.Ability);

        public bool HasAbility(ulong actor, GameplayTag ability) =>
            HasTag(actor, ability, TagMatch.Exact, TagSet.Ability);

        public bool CanActivate(ulong actor, GameplayTag ability)
        {
            Outcome outcome;
            Check(Native.attune_ability_check(handle, actor, ability.Id, 0, null, (uint*)&outcome));
            return outcome.Succeeded();
        }

        /// <summary>Needs no registration and no grant.</summary>
        public bool CanActivate(ulong actor, in AbilityDef ability) => RunInline(actor, ability, activate: false);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool TryActivate(ulong actor, GameplayTag ability)
        {
            Outcome outcome;
            Check(Native.attune_ability_activate(handle, actor, ability.Id, 0, null, (uint*)&outcome));
            return outcome.Succeeded();
        }

        /// <summary>Needs no registration and no grant.</summary>
        public bool TryActivate(ulong actor, in AbilityDef ability) => RunInline(actor, ability, activate: true);

        /// <summary>
        /// What <see cref="Activate(ulong, GameplayTag, ulong, double, ReadOnlySpan{NamedValue})"/> would answer.
        /// </summary>
        public Outcome CheckActivation(
            ulong actor, GameplayTag ability, ulong target = InvalidActor, double level = 1,
            ReadOnlySpan<NamedValue> values = default)
        {
            Outcome outcome;
            fixed (NamedValue* named = values)
            {
                attune_application_t how = Application(InvalidActor, level, named, values.Length);
                Check(Native.attune_ability_check(
                    handle, actor, ability.Id, Handles.OptionalActor(target), &how, (uint*)&outcome));
            }
            return outcome;
        }

        /// <summary>Activates an ability, all or nothing, and says why if it was refused.</summary>
        public Outcome Activate(
            ulong actor, GameplayTag ability, ulong target = InvalidActor, double level = 1,
            ReadOnlySpan<NamedValue> values = default)
        {
            Outcome outcome;
            fixed (NamedValue* named = values)
            {
                attune_application_t how = Application(InvalidActor, level, named, values.Length);
                Check(Native.attune_ability_activate(
                    handle, actor, ability.Id, Handles.OptionalActor(target), &how, (uint*)&outcome));
            }
            return outcome;
        }

        /// <summary>Activates an ability for many actors in a single call. Any span may be empty.</summary>
        public void Activate(
            ReadOnlySpan<ulong> actors, GameplayTag ability, ReadOnlySpan<ulong> targets = default,
            Span<Outcome> outcomes = default, double level = 1, ReadOnlySpan<NamedValue> values = default)
        {
            Arguments.EmptyOrOnePerActor(targets.Length, actors.Length, nameof(targets));
            Arguments.EmptyOrOnePerActor(outcomes.Length, actors.Length, nameof(outcomes));
            ulong[] converted = ArrayPool<ulong>.Shared.Rent(targets.Length);
            try
            {
                for (int i = 0; i < targets.Length; i++) converted[i] = Handles.OptionalActor(targets[i]);
                fixed (ulong* who = actors, whom = converted.AsSpan(0, targets.Length))
                fixed (Outcome* results = outcomes)
                fixed (NamedValue* named = values)
                {
                    attune_application_t how = Application(InvalidActor, level, named, values.Length);
                    Check(Native.attune_ability_activate_batch(
                        handle, who, (uint)actors.Length, ability.Id, whom, &how, (uint*)results));
                }
            }
            finally
            {
                ArrayPool<ulong>.Shared.Return(converted);
            }
        }

        /// <summary>Stops the casts and channels with this name or tag, or all of them. Returns how many.</summary>
        public int CancelAbilities(ulong actor, GameplayTag abilityOrTag = default)
        {
            uint cancelled;
            Check(Native.attune_ability_cancel(handle, actor, abilityOrTag.Id, &cancelled));
            return (int)cancelled;
        }

        public AbilityState GetAbilityState(ulong actor, GameplayTag ability)
        {
            AbilityState state;
            Check(Native.attune_ability_get_state(handle, actor, ability.Id, (attune_ability_state_t*)&state));
            return state;
        }

        // To the library an invalid tag means no ability, where HATE's calls throw as for any unregistered one.
        private GameplayTag Registered(GameplayTag ability)
        {
            RequireDefinition(DefinitionKind.Ability, ability);
            return ability;
        }

        private bool RunInline(ulong actor, AbilityDef ability, bool activate)
        {
            attune_condition_t* room = stackalloc attune_condition_t[Arguments.StackRoom(ability.Requirement)];
            attune_ability_desc_t desc = ability.ToNative(new ConditionList(room, ability.Requirement));
            Outcome outcome;
            Check(activate
                ? Native.attune_ability_activate_inline(handle, actor, &desc, (uint*)&outcome)
                : Native.attune_ability_check_inline(handle, actor, &desc, (uint*)&outcome));
            return outcome.Succeeded();
        }
    }
}
