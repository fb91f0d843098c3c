//! The Unreal plugin, as a folder for a project's `Plugins`.

use super::Platform;
use super::libraries::{Library, Natives};
use super::stage::Stage;
use crate::unreal::{LIBRARY_MODULE, PLUGIN};
use crate::workspace::VERSION;
use anyhow::Result;
use std::path::{Path, PathBuf};
use xshell::Shell;

pub fn write(sh: &Shell, natives: &Natives, dist: &Path) -> Result<Vec<PathBuf>> {
    let mut stage = Stage::new(sh, "unreal")?;
    if !stage
        .add_libraries(natives, Library::C, |platform| Some(format!("{LIBRARY_MODULE}/lib/{}", folder(platform)?)))?
    {
        return Ok(Vec::new());
    }
    stage.copy_sources(PLUGIN, "")?;
    stage.copy_headers(&format!("{LIBRARY_MODULE}/include"))?;
    stage.finish()?;
    Ok(vec![stage.archive("Attune", dist.join(format!("attune-unreal-{VERSION}.zip")))?])
}

fn folder(platform: Platform) -> Option<&'static str> {
    match platform {
        Platform::WindowsX64 => Some("Win64"),
        Platform::LinuxX64 => Some("Linux"),
        Platform::LinuxArm64 => Some("LinuxArm64"),
        Platform::MacOs => Some("Mac"),
        Platform::Ios | Platform::AndroidArm64 => None,
    }
}
