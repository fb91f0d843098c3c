//! Rollback: copies of a world's state, a hash that tells two states apart, and telling listeners what a jump changed.

mod differences;
mod hash;
mod rollback;
mod suspects;

pub(crate) use differences::Appearances;
pub(crate) use hash::Digest;
pub(crate) use rollback::Snapshots;
