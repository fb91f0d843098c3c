//! The benchmark of the Godot add-on. Its scripts are in `benches/godot`.

use crate::godot::{Profile, Project, SHOWCASE};
use anyhow::Result;
use xshell::Shell;

pub fn run(sh: &Shell, args: &[String]) -> Result<()> {
    let project = Project::assemble(sh, "bench", &[(SHOWCASE, ""), ("benches/godot", "bench")])?;
    project.add_library(Profile::Release)?;
    project.import()?;
    let script = ["--script", "bench/run.gd", "--"].into_iter().chain(args.iter().map(String::as_str));
    print!("{}", project.run_headless(&Vec::from_iter(script))?);
    Ok(())
}
