use crate::support::{Scene, tag};
use attune_core::*;
use serde_json::json;

/// `Buff` is +10 for 5 s, with these fields besides.
fn with(fields: serde_json::Value) -> Scene {
    let mut buff =
        json!({"name": "Buff", "duration": {"seconds": 5}, "modifiers": [{"attribute": "Power", "magnitude": 10}]});
    buff.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    Scene::new(json!({
        "attributes": [{"name": "Power"}, {"name": "Bursts"}],
        "abilities": [{"name": "Dash"}],
        "effects": [buff, {"name": "Burst", "modifiers": [{"attribute": "Bursts", "magnitude": 1}]}],
    }))
}

fn apply_each_second(scene: &mut Scene, times: usize) {
    for time in 0..times {
        scene.wait(if time == 0 { 0.0 } else { 1.0 });
        scene.apply("Buff");
    }
}

#[test]
fn each_source_has_its_own_stack() {
    let mut scene = with(json!({"stacking": {"per": "source"}}));
    let (a, b) = (scene.spawn(), scene.spawn());
    let [of_a, of_b, again] = [(a, 1.0), (b, 2.0), (a, 0.0)].map(|(source, pause)| {
        let effect = scene.apply_from(source, "Buff").effect;
        scene.wait(pause);
        effect
    });
    assert_eq!(of_a, again);
    assert_eq!([of_b, of_a].map(|effect| scene.world.effect_info(effect).unwrap().end_tick), [6 * 60, 8 * 60]);
}

#[test]
fn stacks_with_their_own_timers_end_one_by_one() {
    let mut scene = with(json!({"stacking": {"limit": 3, "expiry": "own_timers"}}));
    apply_each_second(&mut scene, 3);
    assert_eq!(scene.watch("Power"), [30.0, 30.0, 20.0, 10.0, 0.0]);
}

#[test]
fn at_the_limit_a_new_timer_replaces_the_earliest() {
    let mut scene = with(json!({"stacking": {"limit": 2, "expiry": "own_timers"}}));
    apply_each_second(&mut scene, 3);
    assert_eq!(scene.watch("Power"), [20.0, 20.0, 20.0, 10.0, 0.0]);
}

#[test]
fn stacks_that_end_one_at_a_time_each_take_the_duration() {
    let mut scene = with(
        json!({"duration": {"seconds": 2}, "tags": ["Buff"], "stacking": {"limit": 3, "expiry": "one_at_a_time"}}),
    );
    apply_each_second(&mut scene, 2);
    assert_eq!(scene.world.time_remaining(scene.hero, tag("Buff")), Ok(4.0));
    assert_eq!(scene.watch("Power"), [20.0, 10.0, 10.0, 0.0]);
}

#[test]
fn a_magnitude_that_reads_stacks_is_not_scaled_again() {
    let modifiers = json!([{"attribute": "Power", "magnitude": "stacks * stacks"}]);
    let mut scene = with(json!({"modifiers": modifiers, "stacking": {"limit": 3, "expiry": "own_timers"}}));
    apply_each_second(&mut scene, 3);
    assert_eq!(scene.watch("Power"), [9.0, 9.0, 4.0, 1.0, 0.0]);
}

#[test]
fn overflow_applies_another_effect() {
    let mut scene = with(json!({"stacking": {"limit": 2, "on_overflow": "Burst"}}));
    apply_each_second(&mut scene, 3);
    assert_eq!([scene.get("Power"), scene.get("Bursts")], [20.0, 1.0]);
}

#[test]
fn expiry_applies_another_effect_and_removal_does_not() {
    let mut scene = with(json!({"on_expiry": "Burst"}));
    let removed = scene.apply("Buff").effect;
    scene.apply("Buff");
    scene.world.remove_effect(removed, 0).unwrap();
    scene.wait(5.0);
    assert_eq!(scene.get("Bursts"), 1.0);
}

#[test]
fn an_effect_can_tick_on_application_and_restart_its_period() {
    let mut scene =
        with(json!({"period": {"seconds": 2}, "tick_on_application": true, "stacking": {"reset_period": true}}));
    apply_each_second(&mut scene, 2);
    assert_eq!(scene.watch("Power"), [20.0, 30.0, 30.0, 40.0, 40.0, 40.0]);
}

#[test]
fn a_suspended_effect_is_off_with_its_tags_and_its_timer_runs_on() {
    let mut scene = with(
        json!({"duration": {"seconds": 10}, "ongoing": {"all": ["State.Grounded"]}, "granted_tags": ["State.Rooted"]}),
    );
    scene.set_status("State.Grounded", true);
    scene.apply("Buff");
    for (grounded, power) in [(false, 0.0), (true, 10.0)] {
        scene.wait(2.0);
        scene.set_status("State.Grounded", grounded);
        assert_eq!((scene.get("Power"), scene.has("State.Rooted")), (power, grounded));
    }
    assert_eq!(scene.watch("Power"), [10.0, 10.0, 10.0, 10.0, 10.0, 0.0]);
}

#[test]
fn an_ad_hoc_effect_can_be_suspended_too() {
    let mut scene = with(json!({}));
    let ongoing = [Condition::lacks(tag("State.Silenced"))];
    let lasting =
        Lasting { attribute: tag("Power"), magnitude: 5.0, ticks: FOREVER, ongoing: &ongoing, ..Lasting::default() };
    scene.world.apply_lasting(scene.hero, &lasting).unwrap();
    scene.grant("State.Silenced", 2);
    assert_eq!(scene.watch("Power"), [0.0, 5.0]);
}

#[test]
fn an_effect_that_suspends_itself_is_stopped_with_an_error() {
    let mut scene = with(json!({"ongoing": {"none": ["State.On"]}, "granted_tags": ["State.On"]}));
    assert_eq!(
        scene.world.apply_effect(scene.hero, tag("Buff"), &Application::default()).unwrap_err().kind(),
        ErrorKind::CascadeLimit
    );
    assert_eq!(scene.world.remove_all_effects(scene.hero), Ok(1));
    assert_eq!((scene.get("Power"), scene.has("State.On")), (0.0, false));
}

#[test]
fn an_effect_grants_abilities_and_immunity_while_it_runs() {
    let mut scene = with(json!({"granted_abilities": ["Dash"], "granted_immunities": ["Effect.Stun"]}));
    scene.apply("Buff");
    for (outcome, immune) in [(Outcome::Applied, true), (Outcome::NotGranted, false)] {
        assert_eq!(scene.activate("Dash", Actor::NULL), outcome);
        assert_eq!(scene.world.is_immune(scene.hero, tag("Effect.Stun.Hard")), Ok(immune));
        scene.wait(5.0);
    }
}

#[test]
fn an_ongoing_requirement_follows_how_many_times_a_tag_is_held() {
    let twice = json!({"tag": "State.Wet", "test": "greater_equal", "compare_value": 2});
    let mut scene = with(json!({"ongoing": {"conditions": [twice]}}));
    scene.grant("State.Wet", 4);
    scene.apply("Buff");
    scene.grant("State.Wet", 2);
    assert_eq!(scene.watch("Power"), [10.0, 0.0]);
    scene.set_status("State.Wet", true);
    assert_eq!(scene.get("Power"), 10.0);
}

#[test]
fn losing_a_stack_moves_every_modifier_at_once() {
    let modifiers =
        json!([{"attribute": "Power", "magnitude": 10}, {"attribute": "Power", "magnitude": "-4 * stacks"}]);
    let mut scene = with(json!({"modifiers": modifiers, "stacking": {"limit": 2}}));
    let effect = [scene.apply("Buff"), scene.apply("Buff")][0].effect;
    scene.changes();
    scene.world.remove_effect(effect, 1).unwrap();
    assert_eq!(scene.changes(), [(12.0, 6.0)]);
}

#[test]
fn joining_a_lasting_effect_never_lands_its_modifiers_for_good() {
    let mut scene = with(json!({"stacking": {"group": "Shared"}}));
    let ticker = json!({
        "name": "Ticker", "duration": {"seconds": 5}, "period": {"seconds": 1}, "tick_on_application": true,
        "stacking": {"group": "Shared"},
    });
    scene.load(json!({"effects": [ticker]})).unwrap();
    scene.apply("Buff");
    assert_eq!(scene.apply("Ticker").outcome, Outcome::Stacked);
    scene.wait(5.0);
    assert_eq!(scene.get("Power"), 0.0);
}

#[test]
fn effects_that_expire_together_are_followed_up_in_order_of_application() {
    let mut scene = with(json!({"on_expiry": "Burst"}));
    let triple = json!({"name": "Triple", "modifiers": [{"attribute": "Bursts", "op": "multiply", "magnitude": 3}]});
    let later = json!({"name": "Later", "duration": {"seconds": 5}, "on_expiry": "Triple"});
    scene.load(json!({"effects": [triple, later]})).unwrap();
    // The later effect takes the storage that this one frees.
    let stopgap = scene.modify("Power", Field::Current, Op::Add, 1.0, 9);
    scene.apply("Buff");
    scene.world.remove_effect(stopgap, 0).unwrap();
    scene.apply("Later");
    scene.wait(5.0);
    assert_eq!(scene.get("Bursts"), 3.0);
}
