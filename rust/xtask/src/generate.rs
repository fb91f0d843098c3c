//! `cargo xtask generate`.
//!
//! The generator has to link the exports that it describes, so it is a test inside the library's own crate.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

/// Rewrites the generated files.
pub fn run(sh: &Shell, args: &[String]) -> Result<()> {
    ensure!(args.is_empty(), "`generate` takes no arguments");
    let _write = sh.push_env("ATTUNE_GENERATE", "1");
    check(sh)
}

/// Fails if a generated file is stale.
pub fn check(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo test --quiet --package attune --features headers --lib generate").run()?)
}
