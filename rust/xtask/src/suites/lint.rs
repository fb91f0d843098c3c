//! Formatters, linters and type checkers, with warnings as errors.

use crate::{links, tools, workspace};
use anyhow::{Result, bail};
use std::collections::BTreeSet;
use std::path::PathBuf;
use xshell::{Cmd, Shell, cmd};

/// Gives the commands that check the files of one language.
type Checks = for<'a> fn(&'a Shell, &[PathBuf]) -> Result<Vec<Cmd<'a>>>;

const LANGUAGES: &[(&str, &[&str], Checks)] = &[
    ("Rust", &["*.rs"], rust),
    ("C and C++", &["*.c", "*.h", "*.cpp", "*.hpp"], c_family),
    ("C#", &["*.cs"], csharp),
    ("Python", &["*.py"], python),
    ("GDScript", &["*.gd"], gdscript),
    ("Lua", &["*.lua"], lua),
    ("shell", &["*.sh", ".ci/run"], shell),
    ("workflows", &[".github/workflows/*.yml"], workflows),
];

pub fn run(sh: &Shell) -> Result<()> {
    let mut faulty = Vec::new();
    for (language, patterns, checks) in LANGUAGES {
        let files = workspace::source_files(sh, patterns)?;
        if files.is_empty() {
            continue;
        }
        println!("{language}: {} files", files.len());
        let failures = checks(sh, &files)?.into_iter().filter_map(|check| check.quiet().run().err()).count();
        if failures > 0 {
            faulty.push(*language);
        }
    }
    if let Err(error) = links::check(sh, workspace::source_files(sh, &["*.md"])?) {
        eprintln!("{error:#}");
        faulty.push("Markdown");
    }
    if !faulty.is_empty() {
        bail!("findings in {}", faulty.join(", "));
    }
    Ok(())
}

fn rust<'a>(sh: &'a Shell, _files: &[PathBuf]) -> Result<Vec<Cmd<'a>>> {
    Ok(vec![
        cmd!(sh, "cargo fmt --all --check"),
        cmd!(sh, "cargo clippy --quiet --workspace --all-targets --all-features -- -D warnings"),
    ])
}

fn c_family<'a>(sh: &'a Shell, files: &[PathBuf]) -> Result<Vec<Cmd<'a>>> {
    tools::clang(sh)?;
    Ok(vec![cmd!(sh, "clang-format --dry-run --Werror {files...}")])
}

/// Warnings are errors wherever C#, C or C++ is compiled, so only their layout is left to check.
fn csharp<'a>(sh: &'a Shell, files: &[PathBuf]) -> Result<Vec<Cmd<'a>>> {
    let dotnet = tools::dotnet(sh)?;
    // The first shows that a program written for HATE compiles unchanged. The others keep Unreal's style.
    let as_written = ["/Bench.cs", ".Build.cs"];
    let files = files.iter().filter(|file| !as_written.iter().any(|end| file.to_string_lossy().ends_with(end)));
    let folders: BTreeSet<_> = files.clone().filter_map(|file| file.iter().next()).collect();
    let format = |folder| {
        let inside = files.clone().filter_map(|file| file.strip_prefix(folder).ok());
        cmd!(sh, "{dotnet} format whitespace {folder} --folder --verify-no-changes --include {inside...}")
    };
    Ok(folders.into_iter().map(format).collect())
}

fn python<'a>(sh: &'a Shell, files: &[PathBuf]) -> Result<Vec<Cmd<'a>>> {
    let bin = tools::linters(sh)?;
    let cache = workspace::target_dir().join("mypy");
    Ok(vec![
        cmd!(sh, "{bin}/ruff check --quiet --no-cache {files...}"),
        cmd!(sh, "{bin}/ruff format --check --quiet --no-cache {files...}"),
        cmd!(sh, "{bin}/mypy --strict --cache-dir {cache} {files...}"),
    ])
}

fn gdscript<'a>(sh: &'a Shell, files: &[PathBuf]) -> Result<Vec<Cmd<'a>>> {
    let bin = tools::linters(sh)?;
    Ok(vec![cmd!(sh, "{bin}/gdlint {files...}"), cmd!(sh, "{bin}/gdformat --check {files...}")])
}

fn lua<'a>(sh: &'a Shell, files: &[PathBuf]) -> Result<Vec<Cmd<'a>>> {
    tools::apt(sh, &["lua-check"])?;
    Ok(vec![cmd!(sh, "luacheck --quiet --std luajit {files...}")])
}

fn shell<'a>(sh: &'a Shell, files: &[PathBuf]) -> Result<Vec<Cmd<'a>>> {
    tools::apt(sh, &["shellcheck"])?;
    Ok(vec![cmd!(sh, "shellcheck {files...}")])
}

/// Runs after `shell`, since it hands each script to shellcheck.
fn workflows<'a>(sh: &'a Shell, files: &[PathBuf]) -> Result<Vec<Cmd<'a>>> {
    let bin = tools::conda(sh, "actionlint", &["actionlint"])?.join("bin");
    Ok(vec![cmd!(sh, "{bin}/actionlint {files...}")])
}
