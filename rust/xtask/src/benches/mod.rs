//! `cargo xtask bench`.

mod c;
mod cpp;
mod csharp;
mod godot;

use crate::task::{self, Program};
use anyhow::Result;
use xshell::Shell;

#[rustfmt::skip]
pub const BENCHES: &[Program] = &[
    Program { name: "c", about: "Every row through the C API; `bench c --help` lists the options", run: c::run },
    Program { name: "cpp", about: "Every feature through the C++ wrapper; takes actor counts", run: cpp::run },
    Program { name: "unreal", about: "Every feature through the stats component, on stand-ins; takes actor counts", run: cpp::run_unreal },
    Program { name: "csharp", about: "HATE's surface and every other feature, on .NET 8 and Mono", run: csharp::run },
    Program { name: "godot", about: "Calls and a battle from GDScript, beside plain GDScript; takes actor counts", run: godot::run },
];

pub fn run(sh: &Shell, args: &[String]) -> Result<()> {
    match args.split_first() {
        Some((name, args)) => (task::find(BENCHES, name)?.run)(sh, args),
        None => BENCHES.iter().try_for_each(|bench| {
            println!("\n== {}: {}", bench.name, bench.about);
            (bench.run)(sh, args)
        }),
    }
}
