//! Saves, rollback and the state hash.

mod damaged;
mod fixtures;
mod hash;
mod listener;
mod play;
mod portrait;
mod rollback;
mod samples;
mod saves;
mod simulation;
#[path = "../support/mod.rs"]
mod support;
