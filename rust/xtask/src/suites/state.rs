//! One run that must give the same hash however it is executed. `platforms` makes it on the shipped libraries.

use crate::cross::{self, Target};
use crate::native::Build;
use crate::{c_examples, workspace};
use anyhow::{Result, ensure};
use std::path::PathBuf;
use xshell::{Shell, cmd};

const SOURCE: &str = "tests/state/determinism.c";
const EXPECTED: &str = "tests/state/determinism.hash";

/// Each with its number in the C API.
const INSTRUCTION_SETS: &[(&str, u32)] = if cfg!(target_arch = "x86_64") {
    &[("scalar", 1), ("SSE2", 2), ("AVX2", 3)]
} else {
    &[("scalar", 1), ("NEON", 4)]
};

pub fn run(sh: &Shell) -> Result<()> {
    let program = c_examples::compile(sh, determinism(sh)?)?;
    for &(name, set) in INSTRUCTION_SETS {
        for threads in [1, 2, 8] {
            let hash = sh.cmd(&program).args([threads.to_string(), set.to_string()]).read()?;
            compare(sh, &format!("{name}, threads: {threads}"), &hash)?;
        }
    }
    compare(sh, "a lent job system", &cmd!(sh, "{program} 0").read()?)?;
    let module = cross::wasm_module(sh, SOURCE.as_ref(), &embed_definitions(sh)?)?;
    compare(sh, "wasm32 in Node", &format!("{:016x}", cross::call_wasm(sh, &module, "run")?))
}

/// Makes the run with the library that is shipped for another platform.
pub fn check_hash(sh: &Shell, target: Target) -> Result<()> {
    let program = target.c_program(sh, determinism(sh)?)?;
    compare(sh, target.triple(), &target.command(sh, &program)?.read()?)
}

fn determinism(sh: &Shell) -> Result<Build> {
    Ok(Build::c("determinism").include(embed_definitions(sh)?).sources([SOURCE]))
}

/// The definitions are compiled in, since wasm32 has no files. Gives the folder to include.
fn embed_definitions(sh: &Shell) -> Result<PathBuf> {
    let (bytes, folder) = (sh.read_binary_file("tests/state/definitions.json")?, workspace::build_dir(sh, "state")?);
    sh.write_file(folder.join("definitions.inc"), bytes.iter().map(|byte| format!("{byte},\n")).collect::<String>())?;
    Ok(folder)
}

fn compare(sh: &Shell, setting: &str, hash: &str) -> Result<()> {
    let expected = sh.read_file(EXPECTED)?;
    let (hash, expected) = (hash.trim(), expected.trim());
    ensure!(hash == expected, "the run's hash is {hash} ({setting}), but {EXPECTED} has {expected}");
    println!("{hash}  {setting}");
    Ok(())
}
