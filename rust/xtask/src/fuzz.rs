//! `cargo xtask fuzz`: libFuzzer on the targets in `tests/fuzz`.

use crate::native::Build;
use crate::task::{self, Task};
use crate::{instrumented, tools, workspace};
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

const DEFAULT_SECONDS: u32 = 600;

/// Each with the number of inputs that the quick run tries.
#[rustfmt::skip]
pub const TARGETS: &[Task<u32>] = &[
    Task { name: "definitions", about: "Definition files, in an empty world and over a running one", run: 1000 },
    Task { name: "formula", about: "Formulas, as magnitudes and durations", run: 1500 },
    Task { name: "save", about: "Saves of worlds and actors, with right checksums", run: 500 },
    Task { name: "snapshot", about: "Play, restore and replay", run: 300 },
    Task { name: "delta", about: "Deltas with right checksums, on a client that predicts", run: 300 },
    Task { name: "ack", about: "Acknowledgements with right checksums, beside an honest client", run: 300 },
    Task { name: "calls", about: "Sequences of C calls, from callbacks and hooks too", run: 300 },
];

/// Fuzzes the named target, or each in turn. What a run learns is kept for the next.
pub fn run(sh: &Shell, args: &[String]) -> Result<()> {
    let (mut seconds, mut chosen) = (DEFAULT_SECONDS, Vec::new());
    for word in args {
        match word.parse() {
            Ok(number) => seconds = number,
            Err(_) => chosen.push(task::find(TARGETS, word)?),
        }
    }
    if chosen.is_empty() {
        chosen.extend(TARGETS);
    }
    let program = build(sh)?;
    for Task { name, .. } in chosen {
        let corpus = workspace::build_dir(sh, &format!("fuzz/{name}"))?;
        let fuzzer = fuzzer(sh, &program, name, &corpus)?.arg(format!("-max_total_time={seconds}"));
        fuzzer.arg("-print_final_stats=1").run().with_context(|| format!("fuzzing {name}"))?;
    }
    Ok(())
}

/// The suite: the committed inputs, then a few more from a fixed seed.
pub fn quick(sh: &Shell) -> Result<()> {
    let program = build(sh)?;
    for Task { name, run: runs, .. } in TARGETS {
        let corpus = workspace::empty_dir(sh, workspace::build_dir(sh, "fuzz")?.join("quick"))?;
        println!("{name}: {runs} inputs");
        let fuzzer = fuzzer(sh, &program, name, &corpus)?.arg(format!("-runs={runs}"));
        fuzzer.args(["-seed=1", "-verbosity=0"]).quiet().run().with_context(|| format!("fuzzing {name}"))?;
    }
    Ok(())
}

fn build(sh: &Shell) -> Result<PathBuf> {
    tools::apt(sh, &["libxxhash-dev"])?;
    let sources = workspace::source_files(sh, &["tests/fuzz/*.c"])?;
    instrumented::for_fuzzing(sh, Build::c("fuzz").sources(sources))?.compile(sh)
}

/// The names of the fields and enum members of a definitions file, from its schema.
fn dictionary(sh: &Shell) -> Result<PathBuf> {
    let schema = sh.read_file("schema/definitions.schema.json")?;
    let is_name = |word: &&str| !word.is_empty() && word.chars().all(|letter| matches!(letter, 'a'..='z' | '_'));
    let entries: BTreeSet<_> = schema.split('"').filter(is_name).map(|word| format!("\"{word}\"\n")).collect();
    let path = workspace::build_dir(sh, "fuzz")?.join("definitions.dict");
    sh.write_file(&path, String::from_iter(entries))?;
    Ok(path)
}

fn fuzzer<'a>(sh: &'a Shell, program: &Path, name: &str, corpus: &Path) -> Result<Cmd<'a>> {
    let findings = workspace::build_dir(sh, "fuzz/findings")?;
    let limits = ["-max_len=4096", "-timeout=60", "-malloc_limit_mb=256"];
    // With this many features to track, the entropic schedule costs several times what the targets do.
    let speed = ["-entropic=0", "-print_funcs=0", "-detect_leaks=0"];
    let mut command = cmd!(sh, "{program} {limits...} {speed...} -artifact_prefix={findings}/{name}- {corpus}");
    let inputs = Path::new("tests/fuzz/inputs").join(name);
    if sh.path_exists(&inputs) {
        command = command.arg(&inputs);
    }
    if name == "definitions" {
        command = command.arg("-seed_inputs=tests/fuzz/world.json").arg(format!("-dict={}", dictionary(sh)?.display()));
    }
    Ok(command.env("ATTUNE_FUZZ_TARGET", name))
}
