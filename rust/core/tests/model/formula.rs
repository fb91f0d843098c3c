//! Formulas as trees. The core gets their text; the model walks them.

use crate::rules::{Curve, Name};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Input {
    Target { attribute: Name, live: bool },
    Source { attribute: Name, live: bool },
    Level,
    Stacks,
    Potency,
    Amount,
    Dealt,
    Absorbed,
}

#[derive(Clone, Debug)]
pub enum Formula {
    Number(f64),
    Read(Input),
    Curve(Box<Formula>),
    Infix(&'static str, Box<[Formula; 2]>),
    Call(&'static str, Vec<Formula>),
}

impl Formula {
    pub fn infix(left: Self, operator: &'static str, right: Self) -> Self {
        Self::Infix(operator, Box::new([left, right]))
    }

    pub fn inputs(&self) -> Vec<Input> {
        match self {
            Self::Number(_) => vec![],
            Self::Read(input) => vec![*input],
            Self::Curve(x) => x.inputs(),
            Self::Infix(_, sides) => sides.iter().flat_map(Self::inputs).collect(),
            Self::Call(_, arguments) => arguments.iter().flat_map(Self::inputs).collect(),
        }
    }

    pub fn evaluate(&self, curve: &Curve, read: &dyn Fn(Input) -> f64) -> f64 {
        let all = |parts: &[Self]| parts.iter().map(|part| part.evaluate(curve, read)).collect::<Vec<_>>();
        finite(match self {
            Self::Number(number) => *number,
            Self::Read(input) => read(*input),
            Self::Curve(x) => height(&curve.points, x.evaluate(curve, read)),
            Self::Infix(operator, sides) => call(operator, &all(&sides[..])),
            Self::Call(function, arguments) => call(function, &all(arguments)),
        })
    }
}

pub fn finite(value: f64) -> f64 {
    value.clamp(f64::MIN, f64::MAX) + 0.0
}

fn call(function: &str, arguments: &[f64]) -> f64 {
    match (function, arguments) {
        ("+", &[a, b]) => a + b,
        ("-", &[a, b]) => a - b,
        ("*", &[a, b]) => a * b,
        ("/", &[_, 0.0]) => 0.0,
        ("/", &[a, b]) => a / b,
        ("<", &[a, b]) => f64::from(a < b),
        (">=", &[a, b]) => f64::from(a >= b),
        ("min", &[a, b]) => a.min(b),
        ("max", &[a, b]) => a.max(b),
        ("abs", &[x]) => x.abs(),
        ("floor", &[x]) => x.floor(),
        ("round", &[x]) => x.round_ties_even(),
        ("clamp", &[x, low, high]) => x.min(high).max(low),
        ("if", &[0.0, _, otherwise]) => otherwise,
        ("if", &[_, then, _]) => then,
        _ => unreachable!("{function} of {arguments:?}"),
    }
}

fn height(points: &[[f64; 2]], x: f64) -> f64 {
    let x = x.max(points[0][0]);
    match points.windows(2).find(|pair| x < pair[1][0]) {
        Some(&[[x0, y0], [x1, y1]]) => y0 + (y1 - y0) * (x - x0) / (x1 - x0),
        _ => points[points.len() - 1][1],
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, text: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(text, "{number:?}"),
            Self::Read(Input::Target { attribute, live: false }) => write!(text, "{attribute}"),
            Self::Read(Input::Target { attribute, live: true }) => write!(text, "live(target.{attribute})"),
            Self::Read(Input::Source { attribute, live: false }) => write!(text, "source.{attribute}"),
            Self::Read(Input::Source { attribute, live: true }) => write!(text, "live(source.{attribute})"),
            Self::Read(Input::Potency) => write!(text, "value.Potency"),
            Self::Read(input) => write!(text, "{}", format!("{input:?}").to_lowercase()),
            Self::Curve(x) => write!(text, "curve(Rank, {x})"),
            Self::Infix(operator, sides) => write!(text, "({} {operator} {})", sides[0], sides[1]),
            Self::Call(function, arguments) => {
                write!(text, "{function}({})", arguments.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl serde::Serialize for Formula {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
