//! Flat containers. They hold no pointers, so a snapshot of them is a copy.

mod arena;
mod chains;
mod lists;
mod plane;
mod slots;

pub(crate) use arena::Arena;
pub(crate) use chains::{Chains, Link, linked};
pub(crate) use lists::{List, Lists};
pub(crate) use plane::{Plane, WORD, set_bits};
pub(crate) use slots::Slots;

/// The index that names nothing.
pub(crate) const NONE: u32 = u32::MAX;

/// Bytes that a vector has in use.
pub(crate) fn bytes<T>(items: &[T]) -> usize {
    size_of_val(items)
}
