//! The Godot showcase. It runs in place, so that it can be edited.

use crate::godot::{Profile, Project, SHOWCASE};
use crate::workspace;
use anyhow::Result;
use xshell::Shell;

pub fn run(sh: &Shell, args: &[String]) -> Result<()> {
    let project = Project::at(sh, &workspace::root().join(SHOWCASE))?;
    project.add_library(Profile::Release)?;
    project.import()?;
    Ok(project.command().args(args).run()?)
}
