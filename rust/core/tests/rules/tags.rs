use crate::support::{Scene, tag};
use attune_core::*;
use serde_json::json;

fn tag_events(scene: &mut Scene) -> Vec<EventKinds> {
    scene.event_kinds(EventKinds::TAG_GRANTED | EventKinds::TAG_REMOVED)
}

#[test]
fn an_id_is_the_xxh3_of_the_trimmed_lower_case_name() {
    assert_eq!(tag("  State.STUNNED ").to_bits(), xxhash_rust::xxh3::xxh3_64(b"state.stunned"));
    assert!(tag(" ").is_null());
}

#[test]
fn a_malformed_name_is_refused() {
    for name in ["A..B", ".A", "A.", "A\u{0}B", &"x".repeat(513), &"a.".repeat(40)] {
        assert!(Tag::from_name(name).is_err(), "{name:?}");
    }
}

#[test]
fn overlapping_stuns_hold_until_the_last_and_are_announced_once() {
    let mut scene = Scene::new(json!({}));
    scene.grant("State.Stunned", 2);
    scene.grant("State.Stunned", 5);
    scene.world.step(299).unwrap();
    assert!(scene.has("State.Stunned"));
    scene.world.step(1).unwrap();
    assert!(!scene.has("State.Stunned"));
    assert_eq!(tag_events(&mut scene), [EventKinds::TAG_GRANTED, EventKinds::TAG_REMOVED]);
}

#[test]
fn a_base_tag_outlasts_an_effect_that_grants_it() {
    let mut scene = Scene::new(json!({}));
    scene.set_status("State.Undead", true);
    tag_events(&mut scene);
    scene.grant("State.Undead", 1);
    scene.wait(2.0);
    assert!(scene.has("State.Undead"));
    assert_eq!(tag_events(&mut scene), []);
}

#[test]
fn a_hierarchical_query_matches_by_segment() {
    let mut scene = Scene::new(json!({}));
    scene.set_status("State.Stunned.Hard", true);
    let matches = |name| scene.world.has_tag(scene.hero, TagSet::Status, tag(name), Match::Hierarchical).unwrap();
    assert_eq!(["state.stunned", "State", "State.Stun"].map(matches), [true, true, false]);
    assert!(!scene.has("State.Stunned"));
}

#[test]
fn nobody_has_a_tag_that_was_never_given() {
    let scene = Scene::new(json!({}));
    assert_eq!(scene.world.count_matching(&[Condition::has(tag("Never.Given"))]), Ok(0));
    assert_eq!(scene.world.count_matching(&[Condition::lacks(tag("Never.Given"))]), Ok(1));
}

#[test]
fn a_counted_parent_follows_its_children() {
    let mut scene = Scene::new(json!({}));
    let burning = [Condition { matching: Match::Hierarchical, ..Condition::has(tag("Burn")) }];
    scene.grant("Burn.Small", 1);
    scene.grant("Burn.Large", 2);
    let counts = [(); 3].map(|()| {
        let count = scene.world.count_matching(&burning).unwrap();
        scene.wait(1.0);
        count
    });
    assert_eq!(counts, [1, 1, 0]);
}

#[test]
fn and_binds_tighter_than_or_and_or_tighter_than_xor() {
    let names = ["A", "B", "C", "D"].map(tag);
    let mut scene = Scene::new(json!({}));
    scene.world.despawn(scene.hero).unwrap();
    let actors: Vec<_> = (0..16).map(|_| scene.spawn()).collect();
    for (bits, &actor) in actors.iter().enumerate() {
        (0..4)
            .filter(|bit| bits >> bit & 1 == 1)
            .for_each(|bit| scene.world.add_tag(actor, TagSet::Status, names[bit]).unwrap());
    }
    type Formula = fn([bool; 4]) -> bool;
    let cases: [([Logic; 3], Formula); 3] = [
        ([Logic::Or, Logic::And, Logic::Xor], |[a, b, c, d]| (a || (b && c)) ^ d),
        ([Logic::Xor, Logic::Or, Logic::And], |[a, b, c, d]| a ^ (b || (c && d))),
        ([Logic::And, Logic::Xor, Logic::Xor], |[a, b, c, d]| (a && b) ^ c ^ d),
    ];
    for (joins, expected) in cases {
        let conditions: Vec<_> =
            (0..4).map(|at| Condition { logic: joins[at % 3], ..Condition::has(names[at]) }).collect();
        let wanted: Vec<_> = (0..16)
            .filter(|bits| expected([0, 1, 2, 3].map(|bit| bits >> bit & 1 == 1)))
            .map(|bits| actors[bits])
            .collect();
        let mut matched = Vec::new();
        scene.world.for_each_matching(&conditions, |actor| matched.push(actor)).unwrap();
        assert_eq!(matched, wanted);
        assert!(
            actors.iter().all(|actor| scene.world.test_conditions(*actor, &conditions) == Ok(wanted.contains(actor)))
        );
    }
}

#[test]
fn a_numeric_test_reads_the_count() {
    let mut scene = Scene::new(json!({}));
    let twice = [Condition { test: Test::GreaterEqual, compare_value: 2.0, ..Condition::has(tag("Mark")) }];
    scene.grant("Mark", 1);
    assert_eq!(scene.world.count_matching(&twice), Ok(0));
    scene.grant("Mark", 1);
    assert_eq!(scene.world.count_matching(&twice), Ok(1));
}

#[test]
fn a_cue_raises_tag_events_but_is_not_an_active_tag() {
    let mut scene =
        Scene::new(json!({"effects": [{"name": "Glow", "duration": {"seconds": 1}, "cues": ["Cue.Glow"]}]}));
    scene.apply("Glow");
    assert!(!scene.has("Cue.Glow"));
    scene.wait(1.0);
    assert_eq!(tag_events(&mut scene), [EventKinds::TAG_GRANTED, EventKinds::TAG_REMOVED]);
}
