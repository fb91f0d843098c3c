//! A program written for HATE, timed on Attune through C#.

use crate::csharp;
use anyhow::Result;
use xshell::Shell;

const DEFAULT_ARGS: [&str; 4] = ["--sizes", "1000,100000", "--seconds", "0.5"];

/// The arguments go to `tests/csharp/Bench/Bench.cs`, which lists them.
pub fn run(sh: &Shell, args: &[String]) -> Result<()> {
    let runtimes = csharp::build(sh, "tests/csharp/Bench/Bench.csproj", &[])?;
    for runtime in &runtimes {
        println!("\n{}\nworkload\tactors\tmedian\tunit\tfastest\tsamples\tchecksum", runtime.name);
        // Later arguments win.
        runtime.command(sh, "Bench").args(DEFAULT_ARGS).args(args).run()?;
    }
    if args.is_empty() {
        let [dotnet, _] = &runtimes;
        println!("\nMemory, on {}", dotnet.name);
        dotnet.command(sh, "Bench").args(["--memory", "100000"]).run()?;
    }
    Ok(())
}
