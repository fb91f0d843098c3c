using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Attune.Unity;
using Attune.Unity.Editor;
using NUnit.Framework;
using StandIns;
using UnityEditor;
using UnityEngine;

namespace Attune.Checks
{
    /// <summary>The components, the editor code and the samples, on stand-ins for Unity.</summary>
    public sealed class UnityLayerTests
    {
        private AttuneWorld owner;
        private AttuneStats hero;

        [SetUp]
        public void BuildScene()
        {
            Time.fixedDeltaTime = 0.02f;
            Engine.RunMarked<RuntimeInitializeOnLoadMethodAttribute>(typeof(AttuneWorld));
            owner = new GameObject("Arena").AddComponent<AttuneWorld>();
            owner.Definitions =
                new[] { new TextAsset(File.ReadAllText("unity-package/Samples~/QuickStart/QuickStart.json")) };
            hero = new GameObject("Hero").AddComponent<AttuneStats>();
            hero.Profile = new TagField("Hero");
        }

        [TearDown]
        public void ClearScene()
        {
            AttuneRuntime.DisposeAllWorlds();
            Engine.Objects.Clear();
            Engine.Log.Clear();
            Screen.Lines.Clear();
            Screen.ClickEverything = false;
        }

        [Test]
        public void TheQuickStartSampleRuns()
        {
            Start(owner, hero, hero.gameObject.AddComponent<QuickStart>());
            Run(seconds: 3);
            Assert.AreEqual(
                new[] { "Health: 90", "Health: 80", "Health: 70", "Heal: Applied", "Health: 95" }, Engine.Log);
        }

        [Test]
        public void TheMassAiSampleRunsWithoutAllocating()
        {
            var crowd = new GameObject("Crowd").AddComponent<MassAi>();
            crowd.Actors = 1000;
            Start(crowd);
            Assert.AreEqual(0, AllocationTests.SteadyBytes(Engine.Bind(crowd, "FixedUpdate")));
            Assert.IsTrue(crowd.Fighting > 0 && crowd.Resting > 0 && crowd.Fighting + crowd.Resting == 1000);
        }

        [Test]
        public void EachFixedUpdateIsOneTickUnlessTheStepChanges()
        {
            Start(owner);
            Engine.Send(owner, "FixedUpdate");
            Assert.AreEqual((50, 1UL), (owner.World.Info.TicksPerSecond, owner.World.Tick));
            Time.fixedDeltaTime = 1 / 128f;
            for (int i = 0; i < 128; i++) Engine.Send(owner, "FixedUpdate");
            Assert.AreEqual(51, owner.World.Tick);
        }

        [Test]
        public void ListenersHearTheirOwnActorWhileEnabled()
        {
            var heard = new List<string>();
            var health = new AttuneStats.AttributeListener { Attribute = new TagField("health") };
            var poisoned = new AttuneStats.TagListener { Tag = new TagField("State.Poisoned") };
            var shout = new AttuneStats.EventListener { Event = new TagField("Shout") };
            health.Changed.AddListener(value => heard.Add($"health {value}"));
            poisoned.Granted.AddListener(() => heard.Add("poisoned"));
            poisoned.Removed.AddListener(() => heard.Add("cured"));
            shout.Raised.AddListener(value => heard.Add($"shout {value}"));
            (hero.Attributes, hero.Tags, hero.Events) = (new[] { health }, new[] { poisoned }, new[] { shout });
            Start(owner, hero);
            hero.World.ApplyEffect(hero.World.SpawnActor(), "Effect.Poison");
            hero.ApplyEffectNamed("Effect.Poison");
            hero.Add("Mana", -1);
            Run(seconds: 1);
            hero.World.RemoveAllEffects(hero.Actor);
            hero.World.SendEvent(hero.Actor, "Shout", value: 3);
            Engine.Send(hero, "OnDisable");
            hero.Add("Health", -5);
            hero.Add("Health", -5);
            Engine.Send(hero, "OnEnable");
            Assert.AreEqual(new[] { "health 100", "poisoned", "health 90", "cured", "shout 3", "health 80" }, heard);
            Engine.Send(hero, "OnDisable", "OnDestroy");
            Assert.AreEqual(1, owner.World.LiveActorCount);
        }

        [Test]
        public void ListenersHearNothingUntilEveryScriptIsAwake()
        {
            var health = new AttuneStats.AttributeListener { Attribute = new TagField("Health") };
            var values = new List<float>();
            health.Changed.AddListener(values.Add);
            hero.Attributes = new[] { health };
            List<string> heard = WatchTags("State.Poisoned", "Cue.Poison");
            Start(owner);
            Engine.Send(hero, "Awake", "OnEnable");
            hero.Add("Health", -5);
            hero.ApplyEffect("Effect.Poison");
            Assert.AreEqual(0, values.Count + heard.Count);
            Engine.Send(hero, "Start");
            Assert.AreEqual(new[] { 95 }, values);
            Assert.AreEqual(new[] { "+State.Poisoned", "+Cue.Poison" }, heard);
        }

        [Test]
        public void ATagThatWentUnheardIsReportedAsRemoved()
        {
            List<string> heard = WatchTags("Stunned");
            Start(owner, hero);
            hero.World.AddTag(hero.Actor, "Stunned");
            Engine.Send(hero, "OnDisable");
            hero.World.RemoveTag(hero.Actor, "Stunned");
            Engine.Send(hero, "OnEnable", "OnDisable", "OnEnable");
            hero.World.AddTag(hero.Actor, "Stunned");
            hero.Attach(owner.World.SpawnActor());
            Assert.AreEqual(new[] { "+Stunned", "-Stunned", "+Stunned", "-Stunned" }, heard);
        }

        [Test]
        public void APooledObjectJoinsTheNextScenesWorld()
        {
            Start(owner, hero);
            Engine.Send(hero, "OnDisable");
            Engine.Send(owner, "OnDestroy");
            var next = new GameObject("Next").AddComponent<AttuneWorld>();
            next.Definitions = owner.Definitions;
            Start(next);
            Engine.Send(hero, "OnEnable");
            Assert.AreEqual((next.World, 100.0), (hero.World, hero.Get("Health")));
        }

        [Test]
        public void TheMainWorldIsNeverOneThatUnityHasDestroyed()
        {
            // Unity sends no OnDestroy to a component that never woke.
            Assert.IsFalse(new GameObject("Inactive").AddComponent<AttuneWorld>().World.IsDisposed);
            Start(owner);
            owner.World.Dispose();
            Engine.Send(owner, "OnEnable", "OnDestroy");
            Assert.IsTrue(AttuneWorld.Main == null);
        }

        [Test]
        public void CuesBecomePrefabs()
        {
            var cues = hero.gameObject.AddComponent<AttuneCues>();
            var sparks = new CueMap.Entry { Cue = new TagField("Cue"), Burst = new GameObject("Sparks") };
            var fumes = new CueMap.Entry { Cue = new TagField("Cue.Poison"), Loop = new GameObject("Fumes") };
            cues.Map = new CueMap { Entries = new[] { sparks, fumes } };
            Start(owner, hero, cues);
            hero.ApplyEffect("Effect.Poison");
            hero.ActivateNamed("Ability.Heal");
            Assert.AreEqual(hero.transform, Clones("Fumes").Single().transform.parent);
            Assert.AreEqual(2, Engine.Lifetimes[Clones("Sparks").Single()]);
            Engine.Send(cues, "OnDisable", "OnEnable");
            Assert.AreEqual(1, Clones("Fumes").Count());
            Run(seconds: 3);
            Assert.AreEqual(0, Clones("Fumes").Count());
        }

        [Test]
        public void ACueMapFindsTheNearestEntryWithoutAllocating()
        {
            CueMap.Entry[] entries = Array.ConvertAll(
                new[] { "", "Cue", "Cue.Fire" }, name => new CueMap.Entry { Cue = new TagField(name) });
            var map = new CueMap { Entries = entries };
            GameplayTag big = "Cue.Fire.Big";
            Assert.AreEqual(
                new[] { entries[2], entries[1], null, null, null },
                Array.ConvertAll(new GameplayTag[] { big, "Cue.Ice", "Other", default, 12345UL }, map.Find));
            Assert.AreEqual(0, AllocationTests.SteadyBytes(() => map.Find(big)));
            entries[0].Cue = new TagField("Cue.Fire.Big");
            Assert.AreEqual(entries[0], map.Find(big));
        }

        [Test]
        public void CuesFollowTheirActorIntoTheNextWorld()
        {
            var cues = hero.gameObject.AddComponent<AttuneCues>();
            var fumes = new CueMap.Entry { Cue = new TagField("Cue.Poison"), Loop = new GameObject("Fumes") };
            cues.Map = new CueMap { Entries = new[] { fumes } };
            Start(owner, hero, cues);
            Engine.Send(hero, "OnDisable");
            owner.World.Dispose();
            Engine.Send(cues, "OnDisable", "OnEnable");
            Engine.Send(owner, "OnEnable");
            Engine.Send(hero, "OnEnable");
            hero.ApplyEffect("Effect.Poison");
            Assert.AreEqual(1, Clones("Fumes").Count());
        }

        [Test]
        public void ComponentsFollowAnActorThatTheyDidNotSpawn()
        {
            var heard = new List<float>();
            var health = new AttuneStats.AttributeListener { Attribute = new TagField("Health") };
            health.Changed.AddListener(heard.Add);
            (hero.OwnsActor, hero.Attributes) = (false, new[] { health });
            var cues = hero.gameObject.AddComponent<AttuneCues>();
            var fumes = new CueMap.Entry { Cue = new TagField("Cue.Poison"), Loop = new GameObject("Fumes") };
            cues.Map = new CueMap { Entries = new[] { fumes } };
            Start(owner, hero, cues);
            Assert.AreEqual((0, false), (owner.World.LiveActorCount, hero.IsAlive));
            ulong poisoned = owner.World.SpawnActor("Hero"), healthy = owner.World.SpawnActor("Hero");
            owner.World.ApplyEffect(poisoned, "Effect.Poison");
            hero.Attach(poisoned);
            Run(seconds: 1);
            Assert.AreEqual(1, Clones("Fumes").Count());
            hero.Attach(healthy);
            Run(seconds: 1);
            Assert.AreEqual(0, Clones("Fumes").Count());
            Assert.AreEqual(new[] { 100, 90, 100 }, heard);
            Assert.Throws<ArgumentException>(() => hero.Attach(HateWorld.InvalidActor));
            Engine.Send(hero, "OnDisable", "OnDestroy");
            Assert.AreEqual(2, owner.World.LiveActorCount);
        }

        [Test]
        public void SetUpMistakesAreNamed()
        {
            StringAssert.Contains("Attune World", Assert.Throws<InvalidOperationException>(() => Start(hero)).Message);
            owner.Definitions = new[] { new TextAsset("{") { name = "Broken" } };
            StringAssert.Contains("Broken", Assert.Throws<ArgumentException>(() => Start(owner)).Message);
        }

        [Test]
        public void PlayModeWorksTwiceWithReloadsSwitchedOff()
        {
            Engine.RunMarked<InitializeOnLoadMethodAttribute>(typeof(WorldLifetime));
            for (int play = 0; play < 2; play++)
            {
                Engine.RunMarked<RuntimeInitializeOnLoadMethodAttribute>(typeof(AttuneWorld));
                Start(owner, hero);
                var forgotten = new HateWorld();
                hero.Add("Health", -30);
                Assert.AreEqual(70, hero.Get("Health"));
                EditorApplication.Change(PlayModeStateChange.ExitingPlayMode);
                Assert.IsFalse(forgotten.IsDisposed);
                Engine.Send(owner, "OnDestroy");
                Engine.Send(hero, "OnDisable", "OnDestroy");
                EditorApplication.Change(PlayModeStateChange.EnteredEditMode);
                Assert.IsTrue(forgotten.IsDisposed && AttuneWorld.Main == null);
            }
        }

        [Test]
        public void NoWorldSurvivesADomainReloadOrTheEditor()
        {
            Engine.RunMarked<InitializeOnLoadMethodAttribute>(typeof(WorldLifetime));
            foreach (Action end in new Action[] { AssemblyReloadEvents.Reload, EditorApplication.Quit })
            {
                Start(owner, hero);
                end();
                Engine.Send(hero, "OnDisable");
                Assert.IsTrue(owner.World.IsDisposed && AttuneRuntime.GetWorlds().Count == 0);
            }
        }

        [Test]
        public void TheWindowShowsAndExplainsTheSelectedActor()
        {
            AttuneRuntime.DisposeAllWorlds();
            var window = new ActorWindow();
            window.Repaint();
            StringAssert.Contains("No world", Screen.Lines.Single());
            Start(owner);
            owner.World.SpawnActor();
            Start(hero);
            hero.ApplyEffect("Effect.Poison");
            Run(seconds: 1);
            Selection.activeGameObject = hero.gameObject;
            Screen.ClickEverything = true;
            Engine.Send(window, "OnSelectionChange", "OnInspectorUpdate");
            string[] expected =
            {
                "World: 1: Arena", "Health = 90", hero.World.Explain(hero.Actor, "Health"), "State.Poisoned: Status x1",
                "Ability.Heal: Ability x1, base", "Effect.Poison: 2.0 s",
            };
            Assert.AreEqual(new string[0], expected.Except(Screen.Lines).ToArray());
        }

        [Test]
        public void TheTagFieldOffersTheDefinedNames()
        {
            var field = new TagField("Old");
            Assert.AreEqual(GameplayTag.FromName("Old"), field.Tag);
            Screen.ClickEverything = true;
            new TagFieldDrawer().OnGUI(default, new SerializedProperty(field), new GUIContent("Effect"));
            Screen.Menu["Effect/Effect.Poison"]();
            Assert.AreEqual(GameplayTag.FromName("Effect.Poison"), field.Tag);
        }

        private static void Start(params MonoBehaviour[] scripts)
        {
            foreach (MonoBehaviour script in scripts) Engine.Send(script, "Awake", "OnEnable", "Start");
        }

        private static IEnumerable<GameObject> Clones(string prefab) =>
            Engine.Objects.OfType<GameObject>().Where(clone => clone.name == prefab + "(Clone)");

        private List<string> WatchTags(params string[] tags)
        {
            var heard = new List<string>();
            hero.Tags = Array.ConvertAll(tags, tag =>
            {
                var listener = new AttuneStats.TagListener { Tag = new TagField(tag) };
                listener.Granted.AddListener(() => heard.Add("+" + tag));
                listener.Removed.AddListener(() => heard.Add("-" + tag));
                return listener;
            });
            return heard;
        }

        private void Run(int seconds)
        {
            for (int i = 0; i < seconds * 50; i++) Engine.Send(owner, "FixedUpdate");
        }
    }
}
