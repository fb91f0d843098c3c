use crate::support::{Scene, tag};
use attune_core::*;
use serde_json::json;

fn caster(value_type: &str) -> Scene {
    let mut scene = Scene::new(json!({"attributes": [
        {"name": "Mana", "type": value_type, "min": 0, "max": 500, "initial": 100}, {"name": "Score"},
    ]}));
    let fireball = SimpleAbility {
        name: tag("Fireball"),
        cost_attribute: tag("Mana"),
        cost: 40.0,
        cooldown_tag: tag("Cooldown.Fire"),
        cooldown_ticks: 2,
        requirement: &[Condition::lacks(tag("State.Stunned"))],
        activate_cue: tag("Cue.Cast"),
        payload_attribute: tag("Score"),
        payload_magnitude: 7.0,
        payload_delay_ticks: 3,
        payload_cue: tag("Cue.Land"),
        ..SimpleAbility::default()
    };
    scene.world.define_ability(&fireball).unwrap();
    scene.world.add_tag(scene.hero, TagSet::Ability, tag("Fireball")).unwrap();
    scene
}

fn cast(scene: &mut Scene) -> Outcome {
    scene.activate("Fireball", Actor::NULL)
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let mut scene = caster("f32");
    scene.set_status("State.Stunned", true);
    assert_eq!(cast(&mut scene), Outcome::MissingTags);
    scene.set_status("Cooldown.Fire", true);
    assert_eq!(cast(&mut scene), Outcome::OnCooldown);
    scene.set("Mana", Field::Base, 39.0);
    assert_eq!(cast(&mut scene), Outcome::CannotAfford);
    scene.world.remove_tag(scene.hero, TagSet::Ability, tag("Fireball")).unwrap();
    assert_eq!(cast(&mut scene), Outcome::NotGranted);
    assert_eq!((scene.get("Mana"), scene.world.effect_count(), scene.world.payload_count()), (39.0, 0, 0));
}

#[test]
fn a_cooldown_of_n_is_ready_after_n_steps_and_the_payload_lands_on_its_tick() {
    let mut scene = caster("f32");
    let casts = [(); 3].map(|()| {
        let outcome = cast(&mut scene);
        (outcome, scene.world.step(1).unwrap().payloads_fired)
    });
    assert_eq!(casts, [(Outcome::Applied, 0), (Outcome::OnCooldown, 0), (Outcome::Applied, 1)]);
    assert_eq!((scene.get("Mana"), scene.get("Score")), (20.0, 7.0));
    let cues: Vec<_> = scene.events(EventKinds::CUE).iter().map(|cue| (cue.tag, cue.value)).collect();
    assert_eq!(cues, [(tag("Cue.Cast"), 0.0), (tag("Cue.Cast"), 0.0), (tag("Cue.Land"), 7.0)]);
}

#[test]
fn a_cost_of_any_type_is_checked_against_what_an_instant_would_start_from() {
    for value_type in ["integral", "f32", "f64"] {
        let mut scene = caster(value_type);
        let cap = scene.modify("Mana", Field::Max, Op::Override, 30.0, 9);
        assert_eq!(cast(&mut scene), Outcome::CannotAfford);
        scene.world.remove_effect(cap, 0).unwrap();
        scene.buff("Mana", -100.0, 9);
        assert_eq!(cast(&mut scene), Outcome::Applied);
    }
}

#[test]
fn payloads_are_never_dropped_for_lack_of_room() {
    let mut world = World::new(WorldOptions { capacity: 1, ..WorldOptions::default() }).unwrap();
    let hero = world.spawn(Tag::NULL).unwrap();
    assert_eq!(world.spawn(Tag::NULL).unwrap_err().kind(), ErrorKind::WorldFull);
    let ping = SimpleAbility { payload_cue: tag("Cue.Ping"), ..SimpleAbility::default() };
    assert!((0..1000).all(|_| world.activate_inline(hero, &ping) == Ok(Outcome::Applied)));
    assert_eq!(world.step(1).unwrap().payloads_fired, 1000);
}

#[test]
fn an_unknown_payload_attribute_is_refused_before_the_cost_is_paid() {
    let mut scene = caster("f32");
    let broken = SimpleAbility {
        cost_attribute: tag("Mana"),
        cost: 1.0,
        payload_attribute: tag("Nothing"),
        ..SimpleAbility::default()
    };
    assert_eq!(scene.world.activate_inline(scene.hero, &broken).unwrap_err().kind(), ErrorKind::UnknownName);
    assert_eq!(scene.get("Mana"), 100.0);
}
