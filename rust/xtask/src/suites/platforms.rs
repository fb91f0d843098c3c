//! Runs the C suite and the determinism hash on each shipped library that can run on Linux x64.

use super::{abi, c, state};
use crate::cross::{GLIBC, Target};
use crate::tools;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use xshell::{Shell, cmd};

pub fn run(sh: &Shell) -> Result<()> {
    for target in [Target::WindowsGnu, Target::LinuxX64, Target::LinuxArm64] {
        check(sh, target).with_context(|| format!("on {}", target.triple()))?;
    }
    Ok(())
}

fn check(sh: &Shell, target: Target) -> Result<()> {
    let library = target.c_library(sh)?.join(target.shared_name("attune"));
    abi::check_exports(sh, target, &library)?;
    if target != Target::WindowsGnu {
        check_glibc(sh, &library)?;
    }
    for build in c::portable_programs(sh)? {
        target.command(sh, &target.c_compiler(sh, build)?.link(&library).compile(sh)?)?.run()?;
    }
    state::check_hash(sh, target)
}

fn check_glibc(sh: &Shell, library: &Path) -> Result<()> {
    let llvm = tools::llvm(sh)?;
    let needs = cmd!(sh, "{llvm}/llvm-readelf --version-info {library}").read()?;
    let numbers = |version: &str| version.split('.').map(str::parse).collect::<Result<Vec<u32>, _>>();
    let versions = needs.split_whitespace().filter_map(|word| numbers(word.strip_prefix("GLIBC_")?).ok());
    let newest = versions.max().context("the library names no version of glibc")?;
    ensure!(newest <= numbers(GLIBC)?, "the library needs glibc {newest:?}, which is later than {GLIBC}");
    Ok(())
}
