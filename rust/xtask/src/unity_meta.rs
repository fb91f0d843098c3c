//! The `.meta` files of the Unity package. In a package from git or a tarball, Unity ignores whatever lacks one.

use anyhow::{Result, ensure};
use std::collections::HashMap;
use std::ffi::OsStr;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use xshell::Shell;

pub const PACKAGE: &str = "unity-package";

/// Each native library: its place under `Runtime/Plugins`, Unity's platform, its CPU, and the editor that loads it.
const LIBRARIES: [(&str, &str, &str, Option<&str>); 5] = [
    ("Windows/x86_64/attune.dll", "Standalone: Win64", "x86_64", Some("Windows")),
    ("Linux/x86_64/libattune.so", "Standalone: Linux64", "x86_64", Some("Linux")),
    ("macOS/libattune.dylib", "Standalone: OSXUniversal", "AnyCPU", Some("OSX")),
    ("iOS/libattune.a", "iPhone: iOS", "AnyCPU", None),
    ("Android/arm64-v8a/libattune.so", "Android: Android", "ARM64", None),
];

/// `cargo xtask metas`: gives each new file and folder its `.meta`. It never changes one that exists.
pub fn write_missing(sh: &Shell) -> Result<()> {
    let package = sh.current_dir().join(PACKAGE);
    libraries(&package).try_for_each(|library| sh.create_dir(library.with_file_name("")).map(drop))?;
    for asset in assets(sh, &package)?.into_iter().filter(|asset| !meta_of(asset).exists()) {
        let [high, low] = [(); 2].map(|()| RandomState::new().hash_one(&asset));
        sh.write_file(meta_of(&asset), contents(&asset, &format!("{high:016x}{low:016x}")))?;
        println!("wrote {}", meta_of(&asset).display());
    }
    Ok(())
}

/// Checks that everything Unity imports has a `.meta` with the right importer and its own GUID, and nothing else does.
pub fn check(sh: &Shell, package: &Path) -> Result<()> {
    let assets = assets(sh, package)?;
    let mut faults = Vec::new();
    let mut owners = HashMap::new();
    for asset in &assets {
        let Ok(meta) = sh.read_file(meta_of(asset)) else {
            faults.push(format!("{} has no .meta; `cargo xtask metas` writes it", asset.display()));
            continue;
        };
        let guid = meta.lines().find_map(|line| line.strip_prefix("guid: ")).unwrap_or_default().to_owned();
        let has_every_setting = contents(asset, &guid).lines().all(|wanted| meta.lines().any(|line| line == wanted));
        if guid.len() != 32 || !guid.chars().all(|digit| digit.is_ascii_hexdigit()) || !has_every_setting {
            faults.push(format!("{} has a bad GUID or import settings", asset.display()));
        } else if let Some(other) = owners.insert(guid, asset) {
            faults.push(format!("{} has the GUID of {}", asset.display(), other.display()));
        }
    }
    for meta in entries(sh, package)?.iter().filter(|path| is_meta(path)) {
        if !assets.contains(&meta.with_extension("")) {
            faults.push(format!("{} describes nothing", meta.display()));
        }
    }
    ensure!(faults.is_empty(), "the package's .meta files are wrong:\n{}", faults.join("\n"));
    Ok(())
}

fn libraries(package: &Path) -> impl Iterator<Item = PathBuf> {
    LIBRARIES.iter().map(move |(path, ..)| package.join("Runtime/Plugins").join(path))
}

/// What needs a `.meta`. A library counts wherever its folder exists, built or not. A sample's own folder is not
/// copied into the project, though its contents are.
fn assets(sh: &Shell, package: &Path) -> Result<Vec<PathBuf>> {
    let is_sample = |path: &Path| path.parent() == Some(&package.join("Samples~"));
    let mut assets = entries(sh, package)?;
    assets.retain(|path| !is_meta(path) && !is_sample(path) && !path.to_string_lossy().ends_with('~'));
    assets.extend(libraries(package).filter(|library| library.with_file_name("").exists() && !library.exists()));
    Ok(assets)
}

fn entries(sh: &Shell, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in sh.read_dir(folder)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') || name == "Documentation~" {
            continue;
        }
        if path.is_dir() {
            found.extend(entries(sh, &path)?);
        }
        found.push(path);
    }
    Ok(found)
}

fn is_meta(path: &Path) -> bool {
    path.extension() == Some(OsStr::new("meta"))
}

fn meta_of(asset: &Path) -> PathBuf {
    asset.with_added_extension("meta")
}

fn contents(asset: &Path, guid: &str) -> String {
    let (importer, settings) = match asset.extension().and_then(OsStr::to_str) {
        _ if asset.is_dir() => ("folderAsset: yes\nDefaultImporter", String::new()),
        _ if asset.ends_with("package.json") => ("PackageManifestImporter", String::new()),
        Some("cs") => ("MonoImporter", "  serializedVersion: 2\n".to_owned()),
        Some("asmdef") => ("AssemblyDefinitionImporter", String::new()),
        Some("md" | "json" | "txt") => ("TextScriptImporter", String::new()),
        _ => match LIBRARIES.iter().find(|(path, ..)| asset.ends_with(path)) {
            Some(&(_, platform, cpu, editor)) => ("PluginImporter", plugin_settings(platform, cpu, editor)),
            None => ("DefaultImporter", String::new()),
        },
    };
    format!("fileFormatVersion: 2\nguid: {guid}\n{importer}:\n  externalObjects: {{}}\n{settings}")
}

fn plugin_settings(platform: &str, cpu: &str, editor: Option<&str>) -> String {
    let entry = |platform: &str, enabled: bool, settings: &str| {
        let enabled = u8::from(enabled);
        format!("  - first:\n      {platform}\n    second:\n      enabled: {enabled}\n      settings:{settings}\n")
    };
    let cpu = format!("\n        CPU: {cpu}");
    let system = format!("{cpu}\n        DefaultValueInitialized: true\n        OS: {}", editor.unwrap_or("AnyOS"));
    let entries =
        [entry("Any:", false, " {}"), entry("Editor: Editor", editor.is_some(), &system), entry(platform, true, &cpu)];
    format!("  serializedVersion: 2\n  platformData:\n{}", entries.concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_orphaned_duplicated_and_wrong_metas_are_each_found() -> Result<()> {
        let sh = Shell::new()?;
        let root = sh.create_temp_dir()?;
        sh.change_dir(root.path());
        let package = root.path().join(PACKAGE);
        for file in ["A.cs", "B.cs", "C.md", "Samples~/One/D.cs", "Documentation~/E.md"] {
            sh.write_file(package.join(file), "")?;
        }
        write_missing(&sh)?;
        check(&sh, &package)?;
        sh.copy_file(package.join("A.cs.meta"), package.join("B.cs.meta"))?;
        sh.copy_file(package.join("Runtime.meta"), package.join("C.md.meta"))?;
        sh.write_file(package.join("Gone.cs.meta"), "")?;
        sh.remove_path(package.join("Samples~/One/D.cs.meta"))?;
        let report = check(&sh, &package).unwrap_err().to_string();
        for fault in ["B.cs has the GUID of", "C.md has a bad", "Gone.cs.meta describes nothing", "D.cs has no .meta"] {
            assert!(report.contains(fault), "{report}");
        }
        Ok(())
    }
}
