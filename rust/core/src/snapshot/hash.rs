//! The state hash. It reads names and values, never a number that depends on the order of definitions or on history.

use crate::attribute::Attribute;
use crate::definition::Input;
use crate::effect::{Note, Role, Row, Target};
use crate::store::{NONE, Slots};
use crate::tag::SetKey;
use crate::{Tag, World};
use xxhash_rust::xxh3::xxh3_64_with_seed;

const BLOCK_WORDS: usize = 256;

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
        self.add([slots.high_water() as u64]);
        slots.generations()[..slots.high_water()].iter().for_each(|&generation| self.add([generation.into()]));
    }
}

/// A hash of the members of a set, whatever their order.
fn unordered<const N: usize>(members: impl Iterator<Item = [u64; N]>) -> u64 {
    members.map(|words| xxh3_64_with_seed(words.map(u64::to_le_bytes).as_flattened(), 0)).fold(0, u64::wrapping_add)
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
                [set, tag, held.count().into(), held.is_base().into()]
            });
            digest.add([profile.unwrap_or_default().to_bits(), unordered(tags)]);
            state.effects.of(slot).for_each(|row| self.hash_row(row, &mut digest));
            state.ai.hash(slot, &mut digest);
        }
        digest.finish()
    }

    fn hash_row(&self, index: usize, digest: &mut Digest) {
        let effects = &self.state.effects;
        let Row { end, magnitude, target, stack_key, stacks, grant, role, suspended, .. } = effects.rows[index];
        // A defined effect's key is a number in the tag table, and follows from its definition.
        let stack_id = if stack_key < Row::GROUP_MARK { stack_key } else { NONE };
        let kind = (role as u64) << 1 | u64::from(suspended);
        digest.add([
            index as u64 | kind << 32,
            end,
            u64::from(stacks) << 32 | u64::from(stack_id),
            magnitude.to_bits(),
        ]);
        digest.add(self.target_words(target));
        digest.add(self.key_words(grant));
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

/// Nothing if no actor has the attribute. A value that is as usual adds nothing, so an absent column hashes as a full one.
fn hash_attribute(name: Tag, attribute: &Attribute, actors: &Slots) -> Option<[u64; 1]> {
    let holders = || actors.iter().filter(|&slot| attribute.is_on(slot));
    holders().next()?;
    let mut digest = Digest::new(name.to_bits());
    holders().for_each(|slot| digest.add([attribute.current.get(slot).to_bits()]));
    let mut add_unusual = |slot: usize, kind: u64, value: f64, usual: f64| {
        // NaN marks an override or an unset cap. Its bits may differ between processors.
        if value != usual && !(value.is_nan() && usual.is_nan()) {
            digest.add([slot as u64 | kind << 32, if value.is_nan() { u64::MAX } else { value.to_bits() }]);
        }
    };
    if attribute.base.is_some() || attribute.shape.pool {
        for slot in holders() {
            let caps = attribute.caps_of(slot);
            add_unusual(slot, 0, attribute.base_of(slot), attribute.current.get(slot));
            add_unusual(slot, 1, attribute.add.get(slot), 0.0);
            add_unusual(slot, 2, attribute.multiply.get(slot), 1.0);
            add_unusual(slot, 3, caps[0], attribute.shape.min);
            add_unusual(slot, 4, caps[1], attribute.shape.max);
            add_unusual(slot, 5, attribute.own_caps[0].get(slot), f64::NAN);
            add_unusual(slot, 6, attribute.own_caps[1].get(slot), f64::NAN);
        }
    }
    if attribute.shape.optional {
        holders().for_each(|slot| digest.add([slot as u64]));
    }
    Some([digest.finish()])
}
