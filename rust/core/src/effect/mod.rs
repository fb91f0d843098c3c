//! Effects: what is applied to an actor, and the rows that keep it there.

mod apply;
mod conditional;
mod definition;
mod lasting;
mod periodic;
mod procs;
mod query;
mod remove;
mod row;
mod stack;
mod start;
mod store;

pub use apply::{Application, Applied, NamedValue};
pub(crate) use definition::{Effect, Hit, Lifetime, Modifier, Proc, Stacking};
pub use lasting::Lasting;
pub(crate) use periodic::pulse_tick;
pub(crate) use procs::Happening;
pub use query::EffectInfo;
pub(crate) use row::{Detail, Note, Role, Row, Target, Term, stacked};
pub(crate) use store::Effects;
