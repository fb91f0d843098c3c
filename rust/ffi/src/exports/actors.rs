//! Actors. A handle's low 32 bits are the actor's slot, and its high 32 the slot's generation.

use attune_core::{Actor, Result, Tag};
use attune_host::WorldHandle;
use macro_rules_attribute::apply;

use crate::boundary::{Buffer, In, Out, export};

/// Spawns an actor in the lowest free slot. `profile` may be 0, and a client world leaves it out. The initial values
/// raise no events.
#[apply(export)]
fn attune_actor_spawn(world: WorldHandle, profile: Tag, actor: Out<Actor>) -> Result<()> {
    world.write(|world| {
        let mut spawned = [Actor::NULL];
        let result = world.spawn_batch(profile, &mut spawned);
        // The actor stays if what its effects set off went wrong, so the caller needs its handle then too.
        spawned.into_iter().filter(|spawned| !spawned.is_null()).for_each(|spawned| actor.set(spawned));
        result
    })
}

/// Spawns `count` actors, or none if they do not all fit.
#[apply(export)]
fn attune_actor_spawn_batch(world: WorldHandle, profile: Tag, actors: Buffer<Actor>, count: u32) -> Result<()> {
    let actors = actors.slice(count)?;
    world.write(|world| world.spawn_batch(profile, actors))
}

/// Despawns an actor, with its effects, tags, payloads and subscriptions. It raises no events.
#[apply(export)]
fn attune_actor_despawn(world: WorldHandle, actor: Actor) -> Result<()> {
    world.write_or_defer(|world| world.check_actor(actor), move |world| world.despawn(actor))
}

/// Despawns several actors, or none if any handle is bad.
#[apply(export)]
fn attune_actor_despawn_batch(world: WorldHandle, actors: In<Actor>, count: u32) -> Result<()> {
    let actors = actors.slice(count, "actors")?;
    world.write(|world| world.despawn_batch(actors))
}

/// Whether a handle names a live actor. A stale handle is not an error here.
#[apply(export)]
fn attune_actor_is_alive(world: WorldHandle, actor: Actor, alive: Out<u32>) -> Result<()> {
    alive.set(world.read(|world| Ok(world.is_alive(actor)))?.into());
    Ok(())
}

/// Lists the live actors in slot order.
#[apply(export)]
fn attune_actor_list(world: WorldHandle, items: Buffer<Actor>, capacity: u32, count: Out<u32>) -> Result<()> {
    let list = items.list(capacity, count)?;
    world.read(|world| if capacity == 0 { list.finish(world.actor_count()) } else { list.fill(world.actors()) })
}

/// Gives the actor in a slot, or 0 if there is none.
#[apply(export)]
fn attune_actor_at_slot(world: WorldHandle, slot: u32, actor: Out<Actor>) -> Result<()> {
    actor.set(world.read(|world| Ok(world.actor_at(slot as usize)))?.unwrap_or(Actor::NULL));
    Ok(())
}

/// Gives a live actor a profile's values, tags and effects, and fires no trigger. The profile's clamps and triggers
/// replace the last one's.
#[apply(export)]
fn attune_actor_apply_profile(world: WorldHandle, actor: Actor, profile: Tag) -> Result<()> {
    world.write(|world| world.apply_profile(actor, profile))
}
