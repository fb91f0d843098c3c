//! What one client may see, what it has acknowledged, and what is on its way.

use super::{PeerOptions, Server};
use crate::limits::MAX_PEER_EVENTS;
use crate::network::fact::{Name, Real};
use crate::network::packet::{Ack, OneOff};
use crate::store::Plane;
use crate::wire::{self, require};
use crate::{Actor, Event, Result};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// Where a client stands with one of the server's slots.
#[derive(Default)]
pub(super) struct Standing {
    /// The actor whose visibility is not the peer's default, and the tick of the last change to that.
    exception: Actor,
    switched: u64,
    /// What the client should have there, or null.
    pub shown: Actor,
    /// The first packet written since `shown` changed. Acknowledgements of earlier ones say nothing about it.
    since: u64,
    /// The version that the client is known to have, or 0.
    pub acknowledged: u64,
    /// Whether any packet has named the slot.
    pub told: bool,
    /// The draft that last held it.
    pub drafted: u64,
    /// Whether it is in `this_round` or `next_round`.
    pub queued: bool,
}

/// Something that a packet carried.
#[derive(Clone, Copy)]
pub(super) enum Cargo {
    Actor { slot: u32, version: u64 },
    Name(Name),
    Event(u64),
    Resolution(u32),
}

pub(super) struct QueuedEvent {
    pub event: OneOff,
    pub tick: u64,
    /// The round in which it was last sent, or 0.
    pub round: u64,
    pub acknowledged: bool,
}

/// A round sends once everything that is unacknowledged, in as many packets as that takes.
#[derive(Default)]
pub(in crate::network) struct PeerState {
    pub(super) options: PeerOptions,
    pub(super) stream: u32,
    /// The last packet written, and the newest that an acknowledgement has spoken for.
    pub(super) sequence: u64,
    pub(super) answered: u64,
    pub(super) standings: FxHashMap<u32, Standing>,
    pub(super) round: u64,
    pub(super) round_tick: u64,
    pub(super) this_round: VecDeque<u32>,
    pub(super) next_round: VecDeque<u32>,
    /// With consecutive serial numbers, up to `last_event`.
    pub(super) events: VecDeque<QueuedEvent>,
    pub(super) last_event: u64,
    /// How many of them the last packet had no room for.
    pub(super) events_left: usize,
    pub(super) known_names: Plane,
    /// By rising sequence number.
    in_flight: VecDeque<(u64, Cargo)>,
    /// The highest prediction key that was resolved, and the highest that the client knows to be.
    pub(super) resolved: u32,
    pub(super) resolved_known: u32,
    /// `last_event` when the next packet after resolving was written.
    pub(super) resolved_events: Option<u64>,
}

impl PeerState {
    pub(super) fn new(options: PeerOptions, stream: u32) -> Self {
        Self { options, stream, ..Self::default() }
    }

    pub(super) fn backlog(&self) -> usize {
        self.this_round.len() + self.events_left
    }

    pub(super) fn sees(&self, actor: Actor) -> bool {
        let excepted = || self.standings.get(&(actor.slot() as u32)).is_some_and(|slot| slot.exception == actor);
        !actor.is_null() && self.options.sees_all != excepted()
    }

    /// The actor if the client may know of it, or null.
    pub(super) fn disclose(&self, actor: Actor) -> Actor {
        if self.sees(actor) { actor } else { Actor::NULL }
    }

    /// Gives whether that is a change.
    pub(super) fn set_visible(&mut self, actor: Actor, visible: bool, now: u64) -> bool {
        let changes = self.sees(actor) != visible;
        if changes {
            let standing = self.standings.entry(actor.slot() as u32).or_default();
            standing.exception = if visible == self.options.sees_all { Actor::NULL } else { actor };
            standing.switched = now;
        }
        changes
    }

    pub(super) fn resolve(&mut self, key: u32) {
        if key > self.resolved {
            (self.resolved, self.resolved_events) = (key, None);
        }
    }

    /// Queues the slot if the client is behind on it. `actor` is who is there now, or null.
    pub(super) fn follow(&mut self, slot: usize, actor: Actor, server: &Server) {
        let (shown, slot) = (self.disclose(actor), slot as u32);
        if shown.is_null() && !self.standings.contains_key(&slot) {
            return;
        }
        let standing = self.standings.entry(slot).or_default();
        if standing.shown != shown {
            (standing.shown, standing.since, standing.acknowledged) = (shown, self.sequence + 1, 0);
        }
        if !standing.queued && server.is_behind(standing, self.options.timers) {
            standing.queued = true;
            self.next_round.push_back(slot);
        }
    }

    /// Queues an event if the client saw its actor when it was raised.
    pub(super) fn offer(&mut self, event: &Event, [tag, attribute]: [Name; 2], now: u64) {
        let switched = self.standings.get(&(event.actor.slot() as u32)).map(|standing| standing.switched);
        // A rollback may have taken the clock to before the switch.
        if !self.sees(event.actor) || switched.is_none_or(|switched| event.tick < switched && switched <= now) {
            return;
        }
        if self.events.len() == MAX_PEER_EVENTS {
            self.events.pop_front();
        }
        self.last_event += 1;
        let event = OneOff {
            serial: self.last_event,
            kind: event.kind.to_bits(),
            flags: event.flags,
            actor: event.actor.into(),
            other: self.disclose(event.other).into(),
            tag,
            attribute,
            old_value: Real(crate::attribute::saturate(event.old_value)),
            value: Real(crate::attribute::saturate(event.value)),
        };
        self.events.push_back(QueuedEvent { event, tick: now, round: 0, acknowledged: false });
    }

    pub(super) fn event_mut(&mut self, serial: u64) -> Option<&mut QueuedEvent> {
        let place = serial.checked_sub(self.events.front()?.event.serial)?;
        self.events.get_mut(place as usize)
    }

    /// Notes what the last packet carried. What there is no room to note is sent again, as if it were lost.
    pub(super) fn log(&mut self, cargo: Cargo) {
        if self.in_flight.len() < 4 * (self.standings.len() + MAX_PEER_EVENTS) {
            self.in_flight.push_back((self.sequence, cargo));
        }
    }

    pub(super) fn read_ack(&mut self, ack: &Ack<'_>) -> Result<()> {
        if ack.stream != self.stream {
            return Err(wire::invalid("this acknowledgement is for another peer"));
        }
        require(ack.newest <= self.sequence, "it acknowledges a packet that was never written")?;
        self.answered = self.answered.max(ack.newest);
        while let Some(&(sequence, cargo)) = self.in_flight.front().filter(|(sequence, _)| *sequence <= ack.newest) {
            self.in_flight.pop_front();
            if ack.has(sequence) {
                self.confirm(sequence, cargo);
            }
        }
        Ok(())
    }

    fn confirm(&mut self, sequence: u64, cargo: Cargo) {
        match cargo {
            Cargo::Actor { slot, version } => {
                if let Some(standing) = self.standings.get_mut(&slot).filter(|standing| sequence >= standing.since) {
                    standing.acknowledged = version;
                }
            }
            Cargo::Name(name) => self.known_names.set(name as usize, true),
            Cargo::Event(serial) => self.event_mut(serial).into_iter().for_each(|queued| queued.acknowledged = true),
            Cargo::Resolution(key) => self.resolved_known = key,
        }
    }
}

impl Server {
    pub(super) fn is_behind(&self, standing: &Standing, timers: bool) -> bool {
        if standing.shown.is_null() {
            return standing.told && standing.acknowledged == 0;
        }
        standing.acknowledged < self.mirror(standing.shown).changed(timers)
    }
}
