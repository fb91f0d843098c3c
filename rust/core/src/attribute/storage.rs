//! One attribute's columns. Only `current` always exists; each other one appears when some actor first needs it.

use super::column::{Column, Sparse};
use super::shape::{Shape, modify};
use crate::Field;
use crate::store::{Plane, bytes, prefetch};
use educe::Educe;

/// A free slot holds the initial value and no modifiers or caps, so spawning writes nothing.
#[derive(Debug, Educe)]
#[educe(Clone)]
pub(crate) struct Attribute {
    pub shape: Shape,
    pub current: Column,
    /// A plain attribute's Base. Until an actor has a modifier or a cap, Base is Current.
    pub base: Option<Column>,
    /// The folded modifiers, as [`modify`] takes them.
    pub add: Sparse,
    pub multiply: Sparse,
    /// Where percentages are summed, the two parts of a plain attribute's `multiply`, which a newer modifier goes on from.
    pub percent: Sparse,
    pub product: Sparse,
    /// The lower and upper caps in force.
    pub caps: [Option<Column>; 2],
    /// The caps that were set on the actor itself, or NaN.
    pub own_caps: [Sparse; 2],
    /// The actors whose pool has modifiers. For the others, Base is Current.
    pub modified: Plane,
    /// A modified pool's Base. Damage passes through buffs, so it may lie outside the declared range.
    pub pool_base: Sparse,
    /// The actors that have an optional attribute.
    pub present: Plane,
}

impl Attribute {
    pub fn new(shape: Shape, slots: usize) -> Self {
        let mut attribute = Self {
            shape,
            current: Column::new(&shape, 0, shape.initial),
            base: None,
            add: Sparse::new(0.0),
            multiply: Sparse::new(1.0),
            percent: Sparse::new(0.0),
            product: Sparse::new(1.0),
            caps: [None, None],
            own_caps: [Sparse::new(f64::NAN), Sparse::new(f64::NAN)],
            modified: Plane::default(),
            pool_base: Sparse::new(0.0),
            present: Plane::default(),
        };
        attribute.grow(slots);
        attribute
    }

    /// Each typed column, with what a free slot holds in it.
    #[inline(always)]
    fn for_each_column(&mut self, mut visit: impl FnMut(&mut Column, f64)) {
        let (shape, [min, max]) = (&self.shape, &mut self.caps);
        visit(&mut self.current, shape.initial);
        for (column, value) in [(&mut self.base, shape.initial), (min, shape.min), (max, shape.max)] {
            column.iter_mut().for_each(|column| visit(column, value));
        }
    }

    #[inline(always)]
    fn sparse_columns(&mut self) -> [&mut Sparse; 7] {
        let [min, max] = &mut self.own_caps;
        [&mut self.add, &mut self.multiply, &mut self.percent, &mut self.product, &mut self.pool_base, min, max]
    }

    pub fn grow(&mut self, slots: usize) {
        self.for_each_column(|column, value| column.grow(slots, value));
        self.sparse_columns().into_iter().for_each(|column| column.grow(slots));
        // Views point into this plane, so it must not grow by itself.
        self.present.grow(if self.shape.optional { slots } else { 0 });
    }

    /// Takes on a new range or initial value, with the same storage. Live actors then need recomputing.
    pub fn reshape(&mut self, shape: Shape, is_live: impl Fn(usize) -> bool) {
        self.split_base();
        // Recomputing a pool must see the caps that it had, to tell that one closed in on it.
        for (side, narrows) in [shape.min > self.shape.min, shape.max < self.shape.max].into_iter().enumerate() {
            if narrows && shape.pool {
                self.make_cap_column(side);
            }
        }
        self.shape = shape;
        for slot in 0..self.current.len() {
            if !(is_live(slot) && self.is_on(slot)) {
                self.reset(slot);
            } else if let Some(base) = &mut self.base {
                base.set(slot, shape.store(base.get(slot)));
            }
        }
    }

    #[inline]
    pub fn reset(&mut self, slot: usize) {
        if self.base.is_none() && !(self.shape.pool || self.shape.optional) {
            return self.current.set(slot, self.shape.initial);
        }
        self.for_each_column(|column, value| column.set(slot, value));
        self.sparse_columns().into_iter().for_each(|column| column.reset(slot));
        self.modified.set(slot, false);
        self.present.set(slot, false);
    }

    #[inline(always)]
    pub fn is_on(&self, slot: usize) -> bool {
        !self.shape.optional || self.present.get(slot)
    }

    #[inline(always)]
    pub fn read(&self, slot: usize, field: Field) -> f64 {
        if field == Field::Current { self.current.get(slot) } else { self.read_other(slot, field) }
    }

    fn read_other(&self, slot: usize, field: Field) -> f64 {
        match field {
            Field::Current => self.current.get(slot),
            Field::Min => self.caps_of(slot)[0],
            Field::Max => self.caps_of(slot)[1],
            // A modified pool's Base is a double, and may lie beyond the type's largest value.
            Field::Base => self.shape.value_type.nearest_finite(self.base_of(slot)),
        }
    }

    #[inline(always)]
    pub fn base_of(&self, slot: usize) -> f64 {
        match &self.base {
            Some(base) => base.get(slot),
            None if self.modified.get(slot) => self.pool_base.get(slot),
            None => self.current.get(slot),
        }
    }

    #[inline(always)]
    pub fn caps_of(&self, slot: usize) -> [f64; 2] {
        self.read_caps(false, slot)
    }

    #[inline(always)]
    pub(super) fn read_caps(&self, single: bool, slot: usize) -> [f64; 2] {
        let mut caps = [self.shape.min, self.shape.max];
        for (cap, column) in caps.iter_mut().zip(&self.caps) {
            if let Some(column) = column {
                *cap = column.read(single, slot);
            }
        }
        caps
    }

    /// Whether writes aim at Current. Under an override or a zero multiplier even a pool's writes go to Base.
    #[inline(always)]
    pub fn is_written_as_seen(&self, slot: usize) -> bool {
        self.shape.pool && self.multiply.get(slot).abs() > 0.0
    }

    /// What Current is with this Base, before the caps.
    #[inline(always)]
    pub fn unheld(&self, slot: usize, base: f64) -> f64 {
        modify(base, self.add.get(slot), self.multiply.get(slot))
    }

    /// Gives a plain attribute its Base column. It must come before anything that parts Current from Base.
    #[inline(always)]
    fn split_base(&mut self) {
        if self.base.is_none() && !self.shape.pool {
            self.copy_base();
        }
    }

    #[cold]
    #[inline(never)]
    fn copy_base(&mut self) {
        self.base = Some(self.current.clone());
    }

    #[inline(always)]
    pub fn set_modifiers(&mut self, slot: usize, add: f64, multiply: f64) {
        if add != 0.0 || multiply != 1.0 {
            self.split_base();
        }
        self.add.set(slot, add, || self.current.len());
        self.multiply.set(slot, multiply, || self.current.len());
    }

    pub fn set_own_cap(&mut self, slot: usize, side: usize, value: f64) {
        self.split_base();
        self.own_caps[side].set(slot, value, || self.current.len());
    }

    #[inline(always)]
    pub fn set_caps(&mut self, slot: usize, caps: [f64; 2]) {
        for (side, declared) in [self.shape.min, self.shape.max].into_iter().enumerate() {
            if self.caps[side].is_none() && caps[side] != declared {
                self.make_cap_column(side);
            }
            self.caps[side].iter_mut().for_each(|column| column.set(slot, caps[side]));
        }
    }

    #[cold]
    fn make_cap_column(&mut self, side: usize) {
        self.split_base();
        let declared = [self.shape.min, self.shape.max][side];
        self.caps[side].get_or_insert_with(|| Column::new(&self.shape, self.current.len(), declared));
    }

    /// Makes what a view of the field points into, if no actor has needed it yet.
    pub fn make_column(&mut self, field: Field) {
        match field {
            Field::Current => {}
            Field::Min | Field::Max => self.make_cap_column(usize::from(field == Field::Max)),
            // At its full length the plane does not move when a bit is set.
            Field::Base if self.shape.pool => self.modified.grow(self.current.len()),
            Field::Base => self.split_base(),
        }
    }

    /// What recomputing the value will touch.
    #[inline(always)]
    pub fn prefetch(&self, slot: usize) {
        self.current.prefetch(slot);
        if let Some(base) = &self.base {
            base.prefetch(slot);
            prefetch(&self.add.values, slot);
        }
    }

    pub fn memory_bytes(&self) -> usize {
        let typed = self.caps.iter().chain([&self.base]).flatten().chain([&self.current]);
        let sparse =
            self.own_caps.iter().chain([&self.add, &self.multiply, &self.percent, &self.product, &self.pool_base]);
        typed.map(Column::memory_bytes).chain(sparse.map(|column| bytes(&column.values))).sum()
    }
}
