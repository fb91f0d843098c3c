//! Hands out the lowest free slot, so what comes next depends only on which slots are taken.

use super::{Plane, WORD, bytes, prefetch, reach, set_bits};
use educe::Educe;

/// Even, as free slots are. Far from zero, so that no small number is a handle.
const UNUSED_GENERATION: u32 = 0x100;
/// A slot that reaches this is never used again. It keeps handles positive as signed numbers.
const RETIRED_GENERATION: u32 = (1 << 31) - 2;

#[derive(Debug, Default, Educe)]
#[educe(Clone)]
pub(crate) struct Slots {
    /// Odd while the slot is taken.
    generations: Vec<u32>,
    taken: Plane,
    /// Taken or retired.
    unavailable: Vec<u64>,
    /// One bit for each word of `unavailable` that is full.
    full_words: Vec<u64>,
    /// No word of `full_words` below this has a clear bit.
    search_from: usize,
    count: usize,
    retired: usize,
    high_water: usize,
}

impl Slots {
    /// How many of these saved generations are of taken slots, unless one could never be reached.
    pub fn taken_in(generations: &[u32]) -> Option<usize> {
        let reachable =
            generations.iter().all(|generation| (UNUSED_GENERATION..=RETIRED_GENERATION).contains(generation));
        reachable.then(|| generations.iter().filter(|&generation| generation & 1 == 1).count())
    }

    /// Slots as they were with these generations, which [`Slots::taken_in`] has passed.
    pub fn with_generations(generations: &[u32]) -> Self {
        let mut slots = Self::default();
        slots.grow(generations.len());
        for (slot, &generation) in generations.iter().enumerate() {
            let is_free = generation & 1 == 0;
            slots.generations[slot] = generation - 1 - u32::from(is_free);
            slots.take(slot);
            if is_free {
                slots.release(slot);
            }
        }
        slots
    }

    /// How many are taken.
    pub fn count(&self) -> usize {
        self.count
    }

    /// How many have used up their generations.
    pub fn retired(&self) -> usize {
        self.retired
    }

    /// How many exist: a whole number of words.
    pub fn len(&self) -> usize {
        self.generations.len()
    }

    /// One past the highest slot ever taken.
    pub fn high_water(&self) -> usize {
        self.high_water
    }

    pub fn generations(&self) -> &[u32] {
        &self.generations
    }

    /// The taken slots as bits, as far as any was ever taken.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.taken.words[..self.high_water.div_ceil(WORD)]
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        set_bits(self.words())
    }

    #[inline]
    pub fn generation(&self, slot: usize) -> u32 {
        self.generations[slot]
    }

    #[inline]
    pub fn is_taken(&self, slot: usize) -> bool {
        self.taken.get(slot)
    }

    #[inline]
    pub fn holds(&self, slot: usize, generation: u32) -> bool {
        self.generations.get(slot) == Some(&generation) && generation & 1 == 1
    }

    #[inline(never)]
    pub fn grow(&mut self, slots: usize) {
        let slots = slots.next_multiple_of(WORD).max(self.len());
        if slots > 0 {
            reach(&mut self.generations, slots - 1, UNUSED_GENERATION);
        }
        self.taken.grow(slots);
        self.unavailable.resize(slots / WORD, 0);
        self.full_words.resize(slots / WORD / WORD + 1, 0);
    }

    /// The slot that `take` should be given next. It is `len()` when all are in use.
    #[inline(always)]
    pub fn lowest_free(&mut self) -> usize {
        let full_words = loop {
            match self.full_words.get(self.search_from) {
                Some(&u64::MAX) => self.search_from += 1,
                words => break words.copied().unwrap_or(0),
            }
        };
        let word = self.search_from * WORD + full_words.trailing_ones() as usize;
        word * WORD + self.unavailable.get(word).map_or(0, |bits| bits.trailing_ones() as usize)
    }

    #[inline(always)]
    pub fn take(&mut self, slot: usize) {
        self.generations[slot] += 1;
        self.taken.words[slot / WORD] |= 1 << (slot % WORD);
        let word = &mut self.unavailable[slot / WORD];
        *word |= 1 << (slot % WORD);
        if *word == u64::MAX {
            self.full_words[slot / WORD / WORD] |= 1 << (slot / WORD % WORD);
        }
        self.count += 1;
        self.high_water = self.high_water.max(slot + 1);
    }

    /// Takes the lowest free slot, growing if there is none.
    #[inline(always)]
    pub fn take_lowest(&mut self) -> usize {
        let slot = self.lowest_free();
        if slot == self.len() {
            self.grow(slot + 1);
        }
        self.take(slot);
        slot
    }

    #[inline(always)]
    pub fn release(&mut self, slot: usize) {
        self.generations[slot] += 1;
        self.taken.words[slot / WORD] &= !(1 << (slot % WORD));
        self.count -= 1;
        if self.generations[slot] < RETIRED_GENERATION {
            self.unavailable[slot / WORD] &= !(1 << (slot % WORD));
            self.full_words[slot / WORD / WORD] &= !(1 << (slot / WORD % WORD));
            self.search_from = self.search_from.min(slot / WORD / WORD);
        } else {
            self.retired += 1;
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: usize) {
        prefetch(&self.generations, slot);
    }

    pub fn memory_bytes(&self) -> usize {
        bytes(&self.generations) + 2 * bytes(&self.unavailable)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_free_slot_is_taken_first() {
        let mut slots = Slots::default();
        assert!((0..10_000).all(|expected| slots.take_lowest() == expected));
        [9000, 70, 4096].into_iter().for_each(|slot| slots.release(slot));
        assert_eq!([(); 4].map(|()| slots.take_lowest()), [70, 4096, 9000, 10_000]);
    }

    #[test]
    fn a_slot_out_of_generations_is_retired() {
        let mut slots = Slots::default();
        slots.take_lowest();
        slots.generations[0] = RETIRED_GENERATION - 1;
        slots.release(0);
        assert_eq!(slots.take_lowest(), 1);
    }
}
