//! A row in the tables of suites, demos and benchmarks.

use anyhow::{Context, Result};
use xshell::Shell;

/// Something that the command line can ask for by name.
pub struct Task<Run> {
    pub name: &'static str,
    pub about: &'static str,
    pub run: Run,
}

/// A demo or a benchmark. It receives the arguments that follow its name.
pub type Program = Task<fn(&Shell, &[String]) -> Result<()>>;

pub fn find<'a, Run>(table: &'a [Task<Run>], name: &str) -> Result<&'a Task<Run>> {
    table.iter().find(|task| task.name == name).with_context(|| {
        let names: Vec<_> = table.iter().map(|task| task.name).collect();
        format!("unknown name `{name}`; choose from: {}", names.join(", "))
    })
}

pub fn print_table<Run>(table: &[Task<Run>]) {
    for task in table {
        println!("    {:<14} {}", task.name, task.about);
    }
}
