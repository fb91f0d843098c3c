using System;
using Attune.Interop;

namespace Attune
{
    // Utility AI for every actor at once. An ability given by tag needs the grant; one given as an AbilityDef does not.
    public sealed unsafe partial class HateWorld
    {
        public int AbilityScoreSlots => Info.ScoreSlots;

        public void EvaluateEligibility(GameplayTag ability) => CountEligible(ability);

        public void EvaluateEligibility(in AbilityDef ability) => CountEligible(ability);

        /// <summary>Marks the actors that could activate the ability, and returns how many there are.</summary>
        public int CountEligible(GameplayTag ability) => CountEligible(Registered(ability), null);

        /// <inheritdoc cref="CountEligible(GameplayTag)"/>
        public int CountEligible(in AbilityDef ability)
        {
            GameplayTagCondition[] requirement = ability.Requirement;
            attune_condition_t* room = stackalloc attune_condition_t[Arguments.StackRoom(requirement)];
            attune_ability_desc_t gate = ability.ToNative(new ConditionList(room, requirement));
            return CountEligible(default, &gate);
        }

        public bool IsEligible(ulong actor)
        {
            uint eligible;
            Check(Native.attune_ai_is_eligible(handle, actor, &eligible));
            return eligible != 0;
        }

        /// <summary>Gives each eligible actor a utility of Current * slope + offset, held between 0 and 1.</summary>
        public void EvaluateUtility(in AbilityDef ability, GameplayTag weightAttr, float slope, float offset)
        {
            GameplayTagCondition[] requirement = ability.Requirement;
            attune_condition_t* room = stackalloc attune_condition_t[Arguments.StackRoom(requirement)];
            attune_ability_desc_t gate = ability.ToNative(new ConditionList(room, requirement));
            Check(Native.attune_ai_evaluate_utility(handle, 0, &gate, weightAttr.Id, slope, offset));
        }

        /// <summary>The same for a registered ability. With an invalid tag, everyone is eligible.</summary>
        public void EvaluateUtility(GameplayTag ability, GameplayTag weightAttr, float slope, float offset) =>
            Check(Native.attune_ai_evaluate_utility(handle, ability.Id, null, weightAttr.Id, slope, offset));

        public float GetUtility(ulong actor)
        {
            float utility;
            Check(Native.attune_ai_get_utility(handle, actor, &utility));
            return utility;
        }

        /// <summary>The actor with the highest utility above 0, or <see cref="InvalidActor"/>.</summary>
        public ulong BestActorByUtility(out float bestUtility)
        {
            ulong best;
            float utility;
            Check(Native.attune_ai_best_actor(handle, &best, &utility));
            bestUtility = utility;
            return Handles.Actor(best);
        }

        /// <summary>
        /// Scores one slot for every actor. Those that could not activate the ability cannot choose it.
        /// </summary>
        public void ScoreAbility(int slot, in AbilityDef ability, Consideration[] considerations, Aggregate aggregate)
        {
            GameplayTagCondition[] requirement = ability.Requirement;
            attune_condition_t* room = stackalloc attune_condition_t[Arguments.StackRoom(requirement)];
            attune_ability_desc_t gate = ability.ToNative(new ConditionList(room, requirement));
            Score(slot, default, &gate, considerations, aggregate);
        }

        /// <summary>The same for a registered ability. With an invalid tag, everyone is eligible.</summary>
        public void ScoreAbility(int slot, GameplayTag ability, Consideration[] considerations, Aggregate aggregate) =>
            Score(slot, ability, null, considerations, aggregate);

        /// <summary>
        /// Adds each actor's variance times repeatable noise to its scores. The tick defaults to the world's.
        /// </summary>
        public void PerturbScores(ulong seed, ulong? tick = null, float noiseLo = -1, float noiseHi = 1) =>
            Check(Native.attune_ai_perturb(handle, seed, tick ?? Tick, noiseLo, noiseHi));

        /// <summary>Makes each actor's best eligible slot its choice. Returns the number of live actors.</summary>
        public ulong Select(float minScore = 0)
        {
            uint actors;
            Check(Native.attune_ai_select(handle, minScore, &actors));
            return actors;
        }

        /// <summary>The slot that the last <see cref="Select"/> chose, or -1.</summary>
        public int GetChoice(ulong actor)
        {
            int choice;
            Check(Native.attune_ai_get_choice(handle, actor, &choice));
            return choice;
        }

        public float GetScore(ulong actor, int slot)
        {
            float score;
            Check(Native.attune_ai_get_score(handle, actor, Arguments.NotNegative(slot, nameof(slot)), &score));
            return score;
        }

        public void SetVariance(ulong actor, float variance) =>
            Check(Native.attune_ai_set_variance(handle, actor, variance));

        public float GetVariance(ulong actor)
        {
            float variance;
            Check(Native.attune_ai_get_variance(handle, actor, &variance));
            return variance;
        }

        /// <summary>Returns the number of live actors.</summary>
        public ulong SetVarianceAll(float variance)
        {
            uint actors;
            Check(Native.attune_ai_set_variance_all(handle, variance, &actors));
            return actors;
        }

        /// <summary>Forces an actor's choice until it is cleared. A negative slot clears it.</summary>
        public void SetCommand(ulong actor, int abilitySlot) =>
            Check(Native.attune_ai_set_command(handle, actor, abilitySlot));

        public void ClearCommand(ulong actor) => SetCommand(actor, -1);

        /// <summary>Returns the number of live actors.</summary>
        public ulong ClearCommandAll()
        {
            uint actors;
            Check(Native.attune_ai_clear_commands(handle, &actors));
            return actors;
        }

        /// <summary>Writes as many as fit, in the order of <see cref="CopyActors"/>, and returns how many.</summary>
        public int CopyChoices(int[] dest) => CopyChoices(Arguments.NotNull(dest, nameof(dest)).AsSpan());

        /// <inheritdoc cref="CopyChoices(int[])"/>
        public int CopyChoices(Span<int> dest)
        {
            uint count;
            fixed (int* items = dest) Check(Native.attune_ai_copy_choices(handle, items, (uint)dest.Length, &count));
            return Math.Min((int)count, dest.Length);
        }

        /// <inheritdoc cref="CopyChoices(int[])"/>
        public int CopyUtilities(float[] dest) => CopyUtilities(Arguments.NotNull(dest, nameof(dest)).AsSpan());

        /// <inheritdoc cref="CopyChoices(int[])"/>
        public int CopyUtilities(Span<float> dest)
        {
            uint count;
            fixed (float* items = dest)
                Check(Native.attune_ai_copy_utilities(handle, items, (uint)dest.Length, &count));
            return Math.Min((int)count, dest.Length);
        }

        /// <inheritdoc cref="CopyChoices(int[])"/>
        public int CopyEligibility(int[] dest) => CopyEligibility(Arguments.NotNull(dest, nameof(dest)).AsSpan());

        /// <inheritdoc cref="CopyChoices(int[])"/>
        public int CopyEligibility(Span<int> dest)
        {
            uint count;
            fixed (int* items = dest)
                Check(Native.attune_ai_copy_eligibility(handle, items, (uint)dest.Length, &count));
            return Math.Min((int)count, dest.Length);
        }

        private int CountEligible(GameplayTag ability, attune_ability_desc_t* gate)
        {
            uint count;
            Check(Native.attune_ai_evaluate_eligibility(handle, ability.Id, gate, &count));
            return (int)count;
        }

        private void Score(
            int slot, GameplayTag ability, attune_ability_desc_t* gate, Consideration[] considerations,
            Aggregate aggregate)
        {
            int count = Arguments.StackRoom(considerations);
            attune_consideration_t* items = stackalloc attune_consideration_t[count];
            for (int i = 0; i < count; i++) items[i] = considerations[i].ToNative();
            Check(Native.attune_ai_score(
                handle, Arguments.NotNegative(slot, nameof(slot)), ability.Id, gate, items, (uint)count,
                (uint)aggregate));
        }
    }
}
