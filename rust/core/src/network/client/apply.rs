//! Putting a checked delta into the client's world.

use super::Replica;
use super::parse::{Parsed, Record};
use crate::network::fact::{Fact, pair_up};
use crate::network::packet::{Header, OneOff};
use crate::{Actor, Event, Tag, World};

impl World {
    pub(super) fn apply_delta(&mut self, replica: &mut Replica, header: &Header) {
        let parsed = std::mem::take(&mut replica.parsed);
        if header.sequence > replica.packets.newest {
            replica.oldest_wanted = header.sequence - u64::from(header.unanswered) + 1;
            self.follow_clock(replica, header.tick);
        }
        replica.packets.insert(header.sequence);
        replica.opening_end = replica.opening_end.or(header.follows_an_ack().then_some(header.sequence));
        replica.names.extend(&parsed.names);
        (replica.stream, self.network.has_timers) = (Some(header.stream), Some(header.timers));
        header.resolution.inspect(|resolution| replica.predictions.note_answer(resolution));

        self.despawn_the_departed(replica, &parsed);
        for record in &parsed.records {
            replica.merge(record, &parsed.facts[record.facts.clone()], header);
        }
        let complete = header.resolution.filter(|resolution| resolution.complete).map_or(0, |answer| answer.key);
        replica.drop_answered(complete);
        self.rebuild(replica, parsed.records.iter().filter(|record| !record.actor.is_null()).map(|record| record.slot));
        parsed.events.iter().for_each(|event| self.show_event(replica, event));
        replica.parsed = parsed;
    }

    /// Keeps to the least delayed packet, so that jitter does not make a cooldown bar go back.
    fn follow_clock(&mut self, replica: &mut Replica, tick: u64) {
        let (now, went_back) = (self.tick(), tick < std::mem::replace(&mut replica.server_tick, tick));
        if tick > now || went_back || now - tick > u64::from(self.catalog.tick_rate / 4) {
            replica.predictions.shift(tick as i64 - now as i64);
            self.state.clock.now = tick;
        }
    }

    /// Their last events come first, while there is still someone for them to be about.
    fn despawn_the_departed(&mut self, replica: &mut Replica, parsed: &Parsed) {
        for event in &parsed.events {
            let place = parsed.records.binary_search_by_key(&event.actor.0, |record| record.slot);
            if place.is_ok_and(|place| parsed.records[place].actor != Actor::from(event.actor)) {
                self.show_event(replica, event);
            }
        }
        for record in &parsed.records {
            let remote = replica.remotes.entry(record.slot).or_default();
            if remote.on_server != record.actor {
                let local = std::mem::take(&mut remote.local);
                replica.server_slots.remove(&local);
                // It fails only if there was none, or the host has despawned it.
                drop(self.despawn(local));
            }
        }
    }

    fn show_event(&mut self, replica: &mut Replica, sent: &OneOff) {
        let (Ok(kind), true) = (sent.kind(), replica.events.insert(sent.serial)) else { return };
        let [actor, other] = [sent.actor, sent.other].map(|handle| replica.local(handle.into()));
        let [tag, attribute]: [Tag; 2] = [sent.tag, sent.attribute].map(|name| replica.tag(name));
        let (old_value, value) = (sent.old_value.0, sent.value.0);
        let flags = sent.flags & (Event::KILLED | Event::REFLECTED | Event::CANCELLED);
        let event = Event { kind, flags, actor, other, tag, attribute, old_value, value, ..Event::default() };
        if let Some(slot) = self.find_actor(actor).filter(|_| !replica.predictions.foresaw(&event, sent.serial)) {
            self.emit(slot, event);
        }
    }
}

impl Replica {
    fn merge(&mut self, record: &Record, sent: &[Fact], header: &Header) {
        let (remote, merged) = (self.remotes.entry(record.slot).or_default(), &mut self.rebuilding.merged);
        (remote.on_server, remote.sequence) = (record.actor, header.sequence);
        remote.resolved = header.resolution.map_or(0, |resolution| resolution.key);
        let mut ended_row = None;
        merged.clear();
        for (key, old, new) in pair_up(if record.whole { &[] } else { &remote.facts[..] }, sent, Fact::key) {
            if new.is_some_and(Fact::is_gone) && key.heads_row() {
                ended_row = Some(key.row);
            }
            merged.extend(new.or(old).filter(|fact| !fact.is_gone() && ended_row != Some(key.row)));
        }
        remote.facts.clone_from(merged);
    }
}
