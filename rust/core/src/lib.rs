//! Attune's rules as a safe Rust library.

mod error;

pub use error::{Error, ErrorKind, Result};
