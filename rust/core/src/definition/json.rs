//! Definitions from a JSON file, and the schema for it.

use super::fault::Step;
use super::sizes::Bounded;
use super::spec::Definitions;
use crate::limits::{self, MAX_DEFINITION_BYTES};
use crate::{Error, ErrorKind, Result, World};
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

const NOT_JSON: &str = "this is not JSON, which has no comments, NaN or Infinity, and puts text in double quotes";

/// The JSON Schema of a definitions file.
pub fn schema() -> String {
    format!("{:#}\n", schemars::schema_for!(Definitions).as_value())
}

impl World {
    /// [`World::define`] from a file's bytes: UTF-8, or UTF-16 with a byte order mark.
    ///
    /// An error gives the line, the path and the cause.
    pub fn load_definitions(&mut self, file: &[u8]) -> Result<()> {
        limits::check(file.len(), MAX_DEFINITION_BYTES, "bytes in a definitions file")?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(file);
        if let Some(offset) = text.find(|letter| letter == '\0' || malformed && letter == char::REPLACEMENT_CHARACTER) {
            return Err(invalid(line_at(&text, offset), "the file is not UTF-8, nor UTF-16 with a byte order mark"));
        }
        parse::<Bounded>(&text, word_syntax)?;
        self.install(parse(&text, word_shape)?).map_err(|fault| match fault.path[..] {
            [] => fault.into(),
            _ => invalid(line_at(&text, offset_of(&text, &fault.path)), fault),
        })?;
        self.conclude()
    }
}

/// `word` is given the path and serde's account of the cause.
fn parse<T: DeserializeOwned>(text: &str, word: fn(&str, &str) -> String) -> Result<T> {
    let explain = |path: &str, error: &serde_json::Error| {
        let (message, place) = (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
        // A key that could not be read is shown as a question mark, and the root as a dot.
        let path = path.trim_end_matches(['.', '?']);
        let cause = word(path, message.strip_suffix(&place).unwrap_or(&message));
        invalid(error.line(), format_args!("{path}{}{cause}", if path.is_empty() { "" } else { ": " }))
    };
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| explain(&error.path().to_string(), error.inner()))?;
    reader.end().map_err(|error| explain("", &error))?;
    Ok(value)
}

fn word_syntax(_path: &str, cause: &str) -> String {
    if matches!(cause, "expected value" | "key must be a string") { NOT_JSON } else { cause }.to_owned()
}

/// Says what a well-formed file has wrong in the manual's words rather than in Rust's.
fn word_shape(path: &str, cause: &str) -> String {
    const TIMES: [&str; 6] = ["duration", "period", "recharge", "cast_time", "delay", "cooldown"];
    // This is all that serde_json says of a value that cannot be a choice, such as a bare number for a time.
    if cause == "expected value" {
        let is_time = TIMES.iter().any(|field| path.ends_with(field));
        let wanted =
            if is_time { r#"a time, such as { "seconds": 5 } or { "ticks": 5 }"# } else { "one of its choices" };
        return format!("expected {wanted}");
    }
    cause.replace("expected f64", "expected a number").replace("expected a sequence", "expected a list")
}

fn invalid(line: usize, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::InvalidDefinition, format_args!("line {line}: {cause}"))
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text[..offset].matches('\n').count()
}

/// Where the value at a path begins, or the nearest one above it that the file has.
fn offset_of(text: &str, path: &[Step]) -> usize {
    let mut value = text;
    for step in path.iter().rev() {
        let inner = match step {
            Step::Index(index) => {
                serde_json::from_str::<Vec<&RawValue>>(value).ok().and_then(|items| items.get(*index).copied())
            }
            Step::Key(key) => serde_json::from_str::<BTreeMap<String, &RawValue>>(value)
                .ok()
                .and_then(|fields| fields.into_iter().find(|(name, _)| name.trim().eq_ignore_ascii_case(key)))
                .map(|(_, field)| field),
        };
        let Some(inner) = inner else { break };
        value = inner.get();
    }
    value.as_ptr().addr() - text.as_ptr().addr()
}
