//! Between Godot's values and the core's.

pub mod data;
pub mod names;
pub mod records;
pub mod values;

use crate::reply::invalid_argument;
use attune_core::{Actor, Application, Error, FOREVER, NamedValue, Result};
use godot::prelude::*;

/// Handles cross as Godot's signed integers, bit for bit.
pub fn actor(handle: i64) -> Actor {
    Actor::from_bits(handle as u64)
}

pub fn handle(actor: Actor) -> i64 {
    actor.to_bits() as i64
}

pub fn application(instigator: i64, level: f64, values: &[NamedValue]) -> Application<'_> {
    Application { instigator: actor(instigator), level, values }
}

/// Reads an array of handles in place.
pub fn actors(handles: &PackedInt64Array) -> &[Actor] {
    let handles = handles.as_slice();
    // SAFETY: `Actor` is a transparent `u64`, which has the layout of an `i64`, and any bits are a valid one.
    unsafe { std::slice::from_raw_parts(handles.as_ptr().cast(), handles.len()) }
}

/// Godot's integers are signed and 64 bits wide; most of the core's are not.
pub fn unsigned<T: TryFrom<i64>>(number: i64, what: &str) -> Result<T> {
    T::try_from(number).map_err(|_| invalid_argument(format_args!("{what} is {number}, which is out of range")))
}

/// One of the constants of the `Attune` class.
pub fn constant<T: TryFrom<u32, Error = Error>>(number: i64, what: &str) -> Result<T> {
    T::try_from(unsigned(number, what)?)
}

/// A duration in ticks, or `Attune.FOREVER`.
pub fn duration(ticks: i64) -> Result<u64> {
    if ticks == FOREVER as i64 { Ok(FOREVER) } else { unsigned(ticks, "ticks") }
}

/// Fills a packed array through one pointer; `collect` would call the engine for each element.
pub fn pack<T: godot::meta::PackedElement>(length: usize, items: impl Iterator<Item = T>) -> PackedArray<T> {
    let mut packed = PackedArray::new();
    packed.resize(length);
    packed.as_mut_slice().iter_mut().zip(items).for_each(|(place, item)| *place = item);
    packed
}
