//! Building local actors again from the server's facts and the predictions that still stand.
//!
//! It is done unheard, and listeners are then told the difference, so a prediction that was right raises nothing.

use super::Replica;
use crate::attribute::AttributeId;
use crate::effect::{Detail, Note, Role, Row, Target, Term};
use crate::network::fact::{Activity, Fact, Name};
use crate::store::NONE;
use crate::tag::SetKey;
use crate::{Actor, FOREVER, Field, Match, Tag, TagSet, World};
use smallvec::SmallVec;

/// A row from the server has this, plus its number there, as its place in the order of application.
const FROM_SERVER: u64 = 1 << 63;

/// A row that was taken off its actor. Its slot is kept, so that the row that replaces it can have the same handle.
struct Vacated {
    actor: usize,
    index: usize,
    sequence: u64,
    likeness: Likeness,
}

/// Whether it is an effect, or else its role; its definition; its grant.
type Likeness = (Option<Role>, u32, SetKey);

#[derive(Default)]
pub(super) struct Rebuilding {
    /// The local actors that are waiting for it.
    pub actors: Vec<Actor>,
    pub merged: Vec<Fact>,
    vacated: Vec<Vacated>,
    rows: Vec<usize>,
}

impl World {
    /// Rebuilds the waiting actors, those with predictions, and those in these server slots, spawning any it lacks.
    pub(super) fn rebuild(&mut self, replica: &mut Replica, server_slots: impl Iterator<Item = u32> + Clone) {
        let mut work = std::mem::take(&mut replica.rebuilding);
        work.actors.extend(server_slots.clone().map(|slot| replica.remotes[&slot].local));
        if !work.actors.is_empty() {
            work.actors.extend(replica.predictions.actors());
        }
        work.actors.retain(|&actor| self.is_alive(actor) && replica.server_slots.contains_key(&actor));
        work.actors.sort_unstable_by_key(|actor| actor.slot());
        work.actors.dedup();
        let before = self.note_appearances(work.actors.iter().map(|actor| actor.slot()));
        self.unheard(|world| {
            work.actors.extend(server_slots.filter_map(|slot| world.spawn_for(replica, slot)));
            work.actors.sort_unstable_by_key(|actor| actor.slot());
            work.actors.iter().for_each(|actor| world.vacate(actor.slot(), &mut work.vacated));
            for &actor in &work.actors {
                world.put_facts(replica, actor.slot(), replica.remote_of(actor).map_or(&[], |remote| &remote.facts));
            }
            world.reactions.discard();
            if !work.actors.is_empty() {
                world.repeat_predictions(replica);
            }
            work.actors
                .iter()
                .rev()
                .for_each(|actor| world.keep_handles(actor.slot(), &mut work.vacated, &mut work.rows));
        });
        self.announce_differences(before, work.actors.drain(..).map(Actor::slot), 0);
        replica.rebuilding = work;
    }

    /// Gives the new actor, if one was needed.
    fn spawn_for(&mut self, replica: &mut Replica, server_slot: u32) -> Option<Actor> {
        let remote = replica.remotes.get_mut(&server_slot).filter(|remote| !self.is_alive(remote.local))?;
        replica.server_slots.remove(&remote.local);
        remote.local = self.spawn(Tag::NULL).ok()?;
        replica.server_slots.insert(remote.local, server_slot);
        Some(remote.local)
    }

    fn vacate(&mut self, slot: usize, vacated: &mut Vec<Vacated>) {
        while let Some(index) = self.state.effects.first_of(slot) {
            let sequence = self.state.effects.detail(index).sequence;
            vacated.push(Vacated { actor: slot, index, sequence, likeness: self.likeness(index) });
            self.state.effects.vacate(index);
        }
        let state = &mut self.state;
        for cue in state.tags.held(slot).filter(|held| held.key.set() == TagSet::Cue) {
            state.replicated_stacks.remove(&(slot as u32, self.tags.tag(cue.key.index())));
        }
        state.attributes.iter_mut().for_each(|attribute| attribute.reset(slot));
        state.tags.clear(slot, &self.tags);
    }

    fn likeness(&self, index: usize) -> Likeness {
        let row = &self.state.effects.rows[index];
        ((!row.is_effect()).then_some(row.role), self.state.effects.detail(index).definition, row.grant)
    }

    /// Moves each row to the slot of the one that it continues. The actor's vacated rows are the last in the list.
    fn keep_handles(&mut self, slot: usize, vacated: &mut Vec<Vacated>, rows: &mut Vec<usize>) {
        let first = vacated.partition_point(|old| old.actor < slot);
        // Rows mostly keep their order, so searching from the back then finds each at once.
        vacated[first..].reverse();
        rows.extend(self.state.effects.of(slot));
        for index in rows.drain(..) {
            let (sequence, likeness) = (self.state.effects.detail(index).sequence, self.likeness(index));
            let find = |wanted: &dyn Fn(u64) -> bool| {
                vacated[first..].iter().rposition(|old| old.likeness == likeness && wanted(old.sequence))
            };
            let old = find(&|old| old == sequence).or_else(|| find(&|old| old < FROM_SERVER));
            let home = old.map_or(index, |place| vacated.remove(first + place).index);
            self.state.effects.move_frozen(index, home);
        }
        vacated.drain(first..).for_each(|old| self.state.effects.slots.release(old.index));
    }

    fn put_facts(&mut self, replica: &Replica, slot: usize, facts: &[Fact]) {
        let (own, rows) = facts.split_at(facts.partition_point(|fact| fact.key().row == 0));
        for row in rows.chunk_by(|a, b| a.key().row == b.key().row) {
            self.put_row(replica, slot, row);
        }
        let mut values = SmallVec::<[(Name, AttributeId, [Option<f64>; 4]); 32]>::new();
        for fact in own {
            let (name, field, value) = match *fact {
                Fact::Current(name, value) => {
                    values.extend(self.catalog.find_attribute(replica.tag(name)).map(|id| (name, id, [None; 4])));
                    (name, Field::Current, value)
                }
                Fact::Min(name, value) => (name, Field::Min, value),
                Fact::Max(name, value) => (name, Field::Max, value),
                Fact::Base(name, value) => (name, Field::Base, value),
                Fact::Tag { set, tag, stacks } => {
                    self.put_tag(slot, set, replica.tag(tag), stacks);
                    continue;
                }
                Fact::Loose { set, tag } => {
                    let key = self.key_of(set, replica.tag(tag));
                    self.set_base_tag(slot, key, true);
                    continue;
                }
                _ => continue,
            };
            if let Ok(place) = values.binary_search_by_key(&name, |&(name, ..)| name) {
                values[place].2[field as usize] = Some(value.0);
            }
        }
        values.iter().for_each(|&(_, id, fields)| self.put_replicated_value(slot, id, fields));
        values.iter().for_each(|&(_, id, _)| self.pin_replicated_caps(slot, id));
    }

    /// A tag that none of the replicated rows grants is held as a base tag.
    fn put_tag(&mut self, slot: usize, set: TagSet, tag: Tag, stacks: u32) {
        if !self.holds(slot, set, tag, Match::Exact) {
            let key = self.key_of(set, tag);
            self.set_base_tag(slot, key, true);
        }
        if set == TagSet::Cue && self.cue_stacks(slot, tag) < stacks {
            self.state.replicated_stacks.insert((slot as u32, tag), stacks);
        }
    }

    fn put_row(&mut self, replica: &Replica, slot: usize, facts: &[Fact]) {
        let [Fact::Row { row: number, activity, definition, other }, parts @ ..] = facts else { return };
        let (role, names) = match activity {
            Activity::Effect => (Role::Effect, &self.catalog.effects.names),
            Activity::Cast => (Role::Cast, &self.catalog.abilities.names),
            Activity::Recharge => (Role::Recharge, &self.catalog.abilities.names),
        };
        let mut row = Row::new(role, slot, FOREVER);
        let mut detail = Detail {
            sequence: FROM_SERVER | u64::from(*number),
            other: replica.local((*other).into()),
            definition: names.find(replica.tag(*definition)).unwrap_or(NONE),
            ..Detail::BLANK
        };
        // A place further out would let a few bytes take the memory of thousands of modifiers.
        let places = match (role, detail.definition) {
            (Role::Effect, number) if number != NONE => self.catalog.effects.get(number).modifiers.len(),
            _ => 1,
        };
        let mut terms = SmallVec::<[Term; 8]>::new();
        for fact in parts {
            let notes = &mut self.state.effects.notes;
            match *fact {
                Fact::Timer { end, stacks, suspended, .. } => row = Row { end: end.get(), stacks, suspended, ..row },
                Fact::Level { level, .. } => detail.level = level.0,
                Fact::Grant { set, tag, .. } => row.grant = self.key_of(set, replica.tag(tag)),
                Fact::StackId { id, .. } => row.stack_key = id,
                Fact::StackEnd { end, .. } => notes.push(&mut detail.notes, Note::StackEnd(end.get())),
                Fact::StackDuration { ticks, .. } => notes.push(&mut detail.notes, Note::StackDuration(ticks.get())),
                Fact::Term { place, attribute, op, group, scales, magnitude, .. } if usize::from(place) < places => {
                    let Some(attribute) = self.catalog.find_attribute(replica.tag(attribute)) else { continue };
                    let group = replica.tag(group).non_null().map_or(NONE, |group| self.tags.intern(group));
                    // The modifiers that were not sent keep their places, which a new stack goes by.
                    terms.resize(place.into(), Term::ad_hoc(Target::NONE, 0.0));
                    let term = Term::ad_hoc(Target { attribute, op, field: Field::Current }, magnitude.0);
                    terms.push(Term { group, scales, ..term });
                }
                Fact::Forfeit { place, amount, .. } => {
                    terms.get_mut(usize::from(place)).into_iter().for_each(|term| term.forfeited = amount.0);
                }
                _ => {}
            }
        }
        detail.terms = self.state.effects.terms.collect(terms.into_iter());
        let index = self.state.effects.insert_detailed(row, detail);
        if let Some(stacking) = self.definition_of(index).and_then(|effect| effect.stacking.as_ref()) {
            self.state.effects.rows[index].stack_key = stacking.key;
        }
        if role == Role::Cast || self.definition_of(index).is_some_and(|effect| !effect.ongoing.is_empty()) {
            self.state.effects.tag_watchers.set(slot, true);
        }
        if !row.suspended {
            self.count_grants(index, true);
        }
    }
}
