//! The sample kit's fight, and the definitions and recipes in the manual.

use crate::c_examples::{self, KIT};
use crate::{docs, workspace};
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::path::Path;
use xshell::Shell;

const RECIPES: &str = "docs/recipes.md";
const FORMULAS: &str = "docs/formulas.md";
const DEFINITION_KEYS: &[&str] = &["attributes", "curves", "effects", "abilities", "profiles", "damage_pipeline"];

pub fn run(sh: &Shell) -> Result<()> {
    let replayer = c_examples::compile(sh, c_examples::replay())?;
    check_kit(sh, &replayer)?;
    check_recipes(sh, &replayer)?;
    check_formulas(sh, &replayer)?;
    load_manual(sh, &replayer)
}

fn check_kit(sh: &Shell, replayer: &Path) -> Result<()> {
    let read = |file: &str| sh.read_file(Path::new(KIT).join(file));
    let log = c_examples::replay_fight(sh, replayer, KIT)?;
    let met = check_expectations(&read("fight.txt")?, &log).context("the sample kit's fight")?;

    let kit: Value = serde_json::from_str(&read("kit.json")?)?;
    let list = |key: &str| kit[key].as_array().with_context(|| format!("the kit has no {key}"));
    let name = |definition: &Value| definition["name"].as_str().unwrap_or_default().to_owned();
    let (abilities, effects) = (list("abilities")?, list("effects")?);
    let started = abilities.iter().map(|ability| format!("starts {}\n", name(ability)));
    // Instants raise no event of their own, so the script's expectations stand for them.
    let lasting = effects.iter().filter(|effect| effect.get("duration").is_some());
    for event in started.chain(lasting.map(|effect| format!("{} stacks 0 -> 1\n", name(effect)))) {
        ensure!(log.contains(&event), "the sample kit's fight never shows: {event}");
    }

    let (hash, expected) = (log.lines().last().unwrap_or_default(), read("fight.hash")?);
    ensure!(hash == expected.trim(), "the fight ends with the state hash {hash}, but {KIT}/fight.hash has {expected}");
    println!("the kit's {} abilities and {} effects met {met} expectations", abilities.len(), effects.len());
    Ok(())
}

/// A recipe's run starts with its first definitions loaded.
fn check_recipes(sh: &Shell, replayer: &Path) -> Result<()> {
    let page = sh.read_file(RECIPES)?;
    let recipes: Vec<&str> = page.split("\n## ").skip(1).collect();
    ensure!(!recipes.is_empty(), "{RECIPES} has no recipes");
    for recipe in &recipes {
        let script = format!("load 0 1.json\n{}", docs::blocks(recipe, "text").concat());
        play(sh, replayer, &docs::blocks(recipe, "json"), &script)
            .and_then(|log| check_expectations(&script, &log))
            .with_context(|| format!("{RECIPES}: {}", recipe.lines().next().unwrap_or_default()))?;
    }
    println!("played {} recipes", recipes.len());
    Ok(())
}

/// Each row of the page's tables that gives a formula's value becomes a derived attribute.
fn check_formulas(sh: &Shell, replayer: &Path) -> Result<()> {
    let page = sh.read_file(FORMULAS)?;
    let rows = page.lines().filter_map(|line| {
        let (formula, rest) = line.strip_prefix("| `")?.split_once("` | ")?;
        Some((formula, rest.split_once(" |")?.0.parse::<f64>().ok()?))
    });
    let (mut attributes, mut script) = (Vec::new(), String::from("load 0 1.json\nload 0 2.json\nspawn 1\n"));
    for (number, (formula, value)) in rows.enumerate() {
        attributes.push(json!({ "name": format!("Row{number}"), "type": "f64", "formula": formula }));
        script += &format!("explain 1 Row{number}\n#> = {value}\n");
    }
    let files = [docs::example(sh, FORMULAS, "json", "")?, json!({ "attributes": attributes }).to_string()];
    let met = check_expectations(&script, &play(sh, replayer, &files, &script)?).context(FORMULAS)?;
    println!("evaluated {met} formulas");
    Ok(())
}

/// Loads each block into an empty world. One with none of our keys, such as a package manifest, need only be JSON.
fn load_manual(sh: &Shell, replayer: &Path) -> Result<()> {
    let mut loaded = 0;
    for page in workspace::source_files(sh, &["*.md"])? {
        for block in docs::blocks(&sh.read_file(&page)?, "json") {
            let place = || format!("{}:\n{block}", page.display());
            let json: Value = serde_json::from_str(&block).with_context(place)?;
            if DEFINITION_KEYS.iter().any(|key| json.get(key).is_some()) {
                play(sh, replayer, std::slice::from_ref(&block), "load 0 1.json").with_context(place)?;
                loaded += 1;
            }
        }
    }
    println!("loaded {loaded} blocks of definitions from the manual");
    Ok(())
}

/// Replays a script beside files named 1.json, 2.json and so on.
fn play(sh: &Shell, replayer: &Path, files: &[String], script: &str) -> Result<String> {
    let folder = workspace::empty_dir(sh, workspace::build_dir(sh, "gameplay")?)?;
    for (number, file) in (1..).zip(files) {
        sh.write_file(folder.join(format!("{number}.json")), file)?;
    }
    sh.write_file(folder.join("fight.txt"), script)?;
    c_examples::replay_fight(sh, replayer, folder)
}

/// Each `#>` line must be in the output of the command above it, after those before it. Gives their number.
fn check_expectations(script: &str, log: &str) -> Result<usize> {
    let mut outputs = log.strip_prefix("> ").context("the replayer echoed no command")?.split("\n> ");
    let (mut output, mut rest, mut met) = ("", "".lines(), 0);
    for line in script.lines().filter(|line| !line.is_empty()) {
        if let Some(expected) = line.strip_prefix("#> ") {
            ensure!(rest.any(|printed| printed.trim() == expected), "expected `{expected}` from:\n> {output}");
            met += 1;
        } else if !line.starts_with('#') {
            output = outputs.next().with_context(|| format!("`{line}` was not replayed"))?;
            rest = output.lines();
        }
    }
    ensure!(met > 0, "the script expects nothing");
    Ok(met)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_expectation_is_met_only_by_its_own_command_and_in_order() {
        let log = "> first\n  a\n  b\n> second\n  c";
        assert_eq!(check_expectations("first\n#> a\n# note\n#> b\n\nsecond\n#> c", log).unwrap(), 3);
        for script in ["first\n#> c\nsecond", "first\n#> b\n#> a\nsecond", "first\nsecond\n#> a", "first\nsecond"] {
            assert!(check_expectations(script, log).is_err(), "{script}");
        }
    }
}
