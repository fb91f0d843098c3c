//! Utility AI, for all actors at once. A gate says who is eligible: those who could activate the granted `ability`,
//! or those who could activate `inline_ability`, or everyone if the one is 0 and the other null.

use attune_core::ai::Aggregate;
use attune_core::limits::finite;
use attune_core::{Actor, Result, Tag};
use attune_host::WorldHandle;
use macro_rules_attribute::apply;
use smallvec::SmallVec;

use crate::boundary::{Buffer, In, Optional, Out, export};
use crate::convert::narrow;
use crate::{abi, convert};

/// Marks the actors that pass the gate. `count` gets how many, and may be null.
#[apply(export)]
fn attune_ai_evaluate_eligibility(
    world: WorldHandle,
    ability: Tag,
    inline_ability: In<abi::AbilityDesc>,
    count: Optional<u32>,
) -> Result<()> {
    convert::with_gate(ability, inline_ability, |gate| {
        world.write(|world| world.ai_evaluate_eligibility(gate).map(|actors| count.set(narrow(actors))))
    })
}

/// Sets each actor's utility to `attribute * slope + offset`, held to 0 to 1; or to 0 if it does not pass the gate.
#[apply(export)]
fn attune_ai_evaluate_utility(
    world: WorldHandle,
    ability: Tag,
    inline_ability: In<abi::AbilityDesc>,
    attribute: Tag,
    slope: f32,
    offset: f32,
) -> Result<()> {
    convert::with_gate(ability, inline_ability, |gate| {
        world.write(|world| world.ai_evaluate_utility(gate, attribute, slope, offset))
    })
}

/// Gives the actor with the highest utility above 0, the lowest slot on a tie; or 0 and 0.
#[apply(export)]
fn attune_ai_best_actor(world: WorldHandle, actor: Out<Actor>, utility: Out<f32>) -> Result<()> {
    let (best, highest) = world.read(|world| Ok(world.ai_best_actor()))?.unwrap_or((Actor::NULL, 0.0));
    actor.set(best);
    utility.set(highest);
    Ok(())
}

/// Fills one score slot for every actor. `aggregate` is an `ATTUNE_AGGREGATE_` constant.
#[apply(export)]
fn attune_ai_score(
    world: WorldHandle,
    slot: u32,
    ability: Tag,
    inline_ability: In<abi::AbilityDesc>,
    considerations: In<abi::Consideration>,
    consideration_count: u32,
    aggregate: Aggregate,
) -> Result<()> {
    let room = &mut SmallVec::new();
    let considerations = convert::considerations(considerations, consideration_count, room)?;
    convert::with_gate(ability, inline_ability, |gate| {
        world.write(|world| world.ai_score(slot, gate, considerations, aggregate))
    })
}

/// Adds noise from `low` to `high`, times the actor's variance, to each score. The noise depends only on `seed`,
/// `tick`, the actor's slot and the score slot.
#[apply(export)]
fn attune_ai_perturb(world: WorldHandle, seed: u64, tick: u64, low: f32, high: f32) -> Result<()> {
    world.write(|world| world.ai_perturb(seed, tick, low, high))
}

/// Has each actor choose its best eligible slot that scores `min_score` or more, unless a command overrides it.
/// `actors` gets the number of live actors, and may be null.
#[apply(export)]
fn attune_ai_select(world: WorldHandle, min_score: f32, actors: Optional<u32>) -> Result<()> {
    world.write(|world| world.ai_select(min_score).map(|count| actors.set(narrow(count))))
}

/// Gives the score slot that an actor chose, or -1.
#[apply(export)]
fn attune_ai_get_choice(world: WorldHandle, actor: Actor, choice: Out<i32>) -> Result<()> {
    choice.set(world.read(|world| world.ai_choice(actor))?.map_or(-1, u32::cast_signed));
    Ok(())
}

/// Gives one of an actor's scores.
#[apply(export)]
fn attune_ai_get_score(world: WorldHandle, actor: Actor, slot: u32, score: Out<f32>) -> Result<()> {
    score.set(world.read(|world| world.ai_score_of(actor, slot))?);
    Ok(())
}

/// Gives an actor's utility.
#[apply(export)]
fn attune_ai_get_utility(world: WorldHandle, actor: Actor, utility: Out<f32>) -> Result<()> {
    utility.set(world.read(|world| world.ai_utility(actor))?);
    Ok(())
}

/// Whether an actor passed the last gate.
#[apply(export)]
fn attune_ai_is_eligible(world: WorldHandle, actor: Actor, eligible: Out<u32>) -> Result<()> {
    eligible.set(world.read(|world| world.ai_is_eligible(actor))?.into());
    Ok(())
}

/// Sets how much noise an actor's scores take.
#[apply(export)]
fn attune_ai_set_variance(world: WorldHandle, actor: Actor, variance: f32) -> Result<()> {
    world.write_or_defer(
        |world| finite(variance.into(), "the variance").and(world.check_actor(actor)),
        move |world| world.ai_set_variance(actor, variance),
    )
}

/// Gives how much noise an actor's scores take.
#[apply(export)]
fn attune_ai_get_variance(world: WorldHandle, actor: Actor, variance: Out<f32>) -> Result<()> {
    variance.set(world.read(|world| world.ai_variance(actor))?);
    Ok(())
}

/// Sets every actor's variance. `actors` gets how many, and may be null.
#[apply(export)]
fn attune_ai_set_variance_all(world: WorldHandle, variance: f32, actors: Optional<u32>) -> Result<()> {
    world.write(|world| world.ai_set_variance_all(variance).map(|count| actors.set(narrow(count))))
}

/// Makes an actor choose `slot` whatever its scores. A negative slot clears the command.
#[apply(export)]
fn attune_ai_set_command(world: WorldHandle, actor: Actor, slot: i32) -> Result<()> {
    world.write_or_defer(
        |world| world.check_actor(actor),
        move |world| world.ai_set_command(actor, slot.try_into().ok()),
    )
}

/// Clears every actor's command. `actors` gets the number of live actors, and may be null.
#[apply(export)]
fn attune_ai_clear_commands(world: WorldHandle, actors: Optional<u32>) -> Result<()> {
    world.write(|world| world.ai_clear_commands().map(|count| actors.set(narrow(count))))
}

/// Lists the choices, in the order of `attune_actor_list`.
#[apply(export)]
fn attune_ai_copy_choices(world: WorldHandle, items: Buffer<i32>, capacity: u32, count: Out<u32>) -> Result<()> {
    let list = items.list(capacity, count)?;
    world.read(|world| list.fill(world.ai_choices()?))
}

/// Lists the utilities, in the order of `attune_actor_list`.
#[apply(export)]
fn attune_ai_copy_utilities(world: WorldHandle, items: Buffer<f32>, capacity: u32, count: Out<u32>) -> Result<()> {
    let list = items.list(capacity, count)?;
    world.read(|world| list.fill(world.ai_utilities()))
}

/// Lists 1 for each actor that passed the last gate and 0 for the rest, in the order of `attune_actor_list`.
#[apply(export)]
fn attune_ai_copy_eligibility(world: WorldHandle, items: Buffer<i32>, capacity: u32, count: Out<u32>) -> Result<()> {
    let list = items.list(capacity, count)?;
    world.read(|world| list.fill(world.ai_eligibility().map(i32::from)))
}
