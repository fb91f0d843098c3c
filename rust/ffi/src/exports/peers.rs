//! Replication, on the server. A peer is its record of one client. The host's own transport carries the bytes.

use attune_core::{Actor, Peer, PeerOptions, Result};
use attune_host::WorldHandle;
use macro_rules_attribute::apply;

use crate::abi::constants::PeerFlag;
use crate::boundary::{Buffer, In, Out, export};
use crate::convert::{self, narrow};

/// Starts to keep track of one client. `flags` are `ATTUNE_PEER_` bits.
#[apply(export)]
fn attune_peer_create(world: WorldHandle, flags: u32, peer: Out<Peer>) -> Result<()> {
    let [timers, sees_all] = convert::flags(flags, [PeerFlag::Timers as u32, PeerFlag::SeesAll as u32], "a peer")?;
    let options = PeerOptions { timers, sees_all };
    world.write(|world| world.create_peer(options).map(|created| peer.set(created)))
}

/// Forgets a client.
#[apply(export)]
fn attune_peer_destroy(world: WorldHandle, peer: Peer) -> Result<()> {
    world.write(|world| world.destroy_peer(peer))
}

/// Shows an actor to a client, which spawns it, or hides it, which despawns it.
#[apply(export)]
fn attune_peer_set_visible(world: WorldHandle, peer: Peer, actor: Actor, visible: bool) -> Result<()> {
    world.write(|world| world.set_visible(peer, actor, visible))
}

/// Writes one packet of what the client has not acknowledged. `capacity` is the packet size, such as 1200.
///
/// What does not fit waits for the next call. `len` gets 0 if there is nothing to send. If it gets more than
/// `capacity`, nothing was written: one actor needs that much room or, for a capacity of 0, all that waits does.
#[apply(export)]
fn attune_peer_write_delta(
    world: WorldHandle,
    peer: Peer,
    bytes: Buffer<u8>,
    capacity: u32,
    len: Out<u32>,
) -> Result<()> {
    let packet = bytes.slice(capacity)?;
    world.write(|world| world.write_delta(peer, packet).map(|written| len.set(narrow(written))))
}

/// How many actors and events the last delta had no room for. Write more while it is above 0 and the link has room.
#[apply(export)]
fn attune_peer_backlog(world: WorldHandle, peer: Peer, backlog: Out<u32>) -> Result<()> {
    backlog.set(narrow(world.read(|world| world.peer_backlog(peer))?));
    Ok(())
}

/// Reads what `attune_replica_write_ack` wrote on the client. An empty, repeated or late one changes nothing.
#[apply(export)]
fn attune_peer_read_ack(world: WorldHandle, peer: Peer, bytes: In<u8>, len: u32) -> Result<()> {
    let bytes = bytes.slice(len, "bytes")?;
    world.write(|world| world.read_ack(peer, bytes))
}

/// Says that the server has run, or refused, what the client predicted under `key` and every earlier key.
///
/// Call it between the write and the next delta, so that the client gets both together.
#[apply(export)]
fn attune_peer_resolve_prediction(world: WorldHandle, peer: Peer, key: u32) -> Result<()> {
    world.write(|world| world.resolve_prediction(peer, key))
}
