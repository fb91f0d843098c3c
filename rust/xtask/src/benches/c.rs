//! The benchmark of the C API. Its sources are in `benches/c`.

use crate::c_examples;
use anyhow::Result;
use xshell::Shell;

pub fn run(sh: &Shell, args: &[String]) -> Result<()> {
    let bench = c_examples::compile(sh, c_examples::bench(sh)?)?;
    Ok(sh.cmd(bench).args(args).quiet().run()?)
}
