//! The Unity package, on Mono and the stand-ins, and the NuGet package, on .NET.

use super::{PAGE, commands, contents, unzip};
use crate::docs::{self, QuickStart};
use crate::workspace::{self, VERSION};
use crate::{tools, unity_meta};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::Path;
use xshell::{Shell, cmd};

pub fn unity_tarball(sh: &Shell, dist: &Path, project: &Path) -> Result<()> {
    let tarball = dist.join(unity_dependency(sh, "file:")?);
    cmd!(sh, "tar -xzf {tarball} -C {project}").quiet().run()?;
    run_unity_quick_start(sh, project)
}

pub fn unity_repository(sh: &Shell, dist: &Path, project: &Path) -> Result<()> {
    let dependency = unity_dependency(sh, "git+file:///path/to/dist/")?;
    let (repository, tag) = dependency.split_once('#').context("the manual's git URL names no version")?;
    let url = format!("file://{}", dist.join(repository).display());
    cmd!(sh, "git -c advice.detachedHead=false clone --quiet --branch {tag} {url} {project}/package").quiet().run()?;
    run_unity_quick_start(sh, project)
}

/// What follows `scheme` in the manual's line for `manifest.json`.
fn unity_dependency(sh: &Shell, scheme: &str) -> Result<String> {
    let manifest: Value = serde_json::from_str(&docs::example(sh, PAGE, "json", &format!("\"{scheme}"))?)?;
    let source = manifest["dependencies"]["dev.attune.runtime"].as_str().and_then(|line| line.strip_prefix(scheme));
    Ok(source.context("the manual's manifest does not name the package")?.into())
}

fn run_unity_quick_start(sh: &Shell, project: &Path) -> Result<()> {
    let package = project.join("package");
    contents::check(sh, &package)?;
    unity_meta::check(sh, &package)?;

    sh.write_file(project.join("Hero.cs"), docs::example(sh, "docs/unity.md", "csharp", "")?)?;
    let rest = ["tests/install/*", "tests/csharp/StandIns/UnityEngine.cs", "tests/csharp/nuget.config"];
    workspace::source_files(sh, &rest)?.into_iter().try_for_each(|file| sh.copy_file(file, project))?;
    let (dotnet, mono) = (tools::dotnet(sh)?, tools::mono(sh)?);
    sh.change_dir(project);
    cmd!(sh, "{dotnet} build --verbosity quiet -consoleLoggerParameters:NoSummary --output game").quiet().run()?;
    let libraries = package.join("Runtime/Plugins/Linux/x86_64");
    let log = cmd!(sh, "{mono} game/UnityGame.dll").env("LD_LIBRARY_PATH", libraries).read()?;
    ensure!(log == "90\n80\n70", "the quick start in docs/unity.md logged:\n{log}");
    Ok(())
}

pub fn nuget(sh: &Shell, dist: &Path, project: &Path) -> Result<()> {
    let dotnet = tools::dotnet(sh)?;
    workspace::prepend_path(sh, &dotnet.with_file_name(""))?;
    // NuGet would otherwise prefer its cached copy of this version.
    sh.set_var("NUGET_PACKAGES", project.join("cache"));
    sh.change_dir(sh.create_dir(project.join("Game"))?);

    let package = dist.join(format!("Attune.{VERSION}.nupkg"));
    unzip(sh, &package, &project.join("unpacked"), "")?;
    sh.copy_file(package, sh.create_dir("packages")?)?;
    sh.write_file("nuget.config", docs::example(sh, PAGE, "xml", "packageSources")?)?;
    commands(sh, "dotnet add")?.read()?;
    let quick_start = QuickStart::read(sh, "docs/csharp.md", "csharp")?;
    sh.write_file("Program.cs", &quick_start.source)?;
    quick_start.check(cmd!(sh, "{dotnet} run"))
}
