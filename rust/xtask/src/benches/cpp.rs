//! The benchmarks of the C++ wrapper and of the Unreal plugin. Their arguments are actor counts.

use crate::native::{self, Build};
use crate::unreal::{self, Project};
use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

pub fn run(sh: &Shell, args: &[String]) -> Result<()> {
    let build = Build::cpp("cpp_bench").include("bindings/cpp/include").sources(["benches/cpp/main.cpp"]);
    run_at_sizes(sh.cmd(build.link(&native::library(sh)?).compile(sh)?), args)
}

pub fn run_unreal(sh: &Shell, args: &[String]) -> Result<()> {
    let project = Project::from_checkout(sh, "unreal-bench", &[unreal::BENCH.into()])?;
    let game = project.build(sh, "g++", "-std=c++20 -O2 -fno-semantic-interposition")?;
    let plugin = unreal::install_library(sh, "unreal-bench", &native::library(sh)?)?;
    run_at_sizes(cmd!(sh, "{game} {plugin} Bench"), args)
}

fn run_at_sizes(bench: Cmd, sizes: &[String]) -> Result<()> {
    for size in sizes {
        ensure!(size.parse::<u32>().is_ok_and(|actors| actors > 0), "`{size}` is not a number of actors");
    }
    let sizes = if sizes.is_empty() { "100 10000 1000000".into() } else { sizes.join(" ") };
    Ok(bench.env("ATTUNE_BENCH_SIZES", sizes).quiet().run()?)
}
