//! One actor's value with all that bears on it, and what a write makes of it.
//!
//! Single writes, batches and column passes all work through a [`Cell`], so they give the same bits.

use super::shape::{hold, modify};
use super::storage::Attribute;
use crate::{ValueType, Values};

/// Without `GENERAL`, the caps are the declared range and `multiply` is 1, which saves a column pass some steps.
#[derive(Clone, Copy)]
pub(super) struct Cell<N, const GENERAL: bool = true> {
    pub current: f64,
    pub base: f64,
    pub add: f64,
    pub multiply: f64,
    pub caps: [f64; 2],
    /// Whether writes aim at Current rather than at Base.
    pub as_seen: bool,
    /// Gives the nearest value of the type.
    pub narrow: N,
}

/// What a write makes of a [`Cell`].
#[derive(Clone, Copy)]
pub(super) struct Written {
    /// If not, nothing is stored: Base stays as it was, even outside the caps.
    pub moves: bool,
    /// What the write aimed at: Base, or Current for a value that is written as seen.
    pub value: f64,
    pub current: f64,
}

impl<N: Fn(f64) -> f64, const GENERAL: bool> Cell<N, GENERAL> {
    /// The nearest value of the type inside the caps.
    #[inline(always)]
    pub fn held(&self, value: f64) -> f64 {
        (self.narrow)(hold(value, self.caps[0], self.caps[1]))
    }

    /// What an instant starts from, and so what can pay a cost.
    #[inline(always)]
    pub fn start(&self) -> f64 {
        match (self.as_seen, GENERAL) {
            (true, _) => self.current,
            (false, true) => hold(self.base, self.caps[0], self.caps[1]),
            (false, false) => self.base,
        }
    }

    /// What Current is with this Base.
    #[inline(always)]
    pub fn shown(&self, base: f64) -> f64 {
        self.held(if GENERAL { modify(base, self.add, self.multiply) } else { base + self.add })
    }

    /// Writes a value of the type. One that `replaces` sets Base even if it moves nothing inside the caps.
    #[inline(always)]
    pub fn written(&self, value: f64, replaces: bool) -> Written {
        let moves = (value != self.start()) | (replaces & !self.as_seen);
        Written { moves, value, current: if self.as_seen { value } else { self.shown(value) } }
    }
}

/// How a value is stored. Each function that takes one is inlined with a literal, and so compiles to straight code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// Single-precision, and Base is Current.
    Joined,
    /// Single-precision, with a column for Base.
    Split,
    /// Whatever it is.
    Any,
}

impl Attribute {
    /// The narrowest layout that is true of the value.
    #[inline(always)]
    pub(super) fn layout(&self, slot: usize) -> Layout {
        match (&self.current.values, &self.base) {
            (Values::F32(_), Some(_)) => Layout::Split,
            (Values::F32(_), None) if !self.modified.get(slot) => Layout::Joined,
            _ => Layout::Any,
        }
    }

    #[inline(always)]
    pub(super) fn cell(&self, layout: Layout, slot: usize) -> Cell<impl Fn(f64) -> f64 + Copy + use<>> {
        let single = layout != Layout::Any;
        let value_type = if single { ValueType::F32 } else { self.shape.value_type };
        let (current, narrow) = (self.current.read(single, slot), move |value| value_type.narrow(value));
        let caps = self.read_caps(single, slot);
        let (base, as_seen) = match &self.base {
            Some(base) if layout != Layout::Joined => (base.read(single, slot), false),
            None if !single && self.modified.get(slot) => {
                (narrow(self.pool_base.get(slot)), self.is_written_as_seen(slot))
            }
            _ => return Cell { current, base: current, add: 0.0, multiply: 1.0, caps, as_seen: true, narrow },
        };
        Cell { current, base, add: self.add.get(slot), multiply: self.multiply.get(slot), caps, as_seen, narrow }
    }

    /// A modified pool that is written as seen must then have its Base worked out again.
    #[inline(always)]
    pub(super) fn store(&mut self, layout: Layout, slot: usize, written: Written) {
        if layout == Layout::Split || layout == Layout::Any && !self.is_written_as_seen(slot) {
            self.store_base(layout, slot, written.value);
        }
        self.current.write(layout != Layout::Any, slot, written.current);
    }

    /// Does nothing where Base is Current.
    #[inline(always)]
    fn store_base(&mut self, layout: Layout, slot: usize, base: f64) {
        match &mut self.base {
            Some(column) => column.write(layout != Layout::Any, slot, base),
            None if self.modified.get(slot) => self.pool_base.set(slot, base, || self.current.len()),
            None => {}
        }
    }

    /// Brings a plain attribute's Current in line with new modifiers. Gives what it was and what it is.
    #[inline(always)]
    pub(super) fn show_again(&mut self, slot: usize) -> [f64; 2] {
        if self.layout(slot) == Layout::Split {
            self.show_again_as(Layout::Split, slot)
        } else {
            self.show_any_again(slot)
        }
    }

    #[inline(never)]
    fn show_any_again(&mut self, slot: usize) -> [f64; 2] {
        self.show_again_as(Layout::Any, slot)
    }

    #[inline(always)]
    fn show_again_as(&mut self, layout: Layout, slot: usize) -> [f64; 2] {
        let cell = self.cell(layout, slot);
        let value = cell.shown(cell.base);
        self.current.write(layout != Layout::Any, slot, value);
        [cell.current, value]
    }

    /// [`Cell::start`].
    #[inline(always)]
    pub fn start(&self, slot: usize) -> f64 {
        match self.layout(slot) {
            Layout::Joined => self.cell(Layout::Joined, slot).start(),
            Layout::Split => self.cell(Layout::Split, slot).start(),
            Layout::Any => self.start_of_any(slot),
        }
    }

    #[inline(never)]
    fn start_of_any(&self, slot: usize) -> f64 {
        self.cell(Layout::Any, slot).start()
    }

    /// [`Cell::held`].
    pub fn held(&self, slot: usize, value: f64) -> f64 {
        self.cell(Layout::Any, slot).held(value)
    }

    /// Stores Base, and gives what Current must become.
    #[inline(always)]
    pub fn rebase(&mut self, slot: usize, base: f64) -> f64 {
        self.store_base(Layout::Any, slot, base);
        self.cell(Layout::Any, slot).shown(base)
    }
}
