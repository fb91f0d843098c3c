//! Runs the C examples and checks what they print, and runs each row of the C benchmark briefly.

use crate::c_examples::{self, DEMO_DEFINITIONS};
use crate::native::Build;
use crate::{docs, workspace};
use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

/// The demo's output up to its timings, which is the same on every machine.
const EXPECTED_DEMO: &str = "bindings/c/demo/expected.txt";
const AI_PAGE: &str = "docs/ai.md";

pub fn run(sh: &Shell) -> Result<()> {
    let ai_source = workspace::build_dir(sh, "examples")?.join("ai.c");
    sh.write_file(&ai_source, docs::example(sh, AI_PAGE, "c", "int main")?)?;
    let ai_output = docs::example(sh, AI_PAGE, "text", "")?;
    let network_output = docs::example(sh, "docs/networking.md", "text", "predicts")?;
    let rollback_output = docs::example(sh, "docs/saves.md", "text", "replaying")?;
    for (example, expected) in [
        (Build::c("ai").sources([ai_source]), ai_output.trim_end()),
        (c_examples::quick_start(), "Health after 3 seconds of poison: 70"),
        (c_examples::rollback(), rollback_output.trim_end()),
        (c_examples::replication(), network_output.trim_end()),
        (c_examples::job_system(), "125000 of 500000 actors flee\nthe host's threads did the work"),
    ] {
        let printed = sh.cmd(c_examples::compile(sh, example)?).read()?;
        ensure!(printed == expected, "an example printed `{printed}` instead of `{expected}`");
    }
    check_demo(sh)?;
    check_warm_frames(sh)
}

fn check_demo(sh: &Shell) -> Result<()> {
    let printed = sh.cmd(c_examples::compile(sh, c_examples::demo(sh)?)?).arg(DEMO_DEFINITIONS).read()?;
    let (story, timings) = printed.rsplit_once("\n\n").context("the demo printed no timings")?;
    let expected = sh.read_file(EXPECTED_DEMO)?;
    let difference = story.lines().zip(expected.lines()).find(|(printed, expected)| printed != expected);
    ensure!(story.lines().eq(expected.lines()), "the demo's output is not {EXPECTED_DEMO}: {difference:?}");
    for part in ["step", "ms median", "instruction set", "threads"] {
        ensure!(timings.contains(part), "the demo's timings lack `{part}`:\n{timings}");
    }
    Ok(())
}

/// The benchmark fails if a row does not do its work, or if a warm round allocates. No time is judged.
fn check_warm_frames(sh: &Shell) -> Result<()> {
    let bench = c_examples::compile(sh, c_examples::bench(sh)?)?;
    cmd!(sh, "{bench} --smallest --rounds 100").run()?;
    // Large enough for the passes to use threads.
    Ok(cmd!(sh, "{bench} bulk ai --sizes 300000 --threads 2 --rounds 10").run()?)
}
