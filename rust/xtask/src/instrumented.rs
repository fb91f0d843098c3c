//! The static library, built for the fuzzers and for the race detector. Linux only.

use crate::cross::{self, Target};
use crate::native::Build;
use crate::{tools, workspace};
use anyhow::Result;
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

const CHECKS: &str = "-Copt-level=1 -Cdebug-assertions -Coverflow-checks -Cdebuginfo=line-tables-only";
const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

/// Links a program with libFuzzer and a library that reports its coverage and checks its arithmetic.
///
/// Of the Rust code, AddressSanitizer watches only the crate that follows the caller's pointers.
pub fn for_fuzzing(sh: &Shell, program: Build) -> Result<Build> {
    tools::clang(sh)?;
    let cargo = rustc(sh, Path::new("cargo"), COVERAGE)?;
    cargo.args(["--", "-Zsanitizer=address"]).run()?;
    Ok(program.compiler("clang").flags(["-O1", "-fsanitize=fuzzer,address"]).link(&library(sh)?))
}

/// Links a program with ThreadSanitizer.
///
/// The standard library is built again too: the detector must see every atomic to understand the locks made of them.
pub fn for_races(sh: &Shell, program: Build) -> Result<Build> {
    tools::clang(sh)?;
    let bin = cross::spare_rust(sh, Target::LinuxArm64)?;
    let cargo = rustc(sh, &bin.join("cargo"), "-Zsanitizer=thread")?;
    cargo.env("RUSTC", bin.join("rustc")).arg("-Zbuild-std=std,panic_unwind").run()?;
    Ok(program.compiler("clang").flags(["-O1", "-fsanitize=thread"]).link(&library(sh)?))
}

fn rustc<'a>(sh: &'a Shell, cargo: &Path, flags: &str) -> Result<Cmd<'a>> {
    // Naming the target keeps the flags away from build scripts and macros.
    let host = host(sh)?;
    let command = cmd!(sh, "{cargo} rustc --release --package attune --lib --crate-type staticlib --target {host}");
    let command = command.args(["--config", "profile.release.lto=false"]);
    Ok(command.env("RUSTFLAGS", format!("{CHECKS} {flags}")).env("RUSTC_BOOTSTRAP", "1"))
}

fn host(sh: &Shell) -> Result<String> {
    Ok(cmd!(sh, "rustc --print host-tuple").read()?)
}

fn library(sh: &Shell) -> Result<PathBuf> {
    Ok(workspace::target_dir().join(host(sh)?).join("release/libattune.a"))
}
