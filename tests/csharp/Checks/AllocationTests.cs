using System;
using System.Collections.Generic;
using Attune.Tests;
using NUnit.Framework;

namespace Attune.Checks
{
    public sealed class AllocationTests : WorldFixture
    {
        /// <summary>The managed bytes that ten frames allocate once ten have run.</summary>
        public static long SteadyBytes(Action frame)
        {
            for (int i = 0; i < 10; i++) frame();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 10; i++) frame();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        [Test]
        public void TheMeterSeesOneSmallObject()
        {
            object kept = null;
            Assert.IsTrue(SteadyBytes(() => kept = new object()) > 0 && kept != null);
        }

        [Test]
        public void AFrameOfHateCallsAllocatesNothing()
        {
            GameplayTagCondition burning = Has(Burning);
            GameplayTagCondition[] awake = { Lacks(Stunned) };
            var ability = new AbilityDef(
                Spell, Mana, 1, 1, Cooldown, awake, Flash, Health, ModifierOp.Add, 1, 1, Flash);
            Consideration[] inputs = { new Consideration(Health, Curve.Identity) };
            var effects = new List<HateWorld.EffectSnapshot>();
            int[] choices = new int[8];
            World.RegisterAbility(ability);
            World.GrantAbility(Actor, Spell);
            Assert.AreEqual(0, SteadyBytes(() =>
            {
                ulong visitor = World.SpawnActor();
                World.SetBase(visitor, "Test.Health", World.GetBase(Actor, Health) + Current(Mana));
                World.SetBaseStatus(visitor, Stunned, Burning);
                World.SetBaseImmunity(visitor, Burning);
                World.ApplyDuration(visitor, Health, ModifierOp.Add, 1, 1, awake);
                World.TryApplyInstant(visitor, Health, ModifierOp.Add, 1, Burning, Flash);
                World.GetStackCount(World.ApplyStackingDuration(Actor, Health, ModifierOp.Add, 1, 1, 7, 5));
                World.ApplyInstantWhere(Health, ModifierOp.Add, World.CountMatching(burning), awake);
                Assert.IsTrue(World.TryActivate(Actor, Spell) && World.IsImmuneTo(visitor, Burning));
                World.CanActivate(visitor, ability);
                World.ScoreAbility(0, ability, inputs, Aggregate.Product);
                World.PerturbScores(1);
                World.Select();
                World.CopyChoices(choices);
                World.GetActiveEffects(effects);
                FixedStep();
                World.DespawnActor(visitor);
                World.DespawnActor(visitor);
                Assert.IsTrue(World.PendingCues.Count == 3);
                World.ClearCues();
            }));
        }

        [Test]
        public void AFrameOfEventsHooksAndListsAllocatesNothing()
        {
            double sum = 0;
            ulong[] actors = { Actor };
            var events = new WorldEvent[16];
            var tags = new List<TagInfo>();
            var values = new List<NamedValue>();
            World.DefineEffect(new EffectDefinition(Burning)
            {
                UsesMagnitudeHook = true,
                Modifiers = new[] { new EffectModifier(Health, ModifierOp.Add, -1) },
            });
            World.DefineAbility(new AbilityDef(Spell));
            World.GrantAbility(Actor, Spell);
            World.AttributeChanged += changed => sum += changed.Value;
            World.QueueEvents(EventKinds.All);
            World.SetPreChangeHook((actor, attribute, attempted) => attempted);
            World.SetMagnitudeHook(query => query.Magnitude);
            Assert.AreEqual(0, SteadyBytes(() =>
            {
                World.ApplyEffect(Actor, Burning, values: stackalloc[] { new NamedValue(Mana, 1) });
                World.ApplyEffect(actors, Burning);
                World.Activate(actors, Spell, actors);
                World.Step();
                World.DrainEvents(events);
                World.GetTags(Actor, tags, TagSet.Ability);
                World.GetAttributes(Actor, values);
                World.ReadColumn(
                    Health, ref sum, static (AttributeColumn column, ref double total) => total += column[0]);
            }));
            Assert.AreEqual(60, Current(Health));
        }

        [Test]
        public void AFrameOfRollbackAllocatesNothing()
        {
            byte[] save = new byte[4096];
            using WorldSnapshot snapshot = World.CreateSnapshot();
            Assert.AreEqual(0, SteadyBytes(() =>
            {
                ulong hash = World.ComputeHash();
                World.ApplyInstant(Actor, Health, ModifierOp.Add, Current(Mana));
                snapshot.Restore();
                Assert.IsTrue(World.ComputeHash() == hash && World.TrySave(save, out _));
                World.Step();
                snapshot.Capture();
            }));
        }

        [Test]
        public void AFrameOfReplicationAllocatesNothing()
        {
            HateWorld client = Keep(new HateWorld(new WorldOptions { IsClient = true }));
            foreach (HateWorld end in new[] { World, client })
            {
                end.DefineAttribute(Float(Health), AttributeTraits.Replicated);
                end.DefineEffect(new EffectDefinition(Burning)
                {
                    Modifiers = new[] { new EffectModifier(Health, ModifierOp.Add, -1) },
                });
            }
            using Peer peer = World.CreatePeer(PeerOptions.SeesAll);
            client.ReadDelta(peer.WriteDelta());
            ulong replica = client.FindReplica(Actor);
            Assert.AreEqual(0, SteadyBytes(() =>
            {
                Prediction guess = client.PredictEffect(replica, Burning);
                World.ApplyEffect(Actor, Burning);
                peer.ResolvePrediction(guess.Key);
                client.ReadDelta(peer.WriteDelta());
                peer.ReadAck(client.WriteAck());
                Assert.IsTrue(client.GetCurrent(replica, Health) == Current(Health));
            }));
            Assert.AreEqual(80, Current(Health));
        }
    }
}
