//! Saves that were written once, in each format, and that every later build must open whole.
//!
//! Never write a sample again. A change of rule may alter the later half of the text beside it, but not the first.

use crate::fixtures::empty_world;
use crate::portrait::{Portrait, assert_same, portrait};
use attune_core::*;

const WORLD_1: &[u8] = include_bytes!("../../../../tests/state/format-1/world.save");
const ACTOR_1: &[u8] = include_bytes!("../../../../tests/state/format-1/actor.save");

/// What a game reads now, and once the timers, captures and dice that it cannot read have had their effect.
fn now_and_later(world: &mut World) -> Portrait {
    let now = portrait(world);
    world.advance_seconds(0.99).unwrap();
    [now, portrait(world)].concat()
}

fn lines(text: &str) -> Portrait {
    text.lines().map(String::from).collect()
}

#[test]
fn a_world_in_format_1_opens_whole() {
    let mut world = empty_world();
    world.load(WORLD_1).unwrap();
    assert!(world.save().unwrap() == WORLD_1, "format 1 has changed, or the load lost something");
    let expected = lines(include_str!("../../../../tests/state/format-1/world.txt"));
    assert_same(&now_and_later(&mut world), &expected, "the world");
}

#[test]
fn an_actor_in_format_1_opens_whole() {
    let mut world = empty_world();
    let heir = world.spawn(Tag::NULL).unwrap();
    world.load_actor(heir, ACTOR_1).unwrap();
    let expected = lines(include_str!("../../../../tests/state/format-1/actor.txt"));
    assert_same(&now_and_later(&mut world), &expected, "the actor");
}
