using System;
using System.Collections.Generic;
using System.IO;
using NUnit.Framework;

namespace Attune.Tests
{
    public sealed class StateTests : WorldFixture
    {
        [Test]
        public void ASaveKeepsEffectsAndHandles()
        {
            long buff = World.ApplyDuration(Actor, Health, 4, 5);
            byte[] save = World.Save();
            ulong hash = World.ComputeHash();
            World.Step(5);
            Assert.AreEqual(100, Current(Health));
            Assert.AreNotEqual(hash, World.ComputeHash());
            World.Load(save);
            Assert.AreEqual((104.0, true, hash), (Current(Health), World.IsEffectActive(buff), World.ComputeHash()));
            Assert.AreEqual(save, World.Save());
            World.Step(5);
            Assert.AreEqual(100, Current(Health));
        }

        [Test]
        public void ASaveGoesIntoTheCallersBufferIfItFits()
        {
            Assert.IsFalse(World.TrySave(new byte[4], out int needed));
            byte[] buffer = new byte[needed];
            Assert.IsTrue(World.TrySave(buffer, out int written) && written == needed);
            Assert.AreEqual(World.Save(), buffer);
        }

        [Test]
        public void ADamagedSaveChangesNothing()
        {
            byte[] save = World.Save();
            World.SetBase(Actor, Health, 7);
            Assert.Throws<InvalidDataException>(() => World.Load(save.AsSpan(0, save.Length - 1)));
            Assert.Throws<InvalidDataException>(() => World.Load(Array.Empty<byte>()));
            save[save.Length / 2] ^= 1;
            Assert.Throws<InvalidDataException>(() => World.Load(save));
            Assert.AreEqual(7, Current(Health));
        }

        [Test]
        public void AnActorIsCarriedToAnotherWorld()
        {
            World.ApplyDuration(Actor, Health, 4, 5, Burning);
            byte[] save = World.SaveActor(Actor);
            Use(new HateWorld(new[] { Float(Mana), Float(Health) }, 1));
            Assert.AreEqual(0, Current(Health));
            World.LoadActor(Actor, save);
            Assert.AreEqual((104.0, true), (Current(Health), World.HasStatus(Actor, Burning)));
            World.Step(5);
            Assert.AreEqual(100, Current(Health));
        }

        [Test]
        public void ReadsFollowALoadAndARestoreThatMoveTheColumns()
        {
            Use(new HateWorld());
            World.DefineAttribute(Float(Health), initial: 1);
            byte[] small = World.Save();
            ulong[] crowd = new ulong[100_000];
            World.SpawnActors(crowd);
            World.ApplyInstantAll(Health, ModifierOp.Add, 1);
            using WorldSnapshot large = World.CreateSnapshot();
            Assert.AreEqual(2, Current(Health));
            World.Load(small);
            Assert.AreEqual(1, Current(Health));
            Assert.Throws<ArgumentException>(() => World.GetCurrent(crowd[99_999], Health));
            large.Restore();
            Assert.AreEqual((2.0, 2.0), (Current(Health), World.GetCurrent(crowd[99_999], Health)));
        }

        [Test]
        public void ARestoreUndoesSpawnsAndDespawnsAndTellsHandlers()
        {
            var heard = new List<(double, bool)>();
            using WorldSnapshot snapshot = World.CreateSnapshot();
            World.SetBase(Actor, Health, 50);
            snapshot.Capture();
            World.AttributeChanged += changed => heard.Add((World.GetCurrent(changed.Actor, Health), changed.Restored));
            World.SetBase(Actor, Health, 20);
            snapshot.Restore();
            Assert.AreEqual(new[] { (20.0, false), (50.0, true) }, heard);
            ulong old = Respawn();
            snapshot.Restore();
            Assert.IsTrue(World.IsAlive(old) && !World.IsAlive(Actor));
        }

        [Test]
        public void AReplayShowsACueOnceAndMarksItsOtherEvents()
        {
            var replayed = new List<bool>();
            World.GameplayEvent += raised => replayed.Add(raised.Replayed);
            using WorldSnapshot snapshot = World.CreateSnapshot();
            void Play()
            {
                World.EmitCue(Flash, Actor, 1);
                World.SendEvent(Actor, Spell);
                World.Step();
                snapshot.Restore();
            }
            Play();
            Play();
            Assert.AreEqual(1, World.PendingCues.Count);
            World.EndReplay();
            Play();
            Assert.AreEqual(2, World.PendingCues.Count);
            Assert.AreEqual(new[] { false, true, false }, replayed);
        }

        [Test]
        public void AnActorThatIsBroughtBackKeepsItsHandlers()
        {
            double last = 0;
            World.Subscribe(EventKinds.AttributeChanged, changed => last = changed.Value, Actor, Health);
            using WorldSnapshot snapshot = World.CreateSnapshot();
            ulong first = Actor;
            for (int i = 0; i < 200; i++)
            {
                Respawn();
                World.Subscribe(EventKinds.Cue, raised => { }, Actor);
            }
            snapshot.Restore();
            World.SetBase(first, Health, 5);
            Assert.AreEqual(5, last);
        }

        [Test]
        public void ASnapshotEndsOnceAndWithItsWorld()
        {
            WorldSnapshot first = World.CreateSnapshot(), second = World.CreateSnapshot();
            first.Dispose();
            first.Dispose();
            Assert.Throws<ObjectDisposedException>(first.Restore);
            World.Dispose();
            Assert.Throws<ObjectDisposedException>(second.Capture);
            second.Dispose();
        }
    }
}
