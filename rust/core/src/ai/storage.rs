//! One world's AI columns.

use std::num::NonZeroU32;

use educe::Educe;

use super::{column::Column, noise::Noise, score::UNSCORED};
use crate::limits::{self, MAX_CELLS};
use crate::store::{Plane, bytes};
use crate::{Error, ErrorKind, Result};

/// The most score slots that a world can have.
pub const MAX_SCORE_SLOTS: u32 = 4096;

/// No choice, or no command.
pub(super) const NONE: i32 = -1;

/// One world's AI state. A column exists only once it has been used, and a free slot is blank in all of them.
#[derive(Debug, Educe)]
#[educe(Clone)]
pub(crate) struct Ai {
    score_slots: u32,
    /// Room for actors.
    pub(super) slots: usize,
    pub(super) scores: Scores,
    pub(super) variances: Column<f32>,
    /// Whether `variances` may differ from those in `scores`.
    pub(super) variances_changed: bool,
    pub(super) commands: Column<i32>,
    pub(super) choices: Column<i32>,
    pub(super) utilities: Column<f32>,
    /// The actors that passed the last gate.
    pub(super) eligible: Plane,
}

/// The scores, with the latest noise kept aside and added as they are read. That saves rewriting every column.
#[derive(Debug, Educe)]
#[educe(Clone)]
pub(super) struct Scores {
    /// The score slots that were ever scored, in order.
    pub(super) columns: Vec<ScoreColumn>,
    pub(super) noise: Noise,
    /// The variances as they were when `noise` was asked for.
    pub(super) variances: Column<f32>,
}

#[derive(Debug, Educe)]
#[educe(Clone)]
pub(super) struct ScoreColumn {
    pub(super) score_slot: u32,
    pub(super) values: Column<f32>,
    /// Present while `values` still lack the latest noise.
    pub(super) noise_multiplier: Option<NonZeroU32>,
}

impl Ai {
    /// Empty storage for a world whose actors choose among `score_slots` options.
    pub fn new(score_slots: u32) -> Result<Self> {
        limits::check(score_slots as usize, MAX_SCORE_SLOTS as usize, "score slots")?;
        Ok(Self {
            score_slots,
            slots: 0,
            scores: Scores { columns: Vec::new(), noise: Noise::default(), variances: Column::new(0.0) },
            variances: Column::new(0.0),
            variances_changed: false,
            commands: Column::new(NONE),
            choices: Column::new(NONE),
            utilities: Column::new(0.0),
            eligible: Plane::default(),
        })
    }

    /// How many options an actor chooses among.
    pub fn score_slots(&self) -> u32 {
        self.score_slots
    }

    /// Makes room for `slots` actors, a multiple of 64.
    pub fn grow(&mut self, slots: usize) {
        self.slots = self.slots.max(slots);
        self.for_each_float_column(|column| column.grow(slots));
        self.commands.grow(slots);
        self.choices.grow(slots);
    }

    /// Forgets the actor in `slot`.
    #[inline]
    pub fn reset(&mut self, slot: usize) {
        self.for_each_float_column(|column| column.reset(slot));
        self.commands.reset(slot);
        self.choices.reset(slot);
        self.eligible.set(slot, false);
    }

    /// The heap memory held.
    pub fn memory_bytes(&self) -> usize {
        let scores = self.scores.columns.iter().map(|column| &column.values);
        let floats = scores.chain([&self.scores.variances, &self.variances, &self.utilities]);
        floats.map(Column::memory_bytes).sum::<usize>()
            + self.commands.memory_bytes()
            + self.choices.memory_bytes()
            + bytes(&self.eligible.words)
    }

    pub(super) fn check_has_score_slots(&self) -> Result<()> {
        if self.score_slots > 0 {
            return Ok(());
        }
        Err(Error::new(ErrorKind::InvalidState, "this world has no score slots; ask for them when it is created"))
    }

    pub(super) fn check_score_slot(&self, score_slot: u32) -> Result<()> {
        self.check_has_score_slots()?;
        if score_slot < self.score_slots {
            return Ok(());
        }
        let cause = format_args!("there is no score slot {score_slot}; this world has 0 to {}", self.score_slots - 1);
        Err(Error::new(ErrorKind::OutOfRange, cause))
    }

    /// Refuses room for `slots` actors if their scores, with `new_columns` more in use, would pass the limit.
    pub(crate) fn check_room(&self, slots: usize, new_columns: usize) -> Result<()> {
        let scores = slots.saturating_mul(self.scores.columns.len() + new_columns);
        limits::check(scores, MAX_CELLS, "scores (actors times score slots in use)")
    }

    #[inline]
    fn for_each_float_column(&mut self, visit: impl FnMut(&mut Column<f32>)) {
        let scores = self.scores.columns.iter_mut().map(|column| &mut column.values);
        scores.chain([&mut self.scores.variances, &mut self.variances, &mut self.utilities]).for_each(visit);
    }
}

impl Scores {
    pub(super) fn find(&self, score_slot: u32) -> Result<usize, usize> {
        self.columns.binary_search_by_key(&score_slot, |column| column.score_slot)
    }

    pub(super) fn column_mut(&mut self, score_slot: u32) -> &mut ScoreColumn {
        let index = self.find(score_slot).unwrap_or_else(|index| {
            let column = ScoreColumn { score_slot, values: Column::new(UNSCORED), noise_multiplier: None };
            self.columns.insert(index, column);
            index
        });
        &mut self.columns[index]
    }

    /// The score of the actor in `slot`, noise included, unless it cannot take the option.
    pub(super) fn read(&self, column: &ScoreColumn, slot: usize) -> Option<f32> {
        let stored = column.values.get(slot);
        let noise = self.noise.for_actor(slot as u32, self.variances.get(slot));
        let score = column.noise_multiplier.map_or(stored, |multiplier| noise.added_to(stored, multiplier));
        (!score.is_nan()).then_some(score)
    }
}
