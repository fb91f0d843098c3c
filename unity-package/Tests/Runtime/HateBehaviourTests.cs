using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Attune.Tests
{
    /// <summary>What programs written for HATE rely on, beyond the recorded traces.</summary>
    public sealed class HateBehaviourTests : WorldFixture
    {
        [Test]
        public void TheManualsExamplesRun()
        {
            HateAttribute[] attributes = { Float(Health), Float(Mana) };
            Use(new HateWorld(attributes, new[] { Stunned, Cooldown }, abilityScoreSlots: 2, capacity: 10_000));
            World.SetBase(Actor, Health, 800);
            World.SetBase(Actor, Mana, 50);
            World.ApplyInstant(Actor, Health, ModifierOp.Add, -50);
            World.ApplyDuration(Actor, Health, ModifierOp.Add, 100, durationTicks: 5);
            World.ApplyDuration(Actor, Health, HateField.Max, ModifierOp.Multiply, 1.1, durationTicks: 5);
            World.ApplyDuration(Actor, Health, ModifierOp.Multiply, 1, 5, Burning);
            World.ApplyDuration(Actor, Health, ModifierOp.Multiply, 1, 5, null);
            World.RecomputeCurrent();
            Assert.AreEqual(850, Current(Health));

            var fireball = new AbilityDef(
                id: Spell, costAttr: Mana, costAmount: 20, cooldownTicks: 2, cooldownTag: Cooldown,
                requirement: new[] { Lacks(Stunned) });
            World.ScoreAbility(slot: 0, fireball,
                new[] { new Consideration(Health, Curve.Linear(0, 1000, slope: -1f, intercept: 1f)) },
                Aggregate.Product);
            World.PerturbScores(noiseLo: 0f, noiseHi: 1f, seed: 1234);
            World.PerturbScores(1234, 7);
            World.Select();
            Assert.AreEqual(0, World.GetChoice(Actor));

            World.RegisterAbility(fireball);
            World.GrantAbility(Actor, Spell);
            Assert.IsTrue(World.TryActivate(Actor, Spell));
            Assert.IsFalse(World.TryActivate(Actor, Spell));
            FixedStep(2);
            Assert.IsTrue(World.TryActivate(Actor, Spell));
        }

        [Test]
        public void ConstructorsThrowWhatHateThrows()
        {
            HateAttribute[] one = { Float(Health) };
            Assert.Throws<ArgumentNullException>(() => new HateWorld(null, 1));
            Assert.Throws<ArgumentNullException>(() => new HateWorld(one, null, 1));
            Assert.Throws<ArgumentException>(() => new HateWorld(new HateAttribute[0], 1));
            Assert.Throws<ArgumentException>(() => new HateWorld(one, 0));
            Assert.Throws<ArgumentException>(() => new HateWorld(one, new GameplayTag[0], -1, 1));
            int before = AttuneRuntime.GetWorlds().Count;
            Assert.Throws<ArgumentException>(() => new HateWorld(new HateAttribute[1], 1));
            Assert.IsTrue(AttuneRuntime.GetWorlds().Count <= before, "a failed constructor left its world behind");
        }

        [Test]
        public void TheLastDeclarationOfAnAttributeWins()
        {
            var last = new HateAttribute(Health, HateValueType.Integral, 9, 3);
            Use(new HateWorld(new[] { Float(Health), Float(Mana), last }, new[] { Stunned, Burning, Stunned }, 1));
            Assert.AreEqual(last, World.AttributeDef(Health));
            Assert.AreEqual(3, Current(Health));
            Assert.AreEqual(new[] { "Test.Health", "Test.Mana" }, World.AttributeNames.ToArray());
            Assert.AreEqual(Mana, World.AttributeTag(World.AttributeIndex(Mana)));
            Assert.AreEqual(null, World.AttributeName(World.AttributeCount));
            Assert.AreEqual(new[] { 2, -1 }, new[] { World.StatusBit(Stunned), World.StatusBit(Unknown) });
            Assert.AreEqual(
                new[] { "Test.Status.Burning", null }, new[] { World.TagName(1), World.TagName(World.StatusCount) });
        }

        [Test]
        public void TheWidestRangesCanBeDeclared()
        {
            foreach (HateValueType type in Enum.GetValues(typeof(HateValueType)))
                foreach (double bound in new[] { int.MaxValue, long.MaxValue, float.MaxValue, double.MaxValue })
                {
                    Use(type, -bound, bound);
                    World.SetBase(Actor, Health, -12);
                    Assert.AreEqual(-12, Current(Health));
                }
        }

        [Test]
        public void AFullWorldGivesInvalidActor()
        {
            for (int i = 1; i < 8; i++) Assert.AreEqual(i, HateWorld.SlotOf(World.SpawnActor()));
            Assert.AreEqual(HateWorld.InvalidActor, World.SpawnActor());
            Assert.AreEqual(8, World.LiveActorCount);
        }

        [Test]
        public void DespawningTwiceOrABadHandleDoesNothing()
        {
            foreach (ulong gone in new[] { Respawn(), HateWorld.InvalidActor, 0UL, 12345UL })
            {
                World.DespawnActor(gone);
                Assert.IsFalse(World.IsAlive(gone));
            }
            Assert.IsTrue(World.IsAlive(Actor));
        }

        [Test]
        public void UndeclaredNamesThrowKeyNotFound()
        {
            foreach (GameplayTag name in new[] { Unknown, GameplayTag.Invalid })
            {
                Assert.IsFalse(World.HasAttribute(name) || World.HasRegisteredAbility(name));
                TestDelegate[] calls =
                {
                    () => Current(name), () => World.SetBase(Actor, name, 1), () => World.AttributeIndex(name),
                    () => World.AttributeDef(name), () => World.ApplyDuration(Actor, name, 1, 1),
                    () => World.ApplyInstantAll(name, ModifierOp.Add, 1), () => World.HasAbility(Actor, name),
                    () => World.GrantAbility(Actor, name), () => World.RevokeAbility(Actor, name),
                    () => World.GrantAbilityAll(name), () => World.GrantAbilityFor(Actor, name, 1),
                    () => World.CanActivate(Actor, name), () => World.GetAbility(name),
                    () => World.TryActivate(Actor, name), () => World.CountEligible(name),
                };
                foreach (TestDelegate call in calls) Assert.Throws<KeyNotFoundException>(call);
            }
            StringAssert.Contains("Test.Unknown", Assert.Throws<KeyNotFoundException>(() => Current(Unknown)).Message);
        }

        [Test]
        public void TheFirstRegistrationOfAnAbilityStays()
        {
            Assert.Throws<ArgumentException>(() => World.RegisterAbility(default));
            World.RegisterAbility(new AbilityDef(Spell, Mana, 10));
            World.RegisterAbility(new AbilityDef(Spell, Mana, 90));
            Assert.AreEqual(1, World.GrantAbilityAll(Spell));
            World.TryActivate(Actor, Spell);
            Assert.AreEqual(90, Current(Mana));
            Assert.AreEqual(10, World.GetAbility(Spell).CostAmount);
            Assert.AreEqual(1, World.AbilityCount);
            World.RevokeAllAbilities(Actor);
            Assert.IsFalse(World.HasAbility(Actor, Spell));
        }

        [Test]
        public void ACooldownNeedsBothTicksAndATag()
        {
            var noTicks = new AbilityDef(cooldownTicks: -5, cooldownTag: Cooldown);
            foreach (AbilityDef ability in new[] { new AbilityDef(cooldownTicks: 5), noTicks })
                Assert.IsTrue(World.TryActivate(Actor, ability) && World.TryActivate(Actor, ability));
        }

        [Test]
        public void ANegativeDurationLastsUntilTheNextExpiry()
        {
            World.ApplyDuration(Actor, Health, 10, -5);
            Assert.AreEqual(110, Current(Health));
            Assert.AreEqual(1, World.ExpireEffects());
            Assert.AreEqual(100, Current(Health));
            Assert.Throws<ArgumentOutOfRangeException>(() => World.AdvanceTick(-1));
        }

        [Test]
        public void StackingTakesANegativeIdAndALimitBelowOne()
        {
            long Stack(int id, int limit) =>
                World.ApplyStackingDuration(Actor, Health, ModifierOp.Add, 1, 9, id, limit);
            Assert.AreNotEqual(Stack(-1, 5), Stack(-1, 5));
            Assert.AreEqual(Stack(0, 5), Stack(0, 5));
            Assert.AreEqual(1, World.GetStackCount(Stack(0, -3)));
            Assert.AreEqual(Stack(int.MaxValue, int.MaxValue), Stack(int.MaxValue, int.MaxValue));
            Assert.AreEqual(0, World.GetStackCount(HateWorld.InvalidEffect));
            Assert.IsFalse(World.IsEffectSuspended(HateWorld.InvalidEffect));
        }

        [Test]
        public void SnapshotsDescribeEffectsAndFilterBySlot()
        {
            ulong other = World.SpawnActor();
            World.ApplyDuration(Actor, Health, 1, 9);
            World.AdvanceTick(3);
            long handle = World.ApplyStackingDuration(other, Mana, ModifierOp.Multiply, 1.5, 4, 7, 5);
            var effects = new List<HateWorld.EffectSnapshot>();
            World.GetActiveEffects(effects, (int)other);
            var expected = new HateWorld.EffectSnapshot(
                handle, other, 1, ModifierOp.Multiply, 1.5f, 7, 1, false, 7, HateField.Current);
            Assert.AreEqual(expected, effects.Single());
            World.GetActiveEffects(effects, Actor);
            Assert.AreEqual(-1, effects.Single().EffectId);
            World.GetActiveEffects(effects, 999);
            Assert.AreEqual(0, effects.Count);
            Assert.AreEqual(3, World.CurrentTick);
        }

        [Test]
        public void EffectsThatEndWithinALongAdvanceAreStillCounted()
        {
            World.ApplyDuration(Actor, Health, 1, 1);
            World.ApplyDuration(Actor, Health, 10, 3);
            World.AdvanceTick(3);
            Assert.AreEqual(110, Current(Health));
            Assert.AreEqual(2, World.ExpireEffects());
        }

        [Test]
        public void PendingCuesIsALiveList()
        {
            IReadOnlyList<CueEvent> cues = World.PendingCues;
            World.TryActivate(Actor, new AbilityDef(activateCue: Flash));
            ulong gone = Respawn();
            World.EmitCue(Flash, gone, 2);
            World.EmitCue(Flash, HateWorld.InvalidActor, 3);
            World.EmitCue(Flash, Actor, 4);
            Assert.AreEqual(
                new[] { gone, gone, HateWorld.InvalidActor, Actor }, cues.Select(cue => cue.Actor).ToArray());
            Assert.AreEqual(new[] { 0, 2, 3, 4 }, cues.Select(cue => cue.Magnitude).ToArray());
            World.ClearCues();
            Assert.AreEqual(0, cues.Count);
            Assert.Throws<InvalidOperationException>(() => _ = Keep(new HateWorld()).PendingCues);
        }

        [Test]
        public void ParamsListsMayBeEmptyNullOrLong()
        {
            World.SetBaseStatus(Actor);
            World.SetBaseStatus(Actor, null);
            World.SetBaseStatus(Actor, Stunned, Burning, Cooldown);
            World.ClearBaseStatus(Actor, Stunned, Cooldown);
            Assert.IsTrue(World.HasAllStatus(Actor) && World.HasAllStatus(Actor, Burning));
            Assert.IsFalse(World.HasAllStatus(Actor, Burning, Stunned) || World.IsImmuneTo(Actor));
            Assert.AreEqual(new[] { 1, 1, 1 }, new[]
            {
                World.CountMatching(), World.CountMatching(null),
                World.CountMatching(Has(Burning), null, Lacks(Stunned)),
            });
            Assert.Throws<ArgumentException>(() => World.CountMatching(new GameplayTagCondition[1_000_000]));
        }

        [Test]
        public void CalculationsCallTheirDelegateOnce()
        {
            int calls = 0;
            World.ApplyInstantCalc(Actor, Actor, Health, ModifierOp.Add, (world, source, target) => ++calls);
            World.ApplyDurationCalc(Actor, Actor, Health, ModifierOp.Add, (world, source, target) => ++calls, 5);
            World.RunExecution(
                Actor, Actor, (world, source, target) => world.ApplyInstant(target, Health, ModifierOp.Add, ++calls));
            Assert.AreEqual(106, Current(Health));
            Assert.Throws<ArgumentNullException>(() => World.RunExecution(Actor, Actor, null));
        }

        [Test]
        public void ScoringThrowsWhatHateThrows()
        {
            Assert.Throws<ArgumentOutOfRangeException>(() => World.GetScore(Actor, 2));
            Assert.Throws<ArgumentOutOfRangeException>(
                () => World.ScoreAbility(-1, default(AbilityDef), null, Aggregate.Product));
            Use(new HateWorld(new[] { Float(Health) }, 1));
            Assert.Throws<InvalidOperationException>(() => World.Select());
            Assert.Throws<InvalidOperationException>(() => World.GetScore(Actor, 0));
            Assert.Throws<InvalidOperationException>(() => World.SetVariance(Actor, 1));
        }

        [Test]
        public void CopiesWriteWhatFits()
        {
            World.SpawnActor();
            World.EvaluateUtility(default(AbilityDef), Health, 0.005f, 0);
            float[] utilities = new float[1];
            Assert.AreEqual(1, World.CopyUtilities(utilities));
            Assert.AreEqual(0.5, utilities[0], 1e-6);
            Assert.AreEqual(2, World.CopyChoices(new int[5]));
            Assert.AreEqual(Actor, World.BestActorByUtility(out _));
        }

        [Test]
        public void TagsHaveNamesAndAncestry()
        {
            Assert.AreEqual(Stunned, GameplayTag.FromName(" test.status.STUNNED "));
            Assert.AreEqual("Test.Status.Stunned", GameplayTag.FromId(Stunned).ToString());
            Assert.IsTrue(Stunned.IsChildOf("Test") && Stunned.Parent.IsParentOf(Stunned));
            Assert.IsFalse(Stunned.IsChildOf(Stunned) || GameplayTag.FromName(null).IsValid);
            Assert.AreEqual("00000000000000FF", new GameplayTag(255).ToString());
            string longName = "Тест." + new string('é', 200);
            Assert.AreEqual(longName, GameplayTag.FromName(longName).Name);
            Assert.Throws<ArgumentException>(() => GameplayTag.FromName("A..B"));
            Assert.IsTrue(GameplayTagRegistry.ValidateTag("A_1.b") && !GameplayTagRegistry.ValidateTag("A.b c"));
        }

        [Test]
        public void TheRegistryAnswersById()
        {
            ulong parent = GameplayTagRegistry.Hash("test.status");
            Assert.AreEqual("Test.Status.Stunned", GameplayTagRegistry.GetName(Stunned));
            Assert.IsTrue(GameplayTagRegistry.IsRegistered(parent) && GameplayTagRegistry.IsAncestor(parent, Stunned));
            Assert.IsFalse(GameplayTagRegistry.IsRegistered(12345) || GameplayTagRegistry.IsAncestor(Stunned, parent));
        }

        [Test]
        public void AttributesAndCurvesDescribeThemselves()
        {
            var signed = new HateAttribute(Health, HateValueType.Integral, 200, -100);
            Assert.AreEqual(DataLensValueType.Int16, signed.StorageType);
            Assert.AreEqual(GameplayTagValueType.Signed, signed.LogicalType);
            Assert.IsTrue(signed.Clamp(300) == 200 && signed.IsValid(-100));
            Assert.AreEqual(0.75, Curve.Power(0, 10, 2, invert: true).Evaluate(5));
        }
    }
}
