//! The Unity package and `Attune.csproj`, against the real library on .NET 8 and on Mono.

use crate::{csharp, docs, unity_meta, workspace};
use anyhow::{Result, ensure};
use serde_json::Value;
use std::path::{Path, PathBuf};
use xshell::Shell;

pub fn run(sh: &Shell) -> Result<()> {
    let package = workspace::root().join(unity_meta::PACKAGE);
    unity_meta::check(sh, &package)?;
    check_manifest(sh, &package)?;
    let manual = format!("ManualFolder={}", extract_manual(sh)?.display());
    for runtime in csharp::build(sh, "tests/csharp/All.proj", &[manual])? {
        println!("{}: tests", runtime.name);
        runtime.command(sh, "Attune.Checks").run()?;
        println!("{}: traces", runtime.name);
        runtime.command(sh, "TraceRunner").args(["--tol", "1e-6", "tests/traces"]).run()?;
        let printed = runtime.command(sh, "Manual").read()?;
        let promised = docs::example(sh, "docs/csharp.md", "text", "")?;
        ensure!(printed.starts_with(promised.trim_end()), "the quick start in docs/csharp.md prints:\n{printed}");
        // Each row checks that its work has an effect.
        runtime.command(sh, "FeatureBench").args(["--sizes", "100", "--seconds", "0"]).read()?;
    }
    Ok(())
}

fn check_manifest(sh: &Shell, package: &Path) -> Result<()> {
    let manifest: Value = serde_json::from_str(&sh.read_file(package.join("package.json"))?)?;
    ensure!(manifest["version"] == workspace::VERSION, "package.json is not at version {}", workspace::VERSION);
    let samples = manifest["samples"].as_array().into_iter().flatten();
    let mut listed: Vec<_> = samples.filter_map(|sample| Some(package.join(sample["path"].as_str()?))).collect();
    listed.sort();
    ensure!(listed == sh.read_dir(package.join("Samples~"))?, "package.json does not list the folders of Samples~");
    Ok(())
}

/// The examples on each page follow on from one another, so a page is one source file.
fn extract_manual(sh: &Shell) -> Result<PathBuf> {
    let folder = workspace::build_dir(sh, "csharp-manual")?;
    for page in ["csharp", "unity"] {
        let source = docs::blocks(&sh.read_file(format!("docs/{page}.md"))?, "csharp").concat();
        workspace::write_if_changed(sh, &folder.join(format!("{page}.cs")), &source)?;
    }
    Ok(folder)
}
