using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Attune.Tests
{
    /// <summary>One test for each fault in the table of the page on moving from HATE, under the same number.</summary>
    public sealed class HateBugTests : WorldFixture
    {
        private static readonly Consideration[] ByHealth = { new Consideration(Health, Curve.Linear(0, 100)) };

        [Test]
        public void B01_AnOldHandleDoesNotReachTheNewcomer()
        {
            ulong old = Respawn();
            Assert.IsFalse(World.IsAlive(old));
            Assert.Throws<ArgumentException>(() => World.ApplyInstant(old, Health, ModifierOp.Add, 5));
            Assert.AreEqual(0, Current(Health));
        }

        [Test]
        public void B02_DespawningRemovesEffects()
        {
            World.ApplyDuration(Actor, Health, 100, 50, Burning);
            Respawn();
            FixedStep();
            Assert.AreEqual(0, Current(Health));
            Assert.IsFalse(World.HasStatus(Actor, Burning));
        }

        [Test]
        public void B03_ANewcomerHasNoStatus()
        {
            World.SetBaseStatus(Actor, Stunned);
            Respawn();
            Assert.IsFalse(World.HasStatus(Actor, Stunned));
        }

        [Test]
        public void B04_APayloadDiesWithItsCaster()
        {
            Assert.IsTrue(
                World.TryActivate(Actor, new AbilityDef(effectAttr: Health, effectMag: 7, effectDelayTicks: 2)));
            Respawn();
            FixedStep(3);
            Assert.AreEqual(0, Current(Health));
        }

        [Test]
        public void B05_DeadAndForgedHandlesAreRefused()
        {
            Assert.AreEqual(100, Current(Health));
            foreach (ulong bad in new[] { Respawn(), HateWorld.InvalidActor, 1UL << 32, 0UL, Actor - (1UL << 32) })
            {
                Assert.Throws<ArgumentException>(() => World.GetCurrent(bad, Health));
                Assert.Throws<ArgumentException>(() => World.SetBase(bad, Health, 1));
                Assert.Throws<ArgumentException>(() => World.TryActivate(bad, new AbilityDef(Spell)));
                Assert.Throws<ArgumentException>(() => World.ApplyDuration(bad, Health, 1, 5));
            }
            Assert.AreEqual(0, World.ActiveEffectCount);
        }

        [Test]
        public void B06_AnExpiredHandleNamesNothing()
        {
            long expired = World.ApplyStackingDuration(Actor, Health, ModifierOp.Add, 1, 1, 7, 5);
            FixedStep();
            Assert.AreEqual(0, World.GetStackCount(expired));
            Assert.AreNotEqual(expired, World.ApplyDuration(Actor, Health, 1, 5));
            Assert.AreEqual(0, World.GetStackCount(expired));
        }

        [Test]
        public void B07_SignedIntegralsOfAnySpanRead()
        {
            foreach (int bound in new[] { 64, 100, 30000, 100000 })
            {
                Use(HateValueType.Integral, -bound, bound);
                Assert.AreEqual(-bound, Current(Health));
                World.SetBase(Actor, Health, 10);
                Assert.AreEqual(10, Current(Health));
            }
        }

        [Test]
        public void B08_IntegralsPassThirtyTwoBits()
        {
            Use(HateValueType.Integral, 0, 1e10);
            World.SetBase(Actor, Health, 5e9);
            Assert.AreEqual(5e9, World.GetBase(Actor, Health));
        }

        [Test]
        public void B09_ApplyInstantAllClamps()
        {
            World.ApplyInstantAll(Health, ModifierOp.Add, 1300);
            Assert.AreEqual(1000, World.GetBase(Actor, Health));
            Use(HateValueType.Integral, 0, 100);
            World.SetBase(Actor, Health, 5);
            World.ApplyInstantAll(Health, ModifierOp.Add, -10);
            Assert.AreEqual(0, Current(Health));
        }

        [Test]
        public void B10_ApplyInstantAllKeepsFractionalMagnitudes()
        {
            Use(HateValueType.Integral, 0, 100);
            World.SetBase(Actor, Health, 40);
            Assert.AreEqual(1, World.ApplyInstantAll(Health, ModifierOp.Multiply, 1.5));
            Assert.AreEqual(60, Current(Health));
        }

        [Test]
        public void B11_IntegralRoundingIgnoresTheMinimum()
        {
            foreach (double min in new[] { 1, 0.5 })
                foreach ((double written, int read) in new[] { (2.5, 2), (3.5, 4), (7.5, 8) })
                {
                    Use(HateValueType.Integral, min, 100);
                    World.SetBase(Actor, Health, written);
                    Assert.AreEqual(read, Current(Health));
                }
        }

        [Test]
        public void B12_NaNIsRefused()
        {
            Assert.Throws<ArgumentException>(() => World.SetBase(Actor, Health, double.NaN));
            Assert.Throws<ArgumentException>(() => World.ApplyDuration(Actor, Health, double.NaN, 5));
            Assert.Throws<ArgumentException>(() => World.ApplyInstantAll(Health, ModifierOp.Add, double.NaN));
            Assert.AreEqual(100, Current(Health));
        }

        [Test]
        public void B13_MagnitudesKeepDoublePrecision()
        {
            Use(HateValueType.DoublePrecision, 0, 1e12);
            World.ApplyDuration(Actor, Health, ModifierOp.Override, 123456789, 5);
            Assert.AreEqual(123456789, Current(Health));
        }

        [Test]
        public void B14_TheNewestOverrideWinsAfterSlotsAreReused()
        {
            World.ApplyDuration(Actor, Mana, 1, 1);
            World.ApplyDuration(Actor, Health, ModifierOp.Override, 10, 50);
            FixedStep();
            World.ApplyDuration(Actor, Health, ModifierOp.Override, 20, 50);
            Assert.AreEqual(20, Current(Health));
        }

        [Test]
        public void B15_EffectsNeverRunOut()
        {
            for (int i = 0; i < 100; i++) World.ApplyDuration(Actor, Health, 1, 50);
            var ability = new AbilityDef(cooldownTicks: 50, cooldownTag: Cooldown);
            Assert.IsTrue(World.TryActivate(Actor, ability));
            FixedStep();
            Assert.AreEqual(200, Current(Health));
            Assert.IsFalse(World.CanActivate(Actor, ability));
        }

        [Test]
        public void B16_PayloadsNeverRunOut()
        {
            for (int i = 0; i < 50; i++) World.TryActivate(Actor, new AbilityDef(effectAttr: Health, effectMag: 1));
            Assert.AreEqual(50, World.PendingTaskCount);
            FixedStep();
            Assert.AreEqual(150, Current(Health));
        }

        [Test]
        public void B17_TagsAbilitiesAndSlotsPassTheOldLimits()
        {
            GameplayTag[] tags =
                Enumerable.Range(0, 100).Select(i => GameplayTag.FromName("Test.Many.T" + i)).ToArray();
            Use(new HateWorld(new[] { Float(Health) }, tags, 100, 1));
            foreach (GameplayTag tag in tags) World.RegisterAbility(new AbilityDef(tag));
            World.SetBaseStatus(Actor, tags);
            World.GrantAbility(Actor, tags[99]);
            World.ScoreAbility(99, World.GetAbility(tags[99]), ByHealth, Aggregate.Product);
            World.Select();
            Assert.IsTrue(World.HasAllStatus(Actor, tags) && World.CanActivate(Actor, tags[99]));
            Assert.AreEqual(99, World.GetChoice(Actor));
        }

        [Test]
        public void B18_UndeclaredTagsWork()
        {
            Assert.AreEqual(0, World.CountMatching(Has(Unknown)));
            Assert.IsFalse(World.HasAllStatus(Actor, Unknown));
            var ability = new AbilityDef(cooldownTicks: 5, cooldownTag: Unknown);
            Assert.IsTrue(World.TryActivate(Actor, ability));
            Assert.IsFalse(World.CanActivate(Actor, ability));
            World.SetBaseImmunity(Actor, Flash);
            Assert.IsTrue(World.IsImmuneTo(Actor, Flash));
        }

        [Test]
        public void B19_EveryPartOfAConditionCounts()
        {
            World.SetBaseStatus(Actor, Burning);
            World.GrantStatusFor(Actor, Burning, 5);
            var or = new GameplayTagCondition { Tag = Stunned, LogicOp = GameplayTagLogicOp.Or };
            Assert.AreEqual(1, World.CountMatching(or, Has(Burning)));
            Assert.AreEqual(
                1, World.CountMatching(new GameplayTagCondition { Tag = Burning.Parent, ExactMatch = false }));
            var twice = new GameplayTagCondition
            {
                Tag = Burning,
                Comparison = GameplayTagComparisonOp.Equal,
                CompareValue = 2,
            };
            Assert.IsTrue(World.Matches(Actor, twice));
            twice.CompareValueType = GameplayTagValueType.Decimal;
            Assert.IsFalse(World.Matches(Actor, twice));
            twice.CompareValue = (ulong)BitConverter.DoubleToInt64Bits(2);
            Assert.IsTrue(World.Matches(Actor, twice));
        }

        [Test]
        public void B20_AnOngoingRequirementSuspends()
        {
            long buff = World.ApplyDuration(Actor, Health, ModifierOp.Add, 10, 50, new[] { Lacks(Stunned) });
            Assert.AreEqual(110, Current(Health));
            World.SetBaseStatus(Actor, Stunned);
            World.RecomputeSuspension();
            Assert.IsTrue(World.IsEffectSuspended(buff));
            Assert.AreEqual(100, Current(Health));
        }

        [Test]
        public void B21_B28_AnyTypeIsACostAndAMetric()
        {
            foreach (HateValueType type in new[] { HateValueType.Integral, HateValueType.DoublePrecision })
            {
                Use(type, 0, 1000);
                World.SetBase(Actor, Health, 50);
                var ability = new AbilityDef(costAttr: Health, costAmount: 20);
                Assert.AreEqual(1, World.CountEligible(ability));
                World.ScoreAbility(0, ability, ByHealth, Aggregate.Product);
                Assert.AreEqual(0.5, World.GetScore(Actor, 0), 1e-6);
            }
        }

        [Test]
        public void B22_NoiseNeverRevivesAnIneligibleAbility()
        {
            World.SetVariance(Actor, 10);
            World.ScoreAbility(0, new AbilityDef(costAttr: Mana, costAmount: 500), ByHealth, Aggregate.Product);
            World.PerturbScores(1234, 7, 0.5f, 1);
            World.Select();
            Assert.AreEqual(-1, World.GetChoice(Actor));
        }

        [Test]
        public void B23_ACommandIsChecked() =>
            Assert.Throws<ArgumentOutOfRangeException>(() => World.SetCommand(Actor, 99));

        [Test]
        public void B24_TheLongestDurationDoesNotOverflow()
        {
            FixedStep();
            World.ApplyDuration(Actor, Health, 10, int.MaxValue);
            FixedStep(2);
            var effects = new List<HateWorld.EffectSnapshot>();
            World.GetActiveEffects(effects);
            Assert.AreEqual(int.MaxValue, effects.Single().EndTick);
        }

        [Test]
        public void B25_TimedGrantsStartAndEndUnderTheManualsStep()
        {
            World.RegisterAbility(new AbilityDef(Spell));
            World.GrantAbilityFor(Actor, Spell, 2);
            World.GrantImmunityFor(Actor, Burning, 2);
            FixedStep();
            Assert.IsTrue(World.HasAbility(Actor, Spell) && World.IsImmuneTo(Actor, Burning));
            FixedStep();
            Assert.IsFalse(World.HasAbility(Actor, Spell) || World.IsImmuneTo(Actor, Burning));
        }

        [Test]
        public void B26_ABadPayloadCostsNothing()
        {
            var ability = new AbilityDef(costAttr: Mana, costAmount: 20, effectAttr: Unknown);
            Assert.Throws<KeyNotFoundException>(() => World.TryActivate(Actor, ability));
            Assert.AreEqual(100, Current(Mana));
            Assert.AreEqual(0, World.PendingTaskCount);
        }

        [Test]
        public void B27_CopiedRowsMapBackToTheirActors()
        {
            ulong second = World.SpawnActor(), third = World.SpawnActor();
            World.DespawnActor(second);
            World.EvaluateEligibility(new AbilityDef(costAttr: Mana, costAmount: 20));
            int[] eligible = new int[2];
            ulong[] actors = new ulong[2];
            Assert.AreEqual(World.CopyEligibility(eligible), World.CopyActors(actors));
            Assert.AreEqual(new[] { 1, 0 }, eligible);
            Assert.AreEqual(new[] { Actor, third }, actors);
        }

        [Test]
        public void B29_ADisposedWorldThrows()
        {
            Assert.AreEqual(100, Current(Health));
            World.Dispose();
            Assert.Throws<ObjectDisposedException>(() => Current(Health));
            Assert.Throws<ObjectDisposedException>(() => World.SpawnActor());
            Assert.Throws<ObjectDisposedException>(() => World.DespawnActor(Actor));
            Assert.Throws<ObjectDisposedException>(() => World.IsAlive(Actor));
            Assert.Throws<ObjectDisposedException>(() => World.GetStackCount(HateWorld.InvalidEffect));
            Assert.Throws<ObjectDisposedException>(World.RecomputeCurrent);
        }

        // A scan of every effect on each call would make this 20 billion visits, and the run would not finish.
        [Test]
        public void B30_StackingWorksInACrowd()
        {
            var crowd = new ulong[100_000];
            Use(new HateWorld(new[] { Float(Health) }, crowd.Length + 1));
            World.SpawnActors(crowd);
            for (int round = 0; round < 4; round++)
                foreach (ulong actor in crowd) World.ApplyStackingDuration(actor, Health, ModifierOp.Add, 5, 9, 7, 3);
            Assert.AreEqual(crowd.Length, World.ActiveEffectCount);
            Assert.IsTrue(crowd.All(actor => World.GetCurrent(actor, Health) == 15));
        }
    }
}
