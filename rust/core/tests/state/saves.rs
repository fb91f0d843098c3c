use crate::fixtures::{DEFINITIONS, busy_world, world_with};
use crate::portrait::{assert_same, portrait};
use crate::support::{Scene, tag};
use attune_core::*;
use serde_json::{Value, json};

fn definitions() -> Value {
    json!({
        "attributes": [{"name": "Strength", "initial": 8}, {"name": "Health", "pool": true, "max": 100, "initial": 100}],
        "effects": [
            {"name": "Might", "duration": {"seconds": 5}, "modifiers": [{"attribute": "Strength", "magnitude": 4}]},
            {"name": "Poison", "duration": {"seconds": 5}, "period": {"seconds": 1},
             "modifiers": [{"attribute": "Health", "magnitude": "-live(source.Strength)"}]},
            {"name": "Bond", "duration": "infinite",
             "modifiers": [{"attribute": "Health", "field": "max", "op": "override", "magnitude": "live(source.Strength)"}]},
        ],
    })
}

fn reopened(scene: &Scene, definitions: Value) -> Scene {
    let mut other = Scene::new(definitions);
    other.world.load(&scene.world.save().unwrap()).unwrap();
    other
}

fn edited(edit: impl FnOnce(&mut Value)) -> World {
    let mut definitions = serde_json::from_str(DEFINITIONS).unwrap();
    edit(&mut definitions);
    world_with(&definitions.to_string(), WorldOptions::default())
}

#[test]
fn an_effect_survives_a_save_and_then_ends() {
    let mut scene = Scene::new(definitions());
    let effect = scene.apply("Might").effect;
    scene.wait(2.0);
    let mut loaded = reopened(&scene, definitions());
    assert!(loaded.world.is_effect_active(effect));
    assert_eq!((loaded.get("Strength"), loaded.watch("Strength")), (12.0, [12.0, 12.0, 8.0]));
}

#[test]
fn definitions_may_be_reordered_and_added_to() {
    let (mut world, _) = busy_world();
    let mut loaded = edited(|definitions| {
        for (list, added) in [
            ("attributes", json!({"name": "Novel", "optional": true})),
            ("effects", json!({"name": "Novel", "duration": "infinite", "granted_tags": ["Mood.Novel"]})),
            ("abilities", json!({"name": "Novel"})),
        ] {
            let list = definitions[list].as_array_mut().unwrap();
            list.push(added);
            list.reverse();
        }
        definitions["profiles"].as_array_mut().unwrap().insert(0, json!({"name": "Novel"}));
    });
    loaded.load(&world.save().unwrap()).unwrap();
    for _ in 0..10 {
        assert_same(&portrait(&loaded), &portrait(&world), "the loaded world");
        assert_eq!((loaded.hash(), loaded.step(30)), (world.hash(), world.step(30)));
    }
}

#[test]
fn a_missing_definition_is_named() {
    let save = busy_world().0.save().unwrap();
    for name in ["Coins", "Bond", "Hymn", "Witch"] {
        let mut world = world_with(&DEFINITIONS.replace(name, "Renamed"), WorldOptions::default());
        let error = world.load(&save).unwrap_err();
        assert!(error.kind() == ErrorKind::UnknownName && error.message().contains(name), "{error}");
        assert_eq!((world.actor_count(), world.find_definition(DefinitionKind::Attribute, tag("Renown"))), (0, None));
    }
}

#[test]
fn a_new_attribute_starts_as_it_would_on_a_new_actor() {
    let (world, witch) = busy_world();
    let mut loaded = edited(|definitions| {
        let added = [json!({"name": "Wit", "initial": 3}), json!({"name": "Guile", "formula": "2 * Wit"})];
        definitions["attributes"].as_array_mut().unwrap().extend(added);
        definitions["profiles"][1]["values"]["Wit"] = json!(5);
    });
    loaded.load(&world.save().unwrap()).unwrap();
    let guile = loaded.actors().map(|actor| (actor == witch, loaded.get(actor, tag("Guile"), Field::Current).unwrap()));
    assert_eq!(guile.collect::<Vec<_>>(), [(false, 6.0), (true, 10.0)]);
}

#[test]
fn running_effects_follow_edits_and_keep_their_timers() {
    let mut scene = Scene::new(definitions());
    scene.apply_from(scene.hero, "Poison");
    scene.apply("Might");
    scene.wait(1.0);
    let mut patched = definitions();
    patched["attributes"][1]["max"] = json!(80);
    patched["effects"][0]["modifiers"][0]["magnitude"] = json!(2);
    patched["effects"][0]["granted_tags"] = json!(["Mighty"]);
    patched["effects"][1]["period"] = json!({"seconds": 2});
    let mut loaded = reopened(&scene, patched);
    assert_eq!((loaded.get("Strength"), loaded.has("Mighty")), (10.0, true));
    assert_eq!(loaded.watch("Health"), [80.0, 70.0, 70.0, 60.0]);
    assert_eq!((loaded.get("Strength"), loaded.has("Mighty")), (8.0, false));
}

#[test]
fn a_magnitude_that_a_hook_chose_is_kept() {
    let mut hooked = definitions();
    hooked["effects"][0]["magnitude_hook"] = json!(true);
    let mut scene = Scene::new(hooked.clone());
    scene.world.set_magnitude_hook(Some(Box::new(|_, query| query.magnitude * 3.0)));
    scene.apply("Might");
    assert_eq!(reopened(&scene, hooked).get("Strength"), 20.0);
}

#[test]
fn a_load_announces_what_differs_and_fires_no_trigger() {
    let mut mortal = definitions();
    mortal["profiles"] = json!([
        {"name": "Hero", "triggers": [{"attribute": "Health", "when": "at_most", "threshold": 0, "event": "Died"}]}
    ]);
    let mut scene = Scene::new(mortal.clone());
    scene.add("Health", -100.0);
    let events = reopened(&scene, mortal).events(EventKinds::ALL);
    let heard: Vec<_> = events.iter().map(|event| (event.kind, event.flags, event.old_value, event.value)).collect();
    assert_eq!(heard, [(EventKinds::ATTRIBUTE_CHANGED, Event::RESTORED, 100.0, 0.0)]);
}

#[test]
fn a_carried_actor_keeps_its_phase_and_what_it_read_from_those_left_behind() {
    for ticks_in_the_next_level in [0, 100_000] {
        let mut scene = Scene::new(definitions());
        let caster = scene.spawn();
        scene.wait(20.0);
        scene.apply_from(caster, "Poison");
        scene.world.set(caster, tag("Strength"), Field::Base, 10.0).unwrap();
        scene.wait(1.5);

        let mut next = Scene::new(definitions());
        // This stranger has the caster's handle.
        assert_eq!(next.spawn(), caster);
        next.world.step(ticks_in_the_next_level).unwrap();
        next.apply("Might");
        next.world.load_actor(next.hero, &scene.world.save_actor(scene.hero).unwrap()).unwrap();
        assert_eq!((next.get("Strength"), next.get("Health")), (8.0, 90.0));
        next.wait(0.5);
        assert_eq!((next.get("Health"), next.watch("Health")), (80.0, [70.0, 60.0, 50.0, 50.0]));
    }
}

#[test]
fn those_that_read_an_actor_live_follow_its_load() {
    let mut scene = Scene::new(definitions());
    let patron = scene.spawn();
    let save = scene.world.save_actor(patron).unwrap();
    scene.world.set(patron, tag("Strength"), Field::Base, 50.0).unwrap();
    scene.apply_from(patron, "Bond");
    assert_eq!(scene.bar("Health"), (50.0, 50.0));
    scene.world.load_actor(patron, &save).unwrap();
    assert_eq!(scene.bar("Health"), (8.0, 8.0));
}

#[test]
fn each_stack_keeps_its_own_timer() {
    let swarm = json!({"effects": [{"name": "Sting", "duration": {"seconds": 9}, "stacking": {"limit": 50, "expiry": "own_timers"}}]});
    let mut scene = Scene::new(swarm.clone());
    (0..50).for_each(|_| _ = (scene.apply("Sting"), scene.world.step(1)));
    let mut loaded = reopened(&scene, swarm);
    loaded.world.step(9 * 60 - 30).unwrap();
    assert_eq!(loaded.world.list_effects(loaded.hero).unwrap().map(|info| info.stacks).sum::<u32>(), 29);
}

#[test]
fn an_edited_periodic_effect_captures_what_it_now_reads() {
    let mut scene = Scene::new(definitions());
    scene.apply("Poison");
    let mut patched = definitions();
    patched["effects"][1]["modifiers"][0]["magnitude"] = json!("-Strength");
    let mut loaded = reopened(&scene, patched);
    loaded.add("Strength", 20.0);
    assert_eq!(loaded.watch("Health"), [92.0]);
}

#[test]
fn stats_that_were_never_declared_come_back_in_their_order() {
    let mut scene = Scene::new(json!({}));
    for stat in ["Luck", "Rage", "Wit", "Grit", "Poise", "Zeal"] {
        scene.world.add_attribute(scene.hero, tag(stat), 1.0).unwrap();
    }
    let loaded = reopened(&scene, json!({}));
    assert!(loaded.world.list_attributes(scene.hero).unwrap().eq(scene.world.list_attributes(scene.hero).unwrap()));
}

#[test]
fn a_cap_that_a_reload_left_outside_the_range_survives_a_save() {
    let mut scene = Scene::new(definitions());
    scene.set("Health", Field::Max, 90.0);
    let mut narrowed = definitions();
    narrowed["attributes"][1]["max"] = json!(50);
    scene.load(narrowed.clone()).unwrap();
    let mut loaded = reopened(&scene, narrowed);
    assert_eq!((loaded.world.hash(), loaded.bar("Health")), (scene.world.hash(), (50.0, 50.0)));
    loaded.load(definitions()).unwrap();
    assert_eq!(loaded.bar("Health"), (50.0, 90.0));
}

#[test]
fn a_forfeit_that_overflows_can_still_be_loaded() {
    let modifiers = json!([{"attribute": "Debt", "magnitude": -1e308}]);
    let rules = json!({
        "attributes": [{"name": "Debt", "type": "f64", "min": 0}],
        "effects": [{"name": "Ruin", "duration": "infinite", "stacking": {"limit": 2}, "modifiers": modifiers}],
    });
    let mut scene = Scene::new(rules.clone());
    scene.apply("Ruin");
    scene.world.set_pre_change_hook(Some(Box::new(|_, _, _, _| 1e308)), true);
    scene.apply("Ruin");
    assert_eq!(reopened(&scene, rules).world.hash(), scene.world.hash());
}
