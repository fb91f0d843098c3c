//! The third-party notices of a native library, read from the crates that are linked into it.

use crate::cross::Target;
use anyhow::{Context, Result};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use xshell::{Shell, cmd};

const STANDARD_LIBRARY: &str = "The Rust standard library and the crates inside it, by the Rust Project contributors \
    and others (MIT OR Apache-2.0): https://github.com/rust-lang/rust";
const ZIG: &str = "LLVM's libunwind (Apache-2.0 WITH LLVM-exception) and Zig's compiler runtime (MIT), in the Linux \
    libraries: https://llvm.org and https://ziglang.org";
const MINGW: &str = "The MinGW-w64 runtime, in the Windows library: https://www.mingw-w64.org";

/// The licence texts of each component, by a line that gives its name, its licence and where its source is.
#[derive(Default)]
pub struct Notices(BTreeMap<String, Vec<String>>);

impl Notices {
    pub fn of(sh: &Shell, package: &str, targets: &[Target]) -> Result<Self> {
        let only = &Vec::from_iter(targets.iter().map(|target| format!("--target={}", target.triple())));
        let tree = cmd!(sh, "cargo tree --package {package} --edges normal,no-proc-macro --prefix none {only...}");
        let tree = tree.read()?;
        let linked: BTreeSet<_> = tree.lines().map(|line| Vec::from_iter(line.split(' ').take(2)).join(" ")).collect();

        let only = targets.iter().map(|target| format!("--filter-platform={}", target.triple()));
        let metadata: Value = serde_json::from_str(&cmd!(sh, "cargo metadata --format-version 1 {only...}").read()?)?;
        let mut notices = BTreeMap::from([(STANDARD_LIBRARY.to_owned(), Vec::new())]);
        for package in metadata["packages"].as_array().context("Cargo listed no packages")? {
            let field = |name: &str| package[name].as_str().unwrap_or_default();
            let name = format!("{} v{}", field("name"), field("version"));
            let is_ours = field("source").is_empty();
            if linked.contains(&name) && !is_ours {
                let texts = licence_texts(sh, &Path::new(field("manifest_path")).with_file_name(""))?;
                notices.insert(format!("{name} ({}): {}", field("license"), field("repository")), texts);
            }
        }
        if targets.contains(&Target::WindowsGnu) {
            notices.insert(MINGW.into(), vec![sh.read_file("/usr/share/doc/mingw-w64-common/copyright")?]);
        }
        if matches!(targets, [Target::LinuxX64 | Target::LinuxArm64]) {
            notices.insert(ZIG.into(), Vec::new());
        }
        Ok(Self(notices))
    }

    pub fn save(&self, sh: &Shell, file: &Path) -> Result<()> {
        Ok(sh.write_file(file, serde_json::to_string(&self.0)?)?)
    }

    /// Adds what `save` wrote.
    pub fn add(&mut self, sh: &Shell, file: &Path) -> Result<()> {
        self.0.append(&mut serde_json::from_str(&sh.read_file(file)?)?);
        Ok(())
    }

    /// Markdown that lists the components, then gives each distinct text once.
    pub fn render(&self) -> String {
        let mut page = String::from("# Third-party notices\n\nAttune's native libraries contain, unmodified:\n\n");
        let mut users = BTreeMap::<&str, Vec<&str>>::new();
        for (component, texts) in &self.0 {
            page += &format!("- {component}\n");
            let name = component.split(['(', ',']).next().unwrap_or_default().trim();
            texts.iter().for_each(|text| users.entry(text.trim_matches('\n')).or_default().push(name));
        }
        for (text, names) in users {
            page += &format!("\n## {}\n\n~~~~\n{text}\n~~~~\n", names.join(", "));
        }
        page
    }
}

fn licence_texts(sh: &Shell, folder: &Path) -> Result<Vec<String>> {
    let is_licence = |file: &Path| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        file.is_file() && ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|start| name.starts_with(start))
    };
    let files = sh.read_dir(folder)?.into_iter().filter(|file| is_licence(file));
    files.map(|file| Ok(sh.read_file(file)?.replace("\r\n", "\n"))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_text_is_given_once_under_every_name() {
        let components =
            ["a v1 (MIT): x", "b v2 (MIT): y"].map(|line| (line.to_owned(), vec!["Be kind.\n".to_owned()]));
        let page = Notices(components.into()).render();
        assert!(page.contains("- a v1 (MIT): x\n- b v2 (MIT): y\n") && page.contains("## a v1, b v2\n"));
        assert_eq!(page.matches("Be kind.").count(), 1);
    }
}
