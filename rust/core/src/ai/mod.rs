//! Utility AI for every actor at once: eligibility, scores, noise and choice.
//!
//! The kernels are plain loops over slices. The vector path gives them blocks of a column and the scalar path one
//! actor, so both do the same arithmetic in the same order.

mod choice;
mod column;
mod curve;
mod metric;
mod noise;
mod persist;
mod score;
mod select;
mod storage;
#[cfg(test)]
mod tests;
mod utility;

pub use curve::{Curve, CurveKind};
pub use score::{Aggregate, Consideration};
pub(crate) use storage::Ai;
pub use storage::MAX_SCORE_SLOTS;

use crate::store::WORD;
use crate::{Error, ErrorKind, Result};

/// The greatest size of a weight, a variance or a bound of the noise. It keeps every score finite.
pub const MAX_FACTOR: f32 = 1e12;

/// Actors that a kernel takes through all its stages at once, so that only the first stage leaves the nearest cache.
const BLOCK: usize = 8 * WORD;

fn check_finite(what: &str, value: f32) -> Result<()> {
    crate::limits::finite(value.into(), what).map(drop)
}

fn check_factor(what: &str, value: f32) -> Result<()> {
    if value.abs() <= MAX_FACTOR {
        return Ok(());
    }
    Err(Error::new(ErrorKind::InvalidArgument, format_args!("{what} is {value:e}; it must be within ±{MAX_FACTOR:e}")))
}
