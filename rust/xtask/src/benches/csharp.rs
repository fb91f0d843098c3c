//! Attune through C#, on .NET 8 and on Mono: a program written for HATE, and then every feature that HATE lacks.

use crate::csharp::{self, Runtime};
use anyhow::{Result, bail};
use xshell::Shell;

const HATE_DEFAULTS: [&str; 4] = ["--sizes", "1000,100000,1000000", "--seconds", "0.3"];

/// The arguments are `[hate|features] [dotnet|mono] [--sizes A,B] [--only ROWS] [--seconds S]`.
/// `features` also takes `--limit S`.
pub fn run(sh: &Shell, args: &[String]) -> Result<()> {
    let (words, options) = args.split_at(args.iter().position(|arg| arg.starts_with('-')).unwrap_or(args.len()));
    let choose = |both: [&str; 2]| match both.map(|choice| words.iter().any(|word| word == choice)) {
        [false, false] => [true, true],
        chosen => chosen,
    };
    if let Some(word) = words.iter().find(|word| !["hate", "features", "dotnet", "mono"].contains(&word.as_str())) {
        bail!("expected hate, features, dotnet, mono or an option, not {word}");
    }
    let ([with_hate, with_features], hosts) = (choose(["hate", "features"]), choose(["dotnet", "mono"]));
    let build = |name: &str| -> Result<Vec<Runtime>> {
        let runtimes = csharp::build(sh, &format!("tests/csharp/{name}/{name}.csproj"), &[])?;
        Ok(runtimes.into_iter().zip(hosts).filter_map(|(runtime, chosen)| chosen.then_some(runtime)).collect())
    };
    // Short runs would otherwise time the code that .NET compiles first, unoptimised.
    sh.set_var("DOTNET_TC_CallCountingDelayMs", "0");
    if with_hate {
        for runtime in build("Bench")? {
            println!("\nHATE's surface, on {}", runtime.name);
            println!("workload\tactors\tmedian\tunit\tfastest\tsamples\tchecksum");
            // Later arguments win.
            runtime.command(sh, "Bench").args(HATE_DEFAULTS).args(options).run()?;
            // Mono does not report a process's memory.
            if options.is_empty() && runtime.name != "Mono" {
                runtime.command(sh, "Bench").args(["--memory", "100000"]).run()?;
            }
        }
    }
    if with_features {
        for runtime in build("FeatureBench")? {
            println!("\nThe other features, on {}", runtime.name);
            runtime.command(sh, "FeatureBench").args(options).run()?;
        }
    }
    Ok(())
}
