//! Turning considerations into scores.

use super::{Curve, check_factor};
use crate::limits::{self, MAX_LIST};
use crate::{Error, ErrorKind, Gate, Result, Tag, World};

/// The score of an option that an actor cannot take. Arithmetic keeps it and every comparison with it fails, so no
/// later stage needs a mask and no noise can revive it. Its bits differ between processors and never leave this module.
pub(super) const UNSCORED: f32 = f32::NAN;

/// One reason for or against an option.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Consideration {
    /// The attribute whose Current is the curve's input.
    pub attribute: Tag,
    /// The response to it.
    pub curve: Curve,
    /// Its share in a weighted sum.
    pub weight: f32,
}

/// How considerations combine into a score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum Aggregate {
    /// Multiplies the responses, so that any one can veto. Weights are ignored.
    #[default]
    Product = 0,
    /// Adds each response times its weight.
    WeightedSum = 1,
}

impl TryFrom<u32> for Aggregate {
    type Error = Error;

    fn try_from(number: u32) -> Result<Self> {
        [Self::Product, Self::WeightedSum].get(number as usize).copied().ok_or_else(|| {
            Error::new(ErrorKind::InvalidArgument, format_args!("{number} is not an aggregate (0 or 1)"))
        })
    }
}

impl Aggregate {
    /// The score before any consideration.
    #[inline(always)]
    fn start(self) -> f32 {
        match self {
            Self::Product => 1.0,
            Self::WeightedSum => 0.0,
        }
    }

    /// Takes one more consideration into `scores`.
    #[inline(always)]
    fn consider(self, curve: &Curve, weight: f32, inputs: &[f32], scores: &mut [f32]) {
        match self {
            Self::Product => curve.fold_into(inputs, scores, |score, response| score * response),
            Self::WeightedSum => curve.fold_into(inputs, scores, |score, response| score + response * weight),
        }
    }
}

impl World {
    /// Scores one option for every actor, replacing its earlier scores and their noise. An actor that fails the gate, or
    /// lacks an attribute that is considered, cannot choose the option.
    pub fn ai_score(
        &mut self,
        score_slot: u32,
        gate: Gate<'_>,
        considerations: &[Consideration],
        aggregate: Aggregate,
    ) -> Result<()> {
        let ai = &self.state.ai;
        ai.check_score_slot(score_slot)?;
        ai.check_room(ai.slots, usize::from(ai.scores.find(score_slot).is_err()))?;
        limits::check(considerations.len(), MAX_LIST, "considerations")?;
        for Consideration { curve, weight, .. } in considerations {
            curve.check()?;
            check_factor("a consideration's weight", *weight)?;
        }
        let metrics = considerations.iter().map(|consideration| consideration.attribute);
        let (pass, ai) = self.begin_pass(gate, metrics)?;
        let column = ai.scores.column_mut(score_slot);
        column.noise_multiplier = None;
        pass.run(
            column.values.values_mut(ai.slots),
            [UNSCORED, aggregate.start()],
            #[inline(always)]
            |index, inputs, scores| {
                let Consideration { curve, weight, .. } = &considerations[index];
                aggregate.consider(curve, *weight, inputs, scores);
            },
        );
        Ok(())
    }
}
