//! The Godot add-on, as an archive to unpack into a project.

use super::libraries::{Library, Natives};
use super::stage::Stage;
use crate::workspace::VERSION;
use anyhow::Result;
use std::path::{Path, PathBuf};
use xshell::Shell;

pub fn write(sh: &Shell, natives: &Natives, dist: &Path) -> Result<Vec<PathBuf>> {
    let mut stage = Stage::new(sh, "godot")?;
    let place = |platform| Library::Godot.is_built_for(platform).then(|| format!("bin/{}", platform.name()));
    if !stage.add_libraries(natives, Library::Godot, place)? {
        return Ok(Vec::new());
    }
    stage.copy_sources("bindings/godot/addons/attune", "")?;
    stage.finish()?;
    Ok(vec![stage.archive("addons/attune", dist.join(format!("attune-godot-{VERSION}.zip")))?])
}
