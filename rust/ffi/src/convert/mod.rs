//! Between the structs of the ABI and the core's own types.

mod arguments;
mod bits;
mod definitions;
mod reports;

pub use arguments::{Conditions, application, conditions, considerations, cues, with_gate};
pub use bits::flags;
pub use reports::narrow;
