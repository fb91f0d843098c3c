use crate::fixtures::{busy_world, empty_world};
use crate::support::tag;
use attune_core::*;
use std::collections::BTreeSet;

#[test]
fn every_part_of_the_state_moves_the_hash() {
    let changes: [fn(&mut World, Actor) -> Result<()>; 16] = [
        |_, _| Ok(()),
        |world, _| world.advance_clock(1),
        |world, _| world.spawn(Tag::NULL).and_then(|actor| world.despawn(actor)),
        |world, witch| world.apply(witch, tag("Luck"), Op::Add, 1e-16),
        // A cap hides this Base, and the next cap binds nothing.
        |world, witch| world.set(witch, tag("Coins"), Field::Base, 251.0),
        |world, witch| world.set(witch, tag("Luck"), Field::Max, 1.0),
        |world, witch| world.set(witch, tag("Luck"), Field::Min, -1.0),
        |world, _| world.add_attribute(world.actor_at(1).unwrap(), tag("Ether"), 0.0),
        |world, witch| world.add_tag(witch, TagSet::Status, tag("Mood.Warm")),
        |world, witch| world.add_tag(witch, TagSet::Immunity, tag("Mood.Warm")),
        |world, witch| world.remove_effects_by_tag(witch, tag("Bane.Rot"), 1).map(drop),
        |world, witch| world.cancel_abilities(witch, Tag::NULL).map(drop),
        |world, witch| world.ai_set_variance(witch, 0.5),
        |world, witch| world.ai_set_command(witch, Some(0)),
        |world, _| world.ai_perturb(1, 1, 0.0, 1.0),
        |world, _| world.ai_evaluate_utility(Gate::Everyone, tag("Might"), 0.02, 0.0),
    ];
    let mut hashes = BTreeSet::new();
    for (place, change) in changes.into_iter().enumerate() {
        let (mut world, witch) = busy_world();
        change(&mut world, witch).unwrap();
        assert!(hashes.insert(world.hash()), "change {place} gives a hash that was seen before");
    }
}

#[test]
fn how_the_state_came_about_reaches_neither_the_hash_nor_a_save() {
    let tags = ["Mood.Calm", "Mood.Warm", "Other"].map(tag);
    let arrive = |winding: bool| -> Result<_> {
        let mut world = empty_world();
        let (actor, passer) = (world.spawn(Tag::NULL)?, world.spawn(Tag::NULL)?);
        if winding {
            tags.iter().rev().try_for_each(|&tag| world.add_tag(actor, TagSet::Status, tag))?;
            world.count_matching(&[Condition::has(tags[1])])?;
            world.set(passer, tag("Heat"), Field::Max, 5.0)?;
            world.add_attribute(passer, tag("Ether"), 5.0)?;
            world.ai_set_variance(passer, 0.5)?;
            world.ai_set_command(passer, Some(1))?;
        }
        tags.iter().try_for_each(|&tag| world.add_tag(actor, TagSet::Status, tag))?;
        let attribute = if winding { tag("Coins") } else { Tag::NULL };
        world.apply_lasting(passer, &Lasting { attribute, magnitude: 1.0, ticks: 9, ..Lasting::default() })?;
        world.despawn(passer)?;
        Ok((world.hash(), world.save()?))
    };
    assert_eq!(arrive(true).unwrap(), arrive(false).unwrap());
}
