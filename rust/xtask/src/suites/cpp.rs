//! The C++ wrapper, under gcc and under clang with sanitizers, and the programs in its manual.

use crate::native::{self, Build};
use crate::{docs, tools, workspace};
use anyhow::{Result, ensure};
use std::path::Path;
use xshell::{Shell, cmd};

const HEADERS: &str = "bindings/cpp/include";

pub fn run(sh: &Shell) -> Result<()> {
    tools::clang(sh)?;
    tools::apt(sh, &["doctest-dev"])?;
    check_every_export_is_wrapped(sh)?;
    let library = native::library(sh)?;
    for (compiler, extra) in [("g++", ""), ("clang++", native::SANITIZERS)] {
        let out = workspace::build_dir(sh, "cpp")?.join(compiler);
        let flags = format!("-std=c++17 {} {extra}", native::WARNINGS.join(" "));
        let make = native::make(sh, "tests/cpp/Makefile", &out, compiler, &flags)?;
        make.arg(format!("LIBRARY={}", library.display())).run()?;
        cmd!(sh, "{out}/tests").run()?;
    }
    check_manual(sh, &library)
}

fn check_every_export_is_wrapped(sh: &Shell) -> Result<()> {
    let files = workspace::source_files(sh, &[HEADERS])?;
    let wrapper = files.iter().map(|file| sh.read_file(file)).collect::<Result<String, _>>()?;
    let header = sh.read_file("include/attune.h")?;
    let exports = header.lines().filter_map(|line| Some(line.strip_prefix("int32_t ")?.split_once('(')?.0));
    let missing = Vec::from_iter(exports.filter(|name| !wrapper.contains(&format!("ATTUNE_FN({name})"))));
    ensure!(missing.is_empty(), "{HEADERS} does not wrap {}", missing.join(", "));
    Ok(())
}

/// The first block is a whole program. The others are compiled as one function, after that program's set-up.
fn check_manual(sh: &Shell, library: &Path) -> Result<()> {
    let page = sh.read_file("docs/cpp.md")?;
    let mut blocks = docs::blocks(&page, "cpp").into_iter();
    let program = blocks.next().unwrap_or_default();
    let fragments = String::from_iter(blocks.map(|block| format!("{{\n{block}}}\n")));
    let parameters = "attune::World& world, attune::Actor hero, attune::Tag health";
    let source = workspace::build_dir(sh, "cpp")?.join("manual.cpp");
    sh.write_file(&source, format!("{program}void fragments({parameters}) {{\n{fragments}}}\n"))?;

    let build = Build::cpp("cpp_manual").include(HEADERS).flags(["-O0"]).sources([source]).link(library);
    let printed = sh.cmd(build.compile(sh)?).read()?;
    let expected = docs::example(sh, "docs/cpp.md", "text", "")?;
    ensure!(printed == expected.trim_end(), "the first program of docs/cpp.md printed:\n{printed}");
    Ok(())
}
