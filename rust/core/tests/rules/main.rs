//! The cases of docs/rules.md, each named for its behaviour.

mod abilities;
mod bulk;
mod definitions;
mod effects;
mod events;
mod plain;
mod pools;
#[path = "../support/mod.rs"]
mod support;
mod tags;
