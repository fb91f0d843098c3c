//! The state hash. It reads names and values, never a number that depends on the order of definitions or on history.

use crate::attribute::Attribute;
use crate::attribute::column::{Column, typed};
use crate::definition::Input;
use crate::effect::{Note, Role, Row, Target};
use crate::store::{NONE, Slots, WORD, set_bits};
use crate::tag::SetKey;
use crate::{Tag, World};
use bytemuck::cast_slice;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const BLOCK_WORDS: usize = 512;

/// Hashes a stream of words a block at a time, each block seeded by the hash of those before it.
pub(crate) struct Digest {
    block: [[u8; 8]; BLOCK_WORDS],
    filled: usize,
    seed: u64,
}

impl Digest {
    fn new(seed: u64) -> Self {
        Self { block: [[0; 8]; BLOCK_WORDS], filled: 0, seed }
    }

    #[inline(always)]
    pub fn add<const N: usize>(&mut self, words: [u64; N]) {
        if self.filled + N > BLOCK_WORDS {
            (self.seed, self.filled) = (self.finish(), 0);
        }
        self.block[self.filled..][..N].copy_from_slice(&words.map(u64::to_le_bytes));
        self.filled += N;
    }

    fn finish(&self) -> u64 {
        xxh3_64_with_seed(self.block[..self.filled].as_flattened(), self.seed)
    }

    fn add_slots(&mut self, slots: &Slots) {
        self.add([xxh3_64(cast_slice(&slots.generations()[..slots.high_water()]))]);
    }
}

/// A hash of the members of a set, whatever their order.
fn unordered<const N: usize>(members: impl Iterator<Item = [u64; N]>) -> u64 {
    members.map(|words| xxh3_64(words.map(u64::to_le_bytes).as_flattened())).fold(0, u64::wrapping_add)
}

impl World {
    /// A hash of the whole state, equal on every platform for worlds that are in step.
    ///
    /// It leaves out the world's capacity and threads, its listeners, and the part of a tick that
    /// [`World::advance_seconds`] carries.
    pub fn hash(&self) -> u64 {
        let (state, clock) = (&self.state, &self.state.clock);
        let mut digest = Digest::new(0);
        digest.add([clock.now, clock.sequence, clock.seed, clock.rolls]);
        digest.add_slots(&state.actors);
        digest.add_slots(&state.effects.slots);
        let columns = self.catalog.attributes.iter().zip(&state.attributes);
        let stacks = state.replicated_stacks.iter();
        digest.add([
            unordered(columns.filter_map(|(rule, column)| hash_attribute(rule.name, column, &state.actors))),
            unordered(stacks.map(|(&(slot, cue), &stacks)| [slot.into(), cue.to_bits(), stacks.into()])),
        ]);
        for slot in state.actors.iter() {
            let profile = state.profile_of(slot).map(|number| self.catalog.profiles.names.all()[number as usize]);
            let tags = state.tags.held(slot).map(|held| {
                let [set, tag] = self.key_words(held.key);
                [tag, set << 33 | u64::from(held.is_base()) << 32 | u64::from(held.count())]
            });
            digest.add([profile.unwrap_or_default().to_bits() ^ unordered(tags)]);
            state.effects.of(slot).for_each(|row| self.hash_row(row, &mut digest));
        }
        state.ai.hash(&state.actors, &mut digest);
        digest.finish()
    }

    fn hash_row(&self, index: usize, digest: &mut Digest) {
        let effects = &self.state.effects;
        let Row { end, magnitude, target, stack_key, stacks, grant, role, suspended, .. } = effects.rows[index];
        // A defined effect's key is a number in the tag table, and follows from its definition.
        let stack_id = if stack_key < Row::GROUP_MARK { stack_key } else { NONE };
        let ([attribute, operation], [set, granted]) = (self.target_words(target), self.key_words(grant));
        let form = (role as u64) << 19 | u64::from(suspended) << 18 | set << 16 | operation;
        let (place, stacking) = (index as u64 | form << 32, u64::from(stacks) << 32 | u64::from(stack_id));
        digest.add([place, end, stacking, magnitude.to_bits(), attribute, granted]);
        if role == Role::Simple {
            return;
        }
        let detail = &effects.details[index];
        digest.add([self.definition_name(index).to_bits(), detail.sequence, detail.other.to_bits()]);
        digest.add([detail.level.to_bits(), detail.origin as u64, detail.pulse, detail.next_pulse]);
        for term in effects.terms_of(index) {
            let group = if term.group == NONE { Tag::NULL } else { self.tags.tag(term.group) };
            digest.add(self.target_words(term.target));
            digest.add([term.magnitude.to_bits(), term.forfeited.to_bits(), group.to_bits(), term.scales.into()]);
        }
        effects.notes_of(index).for_each(|&note| self.hash_note(note, digest));
    }

    fn hash_note(&self, note: Note, digest: &mut Digest) {
        match note {
            Note::Captured(input, value) => {
                let (kind, name) = match input {
                    Input::Level => (0, Tag::NULL),
                    Input::Stacks => (1, Tag::NULL),
                    Input::Amount => (2, Tag::NULL),
                    Input::Dealt => (3, Tag::NULL),
                    Input::Absorbed => (4, Tag::NULL),
                    Input::Value(name) => (5, name),
                    Input::Source { id, live } => (6 + u64::from(live), self.catalog.attribute_name(id)),
                    Input::Target { id, live } => (8 + u64::from(live), self.catalog.attribute_name(id)),
                };
                digest.add([0, kind, name.to_bits(), value.to_bits()]);
            }
            Note::StackEnd(tick) => digest.add([1, tick]),
            Note::StackDuration(ticks) => digest.add([2, ticks]),
            Note::ProcReady(place, tick) => digest.add([3, place.into(), tick]),
            Note::Ongoing(condition) => {
                digest.add([4, condition.tag.to_bits(), condition.compare_tag.to_bits()]);
                digest.add([condition.test as u64, condition.matching as u64, condition.logic as u64]);
                digest.add([condition.compare_value.to_bits()]);
            }
            Note::Cue(cue) => digest.add([5, cue.to_bits()]),
        }
    }

    fn target_words(&self, Target { attribute, op, field }: Target) -> [u64; 2] {
        [self.catalog.attribute_name(attribute).to_bits(), (op as u64) << 8 | field as u64]
    }

    fn key_words(&self, key: SetKey) -> [u64; 2] {
        if key == SetKey::NONE { [0; 2] } else { [key.set() as u64, self.tags.tag(key.index()).to_bits()] }
    }
}

/// Nothing if no actor has the attribute. Folded modifiers and caps in force are left out: they follow from the rest.
///
/// A free slot holds the initial value, so whole columns can be read. An absent column hashes as it would if present.
fn hash_attribute(name: Tag, attribute: &Attribute, actors: &Slots) -> Option<[u64; 1]> {
    let slots = actors.high_water();
    let holders =
        if attribute.shape.optional { &attribute.present.words[..slots.div_ceil(WORD)] } else { actors.words() };
    set_bits(holders).next()?;
    let hash_column = |column: &Column| typed!(&column.values, lanes => xxh3_64(cast_slice(&lanes[..slots])));
    let (mut digest, current) = (Digest::new(name.to_bits()), hash_column(&attribute.current));
    digest.add([xxh3_64(cast_slice(holders)), current, attribute.base.as_ref().map_or(current, hash_column)]);
    for slot in set_bits(&attribute.modified.words) {
        digest.add([slot as u64, (attribute.base_of(slot) + 0.0).to_bits()]);
    }
    for (side, caps) in (1..).zip(&attribute.own_caps) {
        // NaN marks an unset cap. Its bits may differ between processors.
        for (slot, cap) in (0..).zip(&caps.values).filter(|(_, cap)| !cap.is_nan()) {
            digest.add([side << 32 | slot, cap.to_bits()]);
        }
    }
    Some([digest.finish()])
}
