//! Everything that a game can read from a world, as text. It relies on neither saves nor the hash.

use crate::fixtures::SCORE_SLOTS;
use attune_core::*;

pub type Portrait = Vec<String>;

/// The definitions of one kind, whatever order they were loaded in.
pub fn sorted_names(world: &World, kind: DefinitionKind) -> Vec<Tag> {
    let mut names = world.list_definitions(kind).to_vec();
    names.sort_unstable();
    names
}

pub fn portrait(world: &World) -> Portrait {
    let mut lines = vec![format!("tick {}, {} payloads", world.tick(), world.payload_count())];
    world.actors().for_each(|actor| describe(world, actor, &mut lines).unwrap());
    lines
}

fn describe(world: &World, actor: Actor, lines: &mut Portrait) -> Result<()> {
    let mut add = |line: String| lines.push(format!("{:x} {line}", actor.to_bits()));
    for name in sorted_names(world, DefinitionKind::Attribute) {
        if world.has_attribute(actor, name)? {
            let fields = [Field::Current, Field::Base, Field::Min, Field::Max];
            add(format!("{name} {:?}", fields.map(|field| world.get(actor, name, field).unwrap())));
        }
    }
    for set in [TagSet::Status, TagSet::Cue, TagSet::Immunity, TagSet::Ability] {
        for TagInfo { tag, count, is_base, stacks } in world.list_tags(actor, set)? {
            add(format!("{set:?} {tag} {:?}", (count, is_base, stacks)));
        }
    }
    for info in world.list_effects(actor)? {
        let origin = (info.definition, info.instigator.to_bits(), info.level);
        let modifier = (info.attribute, info.op, info.field, info.magnitude, info.grant);
        let progress = (info.stacks, info.end_tick, info.suspended);
        add(format!("effect {:x} {origin:?} {modifier:?} {progress:?}", info.effect.to_bits()));
    }
    for name in sorted_names(world, DefinitionKind::Ability) {
        let state = world.ability_state(actor, name)?;
        let timers = [state.cooldown_seconds, state.recharge_seconds, state.active_seconds];
        if timers != [0.0; 3] {
            add(format!("using {name} {} {timers:?}", state.charges));
        }
    }
    let scores = (0..SCORE_SLOTS).map(|slot| world.ai_score_of(actor, slot)).collect::<Result<Vec<_>>>()?;
    let factors = (world.ai_variance(actor)?, world.ai_utility(actor)?, world.ai_is_eligible(actor)?);
    add(format!("ai {:?} {scores:?} {factors:?}", world.ai_choice(actor)?));
    Ok(())
}

#[track_caller]
pub fn assert_same(actual: &[String], expected: &[String], context: &str) {
    let only = |these: &[String], those: &[String]| {
        these.iter().filter(|line| !those.contains(line)).cloned().collect::<Vec<_>>().join("\n")
    };
    assert!(actual == expected, "{context}: got\n{}\nin place of\n{}", only(actual, expected), only(expected, actual));
}
