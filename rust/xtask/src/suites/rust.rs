//! The tests that Cargo knows about.

use anyhow::Result;
use xshell::{Shell, cmd};

pub fn run(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo test --workspace --no-fail-fast --quiet").run()?)
}
