//! Attributes. `field` is an `ATTUNE_FIELD_` constant and `op` an `ATTUNE_OP_`.

use attune_core::limits::finite;
use attune_core::{Actor, Adjustment, AttributeValue, Field, Op, Outcome, Result, Tag, World};
use attune_host::WorldHandle;
use macro_rules_attribute::apply;
use safer_ffi::c_char;

use crate::boundary::{Buffer, In, Optional, Out, export};
use crate::convert::{Conditions, narrow};
use crate::deferral::Deferrable;
use crate::{abi, convert};

/// Reads one value of an attribute. Every read is up to date.
#[apply(export)]
fn attune_attribute_get(world: WorldHandle, actor: Actor, attribute: Tag, field: Field, value: Out<f64>) -> Result<()> {
    value.set(world.read(
        #[inline(always)]
        move |world| world.get(actor, attribute, field),
    )?);
    Ok(())
}

/// Sets the base, the visible value or one of the actor's caps. The pre-change hook is not called.
#[apply(export)]
fn attune_attribute_set(world: WorldHandle, actor: Actor, attribute: Tag, field: Field, value: f64) -> Result<()> {
    world.write_or_defer(
        move |world| check_write(world, actor, attribute, value),
        #[inline(always)]
        move |world| world.set(actor, attribute, field, value),
    )
}

/// Changes an attribute at once and for good, as damage or healing does.
#[apply(export)]
fn attune_attribute_apply(world: WorldHandle, actor: Actor, attribute: Tag, op: Op, magnitude: f64) -> Result<()> {
    world.write_or_defer(
        move |world| check_write(world, actor, attribute, magnitude),
        #[inline(always)]
        move |world| world.apply(actor, attribute, op, magnitude),
    )
}

/// As `attune_attribute_apply`, unless the actor is immune to `asset_tag`; then it emits `blocked_cue`, if not 0.
#[apply(export)]
fn attune_attribute_try_apply(
    world: WorldHandle,
    actor: Actor,
    attribute: Tag,
    op: Op,
    magnitude: f64,
    asset_tag: Tag,
    blocked_cue: Tag,
    outcome: Out<u32>,
) -> Result<()> {
    world.write_and_report(
        |world| check_write(world, actor, attribute, magnitude).map(|()| Outcome::Deferred),
        move |world| world.try_apply(actor, attribute, op, magnitude, asset_tag, blocked_cue),
        move |result| outcome.set(result as u32),
    )
}

/// Reads one value for each of `count` actors.
#[apply(export)]
fn attune_attribute_get_batch(
    world: WorldHandle,
    actors: In<Actor>,
    count: u32,
    attribute: Tag,
    field: Field,
    values: Buffer<f64>,
) -> Result<()> {
    let (actors, values) = (actors.slice(count, "actors")?, values.slice(count)?);
    world.read(|world| world.get_batch(actors, attribute, field, values))
}

/// Sets one value for each of `count` actors.
#[apply(export)]
fn attune_attribute_set_batch(
    world: WorldHandle,
    actors: In<Actor>,
    count: u32,
    attribute: Tag,
    field: Field,
    values: In<f64>,
) -> Result<()> {
    let (actors, values) = (actors.slice(count, "actors")?, values.slice(count, "values")?);
    world.write(|world| world.set_batch(actors, attribute, field, values))
}

/// Applies one magnitude to each of `count` actors, in order.
#[apply(export)]
fn attune_attribute_apply_batch(
    world: WorldHandle,
    actors: In<Actor>,
    count: u32,
    attribute: Tag,
    op: Op,
    magnitudes: In<f64>,
) -> Result<()> {
    let (actors, magnitudes) = (actors.slice(count, "actors")?, magnitudes.slice(count, "magnitudes")?);
    world.write(|world| world.apply_batch(actors, attribute, op, magnitudes))
}

/// Applies a magnitude to every actor that has the attribute. `count` gets how many, and may be null.
#[apply(export)]
fn attune_attribute_apply_all(
    world: WorldHandle,
    attribute: Tag,
    op: Op,
    magnitude: f64,
    count: Optional<u32>,
) -> Result<()> {
    world.write(|world| world.apply_all(attribute, op, magnitude).map(|actors| count.set(narrow(actors))))
}

/// As `attune_attribute_apply_all`, for the actors that meet the conditions.
#[apply(export)]
fn attune_attribute_apply_where(
    world: WorldHandle,
    attribute: Tag,
    op: Op,
    magnitude: f64,
    conditions: In<abi::Condition>,
    condition_count: u32,
    count: Optional<u32>,
) -> Result<()> {
    let room = &mut Conditions::new();
    let conditions = convert::conditions(conditions, condition_count, room)?;
    world.write(|world| world.apply_where(attribute, op, magnitude, conditions).map(|actors| count.set(narrow(actors))))
}

/// Gives one actor an attribute, unless it has it. If the world lacks it, it is declared as an optional single-
/// precision pool.
#[apply(export)]
fn attune_attribute_add(world: WorldHandle, actor: Actor, attribute: Tag, initial: f64) -> Result<()> {
    world.write_or_defer(
        |world| finite(initial, "the initial value").and(world.check_actor(actor)),
        move |world| world.add_attribute(actor, attribute, initial),
    )
}

/// Whether an actor has an attribute. An undeclared one is not an error here.
#[apply(export)]
fn attune_attribute_has(world: WorldHandle, actor: Actor, attribute: Tag, has: Out<u32>) -> Result<()> {
    has.set(world.read(|world| world.has_attribute(actor, attribute))?.into());
    Ok(())
}

/// Lists an actor's attributes with their current values.
#[apply(export)]
fn attune_attribute_list(
    world: WorldHandle,
    actor: Actor,
    items: Buffer<AttributeValue>,
    capacity: u32,
    count: Out<u32>,
) -> Result<()> {
    let list = items.list(capacity, count)?;
    world.read(|world| list.fill(world.list_attributes(actor)?))
}

/// Lists an actor's attributes with the values to save: without timed modifiers, but with infinite ones.
#[apply(export)]
fn attune_attribute_list_for_save(
    world: WorldHandle,
    actor: Actor,
    items: Buffer<AttributeValue>,
    capacity: u32,
    count: Out<u32>,
) -> Result<()> {
    let list = items.list(capacity, count)?;
    world.read(|world| list.fill(world.list_attributes_for_save(actor)?))
}

/// The inverse of `attune_attribute_list_for_save`. It changes or adds only the attributes that it names, announces
/// each, and fires no trigger.
#[apply(export)]
fn attune_attribute_restore(world: WorldHandle, actor: Actor, values: In<AttributeValue>, count: u32) -> Result<()> {
    let values = values.slice(count, "values")?;
    world.write(|world| world.restore_attributes(actor, values))
}

/// Sets `max_attribute` to `new_max`, and moves `attribute` with it as the `ATTUNE_ADJUST_` constant says. It may be
/// called from the pre-change hook of `max_attribute`.
#[apply(export)]
fn attune_attribute_adjust_for_max_change(
    world: WorldHandle,
    actor: Actor,
    attribute: Tag,
    max_attribute: Tag,
    new_max: f64,
    adjust: Adjustment,
) -> Result<()> {
    world.write_or(
        |world| world.adjust_for_max_change(actor, attribute, max_attribute, new_max, adjust),
        |hook| {
            // The plan needs the maximum as it is now, before the write that called the hook changes it.
            let plan = hook.world().plan_max_change(actor, attribute, max_attribute, new_max, adjust)?;
            hook.defer(move |world| world.apply_max_change(plan));
            Ok(())
        },
    )
}

/// Shows an attribute's current values for all actors, without a copy and always up to date. The view is valid until
/// the world grows (never, at a fixed capacity), is loaded or restored, or is destroyed. Reading it takes no lock, so
/// no other thread may be writing to the world.
#[apply(export)]
fn attune_attribute_view(world: WorldHandle, attribute: Tag, view: Out<abi::ColumnView>) -> Result<()> {
    world.read(|world| world.view(attribute).map(|column| view.set(column.into())))
}

/// `attune_attribute_view` for any field. If no actor has needed the field's column yet this makes it, which changes no
/// value but leaves the attribute's writes more to keep up. A hook may not call it.
#[apply(export)]
fn attune_attribute_view_field(
    world: WorldHandle,
    attribute: Tag,
    field: Field,
    view: Out<abi::FieldView>,
) -> Result<()> {
    world.write(|world| world.view_field(attribute, field).map(|column| view.set(column.into())))
}

/// Lists what makes up a value: the base, each modifier, the caps and the result.
#[apply(export)]
fn attune_attribute_explain(
    world: WorldHandle,
    actor: Actor,
    attribute: Tag,
    items: Buffer<abi::ExplainLine>,
    capacity: u32,
    count: Out<u32>,
) -> Result<()> {
    let list = items.list(capacity, count)?;
    list.fill(world.read(|world| world.explain(actor, attribute))?.into_iter().map(Into::into))
}

/// As `attune_attribute_explain`, as text for people.
#[apply(export)]
fn attune_attribute_explain_text(
    world: WorldHandle,
    actor: Actor,
    attribute: Tag,
    text: Buffer<c_char>,
    capacity: u32,
    len: Out<u32>,
) -> Result<()> {
    let text = text.list(capacity, len)?;
    text.fill_text(&world.read(|world| world.explain_text(actor, attribute))?)
}

/// What can be known of a write before it is deferred.
fn check_write(world: &World, actor: Actor, attribute: Tag, number: f64) -> Result<()> {
    world.get(actor, attribute, Field::Current)?;
    finite(number, "the value").map(drop)
}
