//! `cargo xtask generate`.

use anyhow::Result;
use xshell::{Shell, cmd};

/// Runs the generator in its own process, since it has to link the library that it describes.
pub fn run(sh: &Shell, args: &[String]) -> Result<()> {
    Ok(cmd!(sh, "cargo run --quiet --package attune --features headers --bin generate -- {args...}").run()?)
}
