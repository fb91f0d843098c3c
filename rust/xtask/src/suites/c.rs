//! The C programs in `tests/c`.

use crate::native::{self, Build};
use crate::{tools, workspace};
use anyhow::Result;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

pub fn run(sh: &Shell) -> Result<()> {
    tools::apt(sh, &["valgrind"])?;
    let library = native::library(sh)?;
    for program in portable_programs(sh)? {
        valgrind(sh, &program.link(&library).compile(sh)?)?;
    }
    valgrind(sh, &program("panics").link(&faulty_library(sh)?).compile(sh)?)?;

    // This one links the static library, so that both kinds are tested.
    let allocations = program("allocations").link(&library.with_extension("a")).compile(sh)?;
    Ok(cmd!(sh, "{allocations}").run()?)
}

/// The programs that build and run on every platform, not yet linked.
pub fn portable_programs(sh: &Shell) -> Result<Vec<Build>> {
    let api = Build::c("c-api").sources(workspace::source_files(sh, &[":(glob)tests/c/*.c"])?);
    Ok(vec![api, program("threads")])
}

/// One of `tests/c/programs`, with the harness.
pub fn program(name: &str) -> Build {
    Build::c(&format!("c-{name}")).sources(["tests/c/harness.c", &format!("tests/c/programs/{name}.c")])
}

/// The library's source plus exports that panic, which the real one must not have.
fn faulty_library(sh: &Shell) -> Result<PathBuf> {
    cmd!(sh, "cargo build --release --package attune --example faulty").run()?;
    Ok(workspace::target_dir().join("release/examples").join(format!("{DLL_PREFIX}faulty{DLL_SUFFIX}")))
}

/// The tag registry lasts as long as the process, and its table is held by an inner pointer: "possibly lost".
fn valgrind(sh: &Shell, program: &Path) -> Result<()> {
    let leaks =
        ["--leak-check=full", "--show-leak-kinds=definite,indirect", "--errors-for-leak-kinds=definite,indirect"];
    let run = cmd!(sh, "valgrind --quiet --error-exitcode=1 --fair-sched=yes {leaks...} {program}");
    Ok(run.env("RUST_BACKTRACE", "0").run()?)
}
