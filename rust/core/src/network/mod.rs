//! Replication and prediction, for any transport.
//!
//! Both ends describe an actor as a sorted list of [`fact::Fact`]s. The server stamps each fact with the version at
//! which it last changed, and sends a client those newer than what it acknowledged. That is right for any client state
//! at or past the acknowledged one, so packets may be lost, repeated or reordered. The client keeps the facts, and
//! rebuilds an actor from them whenever they or its predictions change.

mod changes;
mod client;
mod fact;
mod packet;
mod server;

pub(crate) use changes::Changes;
pub use client::Predicted;
pub use server::PeerOptions;

use crate::World;
use crate::definition::Expression;

#[derive(Default)]
pub(crate) struct Network {
    /// It exists while there are peers.
    server: Option<Box<server::Server>>,
    /// It outlives the server, so that no peer's handle or stream number is given twice.
    peers: crate::store::Arena<server::PeerState>,
    streams: u32,
    /// It exists once a client has used deltas.
    replica: Option<Box<client::Replica>>,
    /// Where the replica waits while it is lent, kept so that lending does not allocate.
    spare_replica: Option<Box<client::Replica>>,
    left_streams: client::LeftStreams,
    /// On a client that has read a delta, whether deltas bring running effects.
    has_timers: Option<bool>,
}

impl World {
    /// Notes that something which deltas carry may have changed on the actor.
    #[inline(always)]
    pub(crate) fn touch(&mut self, slot: usize) {
        if let Some(changes) = &mut self.events.changes {
            changes.touch(slot);
        }
    }

    /// [`World::touch`] for an actor that peers may not have met.
    #[inline(always)]
    pub(crate) fn introduce(&mut self, slot: usize) {
        if let Some(changes) = &mut self.events.changes {
            changes.mark(slot);
        }
    }

    /// Notes that anything may have changed.
    pub(crate) fn touch_everything(&mut self) {
        if let Some(changes) = &mut self.events.changes {
            changes.everything = true;
        }
    }

    /// Whether this world holds all that a derived value comes from. A client that does not keeps the server's.
    #[inline]
    pub(crate) fn can_derive(&self, formula: &Expression) -> bool {
        let mut inputs = formula.inputs.iter().filter_map(|input| input.attribute());
        self.network
            .has_timers
            .is_none_or(|timers| timers && inputs.all(|id| self.catalog.attributes[id as usize].replicated))
    }
}
