using System.Collections.Generic;
using NUnit.Framework;

namespace Attune.Tests
{
    /// <summary>Gives each test a world made HATE's way, with one actor at 100 health and 100 mana.</summary>
    public abstract class WorldFixture
    {
        protected static readonly GameplayTag Health = "Test.Health";
        protected static readonly GameplayTag Mana = "Test.Mana";
        protected static readonly GameplayTag Stunned = "Test.Status.Stunned";
        protected static readonly GameplayTag Burning = "Test.Status.Burning";
        protected static readonly GameplayTag Cooldown = "Test.Cooldown";
        protected static readonly GameplayTag Spell = "Test.Spell";
        protected static readonly GameplayTag Flash = "Test.Cue.Flash";
        protected static readonly GameplayTag Unknown = "Test.Unknown";

        private readonly List<HateWorld> worlds = new List<HateWorld>();

        protected HateWorld World { get; private set; }

        protected ulong Actor { get; private set; }

        [SetUp]
        public void CreateWorld()
        {
            Use(new HateWorld(new[] { Float(Health), Float(Mana) }, new[] { Stunned, Burning, Cooldown }, 2, 8));
            World.SetBase(Actor, Health, 100);
            World.SetBase(Actor, Mana, 100);
        }

        [TearDown]
        public void DisposeWorlds()
        {
            worlds.ForEach(world => world.Dispose());
            worlds.Clear();
        }

        protected static HateAttribute Float(GameplayTag tag) =>
            new HateAttribute(tag, HateValueType.SinglePrecision, 0, 1000);

        protected static GameplayTagCondition Has(GameplayTag tag) => new GameplayTagCondition { Tag = tag };

        protected static GameplayTagCondition Lacks(GameplayTag tag) =>
            new GameplayTagCondition { Tag = tag, Comparison = GameplayTagComparisonOp.NotExists };

        /// <summary>JSON written with single quotes, which need no escaping.</summary>
        protected static string Json(string text) => text.Replace('\'', '"');

        protected HateWorld Keep(HateWorld world)
        {
            worlds.Add(world);
            return world;
        }

        /// <summary>Makes this the test's world, with one new actor.</summary>
        protected void Use(HateWorld world)
        {
            World = Keep(world);
            Actor = World.SpawnActor();
        }

        /// <summary>A world of one actor whose only attribute is Health.</summary>
        protected void Use(HateValueType type, double min, double max) =>
            Use(new HateWorld(new[] { new HateAttribute(Health, type, min, max) }, new GameplayTag[0], 2, 1));

        protected double Current(GameplayTag attribute) => World.GetCurrent(Actor, attribute);

        /// <summary>The step that HATE's manual gives.</summary>
        protected void FixedStep(int steps = 1)
        {
            for (int step = 0; step < steps; step++)
            {
                World.AdvanceTick();
                World.AdvanceAbilities();
                World.ExpireEffects();
                World.RecomputeTags();
                World.RecomputeCurrent();
            }
        }

        /// <summary>Replaces the actor with a new one in the same slot, and returns the old handle.</summary>
        protected ulong Respawn()
        {
            ulong old = Actor;
            World.DespawnActor(old);
            Actor = World.SpawnActor();
            Assert.AreEqual(HateWorld.SlotOf(old), HateWorld.SlotOf(Actor));
            return old;
        }
    }
}
