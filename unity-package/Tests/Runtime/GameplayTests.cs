using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using NUnit.Framework;

namespace Attune.Tests
{
    /// <summary>Each argument and result of the calls that HATE lacks crosses to the library and back.</summary>
    public sealed class GameplayTests : WorldFixture
    {
        private static readonly GameplayTag Poison = "Test.Effect.Poison";

        [Test]
        public void AnEffectDefinedInCodeTicksStacksAndIsRemoved()
        {
            World.DefineEffect(new EffectDefinition(Poison)
            {
                AssetTag = Poison,
                Duration = EffectDuration.Timed,
                DurationSeconds = 5,
                PeriodSeconds = 1,
                Stacking = EffectStacking.AddStack,
                MaxStacks = 5,
                Modifiers = new[] { new EffectModifier(Health, ModifierOp.Add, -10) },
                GrantedTags = new[] { Burning },
                BlockingTags = new[] { Stunned },
            });
            ulong caster = World.SpawnActor();
            long handle = World.ApplyEffect(Actor, Poison, caster, level: 3).Handle;
            Assert.AreEqual(Outcome.Stacked, World.ApplyEffect(Actor, Poison, caster, level: 3).Outcome);
            Assert.AreEqual(120, World.Advance(2).Ticks);
            Assert.AreEqual((120, 1), (World.TicksIn(2), World.TicksIn(0.001)));
            Assert.AreEqual(60, Current(Health));
            Assert.IsTrue(World.TryGetEffect(handle, out EffectInfo info));
            Assert.AreEqual(
                (Poison, caster, 3.0, 2, 3.0),
                (info.Definition, info.Instigator, info.Level, info.Stacks, info.SecondsLeft));
            Assert.AreEqual(3, World.GetTimeRemaining(Actor, Burning));
            Assert.AreEqual(-10, World.GetEffectMagnitude(Poison, Health));
            Assert.IsTrue(World.CanAfford(Actor, Poison));
            Assert.AreEqual(1, World.RemoveEffectsByTag(Actor, Poison.Parent, stacks: 1));
            Assert.AreEqual(1, World.RemoveEffectsByDefinition(Actor, Poison));
            Assert.IsFalse(World.IsEffectActive(handle) || World.RemoveEffect(handle));
            World.AddTag(Actor, Stunned);
            EffectResult refused = World.ApplyEffect(Actor, Poison);
            Assert.AreEqual((Outcome.Blocked, -1L, false), (refused.Outcome, refused.Handle, refused.Succeeded));
        }

        [Test]
        public void AProfileGivesValuesClampsTriggersAndTags()
        {
            World.DefineAttribute(Float("Test.Shield"), AttributeTraits.Pool | AttributeTraits.Optional);
            World.DefineProfile(new ProfileDefinition("Test.Knight")
            {
                Values = new[] { new NamedValue("Test.Shield", 80), new NamedValue(Mana, 100) },
                Clamps = new[] { new ClampRule("Test.Shield", min: 0, maxAttribute: Mana, log: true) },
                Triggers = new[] { new TriggerRule("Test.Shield", TriggerComparison.AtMost, 0, "Test.Broken") },
                BaseTags = new[] { Burning },
            });
            ulong knight = World.SpawnActor("Test.Knight");
            Assert.IsTrue(World.HasAttribute(knight, "Test.Shield") && World.HasTag(knight, Burning.Parent));
            Assert.Throws<KeyNotFoundException>(() => Current("Test.Shield"));
            World.AdjustForMaxChange(knight, "Test.Shield", Mana, 120, MaxAdjustment.Proportional);
            Assert.AreEqual(
                (96.0, 120.0), (World.GetCurrent(knight, "Test.Shield"), World.GetMax(knight, "Test.Shield")));
            Assert.Throws<KeyNotFoundException>(() => Current("Test.Shield"));

            var heard = new List<string>();
            World.SetLogger(heard.Add);
            World.GameplayEvent += raised => heard.Add(raised.Tag.Name);
            World.ApplyInstant(knight, "Test.Shield", ModifierOp.Add, 500);
            StringAssert.Contains("Test.Shield", heard.Single());
            World.SetCurrent(knight, "Test.Shield", 0);
            Assert.AreEqual("Test.Broken", heard.Last());
            Assert.AreEqual(AttributeTraits.Pool | AttributeTraits.Optional, World.GetAttributeTraits("Test.Shield"));
        }

        [Test]
        public void DefinitionsLoadAsSavedAndABadFileNamesItsFault()
        {
            string json = Json("{ 'attributes': [{ 'name': 'Test.Speed', 'initial': 6 }] }");
            World.LoadDefinitions(Encoding.UTF8.GetPreamble().Concat(Encoding.UTF8.GetBytes(json)).ToArray());
            Assert.AreEqual(6, Current("Test.Speed"));
            var error = Assert.Throws<ArgumentException>(() => World.LoadDefinitions(Json("{ 'atributes': [] }")));
            StringAssert.Contains("atributes", error.Message);
            var names = new List<GameplayTag>();
            World.GetDefinitions(DefinitionKind.Attribute, names);
            Assert.AreEqual(new GameplayTag[] { Health, Mana, "Test.Speed" }, names);
        }

        [Test]
        public void ChecksAndBatchesGoByTheLevelAndValuesAndLevelZeroIsZero()
        {
            World.LoadDefinitions(Json(@"{
                'effects': [{ 'name': 'Test.Spell', 'modifiers': [
                    { 'attribute': 'Test.Mana', 'magnitude': '-10 * level - value.Extra' }] }],
                'abilities': [{ 'name': 'Test.Spell', 'costs': [
                    { 'attribute': 'Test.Mana', 'amount': '10 * level + value.Extra' }] }] }"));
            NamedValue[] Extra(double value) => new[] { new NamedValue("Extra", value) };
            World.GrantAbility(Actor, Spell);
            Assert.AreEqual(Outcome.CannotAfford, World.CheckActivation(Actor, Spell, level: 2, values: Extra(81)));
            Assert.AreEqual(Outcome.Applied, World.CheckActivation(Actor, Spell, level: 0, values: Extra(100)));
            Assert.IsFalse(World.CanAfford(Actor, Spell, level: 2, values: Extra(81)));
            Assert.IsTrue(World.CanAfford(Actor, Spell, level: 0, values: Extra(100)));
            World.Activate(new[] { Actor, Actor }, Spell, level: 2, values: Extra(1));
            Assert.AreEqual(58, Current(Mana));
            World.Activate(Actor, Spell, level: 0, values: Extra(1));
            World.ApplyEffect(Actor, Spell, level: 0, values: Extra(2));
            Assert.AreEqual(55, Current(Mana));
        }

        [Test]
        public void AnAbilityCastsAtATargetThroughTheDamagePipeline()
        {
            World.LoadDefinitions(Json(@"{
                'damage_pipeline': [
                    { 'do': { 'absorb': 'Test.Mana' }, 'only': ['Test.Magic'] }, { 'do': { 'drain': 'Test.Health' } }],
                'effects': [{ 'name': 'Test.Hit', 'damage': [{ 'amount': '10 * level' }] }],
                'abilities': [{
                    'name': 'Test.Spell', 'cast_time': { 'seconds': 1 },
                    'charges': { 'count': 2, 'recharge': { 'seconds': 5 } },
                    'payloads': [{ 'effect': 'Test.Hit', 'to': 'other' }] }] }"));
            ulong caster = World.SpawnActor();
            Assert.AreEqual(Outcome.NotGranted, World.CheckActivation(caster, Spell, Actor));
            World.GrantAbility(caster, Spell);
            var events = new List<WorldEvent>();
            World.DamageDealt += events.Add;
            World.AbilityEnded += events.Add;
            Assert.AreEqual(Outcome.Applied, World.Activate(caster, Spell, Actor, level: 3));
            AbilityState state = World.GetAbilityState(caster, Spell);
            Assert.AreEqual((true, 1, 2, 1.0), (state.Active, state.Charges, state.MaxCharges, state.ActiveSeconds));
            World.Step(60);
            WorldEvent hit = events.Single(raised => raised.Kind == EventKinds.Damage);
            Assert.AreEqual((Actor, caster, 30.0), (hit.Actor, hit.Other, hit.Value));

            World.Activate(caster, Spell, Actor);
            Assert.AreEqual(1, World.CancelAbilities(caster));
            Assert.IsTrue(events.Last().Cancelled);
            DamageResult kill = World.DealDamage(HateWorld.InvalidActor, Actor, 500, "Test.Magic");
            Assert.AreEqual((100.0, 70.0, true), (kill.Absorbed, kill.Dealt, kill.Killed));
        }

        [Test]
        public void FormulasReadValuesFromTheCaller()
        {
            World.LoadDefinitions(Json(@"{ 'effects': [{
                'name': 'Test.Heal', 'modifiers': [{ 'attribute': 'Test.Health', 'magnitude': 'value.Charge' }] }] }"));
            NamedValue[] values = { new NamedValue("Charge", 7) };
            World.ApplyEffect(Actor, "Test.Heal", values: values);
            Assert.AreEqual(1, World.ApplyEffectWhere("Test.Heal", new[] { Lacks(Stunned) }, values: values));
            Assert.AreEqual(114, Current(Health));
        }

        [Test]
        public void ExplainItemisesAValue()
        {
            long buff = World.ApplyLasting(
                Actor, new LastingEffect { Attribute = Health, Op = ModifierOp.AddPercent, Magnitude = 0.5 }).Handle;
            var lines = new List<ExplainLine>();
            World.Explain(Actor, Health, lines);
            Assert.AreEqual((ExplainKind.Base, 100.0), (lines[0].Kind, lines[0].Value));
            Assert.AreEqual(buff, lines.Single(line => line.Kind == ExplainKind.Modifier).Effect);
            Assert.AreEqual((ExplainKind.Result, 150.0), (lines.Last().Kind, lines.Last().Value));
            StringAssert.Contains("150", World.Explain(Actor, Health));
            var effects = new List<EffectInfo>();
            World.GetEffects(Actor, effects);
            Assert.AreEqual(null, effects.Single().EndTick);
            Assert.AreEqual(1, World.RemoveAllEffects(Actor));
        }

        [Test]
        public void BatchCallsActOnEachActor()
        {
            ulong[] crowd = new ulong[3];
            World.SpawnActors(crowd);
            World.SetValues(crowd, Health, new double[] { 10, 20, 30 });
            World.ApplyInstant(crowd, Health, ModifierOp.Add, new double[] { 1, 2, 3 });
            World.SetBaseImmunity(crowd[1], Poison);
            long[] handles = new long[3];
            World.ApplyLasting(
                crowd, new LastingEffect { Attribute = Health, Magnitude = 100, AssetTag = Poison }, handles);
            double[] values = new double[3];
            World.GetValues(crowd, Health, values);
            Assert.AreEqual(new[] { 111, 22, 133 }, values);
            Assert.AreEqual(
                new[] { false, true, false }, Array.ConvertAll(handles, handle => handle == HateWorld.InvalidEffect));

            Outcome[] outcomes = new Outcome[3];
            World.DefineEffect(new EffectDefinition(Poison) { AssetTag = Poison });
            World.ApplyEffect(crowd, Poison, outcomes: outcomes);
            Assert.AreEqual(new[] { Outcome.Applied, Outcome.Immune, Outcome.Applied }, outcomes);
            World.DefineAbility(new AbilityDef(Spell, Health, 20));
            World.GrantAbilityAll(Spell);
            World.Activate(crowd, Spell, new[] { HateWorld.InvalidActor, Actor, Actor }, outcomes);
            Assert.AreEqual(new[] { Outcome.CannotAfford, Outcome.Applied, Outcome.Applied }, outcomes);

            Assert.Throws<ArgumentException>(() => World.GetValues(crowd, Health, new double[2]));
            World.DespawnActors(crowd);
            var left = new List<ulong>();
            World.GetActors(left);
            Assert.AreEqual(new[] { Actor }, left);
        }

        [Test]
        public void TagsAreListedAndQueried()
        {
            ulong other = World.SpawnActor();
            Assert.AreEqual(2, World.AddTagAll(Burning));
            World.GrantStatusFor(other, Burning, 5);
            var tags = new List<TagInfo>();
            World.GetTags(other, tags);
            Assert.AreEqual((Burning, 2, true), (tags.Single().Tag, tags.Single().Count, tags.Single().IsBase));
            World.RemoveTagAll(Burning);
            var matching = new List<ulong>();
            World.GetMatching(new[] { Has(Burning) }, matching);
            Assert.AreEqual(new[] { other }, matching);
        }

        [Test]
        public void AttributesAreListedAndRestored()
        {
            World.AddAttribute(Actor, "Test.Luck", 3);
            World.ApplyDuration(Actor, Health, 10, 5);
            var values = new List<NamedValue>();
            World.GetAttributes(Actor, values);
            Assert.AreEqual(new[] { 110, 100, 3 }, values.ConvertAll(value => value.Value));
            World.GetAttributesForSave(Actor, values);
            World.SetBase(Actor, Health, 1);
            World.RestoreAttributes(Actor, values.ToArray());
            Assert.AreEqual(100, World.GetBase(Actor, Health));
        }

        [Test]
        public void AClientTakesReplicatedValues()
        {
            World.IsClient = true;
            World.SetReplicatedAttributes(Actor, new[] { new NamedValue(Health, 42) });
            World.SetReplicatedTags(Actor, new[] { Stunned }, new[] { new TagInfo(Flash, 3) });
            var cues = new List<TagInfo>();
            World.GetTags(Actor, cues, TagSet.Cue);
            Assert.AreEqual((42.0, true, 3), (Current(Health), World.HasStatus(Actor, Stunned), cues.Single().Stacks));
        }
    }
}
