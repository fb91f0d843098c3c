//! The demos written in C.

use crate::c_examples::{self, DEMO_DEFINITIONS, KIT};
use anyhow::Result;
use xshell::Shell;

pub fn showcase(sh: &Shell, args: &[String]) -> Result<()> {
    let demo = c_examples::compile(sh, c_examples::demo(sh)?)?;
    Ok(sh.cmd(demo).arg(DEMO_DEFINITIONS).args(args).quiet().run()?)
}

pub fn kit(sh: &Shell, _: &[String]) -> Result<()> {
    let replayer = c_examples::compile(sh, c_examples::replay())?;
    println!("{}", c_examples::replay_fight(sh, &replayer, KIT)?);
    Ok(())
}
