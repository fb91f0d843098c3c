//! An attribute's type and declared range, and the arithmetic that every path must do alike.

use crate::definition::spec::AttributeSpec;
use crate::{Op, Storage, ValueType};

const EXACT_INTEGERS: f64 = (1u64 << 53) as f64;
/// Adding this to a smaller number rounds it to a whole one, half to even, on every processor.
pub(super) const ROUNDER: f64 = (1u64 << 52) as f64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shape {
    pub value_type: ValueType,
    pub storage: Storage,
    pub pool: bool,
    pub optional: bool,
    pub min: f64,
    pub max: f64,
    pub initial: f64,
}

impl Shape {
    pub fn new(spec: &AttributeSpec) -> Result<Self, String> {
        let value_type = spec.value_type.unwrap_or(ValueType::F32);
        let (min, max) = (spec.min.unwrap_or(f64::NEG_INFINITY), spec.max.unwrap_or(f64::INFINITY));
        let initial = spec.initial.unwrap_or(if min.is_finite() { min } else { 0.0 });
        if min.is_nan() || max.is_nan() || !initial.is_finite() {
            return Err("min, max and initial must be numbers".into());
        }
        let fit = |bound: f64, widest: f64| hold(bound, -widest, widest) + 0.0;
        let (low, high) = match value_type {
            ValueType::Integral => (fit(min.ceil(), EXACT_INTEGERS), fit(max.floor(), EXACT_INTEGERS)),
            ValueType::F32 => (to_f32(fit(min, f32::MAX.into())), to_f32(fit(max, f32::MAX.into()))),
            ValueType::F64 => (fit(min, f64::MAX), fit(max, f64::MAX)),
        };
        if low > high {
            return Err(format!("the range from {min} to {max} holds no value"));
        }
        let storage = match value_type {
            ValueType::F32 => Storage::F32,
            ValueType::Integral if high - low <= u8::MAX.into() => Storage::U8,
            ValueType::Integral if high - low <= u16::MAX.into() => Storage::U16,
            ValueType::Integral if high - low <= u32::MAX.into() => Storage::U32,
            ValueType::Integral | ValueType::F64 => Storage::F64,
        };
        let shape =
            Self { value_type, storage, pool: spec.pool, optional: spec.optional, min: low, max: high, initial };
        Ok(Self { initial: shape.store(initial), ..shape })
    }

    /// What a stored integer is counted up from.
    pub fn offset(&self) -> f64 {
        if matches!(self.storage, Storage::F32 | Storage::F64) { 0.0 } else { self.min }
    }

    /// The nearest value of the type inside the declared range.
    #[inline(always)]
    pub fn store(&self, value: f64) -> f64 {
        self.value_type.narrow(hold(value, self.min, self.max))
    }

    /// A number to compare with stored values: 0.7 must equal the f32 that was written as 0.7.
    #[inline]
    pub fn comparable(&self, value: f64) -> f64 {
        if self.value_type == ValueType::F32 { to_f32(value) } else { value }
    }
}

impl ValueType {
    /// The nearest value of the type.
    #[inline(always)]
    pub(super) fn narrow(self, value: f64) -> f64 {
        match self {
            Self::F32 => to_f32(value),
            Self::Integral => to_whole(value),
            Self::F64 => value + 0.0,
        }
    }

    /// [`ValueType::narrow`] for a value that may be too large for the type.
    #[inline(always)]
    pub(super) fn nearest_finite(self, value: f64) -> f64 {
        self.narrow(if self == Self::F32 { hold(value, f32::MIN.into(), f32::MAX.into()) } else { value })
    }
}

/// Clamps, with `min` winning over `max`. NaN gives `max`. Each half compiles to one instruction.
#[inline(always)]
pub(crate) fn hold<T: PartialOrd>(value: T, min: T, max: T) -> T {
    let value = if value < max { value } else { max };
    if value > min { value } else { min }
}

#[inline(always)]
pub(crate) fn saturate(value: f64) -> f64 {
    hold(value, f64::MIN, f64::MAX)
}

/// Adding zero turns -0 into 0, so equal values have equal bits.
#[inline(always)]
pub(super) fn to_f32(value: f64) -> f64 {
    f64::from(value as f32 + 0.0)
}

#[inline(always)]
pub(super) fn to_whole(value: f64) -> f64 {
    let size = value.abs();
    (if size < ROUNDER { size + ROUNDER - ROUNDER } else { size }).copysign(value) + 0.0
}

/// Base with its modifiers. A `multiply` of NaN marks an override, whose value is then in `add`.
#[inline(always)]
pub(super) fn modify(base: f64, add: f64, multiply: f64) -> f64 {
    if multiply.is_nan() { add } else { saturate(base + add) * multiply }
}

/// Any instant operation, as one multiplication and one addition.
#[derive(Clone, Copy)]
pub(super) struct Instant {
    scale: f64,
    offset: f64,
    /// An override replaces Base even when it moves nothing inside the caps.
    pub replaces: bool,
}

impl Instant {
    #[inline(always)]
    pub fn new(op: Op, magnitude: f64) -> Self {
        let (scale, offset) = match op {
            Op::Add => (1.0, magnitude),
            Op::Multiply => (magnitude, 0.0),
            Op::Override => (0.0, magnitude),
            Op::AddPercent => (percent_factor(magnitude), 0.0),
        };
        Self { scale, offset, replaces: op == Op::Override }
    }

    #[inline(always)]
    pub fn apply(self, start: f64) -> f64 {
        start * self.scale + self.offset
    }

    /// The instant, held between two caps, for a single-precision value at twice the speed, if the magnitude is single too.
    ///
    /// The bits are the same: only one of the two operations rounds, and a double is so wide that rounding to it first
    /// changes nothing.
    #[inline(always)]
    pub fn in_single_precision(self) -> Option<impl Fn(f64, [f64; 2]) -> f64 + Copy> {
        let (scale, offset) = (self.scale as f32, self.offset as f32);
        let exact = f64::from(scale) == self.scale && f64::from(offset) == self.offset;
        exact.then_some(move |start: f64, [min, max]: [f64; 2]| {
            f64::from(hold(start as f32 * scale + offset, min as f32, max as f32) + 0.0)
        })
    }
}

/// Summed percentages stop at nothing left; they never flip the sign.
#[inline(always)]
pub(super) fn percent_factor(percent: f64) -> f64 {
    hold(1.0 + percent, 0.0, f64::MAX)
}
