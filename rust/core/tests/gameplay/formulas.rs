use crate::support::{Scene, tag};
use attune_core::*;
use serde_json::json;

fn scene() -> Scene {
    let drain = |name, magnitude| {
        json!({"name": name, "duration": "infinite", "period": {"seconds": 1}, "stacking": {},
               "modifiers": [{"attribute": "Taken", "magnitude": magnitude}]})
    };
    let slow = |name, op, magnitude, group: Option<&str>| json!({"name": name, "duration": "infinite", "modifiers": [{"attribute": "Speed", "op": op, "magnitude": magnitude, "group": group}]});
    Scene::new(json!({
        "attributes": [
            {"name": "Health", "pool": true, "min": 0, "initial": 100, "max_attribute": "MaxHealth"},
            {"name": "MaxHealth", "formula": "50 + 10 * Stamina + Vigour"},
            {"name": "Vigour"}, {"name": "Stamina", "initial": 5}, {"name": "Power", "initial": 100},
            {"name": "Taken"}, {"name": "Speed", "initial": 100},
        ],
        "curves": [{"name": "Growth", "points": [[1, 10], [5, 50]]}],
        "effects": [
            drain("Snapshot", "source.Power"), drain("Live", "live(source.Power)"),
            slow("Compounded", "multiply", 0.5, None), slow("Summed", "add_percent", -0.5, None),
            slow("Grouped", "multiply", 0.5, Some("Slow")), slow("Weak", "multiply", 0.8, Some("Slow")),
            {"name": "Aura", "duration": "infinite", "modifiers": [{"attribute": "Speed", "magnitude": "live(source.Power) / 10"}]},
            {"name": "Trade", "duration": {"seconds": 1}, "modifiers": [{"attribute": "Stamina", "magnitude": -3}, {"attribute": "Vigour", "magnitude": 30}]},
            {"name": "Scaled", "duration": {"seconds": "level"}, "modifiers": [{"attribute": "Taken", "magnitude": "curve(Growth, level) + value.Bonus + 1 / 0"}]},
        ],
    }))
}

#[test]
fn a_derived_attribute_follows_its_inputs() {
    let mut scene = scene();
    assert_eq!(scene.get("MaxHealth"), 100.0);
    scene.buff("Stamina", 3.0, 1);
    assert_eq!(scene.bar("Health"), (100.0, 130.0));
    assert_eq!(scene.watch("MaxHealth"), [100.0]);
    assert_eq!(
        scene.world.apply(scene.hero, tag("MaxHealth"), Op::Add, 1.0).unwrap_err().kind(),
        ErrorKind::InvalidArgument
    );
}

#[test]
fn inputs_that_change_together_cause_no_passing_dip() {
    let mut scene = scene();
    scene.apply("Trade");
    assert_eq!(scene.watch("Health"), [100.0]);
}

#[test]
fn a_cycle_is_refused_by_name() {
    let cycle = json!({"attributes": [{"name": "Egg", "formula": "Hen"}, {"name": "Hen", "formula": "Egg + 1"}]});
    assert!(scene().load(cycle).unwrap_err().message().ends_with("cycle: Egg -> Hen -> Egg"));
    let through_an_effect = json!({"effects": [
        {"name": "Loop", "duration": "infinite", "modifiers": [{"attribute": "Stamina", "magnitude": "live(MaxHealth)"}]},
    ]});
    assert!(
        scene()
            .load(through_an_effect)
            .unwrap_err()
            .message()
            .contains("effects[0]: these attributes depend on each other")
    );
}

#[test]
fn two_slows_compound_sum_or_count_once() {
    for (effect, speed) in [("Compounded", 25.0), ("Summed", 0.0), ("Grouped", 50.0)] {
        let mut scene = scene();
        scene.apply(effect);
        scene.apply(effect);
        assert_eq!(scene.get("Speed"), speed);
    }
}

#[test]
fn the_next_strongest_takes_over_and_explain_says_which_counts() {
    let mut scene = scene();
    scene.apply("Weak");
    let strong = scene.apply("Grouped").effect;
    let text = scene.world.explain_text(scene.hero, tag("Speed")).unwrap();
    assert_eq!(
        text,
        "Speed\n  base 100\n  x0.8 from Weak (outranked)\n  x0.5 from Grouped\n  min none\n  max none\n  = 50\n"
    );
    scene.world.remove_effect(strong, 0).unwrap();
    assert_eq!(scene.get("Speed"), 80.0);
}

#[test]
fn explain_names_the_attribute_behind_a_cap() {
    let scene = scene();
    let lines = scene.world.explain(scene.hero, tag("Health")).unwrap();
    let max = lines.iter().find(|line| line.kind == ExplainKind::Max).unwrap();
    assert_eq!((max.name, max.value), (tag("MaxHealth"), 100.0));
}

#[test]
fn a_snapshot_holds_until_recast_and_a_live_capture_follows() {
    for (effect, taken) in [("Snapshot", [100.0, 215.0, 330.0]), ("Live", [115.0, 230.0, 345.0])] {
        let mut scene = scene();
        let caster = scene.spawn();
        scene.apply_from(caster, effect);
        scene.world.apply(caster, tag("Power"), Op::Add, 15.0).unwrap();
        let [first] = scene.watch("Taken");
        scene.apply_from(caster, effect);
        let [second] = scene.watch("Taken");
        scene.world.despawn(caster).unwrap();
        assert_eq!([first, second, scene.watch::<1>("Taken")[0]], taken);
    }
}

#[test]
fn a_live_aura_follows_its_source_and_keeps_the_last_value() {
    let mut scene = scene();
    let source = scene.spawn();
    scene.apply_from(source, "Aura");
    scene.world.apply_all(tag("Power"), Op::Add, 100.0).unwrap();
    assert_eq!(scene.get("Speed"), 120.0);
    scene.world.despawn(source).unwrap();
    let newcomer = scene.spawn();
    scene.world.apply(newcomer, tag("Power"), Op::Add, 900.0).unwrap();
    scene.add("Power", 1.0);
    assert_eq!(scene.get("Speed"), 120.0);
}

#[test]
fn formulas_read_the_level_curves_and_passed_values() {
    let mut scene = scene();
    let application =
        Application { level: 2.0, values: &[NamedValue { name: tag("Bonus"), value: 3.0 }], ..Application::default() };
    scene.world.apply_effect(scene.hero, tag("Scaled"), &application).unwrap();
    assert_eq!(scene.watch("Taken"), [23.0, 0.0]);
}

#[test]
fn every_formula_of_an_instant_reads_the_values_from_before_it() {
    let swap = [("Left", "Right"), ("Right", "Left")]
        .map(|(to, from)| json!({"attribute": to, "op": "override", "magnitude": from}));
    let mut scene = Scene::new(json!({
        "attributes": [{"name": "Left", "initial": 1}, {"name": "Right", "initial": 2}],
        "effects": [{"name": "Swap", "modifiers": swap}],
    }));
    scene.apply("Swap");
    assert_eq!([scene.get("Left"), scene.get("Right")], [2.0, 1.0]);
}

/// Health is at 100/100. `Ward` adds this magnitude to it for 5 s, in a strongest-only group.
fn warded(magnitude: &str) -> Scene {
    let modifier = json!({"attribute": "Health", "magnitude": magnitude, "group": "Ward"});
    Scene::new(json!({
        "attributes": [{"name": "Health", "pool": true, "min": 0, "max": 100, "initial": 100}, {"name": "Faith", "initial": 50}],
        "effects": [{"name": "Ward", "duration": {"seconds": 5}, "modifiers": [modifier]}],
    }))
}

#[test]
fn a_pool_forfeits_only_the_modifier_that_counts_in_a_group() {
    let mut scene = warded("Faith");
    scene.apply("Ward");
    scene.add("Faith", -30.0);
    scene.apply("Ward");
    assert_eq!(scene.add("Health", -30.0), 70.0);
    scene.wait(5.0);
    assert_eq!(scene.get("Health"), 70.0);
}

#[test]
fn a_forfeited_buff_that_falls_to_nothing_takes_nothing() {
    for (faith, health) in [(0.0, 70.0), (-10.0, 60.0)] {
        let mut scene = warded("live(Faith)");
        scene.apply("Ward");
        scene.add("Health", -30.0);
        scene.set("Faith", Field::Base, faith);
        assert_eq!(scene.get("Health"), health);
    }
}
