//! Saves of a whole world or one actor. They name definitions but do not hold them, so load those first.

use attune_core::{Actor, Result};
use attune_host::WorldHandle;
use macro_rules_attribute::apply;

use crate::boundary::{Buffer, In, Out, export};

/// Writes the whole state. `len` gets the whole size; if that is over `capacity`, call again with more room.
#[apply(export)]
fn attune_world_save(world: WorldHandle, bytes: Buffer<u8>, capacity: u32, len: Out<u32>) -> Result<()> {
    let list = bytes.list(capacity, len)?;
    list.copy(&world.read(|world| world.save())?)
}

/// Replaces the whole state with a save's. The saved world's handles resolve again, and listeners hear what differs.
#[apply(export)]
fn attune_world_load(world: WorldHandle, bytes: In<u8>, len: u32) -> Result<()> {
    let bytes = bytes.slice(len, "bytes")?;
    world.write(|world| world.load(bytes))
}

/// Writes one actor, to carry to another world. Its timers stop until it is loaded, and it forgets other actors.
#[apply(export)]
fn attune_actor_save(world: WorldHandle, actor: Actor, bytes: Buffer<u8>, capacity: u32, len: Out<u32>) -> Result<()> {
    let list = bytes.list(capacity, len)?;
    list.copy(&world.read(|world| world.save_actor(actor))?)
}

/// Replaces a live actor's state with that in an actor's save. Its handle stays; its effects get new ones.
#[apply(export)]
fn attune_actor_load(world: WorldHandle, actor: Actor, bytes: In<u8>, len: u32) -> Result<()> {
    let bytes = bytes.slice(len, "bytes")?;
    world.write(|world| world.load_actor(actor, bytes))
}
