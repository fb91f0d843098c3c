use crate::support::{Scene, tag};
use attune_core::*;
use serde_json::json;

/// The hero attacks the second actor.
fn duel() -> (Scene, Actor) {
    let passive = |name, proc| json!({"name": name, "duration": "infinite", "procs": [proc]});
    let mut scene = Scene::new(json!({
        "attributes": [
            {"name": "Health", "pool": true, "min": 0, "max": 200, "initial": 100}, {"name": "Shield", "pool": true, "min": 0},
            {"name": "Armour"}, {"name": "Lifesteal"}, {"name": "Reflect"}, {"name": "Rage"},
        ],
        "damage_pipeline": [
            {"do": {"amount": "amount * (1 - target.Armour)"}, "except": ["Damage.True"]},
            {"do": {"reflect": "amount * target.Reflect"}},
            {"do": {"absorb": "Shield"}},
            {"do": {"drain": "Health"}},
            {"do": {"restore": {"attribute": "Health", "amount": "dealt * source.Lifesteal"}}},
        ],
        "effects": [
            {"name": "Gain", "modifiers": [{"attribute": "Rage", "magnitude": "amount"}]},
            {"name": "Double", "modifiers": [{"attribute": "Rage", "op": "multiply", "magnitude": 2}]},
            {"name": "Sting", "damage": [{"amount": 0.001}]},
            passive("Fury", json!({"on": "damage_dealt", "effect": "Gain", "tags": ["Damage.Fire"], "cooldown": {"seconds": 1}})),
            passive("Frenzy", json!({"on": "damage_dealt", "effect": "Double"})),
            passive("Trophy", json!({"on": "kill", "effect": "Gain", "other_requires": {"all": ["Boss"]}})),
            passive("Thorns", json!({"on": "damage_taken", "effect": "Sting", "to": "other"})),
        ],
    }));
    let enemy = scene.spawn();
    (scene, enemy)
}

fn give(scene: &mut Scene, actor: Actor, attribute: &str, value: f64) {
    scene.world.set(actor, tag(attribute), Field::Base, value).unwrap();
}

fn hit(scene: &mut Scene, target: Actor, amount: f64, kind: &str) -> DamageResult {
    scene.world.deal_damage(scene.hero, target, amount, &[tag(kind)]).unwrap()
}

#[test]
fn a_hit_goes_through_armour_shield_health_and_lifesteal() {
    let (mut scene, enemy) = duel();
    give(&mut scene, enemy, "Armour", 0.25);
    give(&mut scene, enemy, "Shield", 30.0);
    scene.set("Lifesteal", Field::Base, 0.2);
    let result = hit(&mut scene, enemy, 100.0, "Damage.Physical");
    assert_eq!((result.absorbed, result.dealt, result.killed), (30.0, 45.0, false));
    assert_eq!([scene.get_of(enemy, "Shield"), scene.get_of(enemy, "Health"), scene.get("Health")], [0.0, 55.0, 109.0]);
}

#[test]
fn tags_choose_steps_and_immunity_stops_the_hit() {
    let (mut scene, enemy) = duel();
    give(&mut scene, enemy, "Armour", 1.0);
    assert_eq!(hit(&mut scene, enemy, 10.0, "Damage.True").dealt, 10.0);
    scene.world.add_tag(enemy, TagSet::Immunity, tag("Damage")).unwrap();
    assert_eq!(hit(&mut scene, enemy, 10.0, "Damage.True").outcome, Outcome::Immune);
}

#[test]
fn reflected_damage_is_not_reflected() {
    let (mut scene, enemy) = duel();
    scene.world.apply_all(tag("Reflect"), Op::Override, 0.5).unwrap();
    hit(&mut scene, enemy, 20.0, "Damage.Physical");
    assert_eq!([scene.get("Health"), scene.get_of(enemy, "Health")], [90.0, 80.0]);
}

#[test]
fn the_event_tells_who_dealt_what_and_who_killed() {
    let (mut scene, enemy) = duel();
    (0..3).for_each(|_| _ = hit(&mut scene, enemy, 70.0, "Damage.Fire"));
    let events = scene.events(EventKinds::DAMAGE);
    assert!(
        events.iter().all(|event| (event.actor, event.other, event.tag) == (enemy, scene.hero, tag("Damage.Fire")))
    );
    assert_eq!(
        events.iter().map(|event| (event.value, event.flags)).collect::<Vec<_>>(),
        [(70.0, 0), (30.0, Event::KILLED), (0.0, 0)]
    );
}

#[test]
fn a_proc_keeps_to_its_tags_and_its_cooldown() {
    let (mut scene, enemy) = duel();
    scene.apply("Fury");
    for (amount, kind, pause) in [
        (1.0, "Damage.Frost", 0.0),
        (2.0, "Damage.Fire.Big", 0.5),
        (4.0, "Damage.Fire", 0.5),
        (8.0, "Damage.Fire", 0.0),
    ] {
        hit(&mut scene, enemy, amount, kind);
        scene.wait(pause);
    }
    assert_eq!(scene.get("Rage"), 10.0);
}

#[test]
fn procs_run_in_order_of_application() {
    for (passives, rage) in [(["Fury", "Frenzy"], 10.0), (["Frenzy", "Fury"], 5.0)] {
        let (mut scene, enemy) = duel();
        passives.into_iter().for_each(|passive| _ = scene.apply(passive));
        hit(&mut scene, enemy, 5.0, "Damage.Fire");
        assert_eq!(scene.get("Rage"), rage);
    }
}

#[test]
fn a_proc_can_ask_about_the_other_party() {
    let (mut scene, enemy) = duel();
    let boss = scene.spawn();
    scene.world.add_tag(boss, TagSet::Status, tag("Boss")).unwrap();
    scene.apply("Trophy");
    [enemy, boss].into_iter().for_each(|target| _ = hit(&mut scene, target, 500.0, "Damage.Fire"));
    assert_eq!(scene.get("Rage"), 100.0);
}

#[test]
fn procs_that_answer_each_other_stop_at_the_cascade_limit() {
    let (mut scene, enemy) = duel();
    scene.world.apply_effect_where(tag("Thorns"), &Application::default(), &[]).unwrap();
    assert_eq!(scene.world.deal_damage(scene.hero, enemy, 1.0, &[]).unwrap_err().kind(), ErrorKind::CascadeLimit);
    assert_eq!(scene.events(EventKinds::DAMAGE).len(), 1 + limits::MAX_CASCADE_DEPTH as usize);
}

#[test]
fn a_proc_does_not_answer_what_happened_before_its_effect_was_applied() {
    let mut scene = Scene::new(json!({
        "attributes": [{"name": "Answers"}],
        "effects": [
            {"name": "Answer", "modifiers": [{"attribute": "Answers", "magnitude": 1}]},
            {"name": "Focus", "duration": "infinite", "procs": [{"on": "ability_started", "effect": "Answer"}]},
        ],
        "abilities": [{"name": "Meditate", "payloads": [{"effect": "Focus"}]}],
        "profiles": [{"name": "Hero", "abilities": ["Meditate"]}],
    }));
    scene.grant("State.Unrelated", 5);
    for answers in [0.0, 1.0] {
        scene.activate("Meditate", Actor::NULL);
        assert_eq!(scene.get("Answers"), answers);
    }
}

#[test]
fn what_a_hit_dealt_stops_at_the_largest_number() {
    let vast = |name| json!({"name": name, "type": "f64", "initial": 1e308});
    let mut scene = Scene::new(json!({
        "attributes": [vast("Body"), vast("Soul")],
        "damage_pipeline": [{"do": {"drain": "Body"}}, {"do": {"drain": "Soul"}}],
    }));
    assert_eq!(scene.world.deal_damage(Actor::NULL, scene.hero, 1e308, &[]).unwrap().dealt, f64::MAX);
}
