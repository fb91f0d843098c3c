//! The Unreal plugin, on stand-ins for the engine's headers and against the real library.

use crate::native::{self, Build};
use crate::unreal::{self, LIBRARY_MODULE, PLUGIN, Project};
use crate::{tools, workspace};
use anyhow::{Result, ensure};
use std::path::Path;
use xshell::{Shell, cmd};

pub fn run(sh: &Shell) -> Result<()> {
    tools::clang(sh)?;
    cmd!(sh, "python3 tests/unreal/tools/test_lint.py").run()?;
    cmd!(sh, "python3 tests/unreal/tools/lint.py {PLUGIN}").run()?;
    check_build_rules(sh)?;

    let mut others = unreal::quick_start_modules(sh)?;
    others.extend(["tests/unreal/EngineCases".into(), unreal::BENCH.into()]);
    let project = Project::from_checkout(sh, "unreal", &others)?;
    // Unreal 5 began with C++17 and has moved to C++20.
    println!("compiling each file alone with g++ and clang++");
    project.compile_alone(sh, "g++", "-std=c++17", &["sources"])?;
    project.compile_alone(sh, "clang++", "-std=c++20", &["sources", "headers"])?;

    let game = project.build(sh, "clang++", &format!("-std=c++20 -gline-tables-only {}", native::SANITIZERS))?;
    let plugin = unreal::install_library(sh, "unreal", &native::library(sh)?)?;
    cmd!(sh, "{game} {plugin} Attune").quiet().run()?;
    cmd!(sh, "{game} {plugin} Bench").env("ATTUNE_BENCH_SIZES", "3").quiet().ignore_stdout().run()?;
    check_without_library(sh, &game)
}

/// Plays the manual's quick start with the plugin that is installed in `plugin`.
pub fn quick_start(sh: &Shell, plugin: &Path) -> Result<()> {
    let _root = sh.push_dir(workspace::root());
    let project = Project::from_package(sh, "unreal-installed", plugin, &unreal::quick_start_modules(sh)?)?;
    let game = project.build(sh, "g++", "-std=c++17")?;
    Ok(cmd!(sh, "{game} {plugin} Attune.QuickStart").quiet().run()?)
}

fn check_without_library(sh: &Shell, game: &Path) -> Result<()> {
    let other = Build::c("other_abi").sources(["tests/unreal/other_abi.c"]).flags(["-shared", "-fPIC"]).compile(sh)?;
    let mismatched = unreal::install_library(sh, "unreal-other-abi", &other)?;
    for (plugin, expected) in [(mismatched, "has ABI version 9999"), (PLUGIN.into(), "Could not load")] {
        let log = cmd!(sh, "{game} {plugin} NoLibrary").read()?;
        ensure!(log.contains(expected), "the log does not say `{expected}`:\n{log}");
    }
    Ok(())
}

/// Compiles every Build.cs, and runs the library's in a folder that lacks the arm64 library.
fn check_build_rules(sh: &Shell) -> Result<()> {
    let mono = tools::mono(sh)?;
    let folder = workspace::empty_dir(sh, workspace::build_dir(sh, "unreal-rules")?)?;
    let sources = workspace::source_files(sh, &["unreal-plugin/*.cs", "tests/unreal/BuildRules/*.cs"])?;
    let compiler = mono.with_file_name("mcs");
    cmd!(sh, "{compiler} -warnaserror -out:{folder}/rules.exe {sources...}").quiet().run()?;

    let libraries = [("Win64", "attune.dll"), ("Linux", "libattune.so"), ("Mac", "libattune.dylib")];
    let _folder = sh.push_dir(&folder);
    sh.write_file(format!("{LIBRARY_MODULE}/include/attune.hpp"), "")?;
    for (platform, file) in libraries {
        sh.write_file(format!("{LIBRARY_MODULE}/lib/{platform}/{file}"), "")?;
    }
    let printed = cmd!(sh, "{mono} rules.exe").read()?;
    let staged = libraries.map(|(platform, file)| {
        format!("{platform} stages {file} with ATTUNE_LIBRARY_PATH=\"{LIBRARY_MODULE}/lib/{platform}/{file}\"")
    });
    for expected in staged.iter().map(String::as_str).chain(["LinuxArm64 fails: Attune needs"]) {
        ensure!(printed.contains(expected), "the build rules do not give `{expected}`:\n{printed}");
    }
    Ok(())
}
