using System;
using System.Collections.Generic;
using NUnit.Framework;

namespace Attune.Tests
{
    /// <summary>Reads that bypass the library agree with it, whatever has moved the memory meanwhile.</summary>
    public sealed class ColumnTests : WorldFixture
    {
        [Test]
        public void AColumnShowsEverySlot()
        {
            ulong gone = World.SpawnActor(), third = World.SpawnActor();
            World.DespawnActor(gone);
            World.ApplyDuration(third, Health, 7, 5);
            var live = new List<(ulong, double)>();
            World.ReadColumn(Health, ref live, static (AttributeColumn column, ref List<(ulong, double)> found) =>
            {
                for (int slot = 0; slot < column.Length; slot++)
                    if (column.Has(slot)) found.Add((column.ActorAt(slot), column[slot]));
                Assert.AreEqual(7, column.AsSpan<float>()[2]);
            });
            Assert.AreEqual(new[] { (Actor, 100.0), (third, 7.0) }, live);
            Assert.Throws<InvalidCastException>(
                () => Read((AttributeColumn column, ref int _) => column.AsSpan<double>()));
            Assert.Throws<ArgumentOutOfRangeException>(
                () => Read((AttributeColumn column, ref int _) => column.Has(column.Length)));
        }

        [Test]
        public void ReadsFollowAGrowingWorld()
        {
            Use(new HateWorld());
            World.DefineAttribute(Float(Health));
            for (int i = 1; i <= 1000; i++)
            {
                ulong actor = World.SpawnActor();
                World.SetBase(actor, Health, i);
                World.SetBase(Actor, Health, i);
                Assert.AreEqual(2 * i, Current(Health) + World.GetCurrent(actor, Health));
            }
        }

        [Test]
        public void ReadsFollowManyAttributesOfEveryWidth()
        {
            var tags = new List<GameplayTag>();
            for (int i = 0; i < 100; i++)
            {
                tags.Add("Test.Column.A" + i);
                World.DefineAttribute(
                    new HateAttribute(tags[i], HateValueType.Integral, -100, Math.Pow(10, 2 + i % 10)), initial: -i);
            }
            for (int round = 0; round < 2; round++)
                for (int i = 0; i < 100; i++) Assert.AreEqual(-i, Current(tags[i]));
        }

        [Test]
        public void ReadsFollowAnOptionalAttributeThatAProfileSpreads()
        {
            Use(new HateWorld(new WorldOptions { Capacity = 5000 }));
            World.DefineAttribute(Float(Health), AttributeTraits.Optional);
            World.DefineProfile(new ProfileDefinition(Spell) { Values = new[] { new NamedValue(Health, 9) } });
            World.ApplyProfile(Actor, Spell);
            for (int i = 1; i < 5000; i++)
            {
                ulong actor = World.SpawnActor(i % 50 == 0 ? Spell : default);
                Assert.AreEqual(9, Current(Health));
                if (i % 50 == 0) Assert.AreEqual(9, World.GetCurrent(actor, Health));
                else if (i % 7 == 0) Assert.Throws<KeyNotFoundException>(() => World.GetCurrent(actor, Health));
            }
        }

        [Test]
        public void EveryFieldFollowsModifiersAndCapsThatComeLater()
        {
            foreach (AttributeTraits traits in new[] { AttributeTraits.None, AttributeTraits.Pool })
                foreach (HateValueType type in Enum.GetValues(typeof(HateValueType)))
                {
                    Use(new HateWorld());
                    World.DefineAttribute(new HateAttribute(Health, type, -10, 200), traits, initial: 50);
                    using WorldSnapshot beforeAnyRead = World.CreateSnapshot();
                    AssertFields(50, 50, -10, 200);
                    World.ApplyDuration(Actor, Health, 20, 1);
                    AssertFields(70, 50, -10, 200);
                    World.SetMin(Actor, Health, 5);
                    World.ApplyDuration(Actor, Health, HateField.Max, ModifierOp.Multiply, 0.5, 1);
                    AssertFields(70, 50, 5, 100);
                    World.Step();
                    World.ApplyInstantAll(Health, ModifierOp.Add, -100);
                    AssertFields(5, 5, 5, 200);
                    var crowd = new ulong[500];
                    World.SpawnActors(crowd);
                    AssertFields(5, 5, 5, 200);
                    World.ApplyDuration(crowd[499], Health, 20, 1);
                    Assert.AreEqual(50, World.GetBase(crowd[499], Health));
                    beforeAnyRead.Restore();
                    AssertFields(50, 50, -10, 200);
                    World.DefineAttribute(new HateAttribute(Health, type, -10, 150), traits, initial: 50);
                    AssertFields(50, 50, -10, 150);
                    World.SetMax(Actor, Health, 60);
                    ulong gone = Respawn();
                    AssertFields(50, 50, -10, 150);
                    Assert.Throws<ArgumentException>(() => World.GetMax(gone, Health));
                }
        }

        [Test]
        public void OnlyAFieldThatIsReadForEveryoneGetsAColumn()
        {
            Use(new HateWorld(new[] { Float(Health) }, 1000));
            (ulong memory, ulong hash) = (World.Info.MemoryBytes, World.ComputeHash());
            for (int i = 0; i < 900; i++) World.GetBase(Actor, Health);
            Assert.AreEqual(memory, World.Info.MemoryBytes);
            for (int i = 0; i < 200; i++) World.GetBase(Actor, Health);
            Assert.IsTrue(World.Info.MemoryBytes >= memory + 1000 * sizeof(float));
            Assert.AreEqual(hash, World.ComputeHash());
        }

        [Test]
        public void AHookReadsFieldsThatHaveNoColumnYet()
        {
            World.SetPreChangeHook((actor, attribute, attempted) =>
            {
                AssertFields(100, 100, 0, 1000);
                return 7;
            });
            World.ApplyInstant(Actor, Health, ModifierOp.Add, -1);
            AssertFields(7, 7, 0, 1000);
        }

        [Test]
        public void WhoIsAliveAndWhoHasAnAttributeFollowTheWorld()
        {
            ulong other = World.SpawnActor();
            World.AddAttribute(Actor, Unknown, 3);
            Assert.IsTrue(World.HasAttribute(Actor, Unknown));
            Assert.IsFalse(World.HasAttribute(other, Unknown) || World.HasAttribute(Actor, Spell));
            ulong gone = Respawn();
            World.DespawnActor(other);
            Assert.IsFalse(World.HasAttribute(Actor, Unknown));
            Assert.Throws<ArgumentException>(() => World.HasAttribute(gone, Unknown));
            ulong[] handles = { Actor, gone, other, other + (1UL << 32), 0, HateWorld.InvalidActor };
            Assert.AreEqual(new[] { Actor }, Array.FindAll(handles, World.IsAlive));
            Assert.AreEqual(Actor, World.ActorAt(0));
            foreach (int slot in new[] { -1, 1, 8 }) Assert.AreEqual(HateWorld.InvalidActor, World.ActorAt(slot));
            World.Dispose();
            Assert.Throws<ObjectDisposedException>(() => World.IsAlive(Actor));
        }

        [Test]
        public void ALentColumnCannotBeMoved()
        {
            Use(new HateWorld());
            World.DefineAttribute(Float(Health));
            Read((AttributeColumn column, ref int _) =>
            {
                Assert.Throws<InvalidOperationException>(() => World.SpawnActor());
                Assert.Throws<InvalidOperationException>(() => World.LoadDefinitions("{}"));
                World.SetBase(Actor, Health, 5);
                Assert.AreEqual(5, column[0]);
            });
            Assert.IsTrue(World.IsAlive(World.SpawnActor()));
        }

        [Test]
        public void TheHandlersOfALoadMayReadAColumn()
        {
            byte[] save = World.Save();
            World.SetBase(Actor, Health, 1);
            double seen = 0;
            World.AttributeChanged += changed => Read((AttributeColumn column, ref int _) =>
            {
                Assert.Throws<InvalidOperationException>(() => World.Load(save));
                seen = column[0];
            });
            World.Load(save);
            Assert.AreEqual(100, seen);
        }

        [Test]
        public void ALentColumnOutlivesDispose()
        {
            // A column this large goes back to the system when it is freed, so a late read would fault.
            Use(new HateWorld(new[] { new HateAttribute(Health, HateValueType.DoublePrecision, 3, 9) }, 5_000_000));
            Read((AttributeColumn column, ref int _) =>
            {
                World.Dispose();
                Assert.Throws<ObjectDisposedException>(() => Current(Health));
                Assert.AreEqual(3, column[0]);
            });
            Assert.Throws<ObjectDisposedException>(() => Read((AttributeColumn column, ref int _) => { }));
        }

        // Often enough to see both the library's answer and the column's.
        private void AssertFields(double current, double @base, double min, double max)
        {
            for (int i = 0; i < 100; i++)
                Assert.AreEqual(
                    (current, @base, min, max),
                    (Current(Health), World.GetBase(Actor, Health), World.GetMin(Actor, Health),
                        World.GetMax(Actor, Health)));
        }

        private void Read(ColumnReader<int> reader)
        {
            int unused = 0;
            World.ReadColumn(Health, ref unused, reader);
        }
    }
}
