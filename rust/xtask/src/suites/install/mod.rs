//! Builds this machine's packages, and follows the manual with each in an empty folder outside the checkout.

mod contents;
mod csharp;
mod rust;
mod sdk;

use crate::workspace::{self, VERSION};
use crate::{docs, package, tools};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

/// The page that says how to install each package.
const PAGE: &str = "docs/platforms.md";

/// Installs from the folder of packages into an empty folder, and runs a quick start there.
type Install = fn(&Shell, &Path, &Path) -> Result<()>;

const INSTALLS: &[(&str, Install)] = &[
    ("the SDK", sdk::install),
    ("the Unity tarball", csharp::unity_tarball),
    ("the Unity git repository", csharp::unity_repository),
    ("the NuGet package", csharp::nuget),
    ("the Unreal plugin", unreal),
    ("the Godot add-on", godot),
    ("the Rust core", rust::install),
];

pub fn run(sh: &Shell) -> Result<()> {
    tools::apt(sh, &["unzip"])?;
    let dist = workspace::empty_dir(sh, workspace::build_dir(sh, "dist")?)?;
    package::build(sh, &[] as &[&str], &dist)?;
    let mut failed = Vec::new();
    for &(name, install) in INSTALLS {
        println!("installing {name}");
        let project = sh.create_temp_dir()?;
        ensure!(!project.path().starts_with(workspace::root()), "the temporary folder is inside the checkout");
        if let Err(error) = install(&workspace::shell()?, &dist, project.path()) {
            eprintln!("error: {error:#}");
            failed.push(name);
        }
    }
    ensure!(failed.is_empty(), "the quick start fails with {}", failed.join(", "));
    Ok(())
}

fn unreal(sh: &Shell, dist: &Path, project: &Path) -> Result<()> {
    let plugin = unzip(sh, &dist.join(format!("attune-unreal-{VERSION}.zip")), &project.join("Plugins"), "Attune")?;
    super::unreal::quick_start(sh, &plugin)
}

fn godot(sh: &Shell, dist: &Path, project: &Path) -> Result<()> {
    unzip(sh, &dist.join(format!("attune-godot-{VERSION}.zip")), project, "addons/attune")?;
    super::godot::quick_start(sh, project)
}

/// Unpacks an archive into `folder`, and returns the package's own folder, `inside` it.
fn unzip(sh: &Shell, archive: &Path, folder: &Path, inside: &str) -> Result<PathBuf> {
    // Files get the present time, or make could take an earlier run's objects for theirs.
    cmd!(sh, "unzip -q -DD {archive} -d {folder}").quiet().run()?;
    let package = folder.join(inside);
    contents::check(sh, &package)?;
    Ok(package)
}

/// The page's block of commands that contains `text`, to be run in the shell's folder.
fn commands<'a>(sh: &'a Shell, text: &str) -> Result<Cmd<'a>> {
    let script = docs::example(sh, PAGE, "sh", text)?;
    Ok(cmd!(sh, "sh -e -c {script}"))
}
