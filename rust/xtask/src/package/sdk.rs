//! The C and C++ SDK: one archive for each platform.

use super::Platform;
use super::libraries::{Library, NOTICES, Natives};
use super::stage::Stage;
use crate::workspace::VERSION;
use anyhow::Result;
use std::path::{Path, PathBuf};
use xshell::Shell;

const TEMPLATES: [(&str, &str); 3] = [
    ("lib/cmake/attune/attune-config.cmake", include_str!("../../sdk/attune-config.cmake")),
    ("lib/cmake/attune/attune-config-version.cmake", include_str!("../../sdk/attune-config-version.cmake")),
    ("lib/pkgconfig/attune.pc", include_str!("../../sdk/attune.pc")),
];

pub fn write(sh: &Shell, natives: &Natives, dist: &Path) -> Result<Vec<PathBuf>> {
    natives.platforms.iter().map(|&platform| write_one(sh, natives, platform, dist)).collect()
}

fn write_one(sh: &Shell, natives: &Natives, platform: Platform, dist: &Path) -> Result<PathBuf> {
    let mut stage = Stage::new(sh, "sdk")?;
    stage.copy_headers("include")?;
    let folder = if platform == Platform::WindowsX64 { "bin" } else { "lib" };
    stage.add_library(natives, platform, Library::C, folder)?;
    let main = natives.file(platform, Library::C)?;
    for file in sh.read_dir(natives.folder(platform, Library::C))? {
        if file != main && !file.ends_with(NOTICES) {
            sh.copy_file(file, sh.create_dir(stage.root.join("lib"))?)?;
        }
    }

    let system = system_libraries(platform);
    for (to, template) in TEMPLATES {
        let text = template
            .replace("@VERSION@", VERSION)
            .replace("@LIBRARY@", &format!("{folder}/{}", platform.library_name("attune")))
            .replace("@SYSTEM_LIBRARIES@", &system.join(";"))
            .replace("@SYSTEM_FLAGS@", &Vec::from_iter(system.iter().map(|name| format!("-l{name}"))).join(" "));
        stage.write(to, text)?;
    }
    for folder in ["docs", "samples", "schema", "bindings/c", "bindings/python", "bindings/lua"] {
        stage.copy_sources(folder, folder)?;
    }
    ["README.md", "CHANGELOG.md"].into_iter().try_for_each(|page| stage.copy(page, page))?;
    stage.finish()?;
    stage.archive("attune-sdk", dist.join(format!("attune-sdk-{VERSION}-{}.zip", platform.name())))
}

/// What a program that links the static library must link too.
fn system_libraries(platform: Platform) -> &'static [&'static str] {
    match platform {
        Platform::WindowsX64 => &["ntdll", "userenv", "ws2_32", "dbghelp"],
        Platform::LinuxX64 | Platform::LinuxArm64 => &["pthread", "dl", "m"],
        Platform::MacOs | Platform::Ios => &["iconv"],
        Platform::AndroidArm64 => &["dl", "log", "m"],
    }
}
