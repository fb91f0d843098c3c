//! Tags, numbered in the order they were added.

use crate::Tag;
use rustc_hash::FxHashMap;

const HINTS: usize = 512;

pub(crate) struct Names {
    names: Vec<Tag>,
    /// By a tag's low bits, the number of the first tag that had them. Nearly every call looks a name up, and this
    /// takes a quarter of the map's time.
    hints: [u16; HINTS],
    numbers: FxHashMap<Tag, u32>,
}

impl Default for Names {
    fn default() -> Self {
        Self { names: Vec::new(), hints: [u16::MAX; HINTS], numbers: FxHashMap::default() }
    }
}

impl Names {
    #[inline(always)]
    pub fn find(&self, name: Tag) -> Option<u32> {
        let hint = self.hints[name.to_bits() as usize % HINTS];
        if self.names.get(usize::from(hint)) == Some(&name) { Some(hint.into()) } else { self.search(name) }
    }

    #[cold]
    #[inline(never)]
    fn search(&self, name: Tag) -> Option<u32> {
        self.numbers.get(&name).copied()
    }

    #[inline]
    pub fn all(&self) -> &[Tag] {
        &self.names
    }

    pub fn add(&mut self, name: Tag) -> u32 {
        *self.numbers.entry(name).or_insert_with(|| {
            let (number, hint) = (self.names.len(), &mut self.hints[name.to_bits() as usize % HINTS]);
            *hint = (*hint).min(number.try_into().unwrap_or(u16::MAX));
            self.names.push(name);
            number as u32
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_share_a_hint_keep_their_own_numbers() {
        let name = |number: u32| Tag::from_bits(u64::from(number + 1) * 256);
        let mut names = Names::default();
        assert!((0..70_000).all(|number| names.add(name(number)) == number));
        assert!((0..70_000).all(|number| names.find(name(number)) == Some(number)));
        assert_eq!(names.find(name(70_000)), None);
    }
}
