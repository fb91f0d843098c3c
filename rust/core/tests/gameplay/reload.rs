use crate::support::{Scene, tag};
use attune_core::*;
use serde_json::json;

fn buff(magnitude: serde_json::Value, granted: &[&str]) -> serde_json::Value {
    json!({"name": "Buff", "duration": {"seconds": 2}, "granted_tags": granted, "modifiers": [{"attribute": "Power", "magnitude": magnitude}]})
}

fn buffed() -> Scene {
    let mut scene = Scene::new(json!({
        "attributes": [{"name": "Power", "min": 0, "max": 100, "initial": 50}],
        "curves": [{"name": "Gain", "points": [[0, 10]]}],
        "effects": [buff(json!("curve(Gain, level)"), &["Kept", "Old"])],
        "profiles": [{"name": "Base"}, {"name": "Hero", "extends": ["Base"]}],
    }));
    scene.apply("Buff");
    scene.wait(1.0);
    scene.events(EventKinds::ALL);
    scene
}

#[test]
fn a_running_effect_follows_its_new_definition_and_keeps_its_timer() {
    let mut scene = buffed();
    scene.load(json!({"effects": [buff(json!(25), &["Kept", "New"])]})).unwrap();
    let events = scene.events(EventKinds::TAG_GRANTED | EventKinds::TAG_REMOVED);
    assert_eq!(events.iter().map(|event| event.tag).collect::<Vec<_>>(), [tag("New"), tag("Old")]);
    assert_eq!(scene.get("Power"), 75.0);
    assert_eq!(scene.watch("Power"), [50.0]);
    assert_eq!(scene.world.list_tags(scene.hero, TagSet::Status).unwrap().count(), 0);
}

#[test]
fn a_changed_curve_reaches_formulas_from_earlier_files() {
    let mut scene = buffed();
    scene.load(json!({"curves": [{"name": "Gain", "points": [[0, 30]]}]})).unwrap();
    assert_eq!(scene.get("Power"), 80.0);
}

#[test]
fn a_changed_layer_reaches_the_profiles_on_it_and_their_actors() {
    let mut scene = buffed();
    scene.load(json!({"profiles": [{"name": "Base", "clamps": [{"attribute": "Power", "max": 20}]}]})).unwrap();
    assert_eq!(scene.bar("Power"), (20.0, 20.0));
}

#[test]
fn a_range_and_an_initial_value_can_change_but_a_type_cannot() {
    let mut scene = buffed();
    scene.load(json!({"attributes": [{"name": "Power", "min": 0, "max": 40, "initial": 7}]})).unwrap();
    let newcomer = scene.spawn();
    assert_eq!((scene.bar("Power"), scene.get_of(newcomer, "Power")), ((40.0, 40.0), 7.0));
    assert!(
        scene
            .load(json!({"attributes": [{"name": "Power", "type": "f64"}]}))
            .unwrap_err()
            .message()
            .contains("cannot change its type")
    );
}

#[test]
fn a_bad_file_leaves_running_effects_alone() {
    let mut scene = buffed();
    assert!(scene.load(json!({"effects": [buff(json!(25), &[]), {"name": "Bad", "parent": "Nobody"}]})).is_err());
    assert_eq!((scene.get("Power"), scene.events(EventKinds::ALL)), (60.0, vec![]));
}

#[test]
fn a_running_effect_forgets_the_captured_values_that_it_no_longer_reads() {
    let might = |magnitude: &str| {
        let modifiers = json!([{"attribute": "Power", "magnitude": magnitude}]);
        json!({
            "attributes": [{"name": "Power"}, {"name": "Faith", "initial": 5}],
            "effects": [{"name": "Might", "duration": "infinite", "modifiers": modifiers}],
        })
    };
    for interim in ["1", "value.Other"] {
        let mut scene = Scene::new(might("Faith"));
        scene.apply("Might");
        scene.add("Faith", 2.0);
        scene.load(might(interim)).unwrap();
        scene.load(might("Faith")).unwrap();
        assert_eq!(scene.get("Power"), 7.0);
    }
}

#[test]
fn a_changed_layer_reaches_every_profile_above_it_in_any_order() {
    let base = |max: u32| json!({"name": "Base", "clamps": [{"attribute": "Power", "max": max}]});
    let hero = json!({"name": "Hero", "extends": ["Middle"]});
    let mut scene = Scene::new(json!({
        "attributes": [{"name": "Power", "initial": 50}],
        "profiles": [hero, {"name": "Middle", "extends": ["Base"]}, base(40)],
    }));
    assert_eq!(scene.get("Power"), 40.0);
    for (profiles, power) in [(json!([base(30)]), 30.0), (json!([base(20), hero]), 20.0)] {
        scene.load(json!({"profiles": profiles})).unwrap();
        assert_eq!(scene.get("Power"), power);
    }
    for layer in ["Base", "Hero"] {
        let error = scene.load(json!({"profiles": [{"name": "Base", "extends": [layer]}]})).unwrap_err();
        assert!(error.message().contains("would extend itself"), "{error}");
    }
}

#[test]
fn a_load_that_would_break_an_earlier_definition_names_it_and_changes_nothing() {
    let modifiers = json!([{"attribute": "Power", "magnitude": 1}]);
    let cost = json!({"attribute": "Power", "amount": 1});
    let periodic = json!({"name": "Drip", "duration": "infinite", "period": {"ticks": 1}, "modifiers": modifiers});
    let cases = [
        ("effect Train", json!({"effects": [{"name": "Train", "modifiers": modifiers}]})),
        ("effect Drip", json!({"effects": [periodic]})),
        ("ability Shout", json!({"abilities": [{"name": "Shout", "costs": [cost]}]})),
        ("profile Ogre", json!({"profiles": [{"name": "Ogre", "values": {"Power": 9}}]})),
        ("pipeline", json!({"damage_pipeline": [{"do": {"drain": "Power"}}]})),
        ("pipeline", json!({"damage_pipeline": [{"do": {"absorb": "Power"}}]})),
        ("pipeline", json!({"damage_pipeline": [{"do": {"restore": cost}}]})),
    ];
    let refuses_a_formula = |mut scene: Scene, culprit: &str| {
        let error = scene.load(json!({"attributes": [{"name": "Power", "formula": "7"}]})).unwrap_err();
        assert!(error.message().starts_with(&format!("this would break the {culprit} ")), "{error}");
        assert!(
            error.kind() == ErrorKind::InvalidDefinition && error.message().contains("Power is derived"),
            "{error}"
        );
        assert_eq!(scene.add("Power", 1.0), 61.0);
    };
    for (culprit, earlier) in cases {
        let mut scene = buffed();
        scene.load(earlier).unwrap();
        refuses_a_formula(scene, culprit);
    }
    let (kick, power) = (SimpleAbility { name: tag("Kick"), ..SimpleAbility::default() }, tag("Power"));
    for ability in [SimpleAbility { cost_attribute: power, ..kick }, SimpleAbility { payload_attribute: power, ..kick }]
    {
        let mut scene = buffed();
        scene.world.define_ability(&ability).unwrap();
        refuses_a_formula(scene, "ability Kick");
    }
}

#[test]
fn an_attribute_can_become_derived_along_with_what_wrote_to_it() {
    let mut scene = buffed();
    scene.load(json!({"effects": [{"name": "Train", "modifiers": [{"attribute": "Power", "magnitude": 1}]}]})).unwrap();
    scene.load(json!({"attributes": [{"name": "Power", "formula": "7"}], "effects": [{"name": "Train"}]})).unwrap();
    assert_eq!(scene.get("Power"), 17.0);
}

#[test]
fn a_pipeline_a_curve_or_a_parent_cannot_be_changed_from_under_an_effect() {
    let mut effects = vec![
        json!({"name": "Smite", "damage": [{"amount": 1}]}),
        json!({"name": "Gamble", "chance": "curve(Odds, 1)"}),
        json!({"name": "Kin0"}),
    ];
    effects.extend((1..=32).map(|depth| json!({"name": format!("Kin{depth}"), "parent": format!("Kin{}", depth - 1)})));
    let mut scene = Scene::new(json!({
        "curves": [{"name": "Odds", "points": [[0, 0.5]]}],
        "damage_pipeline": [{"do": {"amount": 1}}],
        "effects": effects,
    }));
    for (edit, culprit) in [
        (json!({"damage_pipeline": []}), "Smite"),
        (json!({"curves": [{"name": "Odds", "points": [[0, 50]]}]}), "Gamble"),
        (json!({"effects": [{"name": "Kin0", "parent": "Smite"}]}), "Kin32"),
    ] {
        let error = scene.load(edit).unwrap_err();
        assert!(error.message().starts_with(&format!("this would break the effect {culprit} ")), "{error}");
    }
}

#[test]
fn a_channel_takes_up_a_shorter_period_without_catching_up() {
    let beam = |seconds: f64| {
        let channel =
            json!({"duration": {"seconds": 9}, "period": {"seconds": seconds}, "payloads": [{"effect": "Mark"}]});
        json!({
            "attributes": [{"name": "Marks"}],
            "effects": [{"name": "Mark", "modifiers": [{"attribute": "Marks", "magnitude": 1}]}],
            "abilities": [{"name": "Beam", "channel": channel}],
            "profiles": [{"name": "Hero", "abilities": ["Beam"]}],
        })
    };
    let (mut reloaded, mut reopened) = (Scene::new(beam(1.0)), Scene::new(beam(0.25)));
    reloaded.activate("Beam", Actor::NULL);
    reloaded.wait(5.0);
    reopened.world.load(&reloaded.world.save().unwrap()).unwrap();
    reloaded.load(beam(0.25)).unwrap();
    assert_eq!([reloaded.watch("Marks"), reopened.watch("Marks")], [[9.0, 13.0]; 2]);
}

#[test]
fn a_cast_is_cancelled_by_a_held_tag_that_its_new_definition_names() {
    let pray = |cancelled_by: &[&str]| {
        json!({
            "abilities": [{"name": "Pray", "cast_time": {"seconds": 2}, "cancelled_by": cancelled_by}],
            "profiles": [{"name": "Hero", "tags": ["Wet"], "abilities": ["Pray"]}],
        })
    };
    let mut scene = Scene::new(pray(&[]));
    scene.activate("Pray", Actor::NULL);
    scene.load(pray(&["Wet"])).unwrap();
    let endings = scene.events(EventKinds::ABILITY_ENDED);
    assert_eq!(endings.iter().map(|event| event.flags).collect::<Vec<_>>(), [Event::CANCELLED]);
}

#[test]
fn running_stacks_end_as_their_new_definition_says() {
    let rage = |expiry: Option<&str>| {
        let stacking = expiry.map(|expiry| json!({"limit": 3, "expiry": expiry}));
        let modifiers = json!([{"attribute": "Power", "magnitude": "stacks"}]);
        json!({
            "attributes": [{"name": "Power"}],
            "effects": [{"name": "Rage", "duration": {"seconds": 3}, "stacking": stacking, "modifiers": modifiers}],
        })
    };
    let (together, queued, own) = (Some("together"), Some("one_at_a_time"), Some("own_timers"));
    // Stacks land at 0 s and 1 s, and the edit comes at 1 s. These are the stacks at 2 s to 7 s.
    for (before, after, expected) in [
        (own, together, [2, 2, 0, 0, 0, 0]),
        (own, None, [2, 2, 0, 0, 0, 0]),
        (own, queued, [2, 1, 1, 1, 0, 0]),
        (queued, together, [2, 2, 2, 2, 2, 0]),
        (queued, own, [2, 2, 1, 1, 1, 0]),
        (together, queued, [2, 2, 1, 1, 1, 0]),
        (together, own, [2, 2, 0, 0, 0, 0]),
    ] {
        let (mut reloaded, mut reopened) = (Scene::new(rage(before)), Scene::new(rage(after)));
        reloaded.apply("Rage");
        reloaded.wait(1.0);
        reloaded.apply("Rage");
        reopened.world.load(&reloaded.world.save().unwrap()).unwrap();
        reloaded.load(rage(after)).unwrap();
        let seen = [reloaded.watch("Power"), reopened.watch("Power")];
        assert_eq!(seen, [expected.map(f64::from); 2], "{before:?} to {after:?}");
    }

    let mut scene = Scene::new(rage(together));
    scene.apply("Rage");
    scene.wait(1.0);
    scene.load(rage(own)).unwrap();
    scene.apply("Rage");
    assert_eq!(scene.watch("Power"), [2.0, 1.0, 0.0], "an older stack keeps its end beside a new one");
}

#[test]
fn defining_a_simple_ability_again_voids_snapshots_only_if_it_differs() {
    let mut scene = buffed();
    let awake = [Condition { tag: tag("Awake"), ..Condition::default() }];
    let kick = SimpleAbility {
        name: tag("Kick"),
        cost_attribute: tag("Power"),
        cost: 5.0,
        cooldown_tag: tag("Winded"),
        cooldown_ticks: 9,
        payload_attribute: tag("Power"),
        requirement: &awake,
        ..SimpleAbility::default()
    };
    let snapshot = scene.world.create_snapshot().unwrap();
    for (again, restores) in [
        (kick, true),
        (SimpleAbility { cost: 6.0, ..kick }, false),
        (SimpleAbility { cooldown_ticks: 10, ..kick }, false),
        (SimpleAbility { payload_delay_ticks: 1, ..kick }, false),
        (SimpleAbility { requirement: &[], ..kick }, false),
    ] {
        scene.world.define_ability(&kick).unwrap();
        scene.world.capture_snapshot(snapshot).unwrap();
        scene.world.define_ability(&again).unwrap();
        assert_eq!(scene.world.restore_snapshot(snapshot).is_ok(), restores, "{again:?}");
    }
}

#[test]
fn a_running_cooldown_stays_with_its_proc_when_procs_are_reordered() {
    let proc = |effect| json!({"on": "event", "effect": effect, "tags": [effect], "cooldown": {"seconds": 9}});
    let rules = |order: [&'static str; 2]| {
        json!({"attributes": [{"name": "Count"}], "effects": [
            {"name": "One", "modifiers": [{"attribute": "Count", "magnitude": 1}]},
            {"name": "Ten", "modifiers": [{"attribute": "Count", "magnitude": 10}]},
            {"name": "Both", "duration": "infinite", "procs": order.map(proc)},
        ]})
    };
    let mut scene = Scene::new(rules(["One", "Ten"]));
    let send = |scene: &mut Scene, event| scene.world.send_event(scene.hero, tag(event), Actor::NULL, 0.0).unwrap();
    scene.apply("Both");
    send(&mut scene, "One");
    scene.load(rules(["Ten", "One"])).unwrap();
    ["One", "Ten"].into_iter().for_each(|event| send(&mut scene, event));
    assert_eq!(scene.get("Count"), 11.0);
}

#[test]
fn a_range_that_closes_in_on_a_pool_takes_the_excess_for_good() {
    let rules = |max: f64| json!({"attributes": [{"name": "Mana", "pool": true, "min": 0, "max": max, "initial": 90}]});
    let mut scene = Scene::new(rules(100.0));
    scene.buff("Mana", 5.0, 9);
    [50.0, 100.0].into_iter().for_each(|max| scene.load(rules(max)).unwrap());
    assert_eq!(scene.get("Mana"), 50.0);
}
