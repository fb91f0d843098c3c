//! Installs tools when a task first needs them: Debian packages on the system, the rest under `$ATTUNE_TOOLS`.

mod godot;
mod sources;

pub use godot::godot;
pub use sources::{apt, conda, program, venv};

use crate::workspace;
use anyhow::{Context, Result};
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

/// Marks the error of a tool that could not be installed, so that a suite is reported as not run.
#[derive(Debug)]
pub struct Unavailable(pub String);

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "could not install {}", self.0)
    }
}

/// The .NET 8 SDK. Sets the shell's environment for it and returns the `dotnet` program.
pub fn dotnet(sh: &Shell) -> Result<PathBuf> {
    if !cfg!(target_os = "linux") {
        cmd!(sh, "dotnet --version").read().context("put the .NET SDK, 8 or later, on PATH")?;
        return Ok("dotnet".into());
    }
    let root = conda(sh, "dotnet", &["dotnet-sdk=8"])?.join("lib/dotnet");
    sh.set_var("DOTNET_ROOT", &root);
    for switch in ["DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "DOTNET_CLI_TELEMETRY_OPTOUT", "DOTNET_NOLOGO"] {
        sh.set_var(switch, "1");
    }
    sh.set_var("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "true");
    // A build leaves no server process behind.
    sh.set_var("MSBUILDDISABLENODEREUSE", "1");
    sh.set_var("UseSharedCompilation", "false");
    Ok(root.join("dotnet"))
}

/// Mono 6.12, the family of Unity's runtime. Returns the `mono` program.
pub fn mono(sh: &Shell) -> Result<PathBuf> {
    Ok(conda(sh, "mono", &["mono=6.12"])?.join("bin/mono"))
}

/// Puts `clang`, `clang++`, their sanitizers and `clang-format` on the path.
pub fn clang(sh: &Shell) -> Result<()> {
    apt(sh, &["clang", "clang-format", "libclang-rt-dev"])
}

/// Returns the folder of LLVM's binary tools, which read every platform's files.
pub fn llvm(sh: &Shell) -> Result<PathBuf> {
    apt(sh, &["llvm"])?;
    Ok(cmd!(sh, "llvm-config --bindir").read()?.into())
}

/// Returns the folder that holds `ruff`, `mypy`, `gdlint` and `gdformat`.
pub fn linters(sh: &Shell) -> Result<PathBuf> {
    venv(sh, "linters", &["ruff", "mypy", "gdtoolkit"])
}

fn folder(sh: &Shell) -> Result<PathBuf> {
    let folder = workspace::root().join(std::env::var_os("ATTUNE_TOOLS").unwrap_or_else(|| ".tools".into()));
    sh.create_dir(&folder)?;
    // Installers write their own location into scripts, so it must not pass through a link.
    Ok(if cfg!(unix) { folder.canonicalize()? } else { folder })
}

/// Keeps other runs from installing `name` until the file is dropped.
fn lock(sh: &Shell, name: &str) -> Result<File> {
    let file = File::create(folder(sh)?.join(format!("{name}.lock")))?;
    file.lock()?;
    Ok(file)
}

/// Returns the folder of the tool `name`, after `install` has filled it unless it already holds these `contents`.
pub fn install_once(
    sh: &Shell,
    name: &str,
    contents: &[&str],
    install: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let prefix = folder(sh)?.join(name);
    let (receipt, contents) = (prefix.with_extension("installed"), contents.join(" "));
    let _lock = lock(sh, name)?;
    if !prefix.exists() || !sh.read_file(&receipt).is_ok_and(|installed| installed == contents) {
        sh.remove_path(&receipt)?;
        sh.remove_path(&prefix)?;
        install(&prefix).with_context(|| Unavailable(name.into()))?;
        sh.write_file(receipt, contents)?;
    }
    Ok(prefix)
}
