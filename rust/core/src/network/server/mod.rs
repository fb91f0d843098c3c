//! The server's side: peers, and what each may see.

mod delta;
mod gather;
mod mirror;
mod peer;

pub(super) use peer::PeerState;

use super::fact::{Fact, Name};
use super::{Changes, packet};
use crate::limits::{self, MAX_PEERS};
use crate::wire::{self, NameTable, Spelling};
use crate::{Actor, Error, ErrorKind, Peer, Result, Tag, World};
use mirror::{Mirror, Stamped};

/// What a client is sent.
#[derive(Clone, Copy, Debug, Default)]
pub struct PeerOptions {
    /// Running effects, cooldowns, charges and casts too.
    pub timers: bool,
    /// Every actor that is not hidden from it, rather than only those that are shown to it.
    pub sees_all: bool,
}

/// The tags that deltas have named, numbered from 1.
#[derive(Default)]
struct Names {
    table: NameTable,
    spellings: Vec<Spelling>,
}

impl Names {
    fn number(&mut self, tag: Tag) -> Name {
        let name = self.table.name(tag).number();
        self.spellings.extend((name as usize > self.spellings.len()).then(|| Spelling::of(tag)));
        name
    }
}

/// What all peers share, so that an actor is compared once however many see it.
#[derive(Default)]
pub(super) struct Server {
    /// Counts the times that changes were collected.
    version: u64,
    /// By slot, for those that some peer has seen.
    mirrors: Vec<Option<Box<Mirror>>>,
    names: Names,
    gathered: Vec<Fact>,
    merged: Vec<Stamped>,
    draft: delta::Draft,
}

impl World {
    /// Starts to keep track of one client.
    pub fn create_peer(&mut self, options: PeerOptions) -> Result<Peer> {
        self.check_server()?;
        limits::check(self.network.peers.count() + 1, MAX_PEERS, "peers")?;
        if self.network.server.is_none() {
            self.network.server = Some(Box::default());
            self.events.track(Some(Box::default()));
        }
        // What happened before it came is not news to it.
        self.collect_changes();
        if options.sees_all {
            self.touch_everything();
        }
        self.network.streams = self.network.streams.wrapping_add(1);
        let (slot, generation) = self.network.peers.insert(PeerState::new(options, self.network.streams));
        Ok(Peer::new(slot, generation))
    }

    /// Forgets a client. With the last one, the cost of replication ends.
    pub fn destroy_peer(&mut self, peer: Peer) -> Result<()> {
        self.peer_state(peer)?;
        self.network.peers.remove(peer.slot());
        if self.network.peers.count() == 0 {
            self.network.server = None;
            self.events.track(None);
        }
        Ok(())
    }

    /// Shows an actor to a client, which spawns it, or hides it, which despawns it.
    pub fn set_visible(&mut self, peer: Peer, actor: Actor, visible: bool) -> Result<()> {
        self.check_server()?;
        let (slot, now) = (self.slot_of(actor)?, self.tick());
        if self.peer_state(peer)?.set_visible(actor, visible, now) {
            self.introduce(slot);
        }
        Ok(())
    }

    /// Writes one packet of what the client has not acknowledged, and gives its length; 0 if there is nothing to send.
    ///
    /// What does not fit waits for the next call. A length above `packet`'s means that nothing was written, because
    /// the next actor alone needs that much. With an empty `packet` it gives the length of everything that waits.
    pub fn write_delta(&mut self, peer: Peer, packet: &mut [u8]) -> Result<usize> {
        self.check_server().and(self.check_at_rest())?;
        self.peer_state(peer)?;
        self.collect_changes();
        let (tick, tick_rate) = (self.tick(), self.catalog.tick_rate);
        let state = self.network.peers.get_mut(peer.slot(), peer.generation());
        let (Some(server), Some(state)) = (&mut self.network.server, state) else { unreachable!("it was just found") };
        Ok(server.write_delta(state, tick, tick_rate, packet))
    }

    /// How many actors and events the last [`World::write_delta`] had no room for.
    pub fn peer_backlog(&self, peer: Peer) -> Result<usize> {
        self.network.peers.get(peer.slot(), peer.generation()).map(PeerState::backlog).ok_or_else(|| unknown(peer))
    }

    /// Reads what [`World::write_ack`] wrote on the client. An empty, repeated or late one changes nothing.
    pub fn read_ack(&mut self, peer: Peer, bytes: &[u8]) -> Result<()> {
        let state = self.peer_state(peer)?;
        if bytes.is_empty() {
            return Ok(());
        }
        let mut body = packet::open(bytes, packet::ACK)?;
        let ack = wire::decode(&mut body)?;
        wire::require(body.is_empty(), "an acknowledgement has bytes left over")?;
        state.read_ack(&ack)
    }

    /// Says that the server has run, or refused, what the client predicted under `key` and every earlier key.
    ///
    /// Call it between the write and the next [`World::write_delta`], so that the client gets both together.
    pub fn resolve_prediction(&mut self, peer: Peer, key: u32) -> Result<()> {
        self.peer_state(peer).map(|state| state.resolve(key))
    }

    /// Compares the actors that were written to with their mirrors, and tells each peer what it has to send.
    fn collect_changes(&mut self) {
        let (Some(mut server), Some(mut changes)) = (self.network.server.take(), self.events.changes.take()) else {
            unreachable!("both exist while there are peers")
        };
        let mut peers = std::mem::take(&mut self.network.peers);
        server.version += 1;
        changes.take_slots(self.state.actors.high_water().max(server.mirrors.len()), |slot| {
            let actor = self.actor_at(slot).unwrap_or_default();
            let timers = peers.iter().filter(|peer| peer.sees(actor)).map(|peer| peer.options.timers).max();
            if let Some(timers) = timers {
                server.update_mirror(self, slot, timers);
            }
            peers.iter_mut().for_each(|peer| peer.follow(slot, actor, &server));
            timers.is_some()
        });
        self.share_events(&mut changes, &mut server.names, &mut peers);
        (self.network.server, self.events.changes, self.network.peers) = (Some(server), Some(changes), peers);
    }

    fn share_events(&self, changes: &mut Changes, names: &mut Names, peers: &mut crate::store::Arena<PeerState>) {
        for event in changes.events.drain(..) {
            let named = [event.tag, event.attribute].map(|tag| names.number(tag));
            peers.iter_mut().for_each(|peer| peer.offer(&event, named, self.tick()));
        }
    }

    fn peer_state(&mut self, peer: Peer) -> Result<&mut PeerState> {
        self.network.peers.get_mut(peer.slot(), peer.generation()).ok_or_else(|| unknown(peer))
    }

    fn check_server(&self) -> Result<()> {
        if self.client { Err(Error::new(ErrorKind::InvalidState, "a client world cannot serve peers")) } else { Ok(()) }
    }
}

fn unknown(peer: Peer) -> Error {
    Error::new(ErrorKind::InvalidArgument, format_args!("{:#x} is not one of this world's peers", peer.to_bits()))
}
