//! Effects. `outcome` gets an `ATTUNE_OUTCOME_` constant; a refusal is not an error.

use attune_core::limits::finite;
use attune_core::{Actor, Application, Applied, EffectHandle, Field, Lasting, Outcome, Result, Tag};
use attune_host::WorldHandle;
use macro_rules_attribute::apply;

use crate::boundary::{Buffer, In, Optional, Out, export};
use crate::convert::{Conditions, narrow};
use crate::deferral::Deferrable;
use crate::{abi, convert};

/// Applies a defined effect. `effect` gets 0 for an instant, refused or deferred one. All three pointers may be null.
#[apply(export)]
fn attune_effect_apply(
    world: WorldHandle,
    actor: Actor,
    definition: Tag,
    application: In<abi::Application>,
    effect: Optional<EffectHandle>,
    outcome: Optional<u32>,
) -> Result<()> {
    let passed @ Application { instigator, level, values } = convert::application(application)?;
    world.write_with_list(
        values,
        move |world| world.can_afford_effect(actor, definition, &passed).map(|_| DEFERRED),
        #[inline(always)]
        move |world, values| world.apply_effect(actor, definition, &Application { instigator, level, values }),
        move |applied| report(applied, &effect, &outcome),
    )
}

/// Applies a defined effect to each of `count` actors, in order. `application`, `effects` and `outcomes` may be null.
#[apply(export)]
fn attune_effect_apply_batch(
    world: WorldHandle,
    actors: In<Actor>,
    count: u32,
    definition: Tag,
    application: In<abi::Application>,
    effects: Buffer<EffectHandle>,
    outcomes: Buffer<u32>,
) -> Result<()> {
    let (actors, application) = (actors.slice(count, "actors")?, convert::application(application)?);
    let (mut effects, mut outcomes) = (effects.optional_batch(count)?, outcomes.optional_batch(count)?);
    world.write(|world| {
        world.apply_effect_batch(actors, definition, &application, |place, applied| {
            effects(place, applied.effect);
            outcomes(place, applied.outcome as u32);
        })
    })
}

/// Applies a defined effect to the actors that meet the conditions, in slot order. `applied` gets how many took it. It
/// and `application` may be null.
#[apply(export)]
fn attune_effect_apply_where(
    world: WorldHandle,
    definition: Tag,
    application: In<abi::Application>,
    conditions: In<abi::Condition>,
    condition_count: u32,
    applied: Optional<u32>,
) -> Result<()> {
    let (application, room) = (convert::application(application)?, &mut Conditions::new());
    let conditions = convert::conditions(conditions, condition_count, room)?;
    world.write(|world| {
        world.apply_effect_where(definition, &application, conditions).map(|actors| applied.set(narrow(actors)))
    })
}

/// Applies an ad hoc lasting effect. `effect` gets 0 for a refused or deferred one. It and `outcome` may be null.
#[apply(export)]
fn attune_effect_apply_lasting(
    world: WorldHandle,
    actor: Actor,
    desc: In<abi::LastingDesc>,
    effect: Optional<EffectHandle>,
    outcome: Optional<u32>,
) -> Result<()> {
    world.write_or(
        #[inline(always)]
        move |world| {
            let room = &mut Conditions::new();
            report(world.apply_lasting(actor, &desc.read_sized("desc")?.to_core(room)?)?, &effect, &outcome);
            Ok(())
        },
        move |hook| {
            let room = &mut Conditions::new();
            let lasting = desc.read_sized("desc")?.to_core(room)?;
            let (plain, ongoing) = (Lasting { ongoing: &[], ..lasting }, Box::<[_]>::from(lasting.ongoing));
            hook.world().check_actor(actor)?;
            plain
                .attribute
                .non_null()
                .map(|attribute| hook.world().get(actor, attribute, Field::Current))
                .transpose()?;
            finite(plain.magnitude, "the magnitude")?;
            report(DEFERRED, &effect, &outcome);
            hook.defer(move |world| world.apply_lasting(actor, &Lasting { ongoing: &ongoing, ..plain }).map(drop));
            Ok(())
        },
    )
}

/// Applies an ad hoc lasting effect to each of `count` actors, in order. `effects` may be null.
#[apply(export)]
fn attune_effect_apply_lasting_batch(
    world: WorldHandle,
    actors: In<Actor>,
    count: u32,
    desc: In<abi::LastingDesc>,
    effects: Buffer<EffectHandle>,
) -> Result<()> {
    let room = &mut Conditions::new();
    let lasting = desc.read_sized("desc")?.to_core(room)?;
    let (actors, mut effects) = (actors.slice(count, "actors")?, effects.optional_batch(count)?);
    world.write(|world| world.apply_lasting_batch(actors, &lasting, |place, applied| effects(place, applied.effect)))
}

/// Removes some stacks of an effect, or all of it if `stacks` is 0.
#[apply(export)]
fn attune_effect_remove(world: WorldHandle, effect: EffectHandle, stacks: u32) -> Result<()> {
    world.write_or_defer(|world| world.effect_info(effect).map(drop), move |world| world.remove_effect(effect, stacks))
}

/// As `attune_effect_remove`, for each of an actor's effects that has or grants `tag` or a tag below it. `touched`
/// gets how many, and may be null.
#[apply(export)]
fn attune_effect_remove_by_tag(
    world: WorldHandle,
    actor: Actor,
    tag: Tag,
    stacks: u32,
    touched: Optional<u32>,
) -> Result<()> {
    world.write_and_report(
        |world| world.check_actor(actor).map(|()| 0),
        move |world| world.remove_effects_by_tag(actor, tag, stacks),
        move |count| touched.set(narrow(count)),
    )
}

/// As `attune_effect_remove`, for each of an actor's effects of `definition` or of a child of it. `touched` gets how
/// many, and may be null.
#[apply(export)]
fn attune_effect_remove_by_definition(
    world: WorldHandle,
    actor: Actor,
    definition: Tag,
    stacks: u32,
    touched: Optional<u32>,
) -> Result<()> {
    world.write_and_report(
        |world| world.check_actor(actor).map(|()| 0),
        move |world| world.remove_effects_by_definition(actor, definition, stacks),
        move |count| touched.set(narrow(count)),
    )
}

/// Removes all of an actor's effects, cooldowns included. `touched` gets how many, and may be null.
#[apply(export)]
fn attune_effect_remove_all(world: WorldHandle, actor: Actor, touched: Optional<u32>) -> Result<()> {
    world.write_and_report(
        |world| world.check_actor(actor).map(|()| 0),
        move |world| world.remove_all_effects(actor),
        move |count| touched.set(narrow(count)),
    )
}

/// Whether a handle names an effect that has not ended. A stale handle is not an error here.
#[apply(export)]
fn attune_effect_is_active(world: WorldHandle, effect: EffectHandle, active: Out<u32>) -> Result<()> {
    active.set(world.read(|world| Ok(world.is_effect_active(effect)))?.into());
    Ok(())
}

/// Describes an active effect.
#[apply(export)]
fn attune_effect_get_info(world: WorldHandle, effect: EffectHandle, info: Out<abi::EffectInfo>) -> Result<()> {
    info.set(world.read(|world| world.effect_info(effect))?.into());
    Ok(())
}

/// Lists an actor's active effects, or everyone's if `actor` is 0.
#[apply(export)]
fn attune_effect_list(
    world: WorldHandle,
    actor: Actor,
    items: Buffer<abi::EffectInfo>,
    capacity: u32,
    count: Out<u32>,
) -> Result<()> {
    let list = items.list(capacity, count)?;
    world.read(|world| list.fill(world.list_effects(actor)?.map(Into::into)))
}

/// Gives the longest time left among an actor's timed effects that have or grant `tag` or a tag below it, or 0 if
/// there is none.
#[apply(export)]
fn attune_effect_time_remaining(world: WorldHandle, actor: Actor, tag: Tag, seconds: Out<f64>) -> Result<()> {
    seconds.set(world.read(|world| world.time_remaining(actor, tag))?);
    Ok(())
}

/// Whether an actor has enough of each attribute that a definition would take from. `application` may be null.
#[apply(export)]
fn attune_effect_can_afford(
    world: WorldHandle,
    actor: Actor,
    definition: Tag,
    application: In<abi::Application>,
    affordable: Out<u32>,
) -> Result<()> {
    let application = convert::application(application)?;
    affordable.set(world.read(|world| world.can_afford_effect(actor, definition, &application))?.into());
    Ok(())
}

/// Gives the magnitude of a definition's first modifier on an attribute, at level 1, or 0 if it has none.
#[apply(export)]
fn attune_effect_get_magnitude(world: WorldHandle, definition: Tag, attribute: Tag, magnitude: Out<f64>) -> Result<()> {
    magnitude.set(world.read(|world| world.effect_magnitude(definition, attribute))?);
    Ok(())
}

const DEFERRED: Applied = Applied { outcome: Outcome::Deferred, effect: EffectHandle::NULL };

#[inline]
fn report(applied: Applied, effect: &Optional<EffectHandle>, outcome: &Optional<u32>) {
    effect.set(applied.effect);
    outcome.set(applied.outcome as u32);
}
