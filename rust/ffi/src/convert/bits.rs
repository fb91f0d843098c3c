//! Flags and reserved fields. Bits that have no meaning yet are refused, so that a later version can give them one.

use attune_core::{Error, Result};

use crate::boundary::invalid;

/// Whether each of the `known` flags is set. Any other bit is an error.
#[inline(always)]
pub fn flags<const N: usize>(bits: u32, known: [u32; N], owner: &str) -> Result<[bool; N]> {
    match known.iter().fold(bits, |unknown, flag| unknown & !flag) {
        0 => Ok(known.map(|flag| bits & flag != 0)),
        unknown => Err(not_a_flag(unknown, owner)),
    }
}

#[inline(always)]
pub fn reserved(value: u32, owner: &str) -> Result<()> {
    if value == 0 { Ok(()) } else { Err(not_zero(value, owner)) }
}

#[cold]
fn not_a_flag(bits: u32, owner: &str) -> Error {
    invalid(format_args!("{bits:#x} is not a flag of {owner}"))
}

#[cold]
fn not_zero(value: u32, owner: &str) -> Error {
    invalid(format_args!("`reserved` is {value} in {owner}; zero a struct before filling it in"))
}
