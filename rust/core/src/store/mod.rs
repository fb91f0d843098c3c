//! Flat containers. They hold no pointers, so a snapshot of them is a copy.

mod arena;
mod chains;
mod lists;
mod names;
mod plane;
mod slots;

pub(crate) use arena::Arena;
pub(crate) use chains::{ABREAST, Chains, Link, linked};
pub(crate) use lists::{List, Lists};
pub(crate) use names::Names;
pub(crate) use plane::{Plane, WORD, set_bits};
pub(crate) use slots::Slots;

/// The index that names nothing.
pub(crate) const NONE: u32 = u32::MAX;

/// Bytes that a vector has in use.
pub(crate) fn bytes<T>(items: &[T]) -> usize {
    size_of_val(items)
}

/// Starts to bring an item into the cache. Any index will do.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let item = items.as_ptr().wrapping_add(index);
    branches::prefetch_read_data::<T, 0>(item);
    if size_of::<T>() > align_of::<T>() {
        // It may end in the next cache line.
        branches::prefetch_read_data::<u8, 0>(item.wrapping_add(1).cast::<u8>().wrapping_sub(1));
    }
}

/// Lengthens `items` with `blank` until `index` is in it.
#[inline(always)]
pub(crate) fn reach<T: Clone>(items: &mut Vec<T>, index: usize, blank: T) -> &mut T {
    if index < items.len() { &mut items[index] } else { lengthen(items, index + 1, blank) }
}

/// Gives the new last item.
#[cold]
#[inline(never)]
fn lengthen<T: Clone>(items: &mut Vec<T>, length: usize, blank: T) -> &mut T {
    // Doubling would leave a large world with up to twice the memory that it needs.
    if length > items.capacity() {
        items.reserve_exact(length - items.len() + (length / 8).max(length.min(4096)));
    }
    items.resize(length, blank);
    &mut items[length - 1]
}
