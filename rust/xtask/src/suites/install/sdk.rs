//! The C and C++ SDK, through CMake and pkg-config.

use super::{PAGE, commands, unzip};
use crate::docs::{self, QuickStart};
use crate::package::Platform;
use crate::tools;
use crate::workspace::VERSION;
use anyhow::Result;
use std::path::Path;
use xshell::Shell;

pub fn install(sh: &Shell, dist: &Path, project: &Path) -> Result<()> {
    tools::apt(sh, &["cmake", "make", "pkg-config"])?;
    let archive = dist.join(format!("attune-sdk-{VERSION}-{}.zip", Platform::host()?.name()));
    unzip(sh, &archive, project, "attune-sdk")?;
    sh.change_dir(project);

    let (c, cpp) = (QuickStart::read(sh, "docs/c-api.md", "c")?, QuickStart::read(sh, "docs/cpp.md", "cpp")?);
    sh.write_file("main.c", &c.source)?;
    sh.write_file("main.cpp", &cpp.source)?;
    c.check(commands(sh, "pkg-config")?)?;

    let with_cmake = |quick_start: &QuickStart, lists: &str| {
        sh.write_file("CMakeLists.txt", lists)?;
        quick_start.check(commands(sh, "cmake --build")?)
    };
    let lists = docs::example(sh, PAGE, "cmake", "find_package")?;
    with_cmake(&c, &lists)?;
    with_cmake(&cpp, &lists.replace("main.c", "main.cpp"))?;
    sh.remove_path("attune-sdk/lib/libattune.so")?;
    with_cmake(&c, &lists.replace("attune::attune", "attune::static"))
}
