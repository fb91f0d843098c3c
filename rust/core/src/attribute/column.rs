//! One value for each slot, at the attribute's own width.

use super::shape::{ROUNDER, Shape, to_f32, to_whole};
use crate::Storage;
use crate::store::prefetch;
use educe::Educe;

/// A column's elements, by slot.
#[derive(Debug, Educe)]
#[educe(Clone)]
pub enum Values {
    /// Counted up from the column's offset.
    U8(Vec<u8>),
    /// Counted up from the column's offset.
    U16(Vec<u16>),
    /// Counted up from the column's offset.
    U32(Vec<u32>),
    /// The values themselves.
    F32(Vec<f32>),
    /// The values themselves.
    F64(Vec<f64>),
}

/// Runs one generic expression on whichever vector a [`Values`] holds.
macro_rules! typed {
    ($values:expr, $lanes:ident => $body:expr) => {
        match $values {
            $crate::Values::U8($lanes) => $body,
            $crate::Values::U16($lanes) => $body,
            $crate::Values::U32($lanes) => $body,
            $crate::Values::F32($lanes) => $body,
            $crate::Values::F64($lanes) => $body,
        }
    };
}
pub(crate) use typed;

/// An element type.
pub(crate) trait Lane: Copy + PartialOrd + Send + Sync {
    const IS_F32: bool;

    fn decode(self, offset: f64) -> f64;
    /// `value` must be inside the range, and narrowed.
    fn encode(value: f64, offset: f64) -> Self;
    /// [`crate::ValueType::narrow`], with the type known when the code is compiled.
    fn narrow(value: f64, integral: bool) -> f64;
    fn of(values: &Values) -> &[Self];
    fn of_mut(values: &mut Values) -> &mut [Self];
}

macro_rules! lanes {
    ($($lane:ty, $variant:ident: $decode:expr, $encode:expr, $narrow:expr;)*) => {$(
        impl Lane for $lane {
            const IS_F32: bool = matches!(Storage::$variant, Storage::F32);

            #[inline(always)]
            fn decode(self, offset: f64) -> f64 {
                $decode(f64::from(self), offset)
            }

            #[inline(always)]
            fn encode(value: f64, offset: f64) -> Self {
                $encode(value, offset) as Self
            }

            #[inline(always)]
            fn narrow(value: f64, integral: bool) -> f64 {
                $narrow(value, integral)
            }

            #[inline(always)]
            fn of(values: &Values) -> &[Self] {
                let Values::$variant(lanes) = values else { unreachable!("an attribute's columns share a type") };
                lanes
            }

            #[inline(always)]
            fn of_mut(values: &mut Values) -> &mut [Self] {
                let Values::$variant(lanes) = values else { unreachable!("an attribute's columns share a type") };
                lanes
            }
        }
    )*};
}

lanes! {
    u8, U8: std::ops::Add::add, count_from, |value, _| to_whole(value);
    u16, U16: std::ops::Add::add, count_from, |value, _| to_whole(value);
    u32, U32: std::ops::Add::add, count_from, |value, _| to_whole(value);
    f32, F32: |value, _| value, |value, _| value, |value, _| to_f32(value);
    f64, F64: |value, _| value, |value, _| value, |value, integral| if integral { to_whole(value) } else { value + 0.0 };
}

/// The low bits of the sum are the integer. A float-to-integer cast would saturate, which does not vectorise.
#[inline(always)]
fn count_from(value: f64, offset: f64) -> u64 {
    (value - offset + ROUNDER).to_bits()
}

#[derive(Debug, Educe)]
#[educe(Clone)]
pub(crate) struct Column {
    pub values: Values,
    pub offset: f64,
}

impl Column {
    pub fn new(shape: &Shape, slots: usize, value: f64) -> Self {
        let values = match shape.storage {
            Storage::U8 => Values::U8(Vec::new()),
            Storage::U16 => Values::U16(Vec::new()),
            Storage::U32 => Values::U32(Vec::new()),
            Storage::F32 => Values::F32(Vec::new()),
            Storage::F64 => Values::F64(Vec::new()),
        };
        let mut column = Self { values, offset: shape.offset() };
        column.grow(slots, value);
        column
    }

    pub fn len(&self) -> usize {
        typed!(&self.values, lanes => lanes.len())
    }

    pub fn grow(&mut self, slots: usize, value: f64) {
        typed!(&mut self.values, lanes => lanes.resize(slots, Lane::encode(value, self.offset)));
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> f64 {
        // Most attributes are f32, and a branch is cheaper than a jump table.
        if let Values::F32(lanes) = &self.values { lanes[slot].into() } else { self.get_any(slot) }
    }

    #[inline(never)]
    fn get_any(&self, slot: usize) -> f64 {
        typed!(&self.values, lanes => lanes[slot].decode(self.offset))
    }

    /// `value` must be one that [`Shape::store`] gave.
    #[inline(always)]
    pub fn set(&mut self, slot: usize, value: f64) {
        if let Values::F32(lanes) = &mut self.values { lanes[slot] = value as f32 } else { self.set_any(slot, value) }
    }

    #[inline(never)]
    fn set_any(&mut self, slot: usize, value: f64) {
        typed!(&mut self.values, lanes => lanes[slot] = Lane::encode(value, self.offset));
    }

    /// [`Column::get`], where `single` promises a column of f32.
    #[inline(always)]
    pub fn read(&self, single: bool, slot: usize) -> f64 {
        if single { f32::of(&self.values)[slot].into() } else { self.get(slot) }
    }

    /// [`Column::set`], where `single` promises a column of f32.
    #[inline(always)]
    pub fn write(&mut self, single: bool, slot: usize, value: f64) {
        if single { f32::of_mut(&mut self.values)[slot] = value as f32 } else { self.set(slot, value) }
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: usize) {
        if let Values::F32(lanes) = &self.values {
            prefetch(lanes, slot);
        }
    }

    pub fn memory_bytes(&self) -> usize {
        typed!(&self.values, lanes => size_of_val(lanes.as_slice()))
    }
}

/// A column of f64 that takes no memory until some slot differs from its usual value.
#[derive(Debug, Educe)]
#[educe(Clone)]
pub(crate) struct Sparse {
    pub values: Vec<f64>,
    usual: f64,
}

impl Sparse {
    pub fn new(usual: f64) -> Self {
        Self { values: Vec::new(), usual }
    }

    pub fn is_used(&self) -> bool {
        !self.values.is_empty()
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> f64 {
        self.values.get(slot).copied().unwrap_or(self.usual)
    }

    /// `slots` is how long the column becomes if this is its first use.
    #[inline(always)]
    pub fn set(&mut self, slot: usize, value: f64, slots: impl FnOnce() -> usize) {
        if let Some(cell) = self.values.get_mut(slot) {
            *cell = value;
        } else if value.to_bits() != self.usual.to_bits() {
            self.first_use(slot, value, slots());
        }
    }

    #[cold]
    #[inline(never)]
    fn first_use(&mut self, slot: usize, value: f64, slots: usize) {
        self.values.resize(slots, self.usual);
        self.values[slot] = value;
    }

    #[inline(always)]
    pub fn reset(&mut self, slot: usize) {
        self.set(slot, self.usual, || 0);
    }

    pub fn grow(&mut self, slots: usize) {
        if self.is_used() {
            self.values.resize(slots, self.usual);
        }
    }
}
