//! Places in the checkout, and the shell that every task starts from.

use anyhow::Result;
use std::env;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

/// The version of every crate and package.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The root of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("xtask lives two folders below the root")
}

/// Cargo's build folder.
pub fn target_dir() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// A folder for one task's build products, kept between runs.
pub fn build_dir(sh: &Shell, name: &str) -> Result<PathBuf> {
    Ok(sh.create_dir(target_dir().join("xtask").join(name))?)
}

/// Makes `path` an empty folder.
pub fn empty_dir(sh: &Shell, path: impl AsRef<Path>) -> Result<PathBuf> {
    sh.remove_path(&path)?;
    Ok(sh.create_dir(path)?)
}

/// Writes a source file unless it holds this text already, so that it keeps its date and is not compiled again.
pub fn write_if_changed(sh: &Shell, file: &Path, text: &str) -> Result<()> {
    if !sh.read_file(file).is_ok_and(|written| written == text) {
        sh.write_file(file, text)?;
    }
    Ok(())
}

/// A shell at the root of the checkout.
pub fn shell() -> Result<Shell> {
    let sh = Shell::new()?;
    sh.change_dir(root());
    // `cargo run` puts target/debug on the loader's path, where a debug library would hide the one under test.
    for variable in ["LD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH"] {
        if let Some(paths) = env::var_os(variable) {
            let others = env::split_paths(&paths).filter(|path| !path.starts_with(target_dir()));
            sh.set_var(variable, env::join_paths(others)?);
        }
    }
    Ok(sh)
}

/// Puts `folder` first on the shell's `PATH`.
pub fn prepend_path(sh: &Shell, folder: &Path) -> Result<()> {
    let rest = sh.var_os("PATH").unwrap_or_default();
    sh.set_var("PATH", env::join_paths([folder.to_owned()].into_iter().chain(env::split_paths(&rest)))?);
    Ok(())
}

/// The files that match the git pathspecs and are not ignored, committed or not, relative to the root.
pub fn source_files(sh: &Shell, patterns: &[&str]) -> Result<Vec<PathBuf>> {
    let root = root();
    let listing = cmd!(sh, "git -C {root} ls-files -z --cached --others --exclude-standard -- {patterns...}").read()?;
    let mut files: Vec<_> = listing.split('\0').map(PathBuf::from).filter(|file| root.join(file).is_file()).collect();
    files.sort();
    Ok(files)
}
