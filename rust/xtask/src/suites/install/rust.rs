//! The core, as a dependency by git URL.

use crate::docs::{self, QuickStart};
use crate::package::Stage;
use crate::workspace;
use anyhow::Result;
use std::path::Path;
use xshell::{Shell, cmd};

const PAGE: &str = "docs/rust.md";

pub fn install(sh: &Shell, dist: &Path, project: &Path) -> Result<()> {
    // Cargo reads commits, so the working files go into one.
    let mut stage = Stage::new(sh, "source")?;
    workspace::source_files(sh, &["Cargo.toml", "rust"])?.iter().try_for_each(|file| stage.copy(file, file))?;
    let repository = stage.repository(dist.join("attune.git"))?;
    // The versions and the profile of the other suites, so that their compiled dependencies serve again.
    sh.copy_file("Cargo.lock", project)?;
    sh.set_var("CARGO_TARGET_DIR", workspace::target_dir());
    sh.set_var("CARGO_PROFILE_DEV_DEBUG", "line-tables-only");

    sh.change_dir(project);
    let manifest = docs::example(sh, PAGE, "toml", "attune-core")?;
    sh.write_file("Cargo.toml", manifest.replace("/path/to/attune", &repository.to_string_lossy()))?;
    let quick_start = QuickStart::read(sh, PAGE, "rust")?;
    sh.write_file("src/main.rs", &quick_start.source)?;
    quick_start.check(cmd!(sh, "cargo run --quiet"))
}
