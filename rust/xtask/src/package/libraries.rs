//! Builds the native libraries into `dist/native/PLATFORM/LIBRARY`, from where every package takes them.

use super::Platform;
use super::notices::Notices;
use crate::cross::Target;
use crate::{tools, workspace};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

/// What Windows linkers take in place of the DLL.
const IMPORT_LIBRARY: &str = "attune.dll.lib";
pub const NOTICES: &str = "notices.json";

#[derive(Clone, Copy, PartialEq)]
pub enum Library {
    C,
    Godot,
}

impl Library {
    fn package(self) -> &'static str {
        match self {
            Self::C => "attune",
            Self::Godot => "attune-godot",
        }
    }

    pub fn is_built_for(self, platform: Platform) -> bool {
        // Godot on iOS wants a framework, which only Xcode can make.
        self == Self::C || platform != Platform::Ios
    }
}

/// The libraries of the platforms being packaged.
pub struct Natives {
    pub folder: PathBuf,
    pub platforms: Vec<Platform>,
}

impl Natives {
    pub fn folder(&self, platform: Platform, library: Library) -> PathBuf {
        self.folder.join(platform.name()).join(library.package())
    }

    /// The file that an engine loads.
    pub fn file(&self, platform: Platform, library: Library) -> Result<PathBuf> {
        let file = self.folder(platform, library).join(platform.library_name(&library.package().replace('-', "_")));
        ensure!(file.exists(), "{} has not been built", file.display());
        Ok(file)
    }

    pub fn build(&self, sh: &Shell, library: Library) -> Result<()> {
        for &platform in self.platforms.iter().filter(|&&platform| library.is_built_for(platform)) {
            build(sh, platform, library, &workspace::empty_dir(sh, self.folder(platform, library))?)?;
        }
        Ok(())
    }
}

fn build(sh: &Shell, platform: Platform, library: Library, out: &Path) -> Result<()> {
    let targets = platform.targets();
    let mut folders = Vec::new();
    for target in targets {
        folders.push(match library {
            Library::C => target.c_library(sh)?,
            Library::Godot => target.library(sh, library.package(), "cdylib")?,
        });
    }
    let name = library.package().replace('-', "_");
    let mut files = vec![platform.library_name(&name)];
    if library == Library::C {
        files.push(targets[0].archive_name(&name));
        files.dedup();
        match targets[0] {
            Target::WindowsMsvc => files.push(IMPORT_LIBRARY.into()),
            Target::WindowsGnu => write_import_library(sh, &folders[0].join(&files[0]), out)?,
            _ => {}
        }
    }
    for file in files {
        match &folders[..] {
            [folder] => sh.copy_file(folder.join(&file), out.join(&file))?,
            _ => join_architectures(sh, folders.iter().map(|folder| folder.join(&file)), &out.join(&file))?,
        }
    }
    Notices::of(sh, library.package(), targets)?.save(sh, &out.join(NOTICES))
}

/// MinGW's own import library is not in the format that Visual Studio reads. This one suits both.
fn write_import_library(sh: &Shell, dll: &Path, out: &Path) -> Result<()> {
    let exports = Target::WindowsGnu.exports(sh, dll)?;
    let definition = workspace::build_dir(sh, "package")?.join("attune.def");
    sh.write_file(&definition, format!("LIBRARY attune.dll\nEXPORTS\n{}\n", Vec::from_iter(exports).join("\n")))?;
    let llvm = tools::llvm(sh)?;
    cmd!(sh, "{llvm}/llvm-dlltool -m i386:x86-64 -d {definition} -l {out}/{IMPORT_LIBRARY}").run()?;
    // The name that `-lattune` finds.
    Ok(sh.copy_file(out.join(IMPORT_LIBRARY), out.join("libattune.dll.a"))?)
}

/// Debian's `llvm-lipo` cannot do this: it tries to read the newer bitcode in Rust's static libraries.
fn join_architectures(sh: &Shell, parts: impl Iterator<Item = PathBuf>, out: &Path) -> Result<()> {
    let mut universal = fat_macho::FatWriter::new();
    for part in parts {
        universal.add(sh.read_binary_file(part)?)?;
    }
    universal.write_to_file(out).context("could not make a universal library")
}
