//! Builds the C# programs under `tests/csharp`, and runs them on .NET 8 and on Mono.

use crate::{native, tools, workspace};
use anyhow::{Context, Result};
use std::path::PathBuf;
use xshell::{Cmd, Shell, cmd};

/// A program that runs managed code.
pub struct Runtime {
    pub name: &'static str,
    host: PathBuf,
    /// The folder that a project with a build for each runtime has for this one.
    build: &'static str,
    programs: PathBuf,
}

/// Builds the library and a project, with these MSBuild properties. Returns .NET 8 and Mono.
pub fn build(sh: &Shell, project: &str, properties: &[String]) -> Result<[Runtime; 2]> {
    let (dotnet, mono) = (tools::dotnet(sh)?, tools::mono(sh)?);
    let library = native::library(sh)?;
    let folder = library.parent().context("the library has no folder")?;
    let artifacts = workspace::build_dir(sh, "csharp")?;
    println!("compiling {project}");
    cmd!(sh, "{dotnet} build {project} --configuration Release --verbosity quiet --artifacts-path {artifacts}")
        .args(["-warnaserror", "-consoleLoggerParameters:NoSummary"])
        .arg(format!("-property:AttuneLibraryFolder={}", folder.display()))
        .args(properties.iter().map(|property| format!("-property:{property}")))
        .quiet()
        .run()?;
    let runtime = |name, host, build| Runtime { name, host, build, programs: artifacts.join("bin") };
    Ok([runtime(".NET 8", dotnet, "release_net8.0"), runtime("Mono", mono, "release_netstandard2.1")])
}

impl Runtime {
    /// The command that runs a built project.
    pub fn command<'a>(&self, sh: &'a Shell, project: &str) -> Cmd<'a> {
        let own = self.programs.join(project).join(self.build);
        let folder = if own.exists() { own } else { own.with_file_name("release") };
        sh.cmd(&self.host).arg(folder.join(format!("{project}.dll"))).quiet()
    }
}
