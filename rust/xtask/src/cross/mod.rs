//! Builds for other targets, and runs what can be run here: arm64 under qemu, Windows under Wine, wasm32 in Node.

mod run;
mod toolchain;

pub use run::{call_wasm, wasm_module};
pub use toolchain::{GLIBC, spare_rust};

use crate::{tools, workspace};
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    LinuxX64,
    LinuxArm64,
    WindowsGnu,
    WindowsMsvc,
    MacX64,
    MacArm64,
    Ios,
    Android,
    Wasm32,
}

impl Target {
    pub fn triple(self) -> &'static str {
        match self {
            Self::LinuxX64 => "x86_64-unknown-linux-gnu",
            Self::LinuxArm64 => "aarch64-unknown-linux-gnu",
            Self::WindowsGnu => "x86_64-pc-windows-gnu",
            Self::WindowsMsvc => "x86_64-pc-windows-msvc",
            Self::MacX64 => "x86_64-apple-darwin",
            Self::MacArm64 => "aarch64-apple-darwin",
            Self::Ios => "aarch64-apple-ios",
            Self::Android => "aarch64-linux-android",
            Self::Wasm32 => "wasm32-unknown-unknown",
        }
    }

    /// The file name of the shared library `name`.
    pub fn shared_name(self, name: &str) -> String {
        match self {
            Self::WindowsGnu | Self::WindowsMsvc => format!("{name}.dll"),
            Self::MacX64 | Self::MacArm64 | Self::Ios => format!("lib{name}.dylib"),
            Self::LinuxX64 | Self::LinuxArm64 | Self::Android => format!("lib{name}.so"),
            Self::Wasm32 => format!("{name}.wasm"),
        }
    }

    /// The file name of the static library `name`.
    pub fn archive_name(self, name: &str) -> String {
        if self == Self::WindowsMsvc { format!("{name}.lib") } else { format!("lib{name}.a") }
    }

    /// Builds the C library as the packages ship it, and returns the folder that holds its files.
    pub fn c_library(self, sh: &Shell) -> Result<PathBuf> {
        self.library(sh, "attune", if self == Self::Ios { "staticlib" } else { "cdylib,staticlib" })
    }

    /// Builds a package's library in release, and returns the folder that holds its files.
    pub fn library(self, sh: &Shell, package: &str, crate_types: &str) -> Result<PathBuf> {
        let file = self.shared_name(&package.replace('-', "_"));
        // Without a name of its own, a library is remembered by the path at which a program was linked to it.
        let link_args = match self {
            Self::LinuxX64 | Self::LinuxArm64 => vec![format!("-Wl,-soname,{file}")],
            Self::Android => vec![format!("-Wl,-soname,{file}"), "-Wl,-z,max-page-size=16384".into()],
            Self::MacX64 | Self::MacArm64 | Self::Ios => vec!["-install_name".into(), format!("@rpath/{file}")],
            Self::WindowsGnu | Self::WindowsMsvc | Self::Wasm32 => Vec::new(),
        };
        toolchain::cargo_rustc(sh, self)?
            .args(["--package", package, "--lib", "--crate-type", crate_types, "--"])
            // So that players need no Visual C++ redistributable.
            .args((self == Self::WindowsMsvc).then_some("-Ctarget-feature=+crt-static"))
            .args(link_args.iter().map(|arg| format!("-Clink-arg={arg}")))
            .run()?;
        Ok(self.output_dir())
    }

    /// The names that one of this target's shared libraries exports.
    pub fn exports(self, sh: &Shell, library: &Path) -> Result<BTreeSet<String>> {
        let llvm = tools::llvm(sh)?;
        let (listing, before_name) = match self {
            Self::WindowsGnu | Self::WindowsMsvc => {
                (cmd!(sh, "{llvm}/llvm-readobj --coff-exports {library}"), "  Name: ")
            }
            _ => (cmd!(sh, "{llvm}/llvm-nm --dynamic --defined-only --just-symbol-name {library}"), ""),
        };
        Ok(listing.read()?.lines().filter_map(|line| line.strip_prefix(before_name)).map(String::from).collect())
    }

    fn output_dir(self) -> PathBuf {
        self.target_dir().join(self.triple()).join("release")
    }

    /// Apart from the everyday build folder, since the compiler may be another one.
    fn target_dir(self) -> PathBuf {
        // Macros are compiled again whenever `RUSTC_BOOTSTRAP` changes, and only MinGW's build sets it.
        workspace::target_dir().join(if self == Self::WindowsGnu { "cross-mingw" } else { "cross" })
    }
}
