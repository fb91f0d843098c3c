//! Abilities and damage. `outcome` gets an `ATTUNE_OUTCOME_` constant; a refusal is not an error.

use attune_core::limits::finite;
use attune_core::{Actor, Application, DamageResult, Outcome, Result, SimpleAbility, Tag};
use attune_host::WorldHandle;
use macro_rules_attribute::apply;

use crate::boundary::{Buffer, In, Optional, Out, export};
use crate::convert::{Conditions, narrow};
use crate::deferral::Deferrable;
use crate::{abi, convert};

/// Gives the outcome that `attune_ability_activate` would have for the same arguments, and changes nothing.
///
/// `target` may be 0, and `application` null.
#[apply(export)]
fn attune_ability_check(
    world: WorldHandle,
    actor: Actor,
    ability: Tag,
    target: Actor,
    application: In<abi::Application>,
    outcome: Out<u32>,
) -> Result<()> {
    let application = convert::application(application)?;
    outcome.set(world.read(|world| world.check_ability(actor, ability, target, &application))? as u32);
    Ok(())
}

/// Activates an ability, all or nothing. `target` may be 0. `application` gives the level and values, and may be null.
#[apply(export)]
fn attune_ability_activate(
    world: WorldHandle,
    actor: Actor,
    ability: Tag,
    target: Actor,
    application: In<abi::Application>,
    outcome: Out<u32>,
) -> Result<()> {
    let passed @ Application { instigator, level, values } = convert::application(application)?;
    world.write_with_list(
        values,
        move |world| world.check_ability(actor, ability, target, &passed).map(|_| Outcome::Deferred),
        move |world, values| world.activate(actor, ability, target, &Application { instigator, level, values }),
        move |result| outcome.set(result as u32),
    )
}

/// Activates an ability for each of `count` actors, in order. `targets`, `application` and `outcomes` may be null.
#[apply(export)]
fn attune_ability_activate_batch(
    world: WorldHandle,
    actors: In<Actor>,
    count: u32,
    ability: Tag,
    targets: In<Actor>,
    application: In<abi::Application>,
    outcomes: Buffer<u32>,
) -> Result<()> {
    let application = convert::application(application)?;
    let (actors, mut outcomes) = (actors.slice(count, "actors")?, outcomes.optional_batch(count)?);
    let targets = targets.optional().map(|targets| targets.slice(count, "targets")).transpose()?;
    world.write(|world| {
        world.activate_batch(actors, ability, targets, &application, |place, outcome| outcomes(place, outcome as u32))
    })
}

/// As `attune_ability_check`, for an ability that is neither defined nor granted.
#[apply(export)]
fn attune_ability_check_inline(
    world: WorldHandle,
    actor: Actor,
    desc: In<abi::AbilityDesc>,
    outcome: Out<u32>,
) -> Result<()> {
    let room = &mut Conditions::new();
    let ability = desc.read_sized("desc")?.to_core(room)?;
    outcome.set(world.read(|world| world.check_inline_ability(actor, &ability))? as u32);
    Ok(())
}

/// As `attune_ability_activate`, for an ability that is neither defined nor granted.
#[apply(export)]
fn attune_ability_activate_inline(
    world: WorldHandle,
    actor: Actor,
    desc: In<abi::AbilityDesc>,
    outcome: Out<u32>,
) -> Result<()> {
    let room = &mut Conditions::new();
    let ability = desc.read_sized("desc")?.to_core(room)?;
    let plain = SimpleAbility { requirement: &[], ..ability };
    world.write_with_list(
        ability.requirement,
        |world| world.check_inline_ability(actor, &ability).map(|_| Outcome::Deferred),
        move |world, requirement| world.activate_inline(actor, &SimpleAbility { requirement, ..plain }),
        move |result| outcome.set(result as u32),
    )
}

/// Cancels an actor's casts and channels of that name or tag, or all of them for 0. `cancelled` may be null.
#[apply(export)]
fn attune_ability_cancel(
    world: WorldHandle,
    actor: Actor,
    ability_or_tag: Tag,
    cancelled: Optional<u32>,
) -> Result<()> {
    world.write_and_report(
        |world| world.check_actor(actor).map(|()| 0),
        move |world| world.cancel_abilities(actor, ability_or_tag),
        move |count| cancelled.set(narrow(count)),
    )
}

/// Gives an actor's cooldown, charges and cast for one ability.
#[apply(export)]
fn attune_ability_get_state(
    world: WorldHandle,
    actor: Actor,
    ability: Tag,
    state: Out<abi::AbilityState>,
) -> Result<()> {
    state.set(world.read(|world| world.ability_state(actor, ability))?.into());
    Ok(())
}

/// Sends a hit through the world's damage rules. `tags` say what kind it is, and a target immune to one takes nothing.
/// `source` may be 0 and `result` null.
#[apply(export)]
fn attune_damage_deal(
    world: WorldHandle,
    source: Actor,
    target: Actor,
    amount: f64,
    tags: In<Tag>,
    tag_count: u32,
    result: Optional<abi::DamageResult>,
) -> Result<()> {
    let deferred = DamageResult { outcome: Outcome::Deferred, ..DamageResult::default() };
    world.write_with_list(
        tags.slice(tag_count, "tags")?,
        |world| finite(amount, "the amount").and(world.check_actor(target)).map(|()| deferred),
        move |world, tags| world.deal_damage(source, target, amount, tags),
        |hit| result.set(hit.into()),
    )
}
