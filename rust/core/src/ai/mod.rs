//! Utility AI for every actor at once: eligibility, scores, noise and choice.

use educe::Educe;

use crate::{Error, ErrorKind, Result};

/// The most score slots that a world can have.
pub const MAX_SCORE_SLOTS: u32 = 4096;

/// One world's AI state. A column exists only once it has been used.
#[derive(Debug, Educe)]
#[educe(Clone)]
pub struct Ai {
    slots: usize,
    scores: Vec<Vec<f32>>,
}

impl Ai {
    /// Empty storage for a world whose actors choose among `score_slots` options.
    pub fn new(score_slots: u32) -> Result<Self> {
        if score_slots > MAX_SCORE_SLOTS {
            let cause = format_args!("{score_slots} score slots is past the limit of {MAX_SCORE_SLOTS}");
            return Err(Error::new(ErrorKind::Limit, cause));
        }
        Ok(Self { slots: 0, scores: vec![Vec::new(); score_slots as usize] })
    }

    /// How many options an actor chooses among.
    pub fn score_slots(&self) -> u32 {
        self.scores.len() as u32
    }

    /// Makes room for `slots` actors, a multiple of 64.
    pub fn grow(&mut self, slots: usize) {
        self.slots = self.slots.max(slots);
        for column in self.scores.iter_mut().filter(|column| !column.is_empty()) {
            column.resize(self.slots, f32::NEG_INFINITY);
        }
    }

    /// Forgets the actor in `slot`.
    #[inline]
    pub fn reset(&mut self, slot: usize) {
        self.scores.iter_mut().filter_map(|column| column.get_mut(slot)).for_each(|score| *score = f32::NEG_INFINITY);
    }

    /// The heap memory held.
    pub fn memory_bytes(&self) -> usize {
        self.scores.iter().map(|column| column.capacity() * size_of::<f32>()).sum()
    }
}
