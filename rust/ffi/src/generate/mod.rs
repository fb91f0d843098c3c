//! Writes the generated files when `ATTUNE_GENERATE` is set, and otherwise checks that they are up to date.

mod c;
mod cpp;
mod csharp;
mod source;

use std::path::Path;
use std::{env, fs};

use regex_lite::{Regex, Replacer};
use safer_ffi::headers::{self, Language};

const NOTICE: &str = "Generated from rust/ffi by `cargo xtask generate`. Do not edit.";

fn crate_folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Every struct, callback type and function, as safer-ffi writes them.
fn declarations(language: Language) -> String {
    let mut bytes = Vec::new();
    headers::builder().with_language(language).to_writer(&mut bytes).generate().unwrap();
    let text = String::from_utf8(bytes).unwrap();
    assert!(!text.contains("No documentation available"), "a declaration or a field has no doc comment");
    text.replace("r#", "")
}

/// Rewrites a generator's output. A pattern that matches nothing means that the generator has changed.
fn rewrite(text: &str, pattern: &str, replacement: impl Replacer) -> String {
    let regex = Regex::new(pattern).unwrap();
    assert!(regex.is_match(text), "nothing matches {pattern}");
    regex.replace_all(text, replacement).into_owned()
}

#[test]
fn generated_files_are_up_to_date() {
    let api = source::Api::read();
    let files = [
        ("include/attune.h", c::header(&api)),
        ("include/attune_types.hpp", cpp::header(&api)),
        ("unity-package/Runtime/Core/Native.g.cs", csharp::imports(&api)),
        ("schema/definitions.schema.json", attune_core::definition::schema()),
    ];
    for (name, text) in files {
        let path = crate_folder().join("../..").join(name);
        // Git may check text out with CRLF.
        if fs::read_to_string(&path).is_ok_and(|committed| committed.lines().eq(text.lines())) {
            continue;
        }
        assert!(env::var_os("ATTUNE_GENERATE").is_some(), "{name} is stale: run `cargo xtask generate`");
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}
