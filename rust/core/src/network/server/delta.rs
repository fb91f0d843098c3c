//! Filling one packet for one peer. It is drafted first, and counts as sent only if it fits the caller's buffer.

use super::peer::{Cargo, PeerState};
use super::{Names, Server};
use crate::Actor;
use crate::network::fact::{Fact, Name};
use crate::network::packet::{self, CHECKSUM_BYTES, Header, Item, Resolution};
use crate::wire::{Spelling, encode};

/// An event that is still unacknowledged after this long is given up: it would be shown too late.
const EVENT_SECONDS: u64 = 2;
/// The room that is kept for each waiting event, in up to half of a packet.
const EVENT_BYTES: usize = 32;
/// Reserved at once, since a header lengthens as its numbers rise.
const LONGEST_HEAD: usize = 64;

type Outgoing<'a> = Item<&'a Spelling>;

#[derive(Default)]
pub(super) struct Draft {
    number: u64,
    bytes: Vec<u8>,
    head: Vec<u8>,
    cargo: Vec<Cargo>,
    /// By name, the draft that last spelt it out.
    spelt: Vec<u64>,
    facts: Vec<Fact>,
}

impl Draft {
    /// Runs `write`, and takes it back if that passes `limit`. A packet's first item always stays.
    fn fit(&mut self, limit: usize, write: impl FnOnce(&mut Self)) -> bool {
        let (bytes, cargo) = (self.bytes.len(), self.cargo.len());
        write(self);
        let fits = self.bytes.len() <= limit || cargo == 0;
        if !fits {
            self.bytes.truncate(bytes);
            for cargo in self.cargo.drain(cargo..) {
                if let Cargo::Name(name) = cargo {
                    self.spelt[name as usize] = 0;
                }
            }
        }
        fits
    }

    fn spell(&mut self, wanted: [Name; 2], names: &Names, peer: &PeerState) {
        for name in wanted.into_iter().filter(|&name| name != 0 && !peer.known_names.get(name as usize)) {
            if std::mem::replace(&mut self.spelt[name as usize], self.number) != self.number {
                encode(&Item::Name(name, &names.spellings[name as usize - 1]), &mut self.bytes);
                self.cargo.push(Cargo::Name(name));
            }
        }
    }

    fn begin(&mut self, header: &Header, names: &Names) {
        self.number += 1;
        self.cargo.clear();
        self.spelt.resize(names.spellings.len() + 1, 0);
        self.put_head(header);
        self.bytes.clone_from(&self.head);
    }

    fn put_head(&mut self, header: &Header) {
        self.head.clear();
        self.head.reserve(LONGEST_HEAD);
        encode(&(packet::DELTA, header), &mut self.head);
    }
}

impl Server {
    pub(super) fn write_delta(&mut self, peer: &mut PeerState, tick: u64, tick_rate: u32, packet: &mut [u8]) -> usize {
        self.tidy(peer, tick, EVENT_SECONDS * u64::from(tick_rate));
        let resolution = (peer.resolved > peer.resolved_known).then(|| Resolution {
            complete: false,
            key: peer.resolved,
            last_event: *peer.resolved_events.get_or_insert(peer.last_event),
        });
        let (stream, sequence, timers) = (peer.stream, peer.sequence + 1, peer.options.timers);
        let unanswered = Header::count_unanswered(sequence, peer.answered);
        let mut header = Header { stream, sequence, unanswered, tick, tick_rate, timers, resolution };

        let limit = if packet.is_empty() { usize::MAX } else { packet.len().saturating_sub(CHECKSUM_BYTES) };
        let waiting = peer.events.iter().filter(|queued| !queued.acknowledged && queued.round != peer.round).count();
        let mut draft = std::mem::take(&mut self.draft);
        draft.begin(&header, &self.names);
        let visited = self.draft_actors(&mut draft, peer, limit - (waiting * EVENT_BYTES).min(limit / 2));
        let events_left = self.draft_events(&mut draft, peer, limit);
        if let Some(resolution) = &mut header.resolution
            && visited == peer.this_round.len()
            && peer.next_round.is_empty()
        {
            resolution.complete = true;
            draft.cargo.push(Cargo::Resolution(resolution.key));
            draft.put_head(&header);
            draft.bytes[..draft.head.len()].copy_from_slice(&draft.head);
        }

        let len = if draft.cargo.is_empty() { 0 } else { draft.bytes.len() + CHECKSUM_BYTES };
        if let Some((body, checksum)) = packet.get_mut(..len).and_then(|packet| packet.split_last_chunk_mut()) {
            body.copy_from_slice(&draft.bytes);
            *checksum = packet::checksum(body);
            self.count_as_sent(peer, &draft.cargo, visited);
        }
        if len <= packet.len() {
            peer.events_left = events_left;
        }
        self.draft = draft;
        len
    }

    /// Drops what needs no more sending, and begins a round if the last is over.
    fn tidy(&self, peer: &mut PeerState, tick: u64, event_ticks: u64) {
        while peer.events.front().is_some_and(|queued| queued.acknowledged || queued.tick.abs_diff(tick) > event_ticks)
        {
            peer.events.pop_front();
        }
        self.drop_settled(peer);
        // Events that never stop coming must not keep a round from ending.
        if peer.this_round.is_empty() && (peer.events_left == 0 || peer.round_tick != tick) {
            std::mem::swap(&mut peer.this_round, &mut peer.next_round);
            (peer.round, peer.round_tick) = (peer.round + 1, tick);
            self.drop_settled(peer);
        }
    }

    fn drop_settled(&self, peer: &mut PeerState) {
        while let Some(standing) = peer.this_round.front().and_then(|slot| peer.standings.get_mut(slot))
            && !self.is_behind(standing, peer.options.timers)
        {
            standing.queued = false;
            peer.this_round.pop_front();
        }
    }

    /// Gives how many of the round's slots it dealt with.
    fn draft_actors(&self, draft: &mut Draft, peer: &mut PeerState, limit: usize) -> usize {
        for place in 0..peer.this_round.len() {
            let slot = peer.this_round[place];
            if self.is_behind(&peer.standings[&slot], peer.options.timers) {
                if !draft.fit(limit, |draft| self.draft_actor(draft, peer, slot)) {
                    return place;
                }
                peer.standings.entry(slot).and_modify(|standing| standing.drafted = draft.number);
            }
        }
        peer.this_round.len()
    }

    fn draft_actor(&self, draft: &mut Draft, peer: &PeerState, slot: u32) {
        let standing = &peer.standings[&slot];
        draft.cargo.push(Cargo::Actor { slot, version: self.version });
        if standing.shown.is_null() {
            return encode(&Outgoing::Despawn { slot }, &mut draft.bytes);
        }
        let mirror = self.mirror(standing.shown);
        let whole = standing.acknowledged < mirror.floor.max(1);
        draft.facts.clear();
        for stamped in &mirror.facts {
            let is_news = if whole { !stamped.fact.is_gone() } else { stamped.version > standing.acknowledged };
            if is_news && (peer.options.timers || !stamped.fact.key().needs_timers()) {
                let mut fact = stamped.fact;
                if let Fact::Row { other, .. } = &mut fact {
                    *other = peer.disclose((*other).into()).into();
                }
                draft.spell(fact.names(), &self.names, peer);
                draft.facts.push(fact);
            }
        }
        let (actor, facts) = (standing.shown.into(), draft.facts.len() as u32);
        encode(&if whole { Outgoing::Spawn { actor, facts } } else { Item::Update { slot, facts } }, &mut draft.bytes);
        draft.facts.iter().for_each(|fact| encode(fact, &mut draft.bytes));
    }

    /// Gives how many it had no room for.
    fn draft_events(&self, draft: &mut Draft, peer: &PeerState, limit: usize) -> usize {
        let mut left = 0;
        for queued in peer.events.iter().filter(|queued| !queued.acknowledged && queued.round != peer.round) {
            let (event, standing) = (queued.event, &peer.standings[&queued.event.actor.0]);
            // It would be lost on a client that does not have the actor yet.
            let is_early = standing.shown == Actor::from(event.actor)
                && standing.acknowledged == 0
                && standing.drafted != draft.number;
            let write = |draft: &mut Draft| {
                draft.spell([event.tag, event.attribute], &self.names, peer);
                encode(&Outgoing::Event(event), &mut draft.bytes);
                draft.cargo.push(Cargo::Event(event.serial));
            };
            left += usize::from(!is_early && (left > 0 || !draft.fit(limit, write)));
        }
        left
    }

    fn count_as_sent(&self, peer: &mut PeerState, cargo: &[Cargo], visited: usize) {
        peer.sequence += 1;
        for slot in peer.this_round.drain(..visited) {
            let Some(standing) = peer.standings.get_mut(&slot) else { continue };
            standing.queued = self.is_behind(standing, peer.options.timers);
            standing.told |= standing.queued;
            peer.next_round.extend(standing.queued.then_some(slot));
        }
        let round = peer.round;
        for &cargo in cargo {
            if let Cargo::Event(serial) = cargo {
                peer.event_mut(serial).into_iter().for_each(|queued| queued.round = round);
            }
            peer.log(cargo);
        }
    }
}
