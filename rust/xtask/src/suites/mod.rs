//! `cargo xtask test`.

mod abi;
mod c;
mod cpp;
mod csharp;
mod examples;
mod gameplay;
mod godot;
mod install;
mod lint;
mod platforms;
mod rust;
mod scripting;
mod soak;
mod state;
mod unreal;

use crate::task::{self, Task};
use crate::{tools, workspace};
use anyhow::{Result, ensure};
use std::time::Instant;
use xshell::Shell;

/// A test suite. Each gets a shell of its own, at the root of the checkout.
pub type Suite = Task<fn(&Shell) -> Result<()>>;

#[rustfmt::skip]
pub const SUITES: &[Suite] = &[
    Suite { name: "rust", about: "Unit, rule, property and documentation tests of the Rust crates", run: rust::run },
    Suite { name: "generated", about: "The headers, C# imports and schema are up to date", run: crate::generate::check },
    Suite { name: "c", about: "The C API on the real library, under Valgrind", run: c::run },
    Suite { name: "soak", about: "Limits under a memory cap, a million ticks, and a thousand loads", run: soak::run },
    Suite { name: "races", about: "Eight threads on one world, under ThreadSanitizer", run: soak::races },
    Suite { name: "fuzz", about: "The fuzzers' committed inputs, and a short seeded run of each", run: crate::fuzz::quick },
    Suite { name: "gameplay", about: "The sample kit's fight, and the manual's recipes and definitions", run: gameplay::run },
    Suite { name: "state", about: "One hash on every instruction set and thread count, and in WebAssembly", run: state::run },
    Suite { name: "examples", about: "The C examples' output, and that warm frames do not allocate", run: examples::run },
    Suite { name: "cpp", about: "The C++ wrapper and its manual, with gcc and with clang's sanitizers", run: cpp::run },
    Suite { name: "unreal", about: "The Unreal plugin on stand-in headers, and its reflection lint", run: unreal::run },
    Suite { name: "csharp", about: "The Unity package and Attune.csproj, on .NET 8 and Mono", run: csharp::run },
    Suite { name: "abi", about: "The library against each released header and its client", run: abi::run },
    Suite { name: "scripting", about: "The Python and LuaJIT examples", run: scripting::run },
    Suite { name: "godot", about: "The add-on, its showcase and its guide, in the real engine", run: godot::run },
    Suite { name: "platforms", about: "The C suite and the hash on Linux x64, arm64 under qemu, Windows under Wine", run: platforms::run },
    Suite { name: "install", about: "Each package, unpacked elsewhere, with the manual's quick start", run: install::run },
    Suite { name: "lint", about: "Formatters, linters and type checkers for every language", run: lint::run },
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    Passed,
    Failed,
    NotRun,
}

impl Verdict {
    fn of(result: &Result<()>) -> Self {
        match result {
            Ok(()) => Self::Passed,
            Err(error) if error.is::<tools::Unavailable>() => Self::NotRun,
            Err(_) => Self::Failed,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Passed => "ok",
            Self::Failed => "FAILED",
            Self::NotRun => "NOT RUN",
        }
    }
}

/// Runs the named suites, or all of them, and carries on past a failure.
pub fn run(names: &[String]) -> Result<()> {
    let chosen: Vec<&Suite> = match names {
        [] => SUITES.iter().collect(),
        _ => names.iter().map(|name| task::find(SUITES, name)).collect::<Result<_>>()?,
    };
    let mut rows = Vec::new();
    let mut failed = 0;
    for suite in &chosen {
        println!("\n== {}: {}", suite.name, suite.about);
        let start = Instant::now();
        let result = (suite.run)(&workspace::shell()?);
        let seconds = start.elapsed().as_secs_f64();
        let mut row = format!("{:<14} {:<8} {seconds:>6.1} s", suite.name, Verdict::of(&result).label());
        if let Err(error) = result {
            eprintln!("error: {error:#}");
            row = format!("{row}  {}", error.to_string().lines().next().unwrap_or_default());
            failed += 1;
        }
        rows.push(row);
    }
    println!("\n== suites\n{}\n{} passed, {failed} failed", rows.join("\n"), chosen.len() - failed);
    ensure!(failed == 0, "not every suite passed");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use anyhow::{Context, anyhow};

    #[test]
    fn a_missing_tool_means_not_run_under_any_context() {
        let missing = Err(anyhow!("no network")).context(tools::Unavailable("mono".into())).context("the C# suite");
        assert_eq!(Verdict::of(&missing), Verdict::NotRun);
        assert_eq!(Verdict::of(&Err(anyhow!("an assertion"))), Verdict::Failed);
    }
}
