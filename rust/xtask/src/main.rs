//! `cargo xtask`: the one entry point for building, testing, measuring and packaging Attune.
//!
//! It links none of the product, so it starts quickly and still runs when the product does not compile.

mod benches;
mod c_examples;
mod cross;
mod csharp;
mod demos;
mod docs;
mod fuzz;
mod generate;
mod godot;
mod instrumented;
mod links;
mod native;
mod package;
mod suites;
mod task;
mod tools;
mod unity_meta;
mod unreal;
mod workspace;

use anyhow::{Result, bail};
use std::process::ExitCode;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match dispatch(&args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(args: &[String]) -> Result<()> {
    let Some((command, args)) = args.split_first().filter(|(command, _)| !asks_for_help(command)) else {
        print_help();
        return Ok(());
    };
    let sh = workspace::shell()?;
    match command.as_str() {
        "demo" => demos::run(&sh, args),
        "test" => suites::run(args),
        "bench" => benches::run(&sh, args),
        "fuzz" => fuzz::run(&sh, args),
        "generate" => generate::run(&sh, args),
        "metas" => unity_meta::write_missing(&sh),
        "package" => package::run(&sh, args),
        _ => bail!("unknown command `{command}`; `cargo xtask help` lists the commands"),
    }
}

fn asks_for_help(word: &str) -> bool {
    matches!(word, "help" | "--help" | "-h")
}

fn print_help() {
    println!("cargo xtask demo [NAME] [ARGS]     Run a demo; the first one by default");
    task::print_table(demos::DEMOS);
    println!("cargo xtask test [SUITE]...        Run test suites; all by default");
    task::print_table(suites::SUITES);
    println!("cargo xtask bench [NAME] [ARGS]    Run a benchmark; all by default");
    task::print_table(benches::BENCHES);
    println!("cargo xtask fuzz [NAME]... [SECS]  Fuzz targets one after another; each for ten minutes by default");
    task::print_table(fuzz::TARGETS);
    println!("cargo xtask generate               Rewrite the generated headers, imports and schema");
    println!("cargo xtask metas                  Give each new file in the Unity package its .meta");
    println!("cargo xtask package [WORD]...      Build packages into dist/; all of them for this machine by default");
    package::print_help();
}
