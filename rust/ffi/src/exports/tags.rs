//! An actor's tags, and conditions on them. `set` is an `ATTUNE_SET_` constant.

use attune_core::{Actor, Match, Result, Tag, TagSet, World};
use attune_host::WorldHandle;
use macro_rules_attribute::apply;

use crate::boundary::{Buffer, In, Optional, Out, export};
use crate::convert::{Conditions, narrow};
use crate::{abi, convert};

/// Adds a base tag, a base immunity or an ability grant. Adding one twice is the same as once.
#[apply(export)]
fn attune_tag_add(world: WorldHandle, actor: Actor, set: TagSet, tag: Tag) -> Result<()> {
    world.write_or_defer(|world| check_write(world, actor, set, tag), move |world| world.add_tag(actor, set, tag))
}

/// Undoes `attune_tag_add`. The actor keeps the tag while an effect grants it.
#[apply(export)]
fn attune_tag_remove(world: WorldHandle, actor: Actor, set: TagSet, tag: Tag) -> Result<()> {
    world.write_or_defer(|world| check_write(world, actor, set, tag), move |world| world.remove_tag(actor, set, tag))
}

/// Removes everything that `attune_tag_add` put in one set.
#[apply(export)]
fn attune_tag_clear(world: WorldHandle, actor: Actor, set: TagSet) -> Result<()> {
    world.write_or_defer(|world| world.check_actor(actor), move |world| world.clear_tags(actor, set))
}

/// As `attune_tag_add`, for every actor. `count` gets how many, and may be null.
#[apply(export)]
fn attune_tag_add_all(world: WorldHandle, set: TagSet, tag: Tag, count: Optional<u32>) -> Result<()> {
    world.write(|world| world.add_tag_all(set, tag).map(|actors| count.set(narrow(actors))))
}

/// As `attune_tag_remove`, for every actor. `count` gets how many, and may be null.
#[apply(export)]
fn attune_tag_remove_all(world: WorldHandle, set: TagSet, tag: Tag, count: Optional<u32>) -> Result<()> {
    world.write(|world| world.remove_tag_all(set, tag).map(|actors| count.set(narrow(actors))))
}

/// Whether an actor holds a tag. `matching` is an `ATTUNE_MATCH_` constant.
#[apply(export)]
fn attune_tag_has(
    world: WorldHandle,
    actor: Actor,
    set: TagSet,
    tag: Tag,
    matching: Match,
    has: Out<u32>,
) -> Result<()> {
    has.set(world.read(|world| world.has_tag(actor, set, tag, matching))?.into());
    Ok(())
}

/// Lists the tags in one of an actor's sets.
#[apply(export)]
fn attune_tag_list(
    world: WorldHandle,
    actor: Actor,
    set: TagSet,
    items: Buffer<abi::TagInfo>,
    capacity: u32,
    count: Out<u32>,
) -> Result<()> {
    let list = items.list(capacity, count)?;
    world.read(|world| list.fill(world.list_tags(actor, set)?.map(Into::into)))
}

/// Whether an actor has an immunity to `asset_tag` or to a tag above it.
#[apply(export)]
fn attune_actor_is_immune(world: WorldHandle, actor: Actor, asset_tag: Tag, immune: Out<u32>) -> Result<()> {
    immune.set(world.read(|world| world.is_immune(actor, asset_tag))?.into());
    Ok(())
}

/// Whether an actor meets the conditions. And binds tightest, then Or, then Xor.
#[apply(export)]
fn attune_condition_test(
    world: WorldHandle,
    actor: Actor,
    conditions: In<abi::Condition>,
    condition_count: u32,
    met: Out<u32>,
) -> Result<()> {
    let room = &mut Conditions::new();
    let conditions = convert::conditions(conditions, condition_count, room)?;
    met.set(world.read(|world| world.test_conditions(actor, conditions))?.into());
    Ok(())
}

/// Counts the actors that meet the conditions.
#[apply(export)]
fn attune_condition_count(
    world: WorldHandle,
    conditions: In<abi::Condition>,
    condition_count: u32,
    count: Out<u32>,
) -> Result<()> {
    let room = &mut Conditions::new();
    let conditions = convert::conditions(conditions, condition_count, room)?;
    count.set(narrow(world.read(|world| world.count_matching(conditions))?));
    Ok(())
}

/// Lists the actors that meet the conditions, in slot order.
#[apply(export)]
fn attune_condition_list(
    world: WorldHandle,
    conditions: In<abi::Condition>,
    condition_count: u32,
    items: Buffer<Actor>,
    capacity: u32,
    count: Out<u32>,
) -> Result<()> {
    let room = &mut Conditions::new();
    let conditions = convert::conditions(conditions, condition_count, room)?;
    let (mut list, mut length) = (items.list(capacity, count)?, 0);
    world.read(|world| {
        world.for_each_matching(conditions, |actor| {
            list.put(length, actor);
            length += 1;
        })
    })?;
    list.finish(length)
}

/// What can be known of a write before it is deferred.
fn check_write(world: &World, actor: Actor, set: TagSet, tag: Tag) -> Result<()> {
    world.has_tag(actor, set, tag, Match::Exact)?;
    tag.required("the tag").map(drop)
}
