//! `cargo xtask package`: builds the native libraries, then wraps them for each engine.

mod godot;
mod libraries;
mod notices;
mod nuget;
mod platform;
mod sdk;
mod stage;
mod unity;
mod unreal;

pub use platform::Platform;
pub use stage::{LEGAL_FILES, Stage};

use crate::task::{self, Task};
use crate::workspace;
use anyhow::{Result, bail, ensure};
use libraries::{Library, Natives};
use std::path::{Path, PathBuf};
use xshell::Shell;

/// A kind of package: the library that it carries, and the function that writes it and returns what it wrote.
type Package = Task<(Library, fn(&Shell, &Natives, &Path) -> Result<Vec<PathBuf>>)>;

#[rustfmt::skip]
const PACKAGES: &[Package] = &[
    Package { name: "sdk", about: "C and C++ headers and libraries, for each platform", run: (Library::C, sdk::write) },
    Package { name: "unreal", about: "The Unreal plugin", run: (Library::C, unreal::write) },
    Package { name: "unity", about: "The Unity tarball and git repository", run: (Library::C, unity::write) },
    Package { name: "nuget", about: "The NuGet package", run: (Library::C, nuget::write) },
    Package { name: "godot", about: "The Godot add-on", run: (Library::Godot, godot::write) },
];

pub fn print_help() {
    task::print_table(PACKAGES);
    println!("    platforms: {}", Platform::ALL.map(Platform::name).join(", "));
    println!("    --libraries-only stops at dist/native; --prebuilt packages the libraries that are there");
}

pub fn run(sh: &Shell, args: &[String]) -> Result<()> {
    let written = build(sh, args, &workspace::root().join("dist"))?;
    println!();
    written.iter().for_each(|path| println!("{}", path.display()));
    Ok(())
}

/// Builds what the words of a command line ask for into `dist`, and returns what it wrote.
pub fn build(sh: &Shell, words: &[impl AsRef<str>], dist: &Path) -> Result<Vec<PathBuf>> {
    let request = Request::parse(words)?;
    let natives = Natives { folder: sh.create_dir(dist.join("native"))?, platforms: request.platforms };
    for library in [Library::C, Library::Godot] {
        if !request.prebuilt && request.packages.iter().any(|package| package.run.0 == library) {
            natives.build(sh, library)?;
        }
    }
    if request.libraries_only {
        return Ok(vec![natives.folder]);
    }
    let mut written = Vec::new();
    for package in request.packages {
        written.extend((package.run.1)(sh, &natives, dist)?);
    }
    ensure!(!written.is_empty(), "none of these packages is made for these platforms; docs/platforms.md lists them");
    Ok(written)
}

#[derive(Default)]
struct Request {
    packages: Vec<&'static Package>,
    platforms: Vec<Platform>,
    libraries_only: bool,
    prebuilt: bool,
}

impl Request {
    fn parse(words: &[impl AsRef<str>]) -> Result<Self> {
        let mut request = Self::default();
        for word in words.iter().map(AsRef::as_ref) {
            let platform = Platform::ALL.into_iter().find(|platform| platform.name() == word);
            match (word, platform, task::find(PACKAGES, word)) {
                ("--libraries-only", ..) => request.libraries_only = true,
                ("--prebuilt", ..) => request.prebuilt = true,
                (_, Some(platform), _) => request.platforms.push(platform),
                (.., Ok(package)) => request.packages.push(package),
                _ => bail!("`{word}` is no package, platform or option; `cargo xtask help` lists them"),
            }
        }
        ensure!(!(request.libraries_only && request.prebuilt), "--libraries-only with --prebuilt leaves nothing to do");
        if request.packages.is_empty() {
            request.packages.extend(PACKAGES);
        }
        if request.platforms.is_empty() {
            request.platforms.push(Platform::host()?);
        }
        Ok(request)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_choose_packages_and_platforms() {
        let request = Request::parse(&["unity", "macos", "ios", "--prebuilt"]).unwrap();
        assert_eq!(request.packages.iter().map(|package| package.name).collect::<Vec<_>>(), ["unity"]);
        assert_eq!(request.platforms, [Platform::MacOs, Platform::Ios]);
        assert!(request.prebuilt && !request.libraries_only);
    }

    #[test]
    fn no_words_mean_every_package_for_this_machine() {
        let request = Request::parse(&[] as &[&str]).unwrap();
        assert_eq!(request.packages.len(), PACKAGES.len());
        assert_eq!(request.platforms, [Platform::host().unwrap()]);
    }

    #[test]
    fn a_misspelt_word_is_named() {
        assert!(Request::parse(&["windwos"]).err().unwrap().to_string().contains("`windwos`"));
    }
}
