//! A timer wheel with one spoke for each tick on which something is due.
//!
//! Spokes are found by hashing the tick, so a timer is filed once however far off it is, and nothing cascades.

use super::spokes::Spokes;
use crate::store::{NONE, bytes, prefetch, reach};
use educe::Educe;

/// Cells in a chunk. The first links to the spoke's previous chunk; the rest hold timers.
const CHUNK: u32 = 16;

#[derive(Debug, Educe)]
#[educe(Clone)]
pub(crate) struct Wheel {
    /// For each deadline, the cell of the timer filed last.
    spokes: Spokes,
    cells: Vec<u32>,
    free_chunk: u32,
    /// For each timer, its cell.
    places: Vec<u32>,
    /// Nothing is due before this.
    earliest: u64,
}

impl Default for Wheel {
    fn default() -> Self {
        Self { spokes: Spokes::default(), cells: Vec::new(), free_chunk: NONE, places: Vec::new(), earliest: u64::MAX }
    }
}

impl Wheel {
    #[inline]
    pub fn contains(&self, timer: usize) -> bool {
        self.places.get(timer).is_some_and(|&cell| cell != NONE)
    }

    #[inline(always)]
    pub fn insert(&mut self, timer: usize, deadline: u64) {
        let last = self.spokes.get_mut(deadline);
        let cell = 1 + if *last % CHUNK == CHUNK - 1 {
            Self::open_chunk(&mut self.cells, &mut self.free_chunk, *last)
        } else {
            *last
        };
        *last = cell;
        self.cells[cell as usize] = timer as u32;
        *reach(&mut self.places, timer, NONE) = cell;
        self.earliest = self.earliest.min(deadline);
    }

    #[inline(never)]
    fn open_chunk(cells: &mut Vec<u32>, free_chunk: &mut u32, previous_last: u32) -> u32 {
        let mut chunk = *free_chunk;
        if chunk == NONE {
            chunk = cells.len() as u32;
            reach(cells, (chunk + CHUNK - 1) as usize, NONE);
        }
        *free_chunk = std::mem::replace(&mut cells[chunk as usize], previous_last);
        chunk
    }

    /// Frees the chunk that holds `cell`, and gives the last cell of the chunk before it.
    fn close_chunk(cells: &mut [u32], free_chunk: &mut u32, cell: u32) -> u32 {
        let chunk = cell - cell % CHUNK;
        std::mem::replace(&mut cells[chunk as usize], std::mem::replace(free_chunk, chunk))
    }

    /// Does nothing if the timer is not filed.
    #[inline(always)]
    pub fn remove(&mut self, timer: usize, deadline: u64) {
        if self.contains(timer) {
            self.unfile(timer, deadline);
        }
    }

    #[inline(always)]
    fn unfile(&mut self, timer: usize, deadline: u64) {
        let spoke = self.spokes.get_mut(deadline);
        let (cell, last) = (self.places[timer], *spoke);
        let moved = self.cells[last as usize];
        self.cells[cell as usize] = moved;
        self.places[moved as usize] = cell;
        self.places[timer] = NONE;
        *spoke =
            if last % CHUNK == 1 { Self::close_chunk(&mut self.cells, &mut self.free_chunk, last) } else { last - 1 };
    }

    /// The first tick up to `limit` on which something is due.
    #[inline]
    pub fn next_due(&mut self, limit: u64) -> Option<u64> {
        if self.earliest > limit { None } else { self.search(limit) }
    }

    fn search(&mut self, limit: u64) -> Option<u64> {
        // Probing tick by tick is best for a frame, and one scan for a long jump. This costs at most twice the better.
        for _ in 0..self.spokes.scan_cost() {
            if self.spokes.contains(self.earliest) {
                return Some(self.earliest);
            }
            self.earliest += 1;
            if self.earliest > limit {
                return None;
            }
        }
        self.earliest = self.spokes.first();
        (self.earliest <= limit).then_some(self.earliest)
    }

    /// Takes out every timer due at `deadline`, in no particular order.
    pub fn take(&mut self, deadline: u64, mut due: impl FnMut(u32)) {
        let mut last = std::mem::replace(self.spokes.get_mut(deadline), NONE);
        while last != NONE {
            prefetch(&self.cells, self.cells[(last - last % CHUNK) as usize] as usize);
            for &timer in self.cells[(last - last % CHUNK + 1) as usize..=last as usize].iter().rev() {
                self.places[timer as usize] = NONE;
                due(timer);
            }
            last = Self::close_chunk(&mut self.cells, &mut self.free_chunk, last);
        }
        if self.earliest == deadline {
            self.earliest += 1;
        }
    }

    pub fn memory_bytes(&self) -> usize {
        bytes(&self.cells) + bytes(&self.places) + self.spokes.memory_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn timers_come_out_on_their_tick_however_far_apart() {
        let deadline = |timer: usize| [3, 4, 1 << 40][timer % 3];
        let mut wheel = Wheel::default();
        (0..300).for_each(|timer| wheel.insert(timer, deadline(timer)));
        (0..300).step_by(2).for_each(|timer| wheel.remove(timer, deadline(timer)));
        assert_eq!(wheel.next_due(2), None);
        let mut fired = Vec::new();
        while let Some(tick) = wheel.next_due(1 << 50) {
            wheel.take(tick, |timer| fired.push((timer as usize, tick)));
        }
        fired.sort_unstable();
        assert_eq!(fired, (1..300).step_by(2).map(|timer| (timer, deadline(timer))).collect::<Vec<_>>());
    }
}
