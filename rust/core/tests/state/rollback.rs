use crate::support::{Scene, tag};
use attune_core::*;
use serde_json::json;

const LOOPING: EventKinds = EventKinds::TAG_GRANTED.or(EventKinds::TAG_REMOVED).or(EventKinds::TAG_UPDATED);

fn scene() -> Scene {
    Scene::new(json!({
        "attributes": [{"name": "Health", "initial": 100}],
        "effects": [
            {"name": "Burn", "duration": {"seconds": 1}, "cues": ["Flames"], "stacking": {"limit": 5}},
            {"name": "Hit", "modifiers": [{"attribute": "Health", "magnitude": -10}], "cues": ["Spark"]},
        ],
        "abilities": [{"name": "Nova", "cooldown": {"duration": {"seconds": 5}}, "cue": "Flash", "payloads": [{"effect": "Burn"}]}],
        "profiles": [{"name": "Hero", "abilities": ["Nova"]}],
    }))
}

fn capture(scene: &mut Scene) -> Snapshot {
    let snapshot = scene.world.create_snapshot().unwrap();
    scene.world.capture_snapshot(snapshot).unwrap();
    snapshot
}

fn cues(scene: &mut Scene) -> usize {
    scene.events(EventKinds::CUE).len()
}

#[test]
fn a_cooldown_rolled_back_every_frame_is_ready_on_time_and_shows_its_cues_once() {
    let mut scene = scene();
    let ring = [(); 11].map(|()| capture(&mut scene));
    let mut ready_at = None;
    for frame in 0..310_usize {
        let first = frame.saturating_sub(10);
        if frame > 0 {
            scene.world.restore_snapshot(ring[first % 11]).unwrap();
        }
        for tick in first..=frame {
            if tick == 0 {
                assert_eq!(scene.activate("Nova", Actor::NULL), Outcome::Applied);
            }
            scene.world.step(1).unwrap();
            scene.world.capture_snapshot(ring[(tick + 1) % 11]).unwrap();
        }
        let is_ready = scene.world.check_ability(scene.hero, tag("Nova"), Actor::NULL, &Application::default())
            == Ok(Outcome::Applied);
        ready_at = ready_at.or(is_ready.then_some(scene.world.tick()));
    }
    assert_eq!(ready_at, Some(300));
    let shown = scene.events(EventKinds::CUE | LOOPING).into_iter();
    let shown =
        shown.filter(|event| [tag("Flash"), tag("Flames")].contains(&event.tag)).map(|event| (event.kind, event.tick));
    let expected = [(EventKinds::CUE, 0), (EventKinds::TAG_GRANTED, 0), (EventKinds::TAG_REMOVED, 60)];
    assert_eq!(shown.collect::<Vec<_>>(), expected);
}

#[test]
fn a_restore_undoes_spawns_and_despawns() {
    let mut scene = scene();
    let burn = scene.apply("Burn").effect;
    let snapshot = capture(&mut scene);
    scene.world.despawn(scene.hero).unwrap();
    let crowd = [(); 200].map(|()| scene.spawn());
    scene.world.restore_snapshot(snapshot).unwrap();
    assert!(scene.world.is_effect_active(burn) && scene.world.actors().eq([scene.hero]));
    scene.world.despawn(scene.hero).unwrap();
    assert_eq!([(); 200].map(|()| scene.spawn()), crowd);
}

#[test]
fn a_restore_tells_of_just_those_in_a_crowd_that_it_changes() {
    let mut scene = scene();
    let crowd = [(); 128].map(|()| scene.spawn());
    let snapshot = capture(&mut scene);
    let (hurt, burnt, gone) = (crowd[3], crowd[70], crowd[127]);
    for (actor, effect) in [(hurt, "Hit"), (burnt, "Burn")] {
        scene.world.apply_effect(actor, tag(effect), &Application::default()).unwrap();
    }
    scene.world.despawn(gone).unwrap();
    (0..200).for_each(|_| _ = scene.spawn());
    scene.events(EventKinds::ALL);
    scene.world.restore_snapshot(snapshot).unwrap();
    let heard: Vec<_> = scene.events(EventKinds::ALL).iter().map(|event| (event.actor, event.value)).collect();
    assert_eq!(heard, [(hurt, 100.0), (burnt, 0.0), (gone, 100.0)]);
}

#[test]
fn a_despawned_actors_subscription_returns_with_it() {
    let mut scene = scene();
    let filter = Filter { kinds: EventKinds::CUE, actor: scene.hero, ..Filter::default() };
    let subscription = scene.world.subscribe(filter, Some(Box::new(|_| {}))).unwrap();
    let snapshot = capture(&mut scene);
    scene.world.despawn(scene.hero).unwrap();
    let newcomer = scene.spawn();
    scene.world.apply_effect(newcomer, tag("Hit"), &Application::default()).unwrap();
    assert!(!scene.world.has_deliveries());
    scene.world.restore_snapshot(snapshot).unwrap();
    scene.apply("Hit");
    assert!(scene.world.has_deliveries());

    scene.world.despawn(scene.hero).unwrap();
    scene.world.destroy_snapshot(snapshot).unwrap();
    assert!(scene.world.unsubscribe(subscription).is_err());
}

#[test]
fn a_corrected_replay_shows_only_the_cues_that_are_new() {
    let mut scene = scene();
    let snapshot = capture(&mut scene);
    for (hits, new) in [(2, 2), (2, 0), (3, 1), (1, 0), (3, 0)] {
        scene.world.restore_snapshot(snapshot).unwrap();
        (0..hits).for_each(|_| _ = scene.apply("Hit"));
        scene.world.step(5).unwrap();
        assert_eq!(cues(&mut scene), new);
    }
}

#[test]
fn ending_a_replay_frees_only_the_cues_that_were_undone() {
    let mut scene = scene();
    let snapshot = capture(&mut scene);
    scene.apply("Hit");
    for _ in 0..2 {
        scene.world.restore_snapshot(snapshot).unwrap();
        scene.apply("Hit");
        scene.world.end_replay();
    }
    assert_eq!(cues(&mut scene), 1);

    scene.world.restore_snapshot(snapshot).unwrap();
    scene.world.end_replay();
    scene.apply("Hit");
    assert_eq!(cues(&mut scene), 1);
}

#[test]
fn a_restore_from_long_ago_is_no_replay() {
    let mut scene = scene();
    let snapshot = capture(&mut scene);
    scene.apply("Hit");
    scene.wait(10.0);
    scene.world.restore_snapshot(snapshot).unwrap();
    scene.apply("Hit");
    assert_eq!(cues(&mut scene), 2);
}

#[test]
fn a_looping_cue_that_the_replay_restarted_ends_with_the_right_stacks() {
    let mut scene = scene();
    (0..3).for_each(|_| _ = scene.apply("Burn"));
    let snapshot = capture(&mut scene);
    scene.world.step(5).unwrap();
    scene.events(LOOPING);
    scene.world.restore_snapshot(snapshot).unwrap();
    scene.world.remove_all_effects(scene.hero).unwrap();
    scene.apply("Burn");
    scene.world.step(6).unwrap();
    let heard: Vec<_> = scene.events(LOOPING).iter().map(|event| (event.kind, event.old_value, event.value)).collect();
    assert_eq!(heard, [(EventKinds::TAG_UPDATED, 3.0, 1.0)]);
}

#[test]
fn a_snapshot_outlives_new_definitions_but_not_changed_ones() {
    let mut scene = scene();
    let snapshot = capture(&mut scene);
    scene
        .load(json!({"attributes": [{"name": "Mana", "initial": 7}, {"name": "Sum", "formula": "Health + Mana"}]}))
        .unwrap();
    scene.add("Mana", 1.0);
    scene.world.restore_snapshot(snapshot).unwrap();
    assert_eq!((scene.get("Mana"), scene.get("Sum")), (7.0, 107.0));

    scene.load(json!({"effects": [{"name": "Burn", "duration": {"seconds": 2}}]})).unwrap();
    assert!(scene.world.restore_snapshot(snapshot).unwrap_err().message().contains("definition has changed"));
}

#[test]
fn an_empty_or_destroyed_snapshot_is_an_error() {
    let mut world = scene().world;
    let snapshot = world.create_snapshot().unwrap();
    assert_eq!(world.restore_snapshot(snapshot).unwrap_err().kind(), ErrorKind::InvalidState);
    world.destroy_snapshot(snapshot).unwrap();
    world.create_snapshot().unwrap();
    assert_eq!(world.capture_snapshot(snapshot).unwrap_err().kind(), ErrorKind::InvalidArgument);
}
