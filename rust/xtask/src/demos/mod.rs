//! `cargo xtask demo`.

mod c;
mod godot;

use crate::task::{self, Program};
use anyhow::{Context, Result};
use xshell::Shell;

/// The first row is the default.
#[rustfmt::skip]
pub const DEMOS: &[Program] = &[
    Program { name: "c", about: "Five scenarios and a battle of 100,000 actors, in C", run: c::showcase },
    Program { name: "kit", about: "The sample kit's scripted fight, in C", run: c::kit },
    Program { name: "godot", about: "The playable showcase; its arguments go to Godot, such as --editor", run: godot::run },
];

pub fn run(sh: &Shell, args: &[String]) -> Result<()> {
    match args.split_first() {
        Some((name, args)) => (task::find(DEMOS, name)?.run)(sh, args),
        None => (DEMOS.first().context("there is no demo")?.run)(sh, args),
    }
}
