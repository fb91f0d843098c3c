//! A map from ticks to the wheel's cells. The ticks in use now are kept where they need no hashing.

use crate::store::NONE;
use educe::Educe;
use rustc_hash::FxHashMap;

const AT_HAND: usize = 64;

/// A tick whose cell is `NONE` is absent. Each tick is in one of the two places.
#[derive(Debug, Educe)]
#[educe(Clone)]
pub(super) struct Spokes {
    at_hand: [(u64, u32); AT_HAND],
    rest: FxHashMap<u64, u32>,
    /// The most ticks that `rest` has held.
    peak: usize,
}

impl Default for Spokes {
    fn default() -> Self {
        // With no room, the first tick to be displaced would allocate, long after the world had seemed warm.
        let rest = FxHashMap::with_capacity_and_hasher(AT_HAND / 4, Default::default());
        Self { at_hand: std::array::from_fn(|tick| (tick as u64, NONE)), rest, peak: 0 }
    }
}

impl Spokes {
    #[inline(always)]
    pub fn get_mut(&mut self, tick: u64) -> &mut u32 {
        if self.at_hand[tick as usize % AT_HAND].0 != tick {
            self.fetch(tick);
        }
        &mut self.at_hand[tick as usize % AT_HAND].1
    }

    #[cold]
    #[inline(never)]
    fn fetch(&mut self, tick: u64) {
        let fetched = (tick, self.rest.remove(&tick).unwrap_or(NONE));
        let (tick, cell) = std::mem::replace(&mut self.at_hand[tick as usize % AT_HAND], fetched);
        if cell != NONE {
            self.rest.insert(tick, cell);
        }
        // A map that is at most half full clears out removed keys in place. A fuller one would grow, at any time.
        if self.rest.len() > self.peak {
            self.peak = self.rest.len();
            self.rest.reserve(self.peak + 2);
        }
    }

    pub fn contains(&self, tick: u64) -> bool {
        let (held, cell) = self.at_hand[tick as usize % AT_HAND];
        if held == tick { cell != NONE } else { self.rest.contains_key(&tick) }
    }

    /// The first tick, or `u64::MAX`.
    pub fn first(&self) -> u64 {
        let at_hand = self.at_hand.iter().filter(|&&(_, cell)| cell != NONE).map(|&(tick, _)| tick);
        at_hand.chain(self.rest.keys().copied()).min().unwrap_or(u64::MAX)
    }

    /// About how many calls of [`Spokes::contains`] take as long as one of [`Spokes::first`].
    pub fn scan_cost(&self) -> usize {
        AT_HAND / 8 + self.rest.capacity().min(64 * self.rest.len())
    }

    pub fn memory_bytes(&self) -> usize {
        self.rest.capacity() * size_of::<(u64, u32)>()
    }
}
