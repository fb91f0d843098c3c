//! The client's side: the server's actors as facts, and the local actors that are built from them.

mod apply;
mod left;
mod parse;
mod predict;
mod promote;
mod rebuild;
mod window;

pub(super) use left::LeftStreams;
pub use predict::Predicted;

use super::fact::{Fact, Name};
use super::packet::{self, ACK_WINDOW, Ack};
use crate::{Actor, Error, ErrorKind, Result, Tag, World, wire};
use predict::Predictions;
use rustc_hash::FxHashMap;
use window::Window;

/// One of the server's slots.
#[derive(Default)]
struct Remote {
    /// Both are null while the slot is empty.
    on_server: Actor,
    local: Actor,
    /// The newest packet that spoke of the slot. It outlasts the actor, so that a late packet cannot bring it back.
    sequence: u64,
    /// The highest prediction key that `facts` account for.
    resolved: u32,
    /// In order of key.
    facts: Vec<Fact>,
}

#[derive(Default)]
pub(super) struct Replica {
    stream: Option<u32>,
    /// The first packet read that followed an acknowledgement.
    opening_end: Option<u64>,
    packets: Window,
    events: Window,
    /// The oldest packet that the server still wants to hear about.
    oldest_wanted: u64,
    /// The tick in the newest packet.
    server_tick: u64,
    names: FxHashMap<Name, Tag>,
    /// By the server's slot.
    remotes: FxHashMap<u32, Remote>,
    server_slots: FxHashMap<Actor, u32>,
    predictions: Predictions,
    parsed: parse::Parsed,
    rebuilding: rebuild::Rebuilding,
}

impl Replica {
    fn local(&self, on_server: Actor) -> Actor {
        let remote = self.remotes.get(&(on_server.slot() as u32));
        remote.filter(|remote| remote.on_server == on_server).map_or(Actor::NULL, |remote| remote.local)
    }

    fn remote_of(&self, local: Actor) -> Option<&Remote> {
        self.remotes.get(self.server_slots.get(&local)?)
    }

    fn tag(&self, name: Name) -> Tag {
        self.names.get(&name).copied().unwrap_or_default()
    }
}

impl World {
    /// Reads what [`World::write_delta`] wrote on the server. Listeners hear what differs.
    ///
    /// Packets may be lost, repeated or out of order. One that is refused changes nothing, and nor does an empty one.
    pub fn read_delta(&mut self, bytes: &[u8]) -> Result<()> {
        self.with_replica(|world, replica| {
            if !bytes.is_empty()
                && let Some(header) = world.parse_delta(replica, bytes)?
            {
                world.apply_delta(replica, &header);
            }
            Ok(())
        })?;
        self.conclude()
    }

    /// Writes which deltas were read, and gives the length: at most [`crate::limits::MAX_ACK_BYTES`], and 0 before the
    /// first delta. If that is above `packet`'s, nothing was written.
    pub fn write_ack(&self, packet: &mut [u8]) -> Result<usize> {
        self.check_client()?;
        let Some((replica, stream)) = self.replica().and_then(|replica| Some((replica, replica.stream?))) else {
            return Ok(0);
        };
        let (newest, received) = (replica.packets.newest, &mut [0; ACK_WINDOW as usize / 8]);
        let ages = (newest - replica.oldest_wanted + 1).min(ACK_WINDOW) as usize;
        for age in (0..ages).filter(|&age| replica.packets.has(newest - age as u64)) {
            received[age / 8] |= 1 << (age % 8);
        }
        let ack = Ack { stream, newest, received: &received[..ages.div_ceil(8)] };
        let room = &mut [0; crate::limits::MAX_ACK_BYTES];
        let body = postcard::to_slice(&(packet::ACK, ack), room).map_err(wire::invalid)?;
        let len = body.len() + packet::CHECKSUM_BYTES;
        if let Some((front, checksum)) = packet.get_mut(..len).and_then(|packet| packet.split_last_chunk_mut()) {
            front.copy_from_slice(body);
            *checksum = packet::checksum(body);
        }
        Ok(len)
    }

    /// The actor that stands for one of the server's, or null if this client does not have it.
    pub fn local_actor(&self, on_server: Actor) -> Result<Actor> {
        self.check_client()?;
        let local = self.replica().map(|replica| replica.local(on_server));
        Ok(local.filter(|&local| self.is_alive(local)).unwrap_or_default())
    }

    /// The server's handle for a local actor, or null if it did not come in a delta.
    pub fn server_actor(&self, local: Actor) -> Result<Actor> {
        self.check_client().and(self.check_actor(local))?;
        Ok(self.replica().and_then(|replica| replica.remote_of(local)).map_or(Actor::NULL, |remote| remote.on_server))
    }

    /// Despawns the actors that came in deltas and drops all predictions, so that a new peer's deltas can be read.
    pub fn reset_replica(&mut self) -> Result<()> {
        self.with_replica(|world, replica| {
            replica.server_slots.keys().for_each(|&local| drop(world.despawn(local)));
            world.network.left_streams.add(replica);
            *replica = Replica { predictions: replica.predictions.emptied(), ..Replica::default() };
            world.network.has_timers = None;
            Ok(())
        })
    }

    /// Whether the state is tied to what a server has sent.
    pub(crate) fn reads_deltas(&self) -> bool {
        self.network.has_timers.is_some()
    }

    fn replica(&self) -> Option<&Replica> {
        self.network.replica.as_deref()
    }

    fn with_replica<T>(&mut self, work: impl FnOnce(&mut Self, &mut Replica) -> Result<T>) -> Result<T> {
        self.check_client().and(self.check_at_rest())?;
        let mut replica = self.network.replica.take().unwrap_or_default();
        let result = work(self, &mut replica);
        self.network.replica = Some(replica);
        result
    }

    /// Puts the replica back while `work` runs, so that the hooks which it calls can look actors up.
    fn lend_replica<T>(&mut self, replica: &mut Replica, work: impl FnOnce(&mut Self, &mut Predictions) -> T) -> T {
        let mut predictions = std::mem::take(&mut replica.predictions);
        let mut lent = self.network.spare_replica.take().unwrap_or_default();
        std::mem::swap(&mut *lent, replica);
        self.network.replica = Some(lent);
        let result = work(self, &mut predictions);
        self.network.spare_replica = self.network.replica.take();
        self.network.spare_replica.iter_mut().for_each(|lent| std::mem::swap(&mut **lent, replica));
        replica.predictions = predictions;
        result
    }

    pub(crate) fn check_client(&self) -> Result<()> {
        if !self.client {
            return Err(Error::new(ErrorKind::InvalidState, "only a client world takes replicated state"));
        }
        Ok(())
    }
}
