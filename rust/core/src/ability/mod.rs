//! Abilities: whether one may start, what starting it does, and casts that take time.

mod activate;
mod cast;
mod check;
mod definition;

pub use cast::AbilityState;
pub(crate) use cast::period_of;
pub use check::Gate;
pub use definition::SimpleAbility;
pub(crate) use definition::{Ability, Channel, Payload};
