using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;
using Attune.Tests;
using NUnit.Framework;

namespace Attune.Checks
{
    /// <summary>Threads and the garbage collector, which WebGL players lack or schedule differently.</summary>
    public sealed class LifetimeTests : WorldFixture
    {
        [Test]
        public void ReadsSurviveGrowthAndDisposalOnAnotherThread()
        {
            for (int round = 0; round < 20; round++)
            {
                Use(new HateWorld());
                World.DefineAttribute(new HateAttribute(Health, HateValueType.DoublePrecision, 0, 99), initial: 42);
                using var reading = new ManualResetEventSlim();
                Task reader = Task.Run(() => Assert.Throws<ObjectDisposedException>(() =>
                {
                    while (true)
                    {
                        double value = Current(Health), max = World.GetMax(Actor, Health);
                        reading.Set();
                        Assert.IsTrue(value == 42 && max == 99 && World.IsAlive(Actor), "a read saw freed memory");
                    }
                }));
                reading.Wait();
                for (int count = 64; count <= 65536; count *= 2) World.SpawnActors(new ulong[count]);
                World.Dispose();
                reader.Wait();
            }
        }

        [Test]
        public void ThreadsThatReadTogetherAllGetTheValue()
        {
            Assert.AreEqual(100, Current(Health));
            Parallel.For(0, 400_000, i => Assert.IsTrue(Current(i % 2 == 0 ? Health : Mana) == 100));
        }

        [Test]
        public void AColumnIsNotLentWhileAnotherThreadLoads()
        {
            byte[] save = World.Save();
            World.SetBase(Actor, Health, 1);
            int refused = 0;
            World.AttributeChanged += changed => OnAnotherThread(() =>
            {
                try
                {
                    World.ReadColumn(Health, ref refused, static (AttributeColumn column, ref int _) => { });
                }
                catch (InvalidOperationException)
                {
                    refused++;
                }
            });
            World.Load(save);
            Assert.AreEqual(1, refused);
        }

        [Test]
        public void EachOfManyWorldsHearsOnlyItsOwnEvents()
        {
            var heard = new double[600];
            var worlds = new HateWorld[heard.Length];
            for (int i = 0; i < worlds.Length; i++)
            {
                int own = i;
                worlds[i] = Keep(new HateWorld(new[] { Float(Health) }, 1));
                worlds[i].SpawnActor();
                worlds[i].AttributeChanged += changed => heard[own] += changed.Value;
            }
            for (int i = 0; i < worlds.Length; i++) worlds[i].ApplyInstantAll(Health, ModifierOp.Add, i);
            Assert.AreEqual(Enumerable.Range(0, heard.Length).ToArray(), heard);
        }

        [Test]
        public void AnExceptionStaysOnTheThreadWhoseCallRanTheHandler()
        {
            World.Subscribe(EventKinds.AttributeChanged, changed => throw new FormatException(), subject: Health);
            Task thrower = Task.Run(() =>
            {
                for (int i = 0; i < 200; i++)
                    Assert.Throws<FormatException>(() => World.SetBase(Actor, Health, i + 101));
            });
            for (int i = 0; !thrower.IsCompleted; i++) World.SetBase(Actor, Mana, i % 100);
            thrower.Wait();
        }

        [Test]
        public void BulkPassesRunOnTheHostsThreadsWhateverItDoes()
        {
            var crowd = new ulong[1_000_000];
            Use(new HateWorld(new[] { Float(Health) }, crowd.Length + 1));
            World.SpawnActors(crowd);
            int asked = 0;
            World.SetJobScheduler((work, helpers) =>
            {
                asked++;
                for (int i = 0; i < helpers; i++) Task.Run(work);
            }, threads: 4);
            World.ApplyInstantAll(Health, ModifierOp.Add, 1);
            World.SetJobScheduler((work, helpers) => throw new FormatException(), threads: 4);
            Assert.Throws<FormatException>(() => World.ApplyInstantAll(Health, ModifierOp.Add, 1));
            Assert.IsTrue(asked > 0 && Array.TrueForAll(crowd, actor => World.GetCurrent(actor, Health) == 2));
        }

        [Test]
        public void CallbacksSurviveACollection()
        {
            int heard = 0;
            World.Subscribe(EventKinds.AttributeChanged, changed => heard++);
            Collect();
            World.SetBase(Actor, Health, 1);
            Assert.AreEqual(1, heard);
        }

        [Test]
        public void AWorldThatNobodyHoldsIsCollected() => AssertCollected(() =>
        {
            var world = new HateWorld();
            world.AttributeChanged += changed => world.Step();
            return world;
        });

        [Test]
        public void ADespawnedActorsHandlerIsLetGo() => AssertCollected(() =>
        {
            var listener = new double[1];
            World.Subscribe(EventKinds.All, raised => listener[0] = raised.Value, Actor);
            for (int i = 0; i < 200; i++)
            {
                Respawn();
                World.Subscribe(EventKinds.All, raised => { }, Actor);
            }
            return listener;
        });

        // The object is made on a thread that has ended, since Mono takes any word on a live stack for a reference.
        [MethodImpl(MethodImplOptions.NoInlining)]
        private static void AssertCollected(Func<object> make)
        {
            WeakReference reference = null;
            OnAnotherThread(() => reference = new WeakReference(make()));
            for (int attempt = 0; attempt < 100 && reference.IsAlive; attempt++)
            {
                Thread.Sleep(10);
                Collect();
            }
            Assert.IsFalse(reference.IsAlive);
        }

        private static void OnAnotherThread(ThreadStart work)
        {
            var thread = new Thread(work);
            thread.Start();
            thread.Join();
        }

        private static void Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }
}
