//! Worlds to save and roll back.

use crate::support::tag;
use attune_core::ai::{Aggregate, Consideration, Curve};
use attune_core::*;

/// The committed saves and the committed hash depend on these.
pub const DEFINITIONS: &str = include_str!("../../../../tests/state/definitions.json");
pub const KIT: &str = include_str!("../../../../samples/kit/kit.json");
pub const SCORE_SLOTS: u32 = 3;

pub fn world_with(definitions: &str, options: WorldOptions) -> World {
    let mut world = World::new(WorldOptions { score_slots: SCORE_SLOTS, ..options }).unwrap();
    world.load_definitions(definitions.as_bytes()).unwrap();
    world
}

pub fn empty_world() -> World {
    world_with(DEFINITIONS, WorldOptions::default())
}

/// A world with one of everything that a save can hold, and the actor that has most of it.
pub fn busy_world() -> (World, Actor) {
    let mut world = world_with(DEFINITIONS, WorldOptions { seed: 7, ..WorldOptions::default() });
    let witch = fill(&mut world).unwrap();
    (world, witch)
}

fn fill(world: &mut World) -> Result<Actor> {
    let (gone, fighter, witch) = (world.spawn(Tag::NULL)?, world.spawn(tag("Fighter"))?, world.spawn(tag("Witch"))?);
    let dose = [NamedValue { name: tag("Dose"), value: 1.5 }];
    let from = |instigator| Application { instigator, level: 2.0, values: &dose };
    world.activate(witch, tag("Hex"), fighter, &from(witch))?;
    world.step(25)?;
    for effect in ["Rot", "Rot", "Zeal", "Bulk", "Bulk", "Bond", "Fury", "Mire", "Cut", "Cut", "Zeal"] {
        world.apply_effect(witch, tag(effect), &from(fighter))?;
        world.step(1)?;
    }
    for ability in ["Dash", "Dash", "Swing", "Hymn"] {
        assert_eq!(world.activate(witch, tag(ability), witch, &from(witch))?, Outcome::Applied);
    }
    world.apply_effect(fighter, tag("Flame"), &from(gone))?;
    world.despawn(gone)?;
    world.add_tag(witch, TagSet::Status, tag("Mood.Calm"))?;
    world.add_attribute(witch, tag("Renown"), 0.1)?;
    world.set(witch, tag("Coins"), Field::Max, 200.0)?;

    let buff = |attribute, magnitude| Lasting { attribute: tag(attribute), magnitude, ticks: 50, ..Lasting::default() };
    world.apply_lasting(
        witch,
        &Lasting { stack_id: 9, stack_limit: 2, grant: tag("Mood.Warm"), ..buff("Heat", 30.0) },
    )?;
    world.apply_lasting(witch, &Lasting { ongoing: &[Condition::has(tag("Mood.Calm"))], ..buff("Ether", 60.0) })?;
    world.apply(witch, tag("Ether"), Op::Add, -0.7)?;

    let life = Consideration { attribute: tag("Life"), curve: Curve::smoothstep(0.0, 200.0), weight: 1.0 };
    world.ai_set_variance(witch, 0.25)?;
    world.ai_set_command(fighter, Some(2))?;
    world.ai_score(1, Gate::Everyone, &[life], Aggregate::Product)?;
    world.ai_perturb(3, 4, -1.0, 1.0)?;
    world.ai_select(0.0)?;
    world.ai_evaluate_utility(Gate::Everyone, tag("Might"), 0.01, 0.0)?;
    world.advance_seconds(0.01)?;
    Ok(witch)
}
