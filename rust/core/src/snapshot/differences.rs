//! Telling listeners what differs after state was replaced rather than written.

use super::suspects::mark_suspects;
use crate::attribute::{AttributeId, Audience};
use crate::store::{Plane, WORD, set_bits};
use crate::world::State;
use crate::{Actor, EffectHandle, Event, EventKinds, Match, Tag, TagSet, World};
use std::cmp::Ordering;
use std::ops::Range;

const TAG_EVENTS: EventKinds = EventKinds::TAG_GRANTED.or(EventKinds::TAG_REMOVED).or(EventKinds::TAG_UPDATED);
const STATE_EVENTS: EventKinds = TAG_EVENTS.or(EventKinds::ATTRIBUTE_CHANGED).or(EventKinds::EFFECT_CHANGED);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Attribute(AttributeId),
    Tag(Tag),
    /// With its definition, since a replay may give the handle to another effect.
    Effect(EffectHandle, Tag),
}

/// One thing that listeners can know about an actor.
#[derive(Clone, Copy)]
struct Fact {
    subject: Subject,
    /// Current, or a number of stacks.
    value: f64,
    flags: u32,
    instigator: Actor,
}

/// How some actors looked to listeners.
#[derive(Default)]
pub(crate) struct Appearances {
    /// In slot order, each with its part of `facts`.
    actors: Vec<(Actor, Range<usize>)>,
    facts: Vec<Fact>,
    /// Unless it is empty, the only slots that can differ.
    suspects: Plane,
}

impl World {
    /// Runs `work` with no events and no triggers.
    pub(crate) fn unheard(&mut self, work: impl FnOnce(&mut Self)) {
        self.events.mute();
        self.with_audience(Audience::Nobody, work);
        self.events.unmute();
    }

    /// Notes how the actors in these slots, lowest first, look now. [`World::announce_differences`] takes it back.
    pub(crate) fn note_appearances(&self, slots: impl Iterator<Item = usize>) -> Appearances {
        let mut noted = self.scratch.appearances.take();
        for actor in slots.take_while(|_| self.events.wants(STATE_EVENTS)).filter_map(|slot| self.actor_at(slot)) {
            let first = noted.facts.len();
            self.gather_facts(actor.slot(), &mut noted.facts);
            noted.actors.push((actor, first..noted.facts.len()));
        }
        noted
    }

    pub(crate) fn note_everyone(&self) -> Appearances {
        self.note_appearances(set_bits(self.heard_slots()))
    }

    /// [`World::note_everyone`], but for those that are sure to look the same in `next`.
    pub(super) fn note_suspects(&self, next: &State) -> Appearances {
        let mut suspects = std::mem::take(&mut self.scratch.appearances.borrow_mut().suspects);
        if self.events.wants(STATE_EVENTS) {
            let lists = self.events.wants(TAG_EVENTS | EventKinds::EFFECT_CHANGED);
            mark_suspects(&self.state, next, lists, &mut suspects);
        }
        let heard = self.heard_slots();
        let is_heard = |&slot: &usize| heard.get(slot / WORD).is_some_and(|word| word >> (slot % WORD) & 1 == 1);
        let noted = self.note_appearances(set_bits(&suspects.words).filter(is_heard));
        Appearances { suspects, ..noted }
    }

    /// Brings subscriptions and listeners in line with a state that has replaced the whole of the last.
    pub(crate) fn follow_jump(&mut self, before: Appearances) {
        self.touch_everything();
        self.events.follow_actors(&self.state.actors, |actor| self.snapshots.hold(actor));
        let mut slots = self.scratch.matches.take();
        slots.clear();
        slots.extend_from_slice(self.heard_slots());
        if !before.suspects.words.is_empty() {
            before.suspects.intersect(&mut slots, false);
        }
        self.announce_differences(before, set_bits(&slots), Event::RESTORED);
        self.scratch.matches.replace(slots);
    }

    /// A bit for each slot whose changes someone may be listening to.
    fn heard_slots(&self) -> &[u64] {
        if self.events.has_world_wide(STATE_EVENTS) {
            return self.state.actors.words();
        }
        self.events.watched_actors(STATE_EVENTS).map_or(&[], |watched| &watched.words)
    }

    /// An actor that was not noted is announced whole. One that has gone is not announced, as with a despawn.
    pub(crate) fn announce_differences(
        &mut self,
        mut noted: Appearances,
        slots: impl Iterator<Item = usize>,
        flags: u32,
    ) {
        let (mut earlier, end) = (noted.actors.drain(..).peekable(), noted.facts.len());
        for slot in slots {
            let Some(actor) = self.actor_at(slot) else { continue };
            while earlier.next_if(|(known, _)| known.slot() < slot).is_some() {}
            let old = earlier.next_if(|&(known, _)| known == actor).map_or(0..0, |(_, facts)| facts);
            self.gather_facts(slot, &mut noted.facts);
            self.announce_facts(slot, &noted.facts[old], &noted.facts[end..], flags);
            noted.facts.truncate(end);
        }
        drop(earlier);
        noted.facts.clear();
        noted.suspects.words.clear();
        self.scratch.appearances.replace(noted);
    }

    /// Appends the actor's facts, in order of subject.
    fn gather_facts(&self, slot: usize, facts: &mut Vec<Fact>) {
        let fact = |subject, value| Fact { subject, value, flags: 0, instigator: Actor::NULL };
        if self.events.wants(EventKinds::ATTRIBUTE_CHANGED) {
            let value = |id| Some(fact(Subject::Attribute(id), self.current_if_on(slot, id)?));
            facts.extend(self.catalog.attribute_ids().filter_map(value));
        }
        let (first, effects) = (facts.len(), &self.state.effects);
        for held in self.state.tags.held(slot).take_while(|_| self.events.wants(TAG_EVENTS)) {
            let tag = self.tags.tag(held.key.index());
            let flags = match held.key.set() {
                TagSet::Status => 0,
                TagSet::Cue if !self.holds(slot, TagSet::Status, tag, Match::Exact) => Event::CUE_TAG,
                _ => continue,
            };
            facts.push(Fact { flags, ..fact(Subject::Tag(tag), self.shown_stacks(slot, tag).into()) });
        }
        let rows = effects.of(slot).take_while(|_| self.events.wants(EventKinds::EFFECT_CHANGED));
        facts.extend(rows.filter(|&row| effects.rows[row].is_effect()).map(|row| Fact {
            instigator: effects.detail(row).other,
            ..fact(Subject::Effect(effects.handle(row), self.definition_name(row)), effects.rows[row].stacks.into())
        }));
        facts[first..].sort_unstable_by_key(|fact| fact.subject);
    }

    /// 0 for a tag that is neither a status nor a cue of the actor's.
    pub(super) fn shown_stacks(&self, slot: usize, tag: Tag) -> u32 {
        if self.holds(slot, TagSet::Cue, tag, Match::Exact) {
            return self.cue_stacks(slot, tag);
        }
        self.holds(slot, TagSet::Status, tag, Match::Exact).into()
    }

    fn announce_facts(&mut self, slot: usize, mut old: &[Fact], mut new: &[Fact], flags: u32) {
        loop {
            let order = match (old.first(), new.first()) {
                (Some(old), Some(new)) => old.subject.cmp(&new.subject),
                (Some(_), None) => Ordering::Less,
                (None, _) => Ordering::Greater,
            };
            let was = order.is_le().then(|| old.split_off_first()).flatten();
            let is = order.is_ge().then(|| new.split_off_first()).flatten();
            let Some(fact) = is.or(was) else { return };
            let [was, is] = [was, is].map(|fact| fact.map(|fact| fact.value));
            if let (Subject::Tag(cue), Some(stacks @ 2.0..)) = (fact.subject, was) {
                let actor = self.actor_in(slot);
                self.events.replay.iter_mut().for_each(|log| log.note_stacks(actor, cue, stacks as u32));
            }
            if was != is {
                self.announce_fact(slot, fact, was, is, flags | fact.flags);
            }
        }
    }

    fn announce_fact(&mut self, slot: usize, fact: &Fact, was: Option<f64>, is: Option<f64>, flags: u32) {
        let (old_value, value) = (was.unwrap_or(0.0), is.unwrap_or(0.0));
        let event = Event { flags, other: fact.instigator, old_value, value, ..Event::default() };
        match fact.subject {
            Subject::Attribute(id) => {
                let (attribute, old_value) = (self.catalog.attribute_name(id), was.unwrap_or(value));
                self.emit(slot, Event { kind: EventKinds::ATTRIBUTE_CHANGED, attribute, old_value, ..event });
            }
            Subject::Tag(tag) => self.announce_tag(slot, tag, old_value as u32, value as u32, flags),
            Subject::Effect(effect, tag) => {
                self.emit(slot, Event { kind: EventKinds::EFFECT_CHANGED, effect, tag, ..event });
            }
        }
    }

    /// Takes listeners from one number of stacks to another. 0 is absent.
    pub(super) fn announce_tag(&mut self, slot: usize, tag: Tag, old: u32, new: u32, flags: u32) {
        let event = Event { flags, tag, ..Event::default() };
        if old == 0 && new != 0 {
            self.emit(slot, Event { kind: EventKinds::TAG_GRANTED, ..event });
        }
        if new != 0 && new != old.max(1) {
            let (old_value, value) = (old.max(1).into(), new.into());
            self.emit(slot, Event { kind: EventKinds::TAG_UPDATED, old_value, value, ..event });
        }
        if old != 0 && new == 0 {
            self.emit(slot, Event { kind: EventKinds::TAG_REMOVED, old_value: old.into(), ..event });
        }
    }
}
