//! Arithmetic that designers write as text, compiled once and evaluated without allocating.
//!
//! Every value is finite: division by zero and results that are not real give 0, and overflow saturates.

mod level_curve;
mod lexer;
mod parser;
mod program;
#[cfg(test)]
mod tests;

use std::{fmt, sync::Arc};

pub use level_curve::LevelCurve;
use program::{Program, finite};

/// The longest formula, in characters.
pub const MAX_LENGTH: usize = 4096;
/// How deeply parentheses and function calls may nest.
pub const MAX_NESTING: usize = 32;

/// Gives meaning to the names in a formula. An `Err` is the cause, for people.
pub trait Scope {
    /// The number by which [`Formula::evaluate`] asks for `name`. `live` is true inside `live(...)`.
    fn input(&mut self, name: &str, live: bool) -> Result<u32, String>;
    /// The curve that `curve(name, x)` reads.
    fn curve(&mut self, name: &str) -> Result<Arc<LevelCurve>, String>;
}

/// A compiled formula. Clones share their code.
#[derive(Clone, Debug)]
pub struct Formula(Body);

#[derive(Clone, Debug)]
enum Body {
    Constant(f64),
    Program(Arc<Program>),
}

impl Formula {
    /// Compiles `text`, asking `scope` about each name in reading order.
    pub fn compile(text: &str, scope: &mut dyn Scope) -> Result<Self, FormulaError> {
        let program = parser::parse(text, scope)?;
        Ok(program.as_constant().map_or_else(|| Self(Body::Program(Arc::new(program))), Self::constant))
    }

    /// A formula that always gives `value`, made finite as any result is.
    pub fn constant(value: f64) -> Self {
        Self(Body::Constant(finite(value)))
    }

    /// The value, if the formula reads no name.
    #[inline]
    pub fn as_constant(&self) -> Option<f64> {
        match self.0 {
            Body::Constant(value) => Some(value),
            Body::Program(_) => None,
        }
    }

    /// The formula's value, always finite. `input` is asked for every name, in both arms of an `if` too.
    #[inline]
    pub fn evaluate(&self, input: impl FnMut(u32) -> f64) -> f64 {
        match &self.0 {
            Body::Constant(value) => *value,
            Body::Program(program) => program.run(input),
        }
    }
}

/// Why a formula did not compile, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormulaError {
    cause: String,
    column: usize,
}

impl FormulaError {
    fn new(column: usize, cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), column }
    }

    /// The place in the formula's text, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

impl fmt::Display for FormulaError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} (column {} of the formula)", self.cause, self.column)
    }
}

impl std::error::Error for FormulaError {}
