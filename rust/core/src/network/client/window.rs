//! Which of the latest numbers in a rising series have been seen.

use crate::limits::MAX_PEER_EVENTS;

const SPAN: u64 = MAX_PEER_EVENTS as u64;

pub(super) struct Window {
    pub newest: u64,
    /// By number, modulo the span.
    bits: [u64; MAX_PEER_EVENTS / 64],
}

impl Default for Window {
    fn default() -> Self {
        Self { newest: 0, bits: [0; MAX_PEER_EVENTS / 64] }
    }
}

impl Window {
    pub fn has(&self, number: u64) -> bool {
        self.newest.checked_sub(number).is_some_and(|age| age < SPAN)
            && self.bits[(number % SPAN / 64) as usize] >> (number % 64) & 1 == 1
    }

    /// A number that is too old to tell is taken to have been seen.
    pub fn is_new(&self, number: u64) -> bool {
        self.newest.saturating_sub(number) < SPAN && !self.has(number)
    }

    /// Gives whether it was new.
    pub fn insert(&mut self, number: u64) -> bool {
        let is_new = self.is_new(number);
        if is_new {
            (self.newest..number).take(SPAN as usize).for_each(|skipped| self.put(skipped + 1, false));
            self.newest = self.newest.max(number);
            self.put(number, true);
        }
        is_new
    }

    fn put(&mut self, number: u64, seen: bool) {
        let word = &mut self.bits[(number % SPAN / 64) as usize];
        *word = *word & !(1 << (number % 64)) | u64::from(seen) << (number % 64);
    }
}
