//! One bit for each slot.

use educe::Educe;

/// Slots in a word. Columns are padded to whole words.
pub(crate) const WORD: usize = 64;

/// A set of slots. It grows when a bit is set; bits past its end are clear.
#[derive(Debug, Default, Educe)]
#[educe(Clone)]
pub(crate) struct Plane {
    pub words: Vec<u64>,
}

impl Plane {
    #[inline]
    pub fn word(&self, index: usize) -> u64 {
        self.words.get(index).copied().unwrap_or(0)
    }

    #[inline]
    pub fn get(&self, slot: usize) -> bool {
        self.word(slot / WORD) >> (slot % WORD) & 1 != 0
    }

    #[inline]
    pub fn set(&mut self, slot: usize, on: bool) {
        if on {
            self.grow(slot + 1);
        }
        if let Some(word) = self.words.get_mut(slot / WORD) {
            *word = *word & !(1 << (slot % WORD)) | u64::from(on) << (slot % WORD);
        }
    }

    #[inline]
    pub fn grow(&mut self, slots: usize) {
        if self.words.len() * WORD < slots {
            self.words.resize(slots.div_ceil(WORD), 0);
        }
    }

    pub fn unite(&mut self, other: &Self) {
        self.grow(other.words.len() * WORD);
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word |= other);
    }

    /// Keeps in `mask` the slots that are in this set, or with `invert` those that are not.
    #[inline(always)]
    pub fn intersect(&self, mask: &mut [u64], invert: bool) {
        let flip = if invert { u64::MAX } else { 0 };
        let (covered, beyond) = mask.split_at_mut(self.words.len().min(mask.len()));
        covered.iter_mut().zip(&self.words).for_each(|(kept, word)| *kept &= word ^ flip);
        beyond.iter_mut().for_each(|kept| *kept &= flip);
    }
}

/// The slots whose bits are set, lowest first.
pub(crate) fn set_bits(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, &word)| {
        let mut left = word;
        std::iter::from_fn(move || {
            let bit = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(index * WORD + bit)
        })
    })
}
