//! Tags: dotted names, the counted sets that actors hold, and conditions over them.

mod access;
mod condition;
mod name;
mod query;
mod sets;
mod table;

pub use access::TagInfo;
pub use condition::Condition;
pub(crate) use condition::Requirement;
pub use name::Tag;
pub(crate) use query::keep_where;
pub(crate) use sets::{SetKey, TagSets};
pub(crate) use table::TagTable;
