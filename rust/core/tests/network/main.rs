//! Replication and prediction.

mod convergence;
mod malformed;
mod packets;
mod prediction;
mod replication;
mod session;
#[path = "../support/mod.rs"]
mod support;
