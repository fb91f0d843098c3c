//! `cargo xtask package`.

use anyhow::{Result, bail};
use xshell::Shell;

pub fn run(_sh: &Shell, _args: &[String]) -> Result<()> {
    bail!("there is nothing to package yet")
}
