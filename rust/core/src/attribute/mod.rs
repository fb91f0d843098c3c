//! Attributes: typed columns, and the rules by which writes, modifiers and caps move them.

mod access;
mod afford;
mod announce;
mod batch;
mod bulk;
mod cell;
pub(crate) mod column;
mod explain;
mod fold;
mod kernel;
mod max_change;
mod persist;
mod refresh;
mod replicated;
mod rule;
mod saved;
mod shape;
mod stale;
mod storage;
mod view;
mod write;

pub use access::{AttributeInfo, AttributeValue};
pub(crate) use announce::Audience;
pub use column::Values;
pub use explain::{ExplainKind, ExplainLine, ExplainState};
pub use max_change::MaxChange;
pub(crate) use refresh::Assignment;
pub(crate) use rule::{ActorRule, AttributeRule, Trigger};
pub(crate) use saved::SavedValue;
pub(crate) use shape::{Shape, saturate};
pub(crate) use stale::{Need, Stale};
pub(crate) use storage::Attribute;
pub use view::ColumnView;

/// An attribute's place in the order of declaration.
pub(crate) type AttributeId = u16;

/// The id that names no attribute.
pub(crate) const NO_ATTRIBUTE: AttributeId = AttributeId::MAX;
