//! Client worlds, fed by deltas or by an engine's own property replication. Events fire only for what differs.

use attune_core::{Actor, AttributeValue, Result, Tag};
use attune_host::WorldHandle;
use macro_rules_attribute::apply;
use smallvec::SmallVec;

use crate::boundary::{Buffer, In, Out, export};
use crate::{abi, convert};

const _: () = assert!(abi::constants::MAX_ACK_BYTES as usize == attune_core::limits::MAX_ACK_BYTES);

/// Reads what `attune_peer_write_delta` wrote on the server. Packets may be lost, repeated or out of order.
///
/// One that is refused changes nothing, and nor does an empty one.
#[apply(export)]
fn attune_replica_read_delta(world: WorldHandle, bytes: In<u8>, len: u32) -> Result<()> {
    let bytes = bytes.slice(len, "bytes")?;
    world.write(|world| world.read_delta(bytes))
}

/// Writes which deltas were read. `len` gets 0 before the first, and never more than `ATTUNE_MAX_ACK_BYTES`.
///
/// If it gets more than `capacity`, nothing was written.
#[apply(export)]
fn attune_replica_write_ack(world: WorldHandle, bytes: Buffer<u8>, capacity: u32, len: Out<u32>) -> Result<()> {
    let packet = bytes.slice(capacity)?;
    world.read(|world| world.write_ack(packet).map(|written| len.set(convert::narrow(written))))
}

/// Gives the actor that stands for one of the server's, or 0 if this client does not have it.
#[apply(export)]
fn attune_replica_find_actor(world: WorldHandle, server_actor: Actor, local_actor: Out<Actor>) -> Result<()> {
    world.read(|world| world.local_actor(server_actor).map(|found| local_actor.set(found)))
}

/// Gives the server's handle for a local actor, or 0 if it did not come in a delta.
#[apply(export)]
fn attune_replica_server_actor(world: WorldHandle, local_actor: Actor, server_actor: Out<Actor>) -> Result<()> {
    world.read(|world| world.server_actor(local_actor).map(|found| server_actor.set(found)))
}

/// Despawns the actors that came in deltas and drops all predictions, so that a new peer's deltas can be read.
#[apply(export)]
fn attune_replica_reset(world: WorldHandle) -> Result<()> {
    world.write(|world| world.reset_replica())
}

/// Sets an actor's current values as the server has them. What the world or the actor lacks is declared and added.
#[apply(export)]
fn attune_replica_set_attributes(
    world: WorldHandle,
    actor: Actor,
    values: In<AttributeValue>,
    count: u32,
) -> Result<()> {
    let values = values.slice(count, "values")?;
    world.write(|world| world.replicate_attributes(actor, values))
}

/// Replaces all of an actor's status tags and cue tags. Of each cue, only `tag` and `stacks` are read.
#[apply(export)]
fn attune_replica_set_tags(
    world: WorldHandle,
    actor: Actor,
    status: In<Tag>,
    status_count: u32,
    cues: In<abi::TagInfo>,
    cue_count: u32,
) -> Result<()> {
    let room = &mut SmallVec::new();
    let (status, cues) = (status.slice(status_count, "status")?, convert::cues(cues, cue_count, room)?);
    world.write(|world| world.replicate_tags(actor, status, cues))
}
