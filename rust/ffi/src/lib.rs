//! Attune's C ABI. The exports convert and forward: the rules are in `attune-core`, and locking, callbacks and hooks in
//! `attune-host`.

pub mod abi;
mod boundary;
mod convert;
mod deferral;
mod exports;
#[cfg(all(test, feature = "headers"))]
mod generate;
