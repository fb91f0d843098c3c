//! The static library, built for the fuzzers and for the race detector. Linux only.

use crate::cross::{self, Target};
use crate::native::Build;
use crate::{tools, workspace};
use anyhow::Result;
use std::path::PathBuf;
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
    let library = library(sh, "coverage", cmd!(sh, "cargo rustc"), COVERAGE, &["--", "-Zsanitizer=address"])?;
    Ok(program.compiler("clang").flags(["-O1", "-fsanitize=fuzzer,address"]).link(&library))
}

/// Links a program with ThreadSanitizer.
///
/// The standard library is built again too: the detector must see every atomic to understand the locks made of them.
pub fn for_races(sh: &Shell, program: Build) -> Result<Build> {
    tools::clang(sh)?;
    let bin = cross::spare_rust(sh, Target::LinuxArm64)?;
    let cargo = cmd!(sh, "{bin}/cargo rustc").env("RUSTC", bin.join("rustc"));
    let library = library(sh, "races", cargo, "-Zsanitizer=thread", &["-Zbuild-std=std,panic_unwind"])?;
    // Rust's code calls parts of the detector that an older Clang's copy lacks, so link the one that comes with Rust.
    let detector = cmd!(sh, "rustc --print target-libdir").read()? + "/librustc-stable_rt.tsan.a";
    let program = program.compiler("clang").flags(["-O1", "-fsanitize=thread", "-fno-sanitize-link-runtime"]);
    Ok(program.flags(["-Wl,--whole-archive", &detector, "-Wl,--no-whole-archive"]).link(&library))
}

fn library(sh: &Shell, name: &str, cargo: Cmd<'_>, flags: &str, last: &[&str]) -> Result<PathBuf> {
    // Naming the target keeps the flags away from build scripts and macros.
    let host = cmd!(sh, "rustc --print host-tuple").read()?;
    // Build scripts notice RUSTC_BOOTSTRAP, so sharing a folder would rebuild everything each time.
    let folder = workspace::target_dir().join(name);
    cargo
        .args(["--release", "--package", "attune", "--lib", "--crate-type", "staticlib", "--target", &host])
        .args(["--config", "profile.release.lto=false"])
        .args(last)
        .env("CARGO_TARGET_DIR", &folder)
        .env("RUSTFLAGS", format!("{CHECKS} {flags}"))
        .env("RUSTC_BOOTSTRAP", "1")
        .run()?;
    Ok(folder.join(host).join("release/libattune.a"))
}
