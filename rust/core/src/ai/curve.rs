//! Response curves: how much an attribute's value speaks for an option, from 0 to 1.

use super::check_finite;
use crate::store::WORD;
use crate::{Error, ErrorKind, Result};

const MAX_EXPONENT: u32 = 16;

/// A curve's shape, over x from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum CurveKind {
    /// `p0 * x + p1`.
    #[default]
    Linear = 0,
    /// x to the power `p0`, a whole number that is held to 0..=16.
    Power = 1,
    /// `x * x * (3 - 2 * x)`.
    Smoothstep = 2,
    /// 1 where x is at least `p0`, else 0.
    Threshold = 3,
}

impl TryFrom<u32> for CurveKind {
    type Error = Error;

    fn try_from(number: u32) -> Result<Self> {
        [Self::Linear, Self::Power, Self::Smoothstep, Self::Threshold].get(number as usize).copied().ok_or_else(|| {
            Error::new(ErrorKind::InvalidArgument, format_args!("{number} is not a kind of curve (0 to 3)"))
        })
    }
}

/// Maps `min..=max` to x in 0..=1, shapes it, holds it to 0..=1, and last inverts it if asked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Curve {
    /// The shape.
    pub kind: CurveKind,
    /// Gives `1 - y` instead of y.
    pub invert: bool,
    /// The input at which x is 0.
    pub min: f32,
    /// The input at which x is 1. If it is not above `min`, x is always 0.
    pub max: f32,
    /// The slope, the exponent or the edge.
    pub p0: f32,
    /// The intercept of a linear curve.
    pub p1: f32,
}

impl Curve {
    /// `slope * x + intercept`.
    pub fn linear(min: f32, max: f32, slope: f32, intercept: f32) -> Self {
        Self { kind: CurveKind::Linear, invert: false, min, max, p0: slope, p1: intercept }
    }

    /// x to the power `exponent`, at most 16.
    pub fn power(min: f32, max: f32, exponent: u32) -> Self {
        Self { kind: CurveKind::Power, min, max, p0: exponent as f32, ..Self::default() }
    }

    /// An S from 0 to 1, flat at both ends.
    pub fn smoothstep(min: f32, max: f32) -> Self {
        Self { kind: CurveKind::Smoothstep, min, max, ..Self::default() }
    }

    /// 1 from `edge` up, else 0. The edge is on x's scale, 0 to 1.
    pub fn threshold(min: f32, max: f32, edge: f32) -> Self {
        Self { kind: CurveKind::Threshold, min, max, p0: edge, ..Self::default() }
    }

    /// The same curve upside down.
    pub fn inverted(self) -> Self {
        Self { invert: !self.invert, ..self }
    }

    /// The response to one input, exactly as scoring computes it.
    pub fn evaluate(&self, input: f32) -> Result<f32> {
        self.check()?;
        if input.is_nan() {
            return Err(Error::new(ErrorKind::InvalidArgument, "a curve's input is NaN"));
        }
        let mut response = [0.0];
        self.fold_into(&[input], &mut response, |_, response| response);
        Ok(response[0])
    }

    pub(super) fn check(&self) -> Result<()> {
        check_finite("a curve's min", self.min)?;
        check_finite("a curve's max", self.max)?;
        check_finite("a curve's max - min", self.max - self.min)?;
        check_finite("a curve's p0", self.p0)?;
        check_finite("a curve's p1", self.p1)?;
        if self.kind == CurveKind::Power && libm::truncf(self.p0) != self.p0 {
            let cause = format_args!("a power curve's exponent is {}; it must be a whole number", self.p0);
            return Err(Error::new(ErrorKind::InvalidArgument, cause));
        }
        Ok(())
    }

    /// Replaces each total with `fold(total, response to its input)`.
    #[inline(always)]
    pub(super) fn fold_into(&self, inputs: &[f32], totals: &mut [f32], fold: impl Fn(f32, f32) -> f32) {
        // Deciding here keeps the branch out of the loops.
        if self.invert {
            self.fold_upright(inputs, totals, |total, y| fold(total, 1.0 - y));
        } else {
            self.fold_upright(inputs, totals, fold);
        }
    }

    #[inline(always)]
    fn fold_upright(&self, inputs: &[f32], totals: &mut [f32], fold: impl Fn(f32, f32) -> f32) {
        let Self { kind, min, max, p0, p1, .. } = *self;
        // An infinite span takes every input to 0 without a branch.
        let span = if max > min { max - min } else { f32::INFINITY };
        let place = |input: f32| unit((input - min) / span);
        match kind {
            // Rounding keeps order, so a line with both ends in range needs no holding.
            CurveKind::Linear if unit(p1).to_bits() == p1.to_bits() && unit(p0 + p1) == p0 + p1 => {
                update(totals, inputs, |total, input| fold(total, p0 * place(input) + p1));
            }
            CurveKind::Linear => update(totals, inputs, |total, input| fold(total, unit(p0 * place(input) + p1))),
            CurveKind::Smoothstep => update(totals, inputs, |total, input| {
                let x = place(input);
                fold(total, at_most_one((x * x) * (3.0 - 2.0 * x)))
            }),
            CurveKind::Threshold => update(totals, inputs, |total, input| fold(total, f32::from(place(input) >= p0))),
            CurveKind::Power if p0 == 2.0 => update(totals, inputs, |total, input| {
                let x = place(input);
                fold(total, x * x)
            }),
            CurveKind::Power => {
                for (totals, inputs) in totals.chunks_mut(WORD).zip(inputs.chunks(WORD)) {
                    let (mut x, mut y) = ([0.0; WORD], [1.0; WORD]);
                    update(&mut x, inputs, |_, input| place(input));
                    for _ in 0..MAX_EXPONENT.min(p0 as u32) {
                        update(&mut y, &x, |y, x| y * x);
                    }
                    update(totals, &y, &fold);
                }
            }
        }
    }
}

/// Holds `value` to 0..=1; NaN gives 0. Each comparison is one vector instruction, which `clamp` is not.
#[inline(always)]
pub(super) fn unit(value: f32) -> f32 {
    at_most_one(if value > 0.0 { value } else { 0.0 })
}

#[inline(always)]
fn at_most_one(value: f32) -> f32 {
    if value < 1.0 { value } else { 1.0 }
}

#[inline(always)]
pub(super) fn update(totals: &mut [f32], inputs: &[f32], next: impl Fn(f32, f32) -> f32) {
    for (total, &input) in totals.iter_mut().zip(inputs) {
        *total = next(*total, input);
    }
}
