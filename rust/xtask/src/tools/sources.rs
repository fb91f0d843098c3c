//! The three places that tools come from.

use super::{Unavailable, install_once, lock};
use anyhow::{Context, Result};
use std::path::PathBuf;
use xshell::{Shell, cmd};

/// Installs whichever of these Debian packages are missing, through `sudo` unless run as root.
pub fn apt(sh: &Shell, packages: &[&str]) -> Result<()> {
    let is_installed = |package: &str| {
        let query = cmd!(sh, "dpkg-query --show --showformat").arg("${db:Status-Status}").arg(package);
        query.ignore_stderr().read().is_ok_and(|status| status.starts_with("installed"))
    };
    let missing: Vec<_> = packages.iter().copied().filter(|package| !is_installed(package)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let _lock = lock(sh, "apt")?;
    apt_install(sh, &missing).with_context(|| Unavailable(format!("the Debian packages {}", missing.join(", "))))
}

/// Installs a Debian package unless `program` runs already, which lets a task work on other systems too.
pub fn program(sh: &Shell, program: &str, package: &str) -> Result<()> {
    if cmd!(sh, "{program} --version").read().is_ok() { Ok(()) } else { apt(sh, &[package]) }
}

fn apt_install(sh: &Shell, packages: &[&str]) -> Result<()> {
    let launcher = if cmd!(sh, "id -u").read()? == "0" { "env" } else { "sudo" };
    let apt_get = || cmd!(sh, "{launcher} DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600");
    apt_get().arg("update").run()?;
    Ok(apt_get().args(["install", "-y", "--no-install-recommends"]).args(packages).ignore_stdout().run()?)
}

/// Installs conda-forge packages into an environment called `name`, and returns its prefix.
pub fn conda(sh: &Shell, name: &str, packages: &[&str]) -> Result<PathBuf> {
    install_once(sh, name, packages, |prefix| {
        let client = ["micromamba", "mamba", "conda"]
            .into_iter()
            .find(|client| cmd!(sh, "{client} --version").read().is_ok())
            .context("it comes from conda-forge: put micromamba (a single file), mamba or conda on PATH")?;
        Ok(cmd!(sh, "{client} create -q -y -p {prefix} --override-channels -c conda-forge {packages...}").run()?)
    })
}

/// Installs Python packages into a virtual environment called `name`, and returns the folder of its programs.
pub fn venv(sh: &Shell, name: &str, packages: &[&str]) -> Result<PathBuf> {
    let prefix = install_once(sh, name, packages, |prefix| {
        cmd!(sh, "python3 -m venv {prefix}").run()?;
        Ok(cmd!(sh, "{prefix}/bin/pip install --quiet --disable-pip-version-check {packages...}").run()?)
    })?;
    Ok(prefix.join("bin"))
}
