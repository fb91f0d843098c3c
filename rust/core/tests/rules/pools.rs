use crate::support::{Scene, tag};
use attune_core::*;
use serde_json::json;

/// Health between 0 and Health.Max, with a death trigger.
fn pool(health: f64, max: f64) -> Scene {
    Scene::new(json!({
        "attributes": [{"name": "Health", "pool": true}, {"name": "Health.Max", "pool": true}],
        "effects": [
            {"name": "Laser", "duration": "infinite", "period": {"seconds": 1}, "modifiers": [{"attribute": "Health", "magnitude": -500}]},
            {"name": "Blessing", "duration": "infinite", "modifiers": [{"attribute": "Health", "magnitude": 20}]},
            {"name": "Shrine", "duration": {"seconds": 1}, "stacking": {"limit": 5}, "modifiers": [{"attribute": "Health", "magnitude": 50}]},
            {"name": "Giant", "duration": {"seconds": 1},
             "modifiers": [{"attribute": "Health", "magnitude": 100}, {"attribute": "Health.Max", "magnitude": 100}]},
        ],
        "profiles": [{
            "name": "Hero",
            "values": {"Health": health, "Health.Max": max},
            "clamps": [{"attribute": "Health", "min": 0, "max_attribute": "Health.Max", "log": true}],
            "triggers": [{"attribute": "Health", "when": "at_most", "threshold": 0, "event": "Event.Dead"}],
        }],
    }))
}

fn deaths(scene: &mut Scene) -> usize {
    scene.events(EventKinds::GAMEPLAY).len()
}

fn immortal(health: f64) -> Scene {
    let mut scene = pool(health, 100.0);
    let keep_alive: PreChangeHook = Box::new(|context, actor, _, attempted| {
        let immortal = context.world().has_tag(actor, TagSet::Status, tag("State.Immortal"), Match::Exact).unwrap();
        if immortal { attempted.max(1.0) } else { attempted }
    });
    scene.world.set_pre_change_hook(Some(keep_alive), true);
    scene.set_status("State.Immortal", true);
    scene
}

#[test]
fn a_buff_that_a_cap_hides_takes_nothing_when_it_ends() {
    let mut scene = pool(100.0, 300.0);
    assert_eq!(scene.buff("Health", 500.0, 1), 300.0);
    assert_eq!(scene.watch("Health"), [100.0]);
}

#[test]
fn a_hidden_buff_shows_when_the_one_before_it_ends() {
    let mut scene = pool(100.0, 300.0);
    scene.buff("Health", 500.0, 1);
    assert_eq!(scene.buff("Health", 100.0, 2), 300.0);
    assert_eq!(scene.watch("Health"), [200.0, 100.0]);
}

#[test]
fn a_debuff_that_the_minimum_hides_gives_nothing_when_it_ends() {
    let mut scene = pool(100.0, 300.0);
    assert_eq!(scene.buff("Health", -150.0, 1), 0.0);
    assert_eq!(scene.watch("Health"), [100.0]);
}

#[test]
fn damage_forfeits_the_hidden_part_of_a_buff() {
    let mut scene = pool(100.0, 100.0);
    assert_eq!([scene.buff("Health", 50.0, 1), scene.add("Health", -30.0)], [100.0, 70.0]);
    assert_eq!(scene.watch("Health"), [70.0]);
}

#[test]
fn a_forfeit_does_not_weaken_later_stacks() {
    let mut scene = pool(100.0, 100.0);
    scene.apply("Shrine");
    scene.add("Health", -80.0);
    scene.apply("Shrine");
    assert_eq!(scene.get("Health"), 70.0);
    assert_eq!(scene.watch("Health"), [20.0]);
}

#[test]
fn damage_passes_through_a_buff_and_its_end_can_kill() {
    let mut scene = pool(30.0, 100.0);
    assert_eq!([scene.buff("Health", 50.0, 1), scene.add("Health", -60.0)], [80.0, 20.0]);
    assert_eq!(scene.watch("Health"), [0.0]);
    assert_eq!(deaths(&mut scene), 1);
    assert_eq!(scene.add("Health", 10.0), 10.0);
}

#[test]
fn a_buff_and_a_debuff_that_end_together_do_not_kill() {
    let mut scene = pool(30.0, 100.0);
    scene.buff("Health", 50.0, 1);
    scene.buff("Health", -50.0, 1);
    assert_eq!(scene.watch("Health"), [30.0]);
    assert_eq!(deaths(&mut scene), 0);
}

#[test]
fn healing_under_a_debuff_is_kept_while_other_buffs_come_and_go() {
    let mut scene = pool(100.0, 100.0);
    scene.buff("Health", -30.0, 2);
    scene.add("Health", 30.0);
    scene.buff("Health", 20.0, 1);
    assert_eq!(scene.watch("Health"), [100.0, 100.0]);
}

#[test]
fn a_falling_cap_takes_the_excess_for_good() {
    let mut scene = pool(100.0, 100.0);
    scene.buff("Health.Max", 100.0, 1);
    scene.add("Health", 500.0);
    assert_eq!(scene.bar("Health"), (200.0, 200.0));
    scene.wait(1.0);
    assert_eq!(scene.bar("Health"), (100.0, 100.0));
    scene.buff("Health.Max", 100.0, 1);
    assert_eq!(scene.bar("Health"), (100.0, 200.0));
}

#[test]
fn one_effect_can_raise_a_pool_and_its_cap() {
    let mut scene = pool(100.0, 100.0);
    scene.apply("Giant");
    assert_eq!(scene.bar("Health"), (200.0, 200.0));
    scene.add("Health", -30.0);
    assert_eq!(scene.watch("Health"), [70.0]);
}

#[test]
fn a_set_is_clamped_and_skips_the_hook() {
    let mut scene = pool(50.0, 100.0);
    scene.world.set_pre_change_hook(Some(Box::new(|_, _, _, _| panic!("a set is not a change"))), true);
    scene.set("Health", Field::Current, 500.0);
    assert_eq!(scene.get("Health"), 100.0);
    let clamped = scene.events(EventKinds::CLAMPED);
    assert_eq!(clamped.iter().map(|event| (event.old_value, event.value)).collect::<Vec<_>>(), [(500.0, 100.0)]);
}

#[test]
fn initial_values_do_not_depend_on_their_order_and_fire_no_trigger() {
    let mut scene = pool(0.0, 10.0);
    scene
        .load(json!({"profiles": [
            {"name": "Big", "extends": ["Hero"], "values": {"Health": 150, "Health.Max": 150}},
        ]}))
        .unwrap();
    scene.world.apply_profile(scene.hero, tag("Big")).unwrap();
    assert_eq!(scene.bar("Health"), (150.0, 150.0));
    scene.world.apply_profile(scene.hero, tag("Hero")).unwrap();
    assert_eq!((scene.bar("Health"), deaths(&mut scene)), ((0.0, 10.0), 0));
}

const MAX_CHANGES: [(f64, f64, Adjustment, f64); 5] = [
    (80.0, 120.0, Adjustment::Proportional, 96.0),
    (80.0, 120.0, Adjustment::Delta, 100.0),
    (100.0, 120.0, Adjustment::Proportional, 120.0),
    (100.0, 120.0, Adjustment::Delta, 120.0),
    (80.0, 50.0, Adjustment::Proportional, 40.0),
];

#[test]
fn adjusting_for_a_max_change_sets_both_stats() {
    for (start, max, adjustment, end) in MAX_CHANGES {
        let mut scene = pool(start, 100.0);
        scene.world.adjust_for_max_change(scene.hero, tag("Health"), tag("Health.Max"), max, adjustment).unwrap();
        assert_eq!(scene.bar("Health"), (end, max));
    }
}

#[test]
fn adjusting_inside_the_max_stats_own_hook_gives_the_same() {
    for (start, max, adjustment, end) in MAX_CHANGES {
        let mut scene = pool(start, 100.0);
        let adjust: PreChangeHook = Box::new(move |context, actor, attribute, attempted| {
            let plan = context.world().plan_max_change(actor, tag("Health"), attribute, attempted, adjustment).unwrap();
            context.defer(move |world| world.apply_max_change(plan));
            attempted
        });
        scene.world.set_pre_change_hook(Some(adjust), true);
        scene.add("Health.Max", max - 100.0);
        assert_eq!(scene.bar("Health"), (end, max));
    }
}

#[test]
fn a_hook_keeps_an_immortal_alive_through_a_call_a_tick_and_a_debuff() {
    assert_eq!(immortal(100.0).add("Health", -500.0), 1.0);
    let mut scene = immortal(100.0);
    scene.apply("Laser");
    assert_eq!(scene.watch("Health"), [1.0]);
    let mut scene = immortal(100.0);
    assert_eq!(scene.buff("Health", -500.0, 1), 1.0);
    assert_eq!(scene.watch("Health"), [100.0]);
}

#[test]
fn a_trigger_fires_on_the_edge_after_the_changed_event() {
    let mut scene = pool(10.0, 100.0);
    let kinds = EventKinds::ATTRIBUTE_CHANGED | EventKinds::GAMEPLAY;
    scene.add("Health", -50.0);
    assert_eq!(scene.event_kinds(kinds), [EventKinds::ATTRIBUTE_CHANGED, EventKinds::GAMEPLAY]);
    scene.add("Health", -50.0);
    assert_eq!(scene.event_kinds(kinds), []);
}

#[test]
fn a_cap_and_a_bulk_pass_fire_triggers_too() {
    let mut scene = pool(10.0, 100.0);
    scene.world.apply_all(tag("Health"), Op::Add, -10.0).unwrap();
    scene.add("Health", 5.0);
    scene.add("Health.Max", -100.0);
    assert_eq!(deaths(&mut scene), 2);
}

#[test]
fn saved_stats_keep_infinite_modifiers_and_leave_out_timed_ones() {
    let mut scene = pool(30.0, 100.0);
    scene.apply("Blessing");
    scene.buff("Health", 7.0, 1);
    let saved: Vec<_> = scene.world.list_attributes_for_save(scene.hero).unwrap().collect();
    assert_eq!(saved.iter().map(|entry| entry.value).collect::<Vec<_>>(), [50.0, 100.0]);
    scene.add("Health", -40.0);
    scene.changes();
    scene.world.restore_attributes(scene.hero, &saved).unwrap();
    assert_eq!(scene.changes(), [(100.0, 100.0), (17.0, 57.0)]);
    assert_eq!(scene.watch("Health"), [50.0]);
}

#[test]
fn restoring_changes_only_what_it_names_and_fires_no_trigger() {
    let mut scene = pool(30.0, 100.0);
    scene.world.restore_attributes(scene.hero, &[AttributeValue { attribute: tag("Health"), value: 0.0 }]).unwrap();
    assert_eq!((scene.bar("Health"), deaths(&mut scene)), ((0.0, 100.0), 0));
}

#[test]
fn a_profile_cannot_put_a_modified_pool_outside_its_range() {
    let mut scene = Scene::new(json!({
        "attributes": [{"name": "Mana", "pool": true, "min": 0, "max": 100, "initial": 100}],
        "profiles": [{"name": "Archmage", "values": {"Mana": 500}}],
    }));
    scene.buff("Mana", -30.0, 5);
    scene.world.apply_profile(scene.hero, tag("Archmage")).unwrap();
    assert_eq!(scene.get("Mana"), 70.0);
}

#[test]
fn a_base_beyond_the_type_reads_as_its_largest_value() {
    let mut scene = Scene::new(json!({"attributes": [{"name": "Ward", "pool": true, "initial": 1}]}));
    scene.modify("Ward", Field::Current, Op::Multiply, 1e-100, 9);
    scene.set("Ward", Field::Current, 1.0);
    assert_eq!(scene.world.get(scene.hero, tag("Ward"), Field::Base), Ok(f32::MAX.into()));
}
