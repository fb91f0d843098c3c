//! Long and hostile runs of the library. Linux only.

use super::c::program;
use crate::instrumented;
use crate::native::{self, Build};
use anyhow::Result;
use xshell::{Shell, cmd};

pub fn run(sh: &Shell) -> Result<()> {
    let library = native::library(sh)?;
    for name in ["limits", "soak"] {
        let program = program(name).link(&library).compile(sh)?;
        cmd!(sh, "{program}").run()?;
    }
    let unloading = Build::c("c-unloading").sources(["tests/c/programs/unloading.c"]).compile(sh)?;
    Ok(cmd!(sh, "{unloading} {library}").run()?)
}

pub fn races(sh: &Shell) -> Result<()> {
    let threads = instrumented::for_races(sh, program("threads"))?.compile(sh)?;
    Ok(cmd!(sh, "{threads}").env("TSAN_OPTIONS", "halt_on_error=1").run()?)
}
