//! Definitions: read from JSON or built in code, checked and compiled as a whole, then put into the world.

mod catalog;
mod compile;
mod dependants;
mod expression;
mod fault;
mod fields;
mod graph;
mod install;
mod json;
mod sizes;
pub mod spec;

pub(crate) use catalog::Catalog;
pub(crate) use expression::{Expression, Frame, Input, Span};
pub use json::schema;
