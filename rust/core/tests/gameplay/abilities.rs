use crate::support::{Scene, tag};
use attune_core::*;
use serde_json::json;

fn scene() -> Scene {
    let mark = |to| json!([{"effect": "Mark", "to": to}]);
    Scene::new(json!({
        "attributes": [{"name": "Marks"}, {"name": "Mana", "initial": 10}, {"name": "Blood", "initial": 3}, {"name": "Haste"}],
        "effects": [{"name": "Mark", "modifiers": [{"attribute": "Marks", "magnitude": "level"}]}],
        "abilities": [
            {"name": "Blink", "tags": ["Ability.Move"], "charges": {"count": 2, "recharge": {"seconds": 5}}},
            {"name": "Bolt", "tags": ["Ability.Spell"], "cast_time": {"seconds": 2}, "cancelled_by": ["State.Stunned"],
             "granted_tags": ["State.Casting"], "target_requires": {"none": ["State.Hidden"]}, "payloads": mark("other")},
            {"name": "Beam", "cast_time": {"seconds": 1}, "blocks": ["Ability.Move"],
             "channel": {"duration": {"seconds": 3}, "period": {"seconds": 1}, "payloads": mark("owner")}},
            {"name": "Roll", "cancels": ["Ability.Spell"]},
            {"name": "Rite", "cooldown": {"duration": {"seconds": "10 * (1 - source.Haste)"}},
             "costs": [{"attribute": "Mana", "amount": 4}, {"attribute": "Blood", "amount": 2}]},
        ],
        "profiles": [{"name": "Hero", "abilities": ["Blink", "Bolt", "Beam", "Roll", "Rite"]}],
    }))
}

fn endings(scene: &mut Scene) -> Vec<(Tag, u32)> {
    scene.events(EventKinds::ABILITY_ENDED).iter().map(|event| (event.tag, event.flags)).collect()
}

#[test]
fn charges_return_one_after_another() {
    let mut scene = scene();
    assert_eq!(scene.activate("Blink", Actor::NULL), Outcome::Applied);
    scene.wait(1.0);
    assert_eq!([(); 2].map(|()| scene.activate("Blink", Actor::NULL)), [Outcome::Applied, Outcome::NoCharges]);
    let charges = [239, 1, 299, 1].map(|ticks| {
        scene.world.step(ticks).unwrap();
        scene.world.ability_state(scene.hero, tag("Blink")).unwrap().charges
    });
    assert_eq!(charges, [0, 1, 1, 2]);
}

#[test]
fn a_cast_lands_on_its_target_at_its_level_when_it_completes() {
    let mut scene = scene();
    let target = scene.spawn();
    assert_eq!(scene.activate("Bolt", Actor::NULL), Outcome::BadTarget);
    scene
        .world
        .activate(scene.hero, tag("Bolt"), target, &Application { level: 3.0, ..Application::default() })
        .unwrap();
    scene.world.step(119).unwrap();
    assert_eq!(
        (scene.activate("Bolt", target), scene.has("State.Casting"), scene.get_of(target, "Marks")),
        (Outcome::Busy, true, 0.0)
    );
    scene.world.step(1).unwrap();
    assert_eq!((scene.has("State.Casting"), scene.get_of(target, "Marks")), (false, 3.0));
    assert_eq!(endings(&mut scene), [(tag("Bolt"), 0)]);
}

#[test]
fn an_interrupted_cast_has_no_payload_and_one_cancelled_ending() {
    let interruptions: [fn(&mut Scene, Actor); 4] = [
        |scene, _| scene.grant("State.Stunned.Hard", 1),
        |scene, _| assert_eq!(scene.activate("Roll", Actor::NULL), Outcome::Applied),
        |scene, _| assert_eq!(scene.world.cancel_abilities(scene.hero, Tag::NULL), Ok(1)),
        |scene, target| scene.world.despawn(target).unwrap(),
    ];
    for interrupt in interruptions {
        let mut scene = scene();
        let target = scene.spawn();
        scene.activate("Bolt", target);
        scene.wait(1.0);
        interrupt(&mut scene, target);
        scene.wait(5.0);
        let events = scene.events(EventKinds::ABILITY_ENDED | EventKinds::ATTRIBUTE_CHANGED);
        let of_bolt: Vec<_> =
            events.iter().filter(|event| event.tag != tag("Roll")).map(|event| (event.tag, event.flags)).collect();
        assert_eq!(of_bolt, [(tag("Bolt"), Event::CANCELLED)]);
        assert!(!scene.has("State.Casting"));
    }
}

#[test]
fn a_channel_pulses_after_the_cast_and_blocks_what_it_names() {
    let mut scene = scene();
    scene.activate("Beam", Actor::NULL);
    assert_eq!(scene.activate("Blink", Actor::NULL), Outcome::Blocked);
    assert_eq!(scene.watch("Marks"), [0.0, 1.0, 2.0, 3.0, 3.0]);
    assert_eq!(scene.activate("Blink", Actor::NULL), Outcome::Applied);
}

#[test]
fn several_costs_are_all_or_nothing_and_a_formula_shortens_the_cooldown() {
    let mut scene = scene();
    scene.set("Haste", Field::Base, 0.25);
    assert_eq!(scene.activate("Rite", Actor::NULL), Outcome::Applied);
    assert_eq!(scene.world.ability_state(scene.hero, tag("Rite")).unwrap().cooldown_seconds, 7.5);
    scene.wait(7.5);
    assert_eq!(scene.activate("Rite", Actor::NULL), Outcome::CannotAfford);
    assert_eq!([scene.get("Mana"), scene.get("Blood")], [6.0, 1.0]);
}

/// The flags of each ended event, after the hero has tried `Leap` with these fields besides.
fn endings_of_leap(fields: serde_json::Value) -> Vec<u32> {
    let mut leap = json!({"name": "Leap", "cast_time": {"seconds": 1}, "cancelled_by": ["State.Dazed"]});
    leap.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    let mut scene = Scene::new(json!({
        "effects": [{"name": "Daze", "duration": {"seconds": 1}, "granted_tags": ["State.Dazed"]}],
        "abilities": [leap],
        "profiles": [{"name": "Hero", "abilities": ["Leap"]}],
    }));
    scene.activate("Leap", Actor::NULL);
    scene.wait(1.0);
    scene.events(EventKinds::ABILITY_ENDED).iter().map(|event| event.flags).collect()
}

#[test]
fn a_cast_whose_payloads_landed_cannot_be_cancelled_in_the_same_tick() {
    assert_eq!(endings_of_leap(json!({"payloads": [{"effect": "Daze"}]})), [0]);
}

#[test]
fn a_tag_gained_as_a_cast_starts_cancels_it() {
    let cooldown = json!({"duration": {"seconds": 5}, "tag": "State.Dazed"});
    assert_eq!(endings_of_leap(json!({"cooldown": cooldown})), [Event::CANCELLED]);
}

#[test]
fn a_periodic_effect_that_is_refreshed_as_it_falls_due_keeps_its_turn() {
    let (sets, second) =
        (|to: u32| json!([{"attribute": "Last", "op": "override", "magnitude": to}]), json!({"seconds": 1}));
    let payloads =
        json!([{"effect": "Pulse", "delay": second}, {"effect": "Pulse"}, {"effect": "Finish", "delay": second}]);
    let mut scene = Scene::new(json!({
        "attributes": [{"name": "Last"}],
        "effects": [
            {"name": "Pulse", "duration": {"seconds": 5}, "period": second, "stacking": {}, "modifiers": sets(1)},
            {"name": "Finish", "modifiers": sets(2)},
        ],
        "abilities": [{"name": "Combo", "payloads": payloads}],
        "profiles": [{"name": "Hero", "abilities": ["Combo"]}],
    }));
    scene.activate("Combo", Actor::NULL);
    scene.wait(1.0);
    assert_eq!(scene.changes(), [(0.0, 1.0), (1.0, 2.0)]);
}

#[test]
fn an_ability_bar_shows_only_the_cooldown_that_blocks_it() {
    let cooling = |name: &str, seconds: u32| json!({"name": name, "cooldown": {"duration": {"seconds": seconds}}});
    let lock = json!({"name": "Lock", "duration": {"seconds": 9}, "granted_tags": ["Cooldown.Fire"], "ongoing": {"all": ["Wet"]}});
    let mut scene = Scene::new(json!({
        "effects": [lock, {"name": "Label", "duration": {"seconds": 7}, "tags": ["Cooldown.Fire"]}],
        "abilities": [cooling("Fire", 1), cooling("Fire.Storm", 30)],
        "profiles": [{"name": "Hero", "abilities": ["Fire", "Fire.Storm"]}],
    }));
    let bar = |scene: &Scene| scene.world.ability_state(scene.hero, tag("Fire")).unwrap().cooldown_seconds;
    scene.activate("Fire.Storm", Actor::NULL);
    scene.apply("Lock");
    scene.apply("Label");
    assert_eq!(bar(&scene), 0.0);
    assert_eq!((scene.activate("Fire", Actor::NULL), bar(&scene)), (Outcome::Applied, 1.0));
    scene.set_status("Wet", true);
    assert_eq!(bar(&scene), 9.0);
}

#[test]
fn a_check_and_a_batch_agree_with_an_activation_at_any_level() {
    let mut scene = scene();
    let costs = json!([{"attribute": "Mana", "amount": "level + value.Extra"}]);
    scene.load(json!({"abilities": [{"name": "Rite", "costs": costs}]})).unwrap();
    let (hero, rite, values) = (scene.hero, tag("Rite"), [NamedValue { name: tag("Extra"), value: 3.0 }]);
    for (level, outcome, mana) in [(8.0, Outcome::CannotAfford, 10.0), (4.0, Outcome::Applied, 3.0)] {
        let application = Application { level, values: &values, ..Application::default() };
        let mut outcomes = vec![scene.world.check_ability(hero, rite, Actor::NULL, &application).unwrap()];
        scene.world.activate_batch(&[hero], rite, None, &application, |_, given| outcomes.push(given)).unwrap();
        assert_eq!((outcomes, scene.get("Mana")), (vec![outcome; 2], mana));
    }
}
