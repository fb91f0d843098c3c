//! `cargo xtask demo`.

use crate::task::{self, Program};
use anyhow::{Context, Result};
use xshell::Shell;

/// The first row is the default.
#[rustfmt::skip]
pub const DEMOS: &[Program] = &[
];

pub fn run(sh: &Shell, args: &[String]) -> Result<()> {
    match args.split_first() {
        Some((name, args)) => (task::find(DEMOS, name)?.run)(sh, args),
        None => (DEMOS.first().context("there is no demo")?.run)(sh, args),
    }
}
