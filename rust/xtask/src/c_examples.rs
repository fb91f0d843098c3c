//! The C programs in `bindings/c` and `benches/c`.

use crate::native::{self, Build};
use crate::workspace;
use anyhow::Result;
use std::path::{Path, PathBuf};
use xshell::Shell;

pub const DEMO_DEFINITIONS: &str = "bindings/c/demo/demo.json";
pub const KIT: &str = "samples/kit";

const SUPPORT: &str = "bindings/c/support.c";
const EVENT_LOG: &str = "bindings/c/event_log.c";

pub fn quick_start() -> Build {
    Build::c("quick_start").sources(["bindings/c/quick_start.c"])
}

pub fn job_system() -> Build {
    Build::c("job_system").sources(["bindings/c/job_system.c", SUPPORT])
}

pub fn rollback() -> Build {
    Build::c("rollback").sources(["bindings/c/rollback.c", SUPPORT])
}

pub fn replication() -> Build {
    Build::c("replication").sources(["bindings/c/replication.c", SUPPORT])
}

pub fn replay() -> Build {
    Build::c("replay").sources(["bindings/c/replay.c", EVENT_LOG, SUPPORT])
}

pub fn demo(sh: &Shell) -> Result<Build> {
    Ok(Build::c("demo").sources(workspace::source_files(sh, &["bindings/c/demo/*.c"])?).sources([EVENT_LOG, SUPPORT]))
}

pub fn bench(sh: &Shell) -> Result<Build> {
    Ok(Build::c("bench").sources(workspace::source_files(sh, &["benches/c/*.c"])?).sources([SUPPORT]))
}

/// Builds the library and the program, and gives the program's path.
pub fn compile(sh: &Shell, program: Build) -> Result<PathBuf> {
    program.link(&native::library(sh)?).compile(sh)
}

/// What the replayer prints for the `fight.txt` in `folder`.
pub fn replay_fight(sh: &Shell, replayer: &Path, folder: impl AsRef<Path>) -> Result<String> {
    let _folder = sh.push_dir(folder);
    Ok(sh.cmd(replayer).arg("fight.txt").read()?)
}
