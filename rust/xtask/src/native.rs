//! Builds the library, and C and C++ programs that use it.

use crate::{tools, workspace};
use anyhow::Result;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

/// Every C and C++ file in the project compiles cleanly under these.
pub const WARNINGS: &[&str] = &["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"];

pub const SANITIZERS: &str = "-fsanitize=address,undefined -fno-sanitize-recover=all";

/// Runs a makefile that takes `OUT`, `CXX` and `FLAGS`, for C++ that is too slow to compile on every run.
pub fn make<'a>(sh: &'a Shell, makefile: &str, out: &Path, compiler: &str, flags: &str) -> Result<Cmd<'a>> {
    tools::program(sh, "make", "make")?;
    tools::program(sh, compiler, if compiler == "clang++" { "clang" } else { compiler })?;
    sh.create_dir(out)?;
    let jobs = std::thread::available_parallelism()?.to_string();
    Ok(cmd!(sh, "make --silent --jobs {jobs} --file {makefile} OUT={out} CXX={compiler} FLAGS={flags}").quiet())
}

/// Builds the release library for this machine and returns the path of the shared one.
pub fn library(sh: &Shell) -> Result<PathBuf> {
    let _root = sh.push_dir(workspace::root());
    cmd!(sh, "cargo build --release --package attune").run()?;
    Ok(workspace::target_dir().join("release").join(format!("{DLL_PREFIX}attune{DLL_SUFFIX}")))
}

/// One executable, compiled with strict warnings and with `include/` on its path.
///
/// `Build::c("showcase").sources(["bindings/c/showcase.c"]).link(&library).compile(sh)?` gives the program's path.
#[derive(Clone)]
pub struct Build {
    name: String,
    compiler: OsString,
    flags: Vec<OsString>,
    sources: Vec<PathBuf>,
    libraries: Vec<OsString>,
}

impl Build {
    /// A C11 program, built by `$CC` or `cc`.
    pub fn c(name: &str) -> Self {
        Self::new(name, std::env::var_os("CC").unwrap_or_else(|| "cc".into()), "-std=c11")
    }

    /// A C++17 program, built by `$CXX` or `c++`.
    pub fn cpp(name: &str) -> Self {
        Self::new(name, std::env::var_os("CXX").unwrap_or_else(|| "c++".into()), "-std=c++17")
    }

    fn new(name: &str, compiler: OsString, standard: &str) -> Self {
        let flags = [standard, "-O2", "-g", "-pthread"].iter().chain(WARNINGS).map(OsString::from).collect();
        Self { name: name.into(), compiler, flags, sources: Vec::new(), libraries: Vec::new() }
    }

    /// Makes this the build for another machine. `suffix` ends the program's name, extension included.
    pub fn for_target(mut self, compiler: &str, suffix: &str) -> Self {
        self.name.push_str(suffix);
        self.compiler(compiler)
    }

    pub fn compiler(mut self, compiler: impl AsRef<OsStr>) -> Self {
        self.compiler = compiler.as_ref().into();
        self
    }

    /// Adds compiler flags. They follow the defaults, and so override them.
    pub fn flags(mut self, flags: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.flags.extend(flags.into_iter().map(|flag| flag.as_ref().into()));
        self
    }

    pub fn include(self, folder: impl AsRef<Path>) -> Self {
        self.flags([OsStr::new("-I"), folder.as_ref().as_os_str()])
    }

    pub fn sources(mut self, files: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.sources.extend(files.into_iter().map(|file| file.as_ref().into()));
        self
    }

    /// Links the library at this absolute path, and has the program look for it there.
    pub fn link(mut self, library: &Path) -> Self {
        self.libraries.push(library.into());
        if let Some(folder) = library.parent() {
            self.libraries.extend(["-Xlinker".into(), "-rpath".into(), "-Xlinker".into(), folder.into()]);
        }
        self
    }

    /// Compiles and links, and returns the program's path.
    pub fn compile(&self, sh: &Shell) -> Result<PathBuf> {
        let Self { name, compiler, flags, sources, libraries } = self;
        let include = workspace::root().join("include");
        let program = workspace::build_dir(sh, "bin")?.join(format!("{name}{EXE_SUFFIX}"));
        println!("compiling {name}");
        cmd!(sh, "{compiler} {flags...} -I {include} {sources...} {libraries...} -lm -o {program}").quiet().run()?;
        Ok(program)
    }
}
