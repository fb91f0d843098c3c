//! Builds the Unreal plugin on the stand-ins in `tests/unreal`, with the modules that exercise it.

use crate::{docs, native, workspace};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

pub const PLUGIN: &str = "unreal-plugin";
pub const LIBRARY_MODULE: &str = "Source/ThirdParty/AttuneLibrary";
pub const BENCH: &str = "benches/unreal/Bench";

const PLUGIN_MODULES: [&str; 3] = ["Attune", "AttuneShowcase", "AttuneTests"];

/// The plugin's modules and some others, with their generated code.
pub struct Project {
    folder: PathBuf,
    modules: Vec<PathBuf>,
    headers: String,
}

impl Project {
    /// The plugin as it is in the checkout.
    pub fn from_checkout(sh: &Shell, name: &str, others: &[PathBuf]) -> Result<Self> {
        Self::generate(sh, name, Path::new(PLUGIN), "-Iinclude -Ibindings/cpp/include".into(), others)
    }

    /// The plugin as it is packaged, with its own headers.
    pub fn from_package(sh: &Shell, name: &str, plugin: &Path, others: &[PathBuf]) -> Result<Self> {
        Self::generate(sh, name, plugin, format!("-I{}/{LIBRARY_MODULE}/include", plugin.display()), others)
    }

    fn generate(sh: &Shell, name: &str, plugin: &Path, headers: String, others: &[PathBuf]) -> Result<Self> {
        let own = PLUGIN_MODULES.iter().map(|module| plugin.join("Source").join(module));
        let modules = Vec::from_iter(own.chain(others.iter().cloned()));
        let folder = workspace::build_dir(sh, name)?;
        cmd!(sh, "python3 tests/unreal/tools/generate.py {folder}/generated").args(&modules).quiet().run()?;
        Ok(Self { folder, modules, headers })
    }

    /// Builds a program that takes a plugin's folder and the prefix of the tests to run.
    pub fn build(&self, sh: &Shell, compiler: &str, flags: &str) -> Result<PathBuf> {
        self.make(sh, compiler, flags, self.modules.len())?.run()?;
        Ok(self.folder.join(compiler).join("game"))
    }

    /// Compiles each of the plugin's `sources` or `headers` by itself.
    pub fn compile_alone(&self, sh: &Shell, compiler: &str, flags: &str, kinds: &[&str]) -> Result<()> {
        Ok(self.make(sh, compiler, flags, PLUGIN_MODULES.len())?.args(kinds).run()?)
    }

    fn make<'a>(&self, sh: &'a Shell, compiler: &str, flags: &str, modules: usize) -> Result<Cmd<'a>> {
        let Self { folder, headers, .. } = self;
        let names = self.modules[..modules].iter().filter_map(|module| module.file_name()?.to_str());
        let names = Vec::from_iter(names).join(" ");
        let make = native::make(sh, "tests/unreal/Makefile", &folder.join(compiler), compiler, flags)?;
        Ok(make.args([
            format!("GENERATED={}/generated", folder.display()),
            format!("NAMES={names}"),
            format!("HEADERS={headers}"),
        ]))
    }
}

/// Makes a plugin folder that holds only `library`, as the Linux library.
pub fn install_library(sh: &Shell, name: &str, library: &Path) -> Result<PathBuf> {
    let plugin = workspace::build_dir(sh, name)?.join("plugin");
    sh.copy_file(library, sh.create_dir(plugin.join(LIBRARY_MODULE).join("lib/Linux"))?.join("libattune.so"))?;
    Ok(plugin)
}

/// Writes out the manual's game module, and gives it with the module that tests it.
///
/// Each of its files is a code block whose first line is a comment with its path.
pub fn quick_start_modules(sh: &Shell) -> Result<Vec<PathBuf>> {
    let page = sh.read_file("docs/unreal.md")?;
    let module = workspace::build_dir(sh, "unreal-manual")?.join("MyGame");
    for block in [docs::blocks(&page, "csharp"), docs::blocks(&page, "cpp")].concat() {
        let Some(rest) = block.strip_prefix("// Source/MyGame/") else { continue };
        let file = module.join(rest.lines().next().context("a code block names no file")?);
        workspace::write_if_changed(sh, &file, &block)?;
    }
    Ok(vec![module, "tests/unreal/QuickStart".into()])
}
