//! `attune.h`: safer-ffi's declarations, sorted by topic and set in the usual C style.

use std::collections::BTreeMap;

use regex_lite::{Captures, Regex};
use safer_ffi::headers::Language;

use super::source::{Api, Constant};
use super::{NOTICE, declarations, rewrite};

const WIDTH: usize = 120;

pub fn header(api: &Api) -> String {
    let mut declared = by_name(&restyle(&declarations(Language::C)));
    let mut take = |name: &str| declared.remove(name).unwrap_or_else(|| panic!("no export uses or declares {name}"));

    let preamble: Vec<_> = include_str!("preamble.txt").lines().chain(["", NOTICE]).collect();
    let mut text = comment("/*", &preamble, "");
    text += "\n/* clang-format off */\n\n#ifndef ATTUNE_H\n#define ATTUNE_H\n\n#include <stddef.h>\n#include <stdint.h>\n\n";
    text += "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n";

    text += &banner(&["Constants."]);
    for group in &api.groups {
        if let Some((_, docs)) = &group.heading {
            text += &(comment("/*", docs, "") + "\n");
        }
        text.extend(group.constants.iter().map(define));
        text += "\n";
    }

    text += &banner(&["Structs and callbacks."]);
    text.extend(api.structs.iter().map(|item| take(&item.c_name)));

    let mut functions = String::new();
    for section in &api.sections {
        functions += &banner(&section.docs);
        functions.extend(section.functions.iter().map(|name| take(name)));
    }
    for (name, callback) in declared {
        assert!(callback.contains("typedef"), "{name} is not in a file that exports/mod.rs lists");
        text += &callback;
    }
    text + &functions + "#ifdef __cplusplus\n}\n#endif\n\n#endif\n"
}

fn define(constant: &Constant) -> String {
    let value = match constant.integer.as_str() {
        "i32" => constant.value.to_string(),
        "u32" => format!("{}u", constant.value),
        _ => format!("{:#X}ull", constant.value),
    };
    format!("{}#define {} {value}\n", comment("/**", &constant.docs, ""), constant.name)
}

fn comment(opening: &str, lines: &[impl AsRef<str>], indent: &str) -> String {
    if let [line] = lines
        && indent.len() + line.as_ref().len() + "/**  */".len() <= WIDTH
    {
        return format!("{indent}{opening} {} */\n", line.as_ref());
    }
    let body = lines.iter().map(|line| format!("{indent} * {}", line.as_ref()).trim_end().to_owned() + "\n");
    format!("{indent}{opening}\n{}{indent} */\n", body.collect::<String>())
}

fn banner(lines: &[impl AsRef<str>]) -> String {
    let rule = "=".repeat(WIDTH - 3);
    let lines: Vec<_> = [rule.as_str()].into_iter().chain(lines.iter().map(AsRef::as_ref)).collect();
    comment("/*", &lines, "").replacen("\n *", "", 1) + "\n"
}

fn restyle(text: &str) -> String {
    let text = rewrite(text, r"(?m)^( *)/\*\* \\brief\n((?: *\*.*\n)+?) *\*/\n", |found: &Captures| {
        let lines: Vec<_> = found[2].lines().map(|line| line.trim_start()[1..].trim()).collect();
        comment("/**", &lines, &found[1])
    });
    let text = rewrite(&text, r"(\w+) const \*", "const $1 *");
    let text = rewrite(&text, r"(\w) \*([ \n])", "$1*$2");
    let text = rewrite(&text, r";\n\n    /\*\*", ";\n    /**");
    let text = rewrite(&text, r"(?m)^(.+)\n(attune_\w+) \(([^)]*)\);", |found: &Captures| {
        wrap(&format!("{} {}", &found[1], &found[2]), &found[3])
    });
    rewrite(&text, r"(?m)^(typedef .+_t\))\((.*)\);", |found: &Captures| wrap(&found[1], &found[2]))
}

/// Puts as many arguments on each line as fit.
fn wrap(head: &str, arguments: &str) -> String {
    let mut lines = vec![format!("{head}(")];
    for argument in arguments.split(',').map(str::trim) {
        if lines.last().unwrap().len() + argument.len() + ");".len() > WIDTH {
            lines.push("    ".into());
        }
        *lines.last_mut().unwrap() += &format!("{argument}, ");
    }
    let lines: Vec<_> = lines.iter().map(|line| line.trim_end()).collect();
    lines.join("\n").trim_end_matches(',').to_owned() + ");"
}

/// Splits the text into declarations, each with its comment.
fn by_name(text: &str) -> BTreeMap<String, String> {
    let declaration = Regex::new(r"(?ms)^/\*\*[ \n].*?\*/\n(.*?;)\n\n").unwrap();
    let name = Regex::new(r"(attune_\w+)(?:\)?\(|;$)").unwrap();
    let named = |found: Captures| (name.captures(&found[1]).unwrap()[1].to_owned(), found[0].to_owned());
    declaration.captures_iter(text).map(named).collect()
}
