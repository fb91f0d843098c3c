using System.Collections.Generic;

namespace Attune.FeatureBench
{
    /// <summary>In a frame 1% of the actors use the feature, and the world steps.</summary>
    internal static class GameplayRows
    {
        private const string Definitions = "features";

        internal static IEnumerable<Row> All() => new[]
        {
            Applies("plain", "Plain"),
            Applies("formula", "Formula"),
            Applies("live_capture", "Plain", profile: "Linked"),
            Applies("derived", "Derived"),
            Applies("percent_x3", "Percent", 3),
            Applies("strongest_x3", "Strongest", 3),
            Applies("stack_per_source_x3", "PerSource", 3),
            Applies("stack_one_at_a_time_x3", "OneAtATime", 3),
            Applies("stack_own_timers_x3", "OwnTimers", 3),
            Applies("overflow_x3", "Overflow", 3),
            Applies("on_expiry", "Expiry"),
            Applies("period_reset_x2", "Period", 2),
            Applies("suspension", "Jump", profile: "Runner"),
            Applies("grants", "Grants", proof: EventKinds.EffectChanged),
            Applies("damage", "Wound", proof: EventKinds.Damage),
            Applies("proc", "Wound", profile: "Avenger", proof: EventKinds.EffectChanged),
            Casts("targeted_ability", EventKinds.AttributeChanged, "Strike"),
            Casts("charges_x2", EventKinds.AbilityStarted, "Blink", "Blink"),
            Casts("cast_time", EventKinds.AttributeChanged, "Bolt"),
            Casts("channel", EventKinds.AttributeChanged, "Beam"),
            Casts("cancel", EventKinds.AbilityEnded, "Bolt", "Blink"),
            new Row("feature.explain", Definitions, scene =>
            {
                Buff(scene);
                GameplayTag speed = "Speed";
                var lines = new List<ExplainLine>();
                return () =>
                {
                    foreach (ulong actor in scene.Shuffled) scene.World.Explain(actor, speed, lines);
                    Scene.Require(lines.Count == 10, "expected the base, six modifiers, two caps and the result");
                };
            }) { PerActor = true },
            new Row("feature.reload", Definitions, scene =>
            {
                Buff(scene);
                return () => scene.World.LoadDefinitions(scene.Definitions);
            }),
        };

        private static void Buff(Scene scene)
        {
            for (int copy = 0; copy < 3; copy++) scene.World.ApplyEffect(scene.Actors, "Percent");
        }

        /// <summary>Applies the effect at rising levels, from two instigators in turn.</summary>
        private static Row Applies(
            string name, GameplayTag effect, int times = 1, GameplayTag profile = default,
            EventKinds proof = EventKinds.AttributeChanged)
        {
            NamedValue[] bonus = { new NamedValue("Bonus", 3) };
            return new Row("feature." + name, Definitions, scene => () =>
            {
                (int first, int end) = scene.NextTurn();
                for (int i = first; i < end; i++)
                    for (int level = 1; level <= times; level++)
                        scene.World.ApplyEffect(
                            scene.Shuffled[i], effect, scene.Neighbour(i, 1 + level % 2), level, bonus);
                scene.World.Step();
            })
            { Profile = profile, Cycle = Scene.Turns, Proof = proof };
        }

        private static Row Casts(string name, EventKinds proof, params GameplayTag[] abilities) =>
            new Row("feature." + name, Definitions, scene => () =>
            {
                (int first, int end) = scene.NextTurn();
                for (int i = first; i < end; i++)
                    foreach (GameplayTag ability in abilities)
                        Scene.Require(
                            scene.World.Activate(scene.Shuffled[i], ability, scene.Neighbour(i, 1)).Succeeded(),
                            "an ability was refused");
                scene.World.Step();
            })
            { Profile = "Caster", Cycle = Scene.Turns, Proof = proof };
    }
}
