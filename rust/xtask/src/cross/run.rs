//! Compiles C for other targets, and runs their programs on Linux x64.

use super::Target;
use super::toolchain::{self, MINGW};
use crate::native::{Build, WARNINGS};
use crate::{tools, workspace};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

const ARM64_GCC: &[&str] = &["gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"];
const MINGW_GCC: &str = "x86_64-w64-mingw32-gcc";

impl Target {
    /// Builds the C library for this target, and a C program that is linked to it.
    pub fn c_program(self, sh: &Shell, build: Build) -> Result<PathBuf> {
        let library = self.c_library(sh)?.join(self.shared_name("attune"));
        self.c_compiler(sh, build)?.link(&library).compile(sh)
    }

    /// Turns a C build into one for this target.
    pub fn c_compiler(self, sh: &Shell, build: Build) -> Result<Build> {
        Ok(match self {
            Self::LinuxX64 => build.for_target("cc", "-x64"),
            Self::LinuxArm64 => {
                tools::apt(sh, ARM64_GCC)?;
                build.for_target("aarch64-linux-gnu-gcc", "-arm64")
            }
            Self::WindowsGnu => {
                tools::apt(sh, MINGW)?;
                // Static, so that the program does not need MinGW's thread library beside it.
                build.for_target(MINGW_GCC, ".exe").flags(["-static"])
            }
            _ => bail!("there is no C compiler for {}", self.triple()),
        })
    }

    /// Starts the command that runs one of this target's programs here. Windows programs end their lines in CRLF.
    pub fn command<'a>(self, sh: &'a Shell, program: &Path) -> Result<Cmd<'a>> {
        Ok(match self {
            Self::LinuxX64 => cmd!(sh, "{program}"),
            Self::LinuxArm64 => {
                tools::apt(sh, &[ARM64_GCC, &["qemu-user"]].concat())?;
                cmd!(sh, "qemu-aarch64 -L /usr/aarch64-linux-gnu {program}")
            }
            Self::WindowsGnu => wine(sh, &wine_prefix(sh)?).env("WINEPATH", self.output_dir()).arg(program),
            _ => bail!("programs for {} cannot run here", self.triple()),
        })
    }
}

fn wine<'a>(sh: &'a Shell, prefix: &Path) -> Cmd<'a> {
    // The overrides keep Wine from offering to download its .NET and its browser.
    cmd!(sh, "wine").env("WINEPREFIX", prefix).env("WINEDEBUG", "-all").env("WINEDLLOVERRIDES", "mscoree,mshtml=")
}

fn wine_prefix(sh: &Shell) -> Result<PathBuf> {
    tools::apt(sh, &[MINGW, &["wine", "wine64"]].concat())?;
    tools::install_once(sh, "wine", &["bcryptprimitives"], |prefix| {
        wine(sh, prefix).args(["wineboot", "--init"]).ignore_stderr().run()?;
        let library = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            let source = workspace::root().join("tests/platforms/bcryptprimitives.c");
            cmd!(sh, "{MINGW_GCC} -shared {source} -ladvapi32 -o {library}").run()?;
        }
        Ok(())
    })
}

/// Builds the static library for wasm32, and links it with a C file that uses no C library.
pub fn wasm_module(sh: &Shell, source: &Path, include: &Path) -> Result<PathBuf> {
    let archive = Target::Wasm32.library(sh, "attune", "staticlib")?.join(Target::Wasm32.archive_name("attune"));
    let module = workspace::build_dir(sh, "bin")?.join(source.with_extension("wasm").file_name().unwrap_or_default());
    let (zig, headers) = (toolchain::zig(sh)?.join("python-zig"), workspace::root().join("include"));
    cmd!(sh, "{zig} cc -target wasm32-freestanding -std=c11 -O2 -s -nostdlib -Wl,--no-entry {WARNINGS...}")
        .args(["-I".as_ref(), headers.as_path(), "-I".as_ref(), include, source, &archive, "-o".as_ref(), &module])
        .run()?;
    Ok(module)
}

/// Calls a wasm module's export, which takes no arguments, in Node and returns its `u64`.
pub fn call_wasm(sh: &Shell, module: &Path, export: &str) -> Result<u64> {
    tools::program(sh, "node", "nodejs")?;
    let script = workspace::root().join("tests/platforms/call_wasm.mjs");
    Ok(cmd!(sh, "node {script} {module} {export}").read()?.parse()?)
}
