using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Attune.Tests
{
    public sealed class EventTests : WorldFixture
    {
        private readonly List<double> seen = new List<double>();

        [TearDown]
        public void Forget() => seen.Clear();

        [Test]
        public void AHandlerMayWriteAndEventsStayInOrder()
        {
            World.AttributeChanged += changed =>
            {
                seen.Add(changed.Value);
                if (changed.Value == 80) Hurt(-5);
            };
            Hurt(20);
            Assert.AreEqual(new[] { 80, 85 }, seen);
        }

        [Test]
        public void ARemovedHandlerHearsNoMore()
        {
            World.AttributeChanged += Record;
            World.AttributeChanged += Record;
            World.AttributeChanged -= Record;
            Hurt(1);
            World.AttributeChanged -= Record;
            Hurt(1);
            Assert.AreEqual(new[] { 99 }, seen);
        }

        [Test]
        public void EachEventHasItsKind()
        {
            var kinds = new List<EventKinds>();
            void Note(WorldEvent raised) => kinds.Add(raised.Kind);
            World.TagGranted += Note;
            World.TagRemoved += Note;
            World.CueEmitted += Note;
            World.GameplayEvent += Note;
            World.AddTag(Actor, Stunned);
            World.RemoveTag(Actor, Stunned);
            World.EmitCue(Flash, Actor, 1);
            World.SendEvent(Actor, Flash);
            Assert.AreEqual(
                new[] { EventKinds.TagGranted, EventKinds.TagRemoved, EventKinds.Cue, EventKinds.Gameplay }, kinds);
        }

        [Test]
        public void ASubscriptionFiltersAndEnds()
        {
            ulong other = World.SpawnActor();
            Subscription subscription = World.Subscribe(EventKinds.AttributeChanged, Record, Actor, Health);
            World.SetBase(other, Health, 1);
            World.SetBase(Actor, Mana, 2);
            World.SetBase(Actor, Health, 3);
            subscription.Dispose();
            World.SetBase(Actor, Health, 4);
            Assert.AreEqual(new[] { 3 }, seen);
            World.Dispose();
            subscription.Dispose();
        }

        [Test]
        public void QueuedEventsAreDrainedInOrder()
        {
            World.QueueEvents(EventKinds.AttributeChanged);
            for (int i = 0; i < 3; i++) Hurt(1);
            var events = new WorldEvent[2];
            Assert.AreEqual(2, World.DrainEvents(events));
            Assert.AreEqual(
                (100.0, 98.0, HateWorld.InvalidActor), (events[0].OldValue, events[1].Value, events[0].Other));
            Assert.AreEqual(1, World.DrainEvents(events));
        }

        [Test]
        public void AHandlersExceptionComesOutOfTheCallAfterTheOthersRan()
        {
            Subscription failing = World.Subscribe(EventKinds.AttributeChanged, Fail);
            World.AttributeChanged += changed => seen.Add(World.GetBase(Actor, Health));
            StringAssert.Contains(nameof(Fail), Assert.Throws<FormatException>(() => Hurt(20)).StackTrace);
            failing.Dispose();
            Hurt(20);
            Assert.AreEqual(new[] { 80, 60 }, seen);
        }

        [Test]
        public void SeveralExceptionsAreAllKept()
        {
            World.SpawnActor();
            World.AttributeChanged += Fail;
            var thrown = Assert.Throws<AggregateException>(() => World.ApplyInstantAll(Health, ModifierOp.Add, 1));
            Assert.AreEqual(2, thrown.InnerExceptions.OfType<FormatException>().Count());
        }

        [Test]
        public void ABatchGivesItsHandlesThoughAHandlerThrew()
        {
            World.DefineEffect(
                new EffectDefinition(Spell) { Modifiers = new[] { new EffectModifier(Health, ModifierOp.Add, -5) } });
            World.AttributeChanged += Fail;
            long[] handles = { 7 };
            Assert.Throws<FormatException>(() => World.ApplyEffect(new[] { Actor }, Spell, handles: handles));
            Assert.AreEqual(HateWorld.InvalidEffect, handles[0]);
        }

        [Test]
        public void AnEventPrintsAsALine()
        {
            string line = null;
            World.AttributeChanged += changed => line = changed.ToString();
            Hurt(0.5);
            Assert.AreEqual("AttributeChanged Test.Health in slot 0: 100 -> 99.5", line);
        }

        [Test]
        public void AnExceptionCrossesWorldsWithItsCall()
        {
            HateWorld outer = World;
            ulong outerActor = Actor;
            Use(HateValueType.SinglePrecision, 0, 10);
            World.AttributeChanged += Fail;
            outer.AttributeChanged += changed => World.SetBase(Actor, Health, 5);
            Assert.Throws<FormatException>(() => outer.SetBase(outerActor, Health, 1));
            Assert.AreEqual(5, World.GetBase(Actor, Health));
        }

        [Test]
        public void AHandlerMayDisposeTheWorld()
        {
            World.AttributeChanged += changed => World.Dispose();
            World.AttributeChanged += Record;
            Hurt(1);
            Assert.IsTrue(World.IsDisposed && seen.Count == 0);
        }

        [Test]
        public void AnEndlessCascadeThrows()
        {
            World.AttributeChanged += changed => Hurt(changed.Value < 100 ? -1 : 1);
            Assert.Throws<InvalidOperationException>(() => Hurt(1));
        }

        [Test]
        public void ThePreChangeHookReadsTheWorldAndChangesTheValue()
        {
            World.SetPreChangeHook(
                (actor, attribute, attempted) => Math.Max(attempted, Current(Mana) / 10), everyActor: false);
            World.SetHooked(Actor, true);
            Hurt(500);
            Assert.AreEqual(10, Current(Health));
            World.SetPreChangeHook(null);
            Hurt(500);
            Assert.AreEqual(0, Current(Health));
        }

        [Test]
        public void AHookThatThrowsLetsTheWriteThrough()
        {
            World.SetPreChangeHook((actor, attribute, attempted) => throw new FormatException());
            Assert.Throws<FormatException>(() => Hurt(20));
            Assert.AreEqual(80, Current(Health));
        }

        [Test]
        public void TheMagnitudeHookSeesItsQuery()
        {
            World.DefineEffect(new EffectDefinition(Spell)
            {
                Duration = EffectDuration.Infinite,
                UsesMagnitudeHook = true,
                Modifiers = new[] { new EffectModifier(Health, ModifierOp.Add, 10) },
            });
            World.SetMagnitudeHook(
                query => query.Target == Actor && query.Definition == Spell ? query.Magnitude * query.Level : 0);
            World.ApplyEffect(Actor, Spell, level: 3);
            Assert.AreEqual(130, Current(Health));
        }

        private static void Fail(WorldEvent raised) => throw new FormatException();

        private void Record(WorldEvent raised) => seen.Add(raised.Value);

        private void Hurt(double amount) => World.ApplyInstant(Actor, Health, ModifierOp.Add, -amount);
    }
}
