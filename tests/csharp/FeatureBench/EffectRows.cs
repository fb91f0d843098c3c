using System;
using System.Collections.Generic;

namespace Attune.FeatureBench
{
    /// <summary>Defined effects, events, hooks, and the ways to read a value.</summary>
    internal static class EffectRows
    {
        internal const string Definitions = "effects";
        private const int Second = 60;
        private static readonly GameplayTag Health = "Health", Hit = "Hit", Burn = "Burn", Frenzy = "Frenzy";

        internal static IEnumerable<Row> All() => new[]
        {
            Frames("effect.dot_spread", scene => () => scene.World.Step()),
            Frames("effect.dot_watched", scene =>
            {
                int heard = 0;
                Action<WorldEvent> count = _ => heard++;
                foreach (ulong actor in scene.Actors)
                    scene.World.Subscribe(EventKinds.AttributeChanged | EventKinds.Gameplay, count, actor);
                return () => scene.World.Step();
            }, profile: "Mortal"),
            Frames("effect.dot_drained", scene =>
            {
                var events = new WorldEvent[scene.Actors.Length / Second + 1];
                scene.World.QueueEvents(EventKinds.AttributeChanged | EventKinds.Gameplay);
                return () =>
                {
                    scene.World.Step();
                    Scene.Require(scene.World.DrainEvents(events) > 0, "no event was queued");
                };
            }, profile: "Mortal"),
            Frames("effect.dot_hooked", scene =>
            {
                scene.World.SetPreChangeHook((actor, attribute, attempted) => Math.Max(1, attempted));
                return () => scene.World.Step();
            }),
            new Row("effect.dot_together", Definitions, scene =>
            {
                scene.World.ApplyEffect(scene.Actors, Burn);
                return () => scene.World.Step();
            }) { Prepare = scene => scene.World.Step(Second - 1), Proof = EventKinds.AttributeChanged },
            Calls("effect.instant_single", scene => () => ApplyToEach(scene, Hit)),
            Calls("effect.instant_batch", scene => () => scene.World.ApplyEffect(scene.Actors, Hit)),
            new Row("effect.add_stack", Definitions, scene => () => ApplyToEach(scene, Frenzy))
            {
                PerActor = true,
                Prepare = MakeRoomForAStack,
                Proof = EventKinds.AttributeChanged,
            },
            Reads("read.current", scene =>
            {
                double sum = 0;
                foreach (ulong actor in scene.Shuffled) sum += scene.World.GetCurrent(actor, Health);
                return sum;
            }),
            Reads("read.base", scene =>
            {
                double sum = 0;
                foreach (ulong actor in scene.Shuffled) sum += scene.World.GetBase(actor, Health);
                return sum;
            }),
            Reads("read.max", scene =>
            {
                double sum = 0;
                foreach (ulong actor in scene.Shuffled) sum += scene.World.GetMax(actor, Health);
                return sum;
            }),
            Reads("read.alive", scene =>
            {
                int alive = 0;
                foreach (ulong actor in scene.Shuffled) alive += scene.World.IsAlive(actor) ? 1 : 0;
                return alive * scene.World.GetCurrent(scene.Actors[0], Health);
            }),
            Reads("read.column", scene =>
            {
                double total = 0;
                scene.World.ReadColumn(Health, ref total, static (AttributeColumn column, ref double sum) =>
                {
                    double partial = 0;
                    foreach (float value in column.AsSpan<float>()) partial += value;
                    sum = partial;
                });
                return total;
            }),
            new Row("read.batch", Definitions, scene =>
            {
                double[] values = new double[scene.Actors.Length];
                return () => scene.World.GetValues(scene.Shuffled, Health, values);
            }) { PerActor = true },
        };

        /// <summary>Gives every actor a damage over time, with the phases spread over a second.</summary>
        internal static void SpreadBurn(Scene scene)
        {
            for (int phase = 0; phase < Second; phase++)
            {
                for (int i = phase; i < scene.Actors.Length; i += Second)
                    scene.World.ApplyEffect(scene.Actors[i], Burn);
                scene.World.Step();
            }
        }

        internal static Row Frames(string name, Func<Scene, Action> build, GameplayTag profile = default) =>
            new Row(name, Definitions, scene =>
            {
                SpreadBurn(scene);
                return build(scene);
            })
            { Profile = profile, Cycle = Second, Proof = EventKinds.AttributeChanged };

        private static Row Calls(string name, Func<Scene, Action> build) =>
            new Row(name, Definitions, build) { PerActor = true, Proof = EventKinds.AttributeChanged };

        private static Row Reads(string name, Func<Scene, double> sum) =>
            new Row(name, Definitions, scene => () => Scene.Require(sum(scene) > 0, "nothing was read"))
            {
                PerActor = true,
            };

        private static void ApplyToEach(Scene scene, GameplayTag effect)
        {
            foreach (ulong actor in scene.Actors) scene.World.ApplyEffect(actor, effect);
        }

        // A tick passes, so that each refresh moves a timer, and the stacks start again before they are full.
        private static void MakeRoomForAStack(Scene scene)
        {
            if (scene.World.Tick % 64 == 0)
            {
                scene.World.Step(10 * 64);
                scene.World.ApplyEffect(scene.Actors, Frenzy);
            }
            scene.World.Step();
        }
    }
}
