//! One actor's value with all that bears on it, looked up once. It serves the usual write; the rest go step by step.

use super::column::Lane;
use super::shape::{Instant, hold, modify, to_f32};
use super::storage::Attribute;
use crate::Values;

/// A single-precision value that is not a modified pool.
pub(super) struct Cell<'a> {
    current: &'a mut f32,
    /// Absent where Base is Current.
    base: Option<Base<'a>>,
    caps: [f64; 2],
}

struct Base<'a> {
    value: &'a mut f32,
    add: f64,
    multiply: f64,
}

/// What a write makes of a [`Cell`].
#[derive(Clone, Copy)]
pub(super) struct Written {
    pub old: f64,
    pub new: f64,
    base: f32,
}

impl Attribute {
    #[inline(always)]
    pub(super) fn has_cells(&self) -> bool {
        matches!(self.current.values, Values::F32(_))
    }

    #[inline(always)]
    pub(super) fn cell(&mut self, slot: usize) -> Option<Cell<'_>> {
        let Values::F32(current) = &mut self.current.values else { return None };
        let base = match &mut self.base {
            Some(base) => {
                let value = &mut f32::of_mut(&mut base.values)[slot];
                Some(Base { value, add: self.add.get(slot), multiply: self.multiply.get(slot) })
            }
            None if self.modified.get(slot) => return None,
            None => None,
        };
        let mut caps = [self.shape.min, self.shape.max];
        for (cap, column) in caps.iter_mut().zip(&self.caps) {
            if let Some(column) = column {
                *cap = f32::of(&column.values)[slot].into();
            }
        }
        Some(Cell { current: &mut current[slot], base, caps })
    }
}

impl Cell<'_> {
    #[inline(always)]
    fn held(&self, value: f64) -> f64 {
        hold(value, self.caps[0], self.caps[1])
    }

    #[inline(always)]
    fn base(&self) -> f64 {
        self.base.as_ref().map_or(*self.current, |base| *base.value).into()
    }

    /// With this Base, which must be a value of the type inside the declared range.
    #[inline(always)]
    pub fn with_base(&self, value: f64) -> Written {
        let new = match &self.base {
            Some(base) => to_f32(self.held(modify(value, base.add, base.multiply))),
            None => value,
        };
        Written { old: f64::from(*self.current), new, base: value as f32 }
    }

    /// After an instant. One that moves nothing inside the caps leaves Base alone.
    #[inline(always)]
    pub fn after(&self, instant: Instant) -> Written {
        let start = if self.base.is_some() { self.held(self.base()) } else { self.base() };
        let value = to_f32(self.held(instant.apply(start)));
        self.with_base(if self.base.is_some() && value == start && !instant.replaces { self.base() } else { value })
    }

    /// Brings Current in line with new modifiers.
    #[inline(always)]
    pub fn show_again(self) -> Written {
        let written = self.with_base(self.base());
        self.store(written)
    }

    #[inline(always)]
    pub fn store(self, written: Written) -> Written {
        *self.current = written.new as f32;
        if let Some(base) = self.base {
            *base.value = written.base;
        }
        written
    }
}
