mod noise;
mod paths;
mod rules;

use super::{Aggregate, Consideration, Curve};
use crate::{Actor, Gate, Tag, World, WorldOptions};

fn tag(name: &str) -> Tag {
    Tag::from_name(name).unwrap()
}

/// One attribute of each storage type, a capped pool and an optional one.
const DEFINITIONS: &str = r#"{ "attributes": [
    { "name": "Health", "min": 0, "max": 100 },
    { "name": "Rage", "type": "integral", "min": -20, "max": 100 },
    { "name": "Ammo", "type": "integral", "min": 0, "max": 1000 },
    { "name": "Gold", "type": "integral", "min": -5, "max": 1000000 },
    { "name": "Debt", "type": "integral" },
    { "name": "Focus", "type": "f64" },
    { "name": "Mana", "pool": true, "min": 0, "max": 100 },
    { "name": "Heat", "optional": true, "min": 0, "max": 100 }
] }"#;

fn world_with(options: WorldOptions, actors: usize) -> (World, Vec<Actor>) {
    let (mut world, mut actors) = (World::new(options).unwrap(), vec![Actor::NULL; actors]);
    world.load_definitions(DEFINITIONS.as_bytes()).unwrap();
    world.spawn_batch(Tag::NULL, &mut actors).unwrap();
    (world, actors)
}

fn world(score_slots: u32, actors: usize) -> (World, Vec<Actor>) {
    world_with(WorldOptions { score_slots, ..WorldOptions::default() }, actors)
}

/// Gives every actor that passes the gate the same score.
fn score_flat(world: &mut World, score_slot: u32, gate: Gate<'_>, score: f32) {
    let flat = Consideration { attribute: tag("Health"), curve: Curve::linear(0.0, 1.0, 0.0, 1.0), weight: score };
    world.ai_score(score_slot, gate, &[flat], Aggregate::WeightedSum).unwrap();
}
