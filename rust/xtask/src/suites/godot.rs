//! The GDScript tests in `tests/godot`, and the guide's examples.

use crate::docs;
use crate::godot::{ADDON, Profile, Project, SHOWCASE};
use anyhow::{Result, ensure};
use std::path::Path;
use xshell::Shell;

const GUIDE: &str = "docs/godot.md";

/// What a reader gets by attaching a script to the root of a new scene.
const SCENE: &str = r#"[gd_scene format=3]

[ext_resource type="Script" path="res://main.gd" id="1"]

[node name="Main" type="Node"]
script = ExtResource("1")
"#;

/// Frames run back to back, each worth one physics tick.
const FAST_FORWARD: [&str; 2] = ["--fixed-fps", "60"];

pub fn run(sh: &Shell) -> Result<()> {
    let parts = [(SHOWCASE, ""), ("tests/godot", "tests"), ("benches/godot", "bench"), ("samples/kit", "kit")];
    let tests = Project::assemble(sh, "tests", &parts)?;
    tests.add_library(Profile::Debug)?;
    for (index, example) in docs::blocks(&sh.read_file(GUIDE)?, "gdscript").iter().enumerate() {
        sh.write_file(tests.folder.join(format!("guide/example_{index}.gd")), example)?;
    }
    tests.import()?;
    let output = tests.run_headless(&[&FAST_FORWARD[..], &["--script", "tests/run.gd"]].concat())?;
    let results = Vec::from_iter(output.lines().filter(|line| line.ends_with(" passed")));
    ensure!(!results.is_empty(), "no test ran\n{output}");
    println!("{}", results.join("\n"));

    let empty = Project::assemble(sh, "empty", &[(&format!("{SHOWCASE}/{ADDON}"), ADDON)])?;
    empty.add_library(Profile::Debug)?;
    quick_start(sh, &empty.folder)
}

/// Follows the guide's first example in a folder that holds only the add-on.
pub fn quick_start(sh: &Shell, folder: &Path) -> Result<()> {
    let first = |language| docs::example(sh, GUIDE, language, "");
    sh.write_file(folder.join("project.godot"), "config_version=5\n")?;
    sh.write_file(folder.join("main.tscn"), SCENE)?;
    sh.write_file(folder.join("main.gd"), first("gdscript")?)?;
    let project = Project::at(sh, folder)?;
    project.import()?;
    let output = project.run_headless(&[&FAST_FORWARD[..], &["--quit-after", "600", "main.tscn"]].concat())?;
    let printed = output.replace('\r', "");
    ensure!(printed.ends_with(&format!("\n\n{}", first("text")?)), "the first example printed this instead:\n{output}");
    println!("the guide's first example passed");
    Ok(())
}
