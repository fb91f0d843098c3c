//! Finding the actors that a restore may change, far faster than describing each one before and after.

use crate::attribute::column::{Column, typed};
use crate::store::{Plane, WORD};
use crate::world::State;
use bytemuck::cast_slice;

/// Marks each slot whose actor or values differ, and with `lists` its tags or effects. It may mark others too.
pub(super) fn mark_suspects(old: &State, new: &State, lists: bool, suspects: &mut Plane) {
    let slots = old.actors.high_water().min(new.actors.high_water());
    let same_columns = old.attributes.len() == new.attributes.len();
    suspects.words.clear();
    suspects.grow(old.actors.len().max(new.actors.len()));
    // One state may have no room for the later words.
    let (words, later) = suspects.words.split_at_mut(if same_columns { slots.div_ceil(WORD) } else { 0 });
    later.fill(u64::MAX);

    mark_unequal(cast_slice(old.actors.generations()), cast_slice(new.actors.generations()), size_of::<u32>(), words);
    for (old, new) in old.attributes.iter().zip(&new.attributes).filter(|_| slots > 0) {
        let width = old.current.memory_bytes() / old.current.len();
        mark_unequal(bytes_of(&old.current), bytes_of(&new.current), width, words);
        words.iter_mut().enumerate().for_each(|(at, word)| *word |= old.present.word(at) ^ new.present.word(at));
    }
    if !lists {
        return;
    }
    for slot in new.actors.iter() {
        let [old_tags, new_tags] = [old, new].map(|state| state.tags.held(slot).map(|held| held.key));
        let [old_rows, new_rows] = [old, new].map(|state| state.effects.of(slot).map(|row| form_of(state, row)));
        // The replay log must be told of each cue with several stacks, changed or not.
        let is_stacked = |row: usize| new.effects.rows[row].stacks > 1;
        if !(old_tags.eq(new_tags) && old_rows.eq(new_rows)) || new.effects.of(slot).any(is_stacked) {
            suspects.set(slot, true);
        }
    }
    let replicated = old.replicated_stacks.keys().chain(new.replicated_stacks.keys());
    replicated.for_each(|&(slot, _)| suspects.set(slot as usize, true));
}

fn form_of(State { effects, .. }: &State, index: usize) -> impl PartialEq {
    let row = &effects.rows[index];
    (effects.handle(index), effects.detail(index).definition, row.role, row.stacks, row.suspended)
}

fn bytes_of(column: &Column) -> &[u8] {
    typed!(&column.values, lanes => cast_slice(lanes))
}

/// The columns have `width` bytes for each slot.
fn mark_unequal(old: &[u8], new: &[u8], width: usize, words: &mut [u64]) {
    let blocks = old.chunks(WORD * width).zip(new.chunks(WORD * width));
    for (word, (old, new)) in words.iter_mut().zip(blocks).filter(|(_, (old, new))| old != new) {
        for (place, (old, new)) in old.chunks(width).zip(new.chunks(width)).enumerate() {
            *word |= u64::from(old.iter().ne(new)) << place;
        }
    }
}
