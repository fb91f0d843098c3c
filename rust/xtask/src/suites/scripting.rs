//! The Python and LuaJIT examples, which play the same fight.

use crate::{native, tools};
use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

const EXPECTED: &str = "\
tick 60: Health 100 -> 92
tick 120: Health 92 -> 84
tick 180: Health 84 -> 76
Health is 76";

pub fn run(sh: &Shell) -> Result<()> {
    tools::apt(sh, &["luajit"])?;
    let library = native::library(sh)?;
    for example in [
        cmd!(sh, "python3 bindings/python/poison.py {library}"),
        cmd!(sh, "luajit bindings/lua/poison.lua {library} include/attune.h"),
    ] {
        let output = example.read()?;
        let (fight, refusal) = output.rsplit_once('\n').unwrap_or_default();
        ensure!(fight == EXPECTED, "`{example}` printed:\n{output}");
        ensure!(refusal.starts_with("refused: ") && refusal.contains("Mana"), "`{example}` ended with: {refusal}");
    }
    Ok(())
}
