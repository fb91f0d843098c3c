//! The Unity package, as a tarball and as a git repository that the Package Manager can add by URL.

use super::Platform;
use super::libraries::{Library, Natives};
use super::stage::{LEGAL_FILES, Stage};
use crate::workspace::VERSION;
use anyhow::Result;
use std::path::{Path, PathBuf};
use xshell::Shell;

/// Unity knows a file by its GUID, so these never change.
const LEGAL_GUIDS: [&str; LEGAL_FILES.len()] =
    ["b5aad773669147e0a5f4c43e46f7e7bf", "a2e27fd96d904380a86a7b6059b3dce5", "2acaa8ff0dd642b8a44623fdbc4f2345"];

pub fn write(sh: &Shell, natives: &Natives, dist: &Path) -> Result<Vec<PathBuf>> {
    let mut stage = Stage::new(sh, "unity")?;
    if !stage.add_libraries(natives, Library::C, |platform| Some(format!("Runtime/Plugins/{}", folder(platform)?)))? {
        return Ok(Vec::new());
    }
    stage.copy_sources("unity-package", "")?;
    prune(sh, &stage.root.join("Runtime/Plugins"))?;
    stage.finish()?;
    for (file, guid) in LEGAL_FILES.into_iter().zip(LEGAL_GUIDS) {
        let importer = if file.ends_with(".md") { "TextScriptImporter" } else { "DefaultImporter" };
        let meta = format!("fileFormatVersion: 2\nguid: {guid}\n{importer}:\n  externalObjects: {{}}\n");
        stage.write(format!("{file}.meta"), meta)?;
    }
    Ok(vec![
        stage.archive("package", dist.join(format!("dev.attune.runtime-{VERSION}.tgz")))?,
        stage.repository(dist.join("attune-unity.git"))?,
    ])
}

fn folder(platform: Platform) -> Option<&'static str> {
    match platform {
        Platform::WindowsX64 => Some("Windows/x86_64"),
        Platform::LinuxX64 => Some("Linux/x86_64"),
        Platform::MacOs => Some("macOS"),
        Platform::Ios => Some("iOS"),
        Platform::AndroidArm64 => Some("Android/arm64-v8a"),
        Platform::LinuxArm64 => None,
    }
}

/// Removes the `.meta` files of platforms that are not in this package, and the folders that leaves empty.
fn prune(sh: &Shell, folder: &Path) -> Result<()> {
    for child in sh.read_dir(folder)?.into_iter().filter(|path| path.is_dir()) {
        prune(sh, &child)?;
        if sh.read_dir(&child)?.is_empty() {
            sh.remove_path(child)?;
        }
    }
    for file in sh.read_dir(folder)? {
        if file.extension().is_some_and(|extension| extension == "meta") && !file.with_extension("").exists() {
            sh.remove_path(file)?;
        }
    }
    Ok(())
}
