//! Holds the library to every header that has been released, as kept under `tests/abi`.

use crate::cross::Target;
use crate::native::{self, Build};
use crate::{tools, workspace};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::Path;
use xshell::{Shell, cmd};

const HEADER: &str = "include/attune.h";

pub fn run(sh: &Shell) -> Result<()> {
    tools::clang(sh)?;
    let current = Abi::of(sh, &sh.read_file(HEADER)?)?;
    catches_each_kind_of_break(sh, &current)?;

    let library = native::library(sh)?;
    check_exports(sh, Target::LinuxX64, &library)?;

    let releases = workspace::source_files(sh, &["tests/abi/*/attune.h"])?;
    ensure!(!releases.is_empty(), "tests/abi holds no released header");
    for header in releases {
        let released = Abi::of(sh, &sh.read_file(&header)?)?;
        let lost = current.lacks(&released);
        ensure!(lost.is_empty(), "{HEADER} breaks {}, which promises:\n  {}", header.display(), lost.join("\n  "));
        // The client's `#include "attune.h"` finds the header beside it first.
        let client = Build::c("abi-client").sources([header.with_file_name("client.c")]).link(&library).compile(sh)?;
        cmd!(sh, "{client}").run()?;
        println!("{}: all {} promises are kept", header.display(), released.promises.len());
    }
    Ok(())
}

/// Fails unless a library exports the header's functions and nothing else.
pub fn check_exports(sh: &Shell, target: Target, library: &Path) -> Result<()> {
    tools::clang(sh)?;
    let declared = Abi::of(sh, &sh.read_file(HEADER)?)?.functions;
    let exported = target.exports(sh, library)?;
    let odd = Vec::from_iter(declared.symmetric_difference(&exported));
    ensure!(odd.is_empty(), "only one of {HEADER} and {} has {odd:?}", library.display());
    Ok(())
}

/// What a compiled client relies on.
#[derive(Default)]
struct Abi {
    functions: BTreeSet<String>,
    /// One line for each function, callback type, constant, field and fixed struct size.
    promises: BTreeSet<String>,
}

impl Abi {
    /// Has clang read a header.
    fn of(sh: &Shell, header: &str) -> Result<Self> {
        let clang = |flags: &[&str]| cmd!(sh, "clang -x c -std=c11 {flags...} -").stdin(header).read();
        let mut abi = Self::default();
        abi.add_declarations(&clang(&["-fsyntax-only", "-Xclang", "-ast-dump=json"])?)?;
        abi.add_layouts(&clang(&["-fsyntax-only", "-Xclang", "-fdump-record-layouts-complete"])?);
        let macros = clang(&["-E", "-dM"])?;
        abi.promises.extend(macros.lines().filter(|line| line.starts_with("#define ATTUNE_")).map(String::from));
        Ok(abi)
    }

    fn add_declarations(&mut self, tree: &str) -> Result<()> {
        let tree: Value = serde_json::from_str(tree)?;
        for declaration in tree["inner"].as_array().context("clang found no declarations")? {
            let (Some(name), Some(kind)) = (declaration["name"].as_str(), declaration["type"]["qualType"].as_str())
            else {
                continue;
            };
            if name.starts_with("attune_") {
                self.promises.insert(format!("{name} is {kind}"));
                if declaration["kind"] == "FunctionDecl" {
                    self.functions.insert(name.into());
                }
            }
        }
        Ok(())
    }

    /// Each struct is a row with its name, a row `OFFSET | TYPE NAME` for each field, and a row with its size.
    fn add_layouts(&mut self, dump: &str) {
        for layout in dump.split("*** Dumping AST Record Layout") {
            let rows: Vec<_> =
                layout.lines().filter_map(|row| row.split_once('|')).map(|(a, b)| (a.trim(), b.trim())).collect();
            let [(_, name), fields @ .., (_, size)] = &rows[..] else { continue };
            if !name.starts_with("struct attune_") {
                continue;
            }
            // A reserved field may be given a meaning, and a struct that starts with its size may grow.
            let named = fields.iter().filter(|(_, field)| !field.ends_with(" reserved"));
            self.promises.extend(named.map(|(offset, field)| format!("{name} has {field} at {offset}")));
            if fields.first().is_none_or(|(_, field)| *field != "uint32_t size") {
                self.promises.insert(format!("{name} is {size}"));
            }
        }
    }

    fn lacks<'a>(&'a self, released: &'a Self) -> Vec<&'a str> {
        released.promises.difference(&self.promises).map(String::as_str).collect()
    }
}

/// Edits the header in each way that breaks old clients, and in the ways that do not.
fn catches_each_kind_of_break(sh: &Shell, current: &Abi) -> Result<()> {
    let header = sh.read_file(HEADER)?;
    for (from, to, breaks) in [
        ("int32_t attune_world_destroy(uint64_t world);", "", true),
        ("attune_world_destroy(uint64_t world)", "attune_world_destroy(uint32_t world)", true),
        ("#define ATTUNE_OP_MULTIPLY 1u", "#define ATTUNE_OP_MULTIPLY 9u", true),
        ("(*attune_event_callback_t)(", "(*attune_event_callback_t)(int extra, ", true),
        ("uint64_t seed;", "uint64_t extra; uint64_t seed;", true),
        ("} attune_event_t;", "uint64_t extra; } attune_event_t;", true),
        ("} attune_world_options_t;", "uint64_t extra; } attune_world_options_t;", false),
        ("int32_t attune_world_destroy(", "void attune_extra(void); int32_t attune_world_destroy(", false),
    ] {
        ensure!(header.contains(from), "{HEADER} has no `{from}` to edit");
        let broke = !Abi::of(sh, &header.replacen(from, to, 1))?.lacks(current).is_empty();
        ensure!(broke == breaks, "changing `{from}` to `{to}` should count as a break: {breaks}");
    }
    Ok(())
}
