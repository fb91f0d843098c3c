//! What must be true of every package, once it is unpacked.

use crate::package::LEGAL_FILES;
use crate::{links, workspace};
use anyhow::{Result, ensure};
use std::env;
use std::path::{Path, PathBuf};
use xshell::Shell;

pub fn check(sh: &Shell, package: &Path) -> Result<()> {
    let phrases = ["Permission is hereby granted", "Apache License", "- serde_json v"];
    for (file, phrase) in LEGAL_FILES.into_iter().zip(phrases) {
        ensure!(sh.read_file(package.join(file))?.contains(phrase), "{file} lacks `{phrase}`");
    }
    let files = files_under(sh, package)?;
    links::check(sh, files.iter().filter(|file| links::is_page(file)))?;
    check_no_paths(sh, &files, [workspace::root().into()].into_iter().chain(env::home_dir()))
}

fn files_under(sh: &Shell, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    // A clone's own records are no part of the package.
    for path in sh.read_dir(folder)?.into_iter().filter(|path| !path.ends_with(".git")) {
        if path.is_dir() { files.extend(files_under(sh, &path)?) } else { files.push(path) }
    }
    Ok(files)
}

/// Fails if a file names something inside one of the builder's folders.
fn check_no_paths(sh: &Shell, files: &[PathBuf], folders: impl IntoIterator<Item = PathBuf>) -> Result<()> {
    // A folder's own path is too little to go by: `/root` is also a node in Godot.
    let mut paths = Vec::new();
    for folder in folders.into_iter().filter(|folder| folder.is_dir() && folder.parent().is_some()) {
        paths.extend(sh.read_dir(folder)?.iter().map(|path| path.display().to_string()));
    }
    let mut found = Vec::new();
    for file in files {
        let bytes = sh.read_binary_file(file)?;
        let (text, is_binary) = (String::from_utf8_lossy(&bytes), bytes.contains(&0));
        // In text, `addons/attune/README.md` is not a path in `/attune`. In a binary, strings run together.
        let starts_a_path = |at: usize| is_binary || !text[..at].ends_with(char::is_alphanumeric);
        let held = paths.iter().filter(|path| text.match_indices(*path).any(|(at, _)| starts_a_path(at)));
        found.extend(held.map(|path| format!("{} holds the builder's path {path}", file.display())));
    }
    ensure!(found.is_empty(), "{}", found.join("\n"));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_of_the_builder_is_found_in_a_binary_and_in_text() -> Result<()> {
        let sh = Shell::new()?;
        let temporary = sh.create_temp_dir()?;
        let (home, package) = (temporary.path().join("home"), temporary.path().join("package"));
        let registry = sh.create_dir(home.join(".cargo"))?.join("registry");
        let check = || check_no_paths(&sh, &files_under(&sh, &package)?, [home.clone()]);

        sh.write_file(package.join("main.gd"), format!("{0}/Player addons{0}/.cargo", home.display()))?;
        check()?;
        sh.write_file(package.join("lib/a.so"), [b"\xff\0text", registry.as_os_str().as_encoded_bytes()].concat())?;
        sh.write_file(package.join("a.pc"), format!("prefix={}", registry.display()))?;
        let report = check().unwrap_err().to_string();
        assert!(report.contains("a.so holds the builder's path") && report.contains("a.pc holds"), "{report}");
        Ok(())
    }
}
