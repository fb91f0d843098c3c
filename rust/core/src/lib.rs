//! Attune's rules as a safe Rust library.

pub mod ai;
mod error;
pub mod executor;
pub mod formula;

pub use error::{Error, ErrorKind, Result};
