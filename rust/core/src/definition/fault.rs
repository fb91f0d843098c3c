//! A mistake in definitions, with the path to it.

use crate::{Error, ErrorKind};
use std::fmt;

#[derive(Debug)]
pub(super) enum Step {
    Key(String),
    Index(usize),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.into())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

#[derive(Debug)]
pub(super) struct Fault {
    /// Innermost first, since it is built on the way out.
    pub path: Vec<Step>,
    pub cause: String,
}

pub(super) type Checked<T> = Result<T, Fault>;

pub(super) fn fault<T>(cause: impl fmt::Display) -> Checked<T> {
    Err(Fault { path: Vec::new(), cause: cause.to_string() })
}

/// A fault in `field` unless `holds`.
pub(super) fn require(holds: bool, field: &str, cause: &str) -> Checked<()> {
    if holds { Ok(()) } else { fault(cause).at(field) }
}

pub(super) trait At<T> {
    /// Says which field or element the fault is in.
    fn at(self, step: impl Into<Step>) -> Checked<T>;
}

impl<T, E: Into<Fault>> At<T> for Result<T, E> {
    fn at(self, step: impl Into<Step>) -> Checked<T> {
        self.map_err(|error| {
            let mut fault = error.into();
            fault.path.push(step.into());
            fault
        })
    }
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self { path: Vec::new(), cause }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        error.message().to_owned().into()
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::new(ErrorKind::InvalidDefinition, fault)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, step) in self.path.iter().rev().enumerate() {
            match step {
                Step::Key(key) => write!(formatter, "{}{key}", if depth == 0 { "" } else { "." })?,
                Step::Index(index) => write!(formatter, "[{index}]")?,
            }
        }
        write!(formatter, "{}{}", if self.path.is_empty() { "" } else { ": " }, self.cause)
    }
}
