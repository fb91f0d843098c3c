using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using NUnit.Framework;

namespace Attune.Checks
{
    /// <summary>Replays the sample kit's fight. Its README gives the format of the script.</summary>
    public sealed class KitTests
    {
        private const string Kit = "samples/kit/";

        private readonly HateWorld world = new HateWorld(new WorldOptions { Seed = 7 });
        private readonly Dictionary<int, ulong> actors = new Dictionary<int, ulong> { [0] = HateWorld.InvalidActor };

        [TearDown]
        public void DisposeWorld() => world.Dispose();

        [Test]
        public void TheFightGivesTheHashThatEveryBindingGives()
        {
            foreach (string line in File.ReadLines(Kit + "fight.txt"))
            {
                if (line.Length == 0 || line[0] == '#') continue;
                Play(line.Split(' '));
                CheckThatDirectReadsAgreeWithTheLibrary();
            }
            Assert.AreEqual(File.ReadAllText(Kit + "fight.hash").Trim(), world.ComputeHash().ToString("x16"));
        }

        private void CheckThatDirectReadsAgreeWithTheLibrary()
        {
            var values = new List<NamedValue>();
            foreach (ulong actor in actors.Values.Where(world.IsAlive))
            {
                world.GetAttributes(actor, values);
                foreach (NamedValue value in values)
                {
                    double Asked(HateField field)
                    {
                        double[] answer = new double[1];
                        world.GetValues(new[] { actor }, value.Name, answer, field);
                        return answer[0];
                    }

                    Assert.AreEqual(value.Value, world.GetCurrent(actor, value.Name));
                    Assert.AreEqual(Asked(HateField.Base), world.GetBase(actor, value.Name));
                    Assert.AreEqual(Asked(HateField.Min), world.GetMin(actor, value.Name));
                    Assert.AreEqual(Asked(HateField.Max), world.GetMax(actor, value.Name));
                }
            }
        }

        private void Play(string[] words)
        {
            double Number(int place) =>
                double.Parse(words.ElementAtOrDefault(place) ?? "0", CultureInfo.InvariantCulture);
            ulong Actor(int place) => actors[(int)Number(place)];
            string name = words.ElementAtOrDefault(2);
            switch (words[0])
            {
                case "load": world.LoadDefinitions(File.ReadAllBytes(Kit + name)); break;
                case "spawn": actors[(int)Number(1)] = world.SpawnActor(name); break;
                case "despawn": world.DespawnActor(Actor(1)); break;
                case "step": world.Step((int)Number(1)); break;
                case "cast": world.Activate(Actor(1), name, Actor(3), Number(4)); break;
                case "apply": world.ApplyEffect(Actor(1), name, Actor(3), Number(4)); break;
                case "dose":
                    world.ApplyEffect(Actor(1), name, Actor(3), values: new[] { new NamedValue("Potency", Number(4)) });
                    break;
                case "hit": world.DealDamage(Actor(3), Actor(1), Number(4), name); break;
                case "tag": world.AddTag(Actor(1), name); break;
                case "untag": world.RemoveTag(Actor(1), name); break;
                case "explain": StringAssert.Contains(name, world.Explain(Actor(1), name)); break;
                default: throw new FormatException("unknown verb " + words[0]);
            }
        }
    }
}
