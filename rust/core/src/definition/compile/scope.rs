//! Compiling numbers, formulas and times, and what the names in a formula mean.

use super::Compiler;
use crate::Tag;
use crate::definition::fault::{At, Checked, fault};
use crate::definition::spec::{Number, Time};
use crate::definition::{Expression, Input, Span};
use crate::formula::{Formula, LevelCurve, Scope};
use crate::limits::{MAX_PULSES_PER_TICK, finite};
use std::sync::Arc;

/// Where a formula stands, which decides what it may read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Attribute,
    /// An effect's magnitudes and hits.
    Effect,
    /// An effect's duration and chance, which are worked out before it joins a stack.
    Application,
    Proc,
    Ability,
    Pipeline,
}

impl Place {
    fn offers(self, input: Input) -> bool {
        match input {
            Input::Target { .. } => true,
            Input::Level | Input::Source { .. } => self != Self::Attribute,
            Input::Stacks => matches!(self, Self::Effect | Self::Proc),
            Input::Amount => matches!(self, Self::Effect | Self::Application | Self::Proc | Self::Pipeline),
            Input::Value(_) => matches!(self, Self::Effect | Self::Application | Self::Ability),
            Input::Dealt | Input::Absorbed => self == Self::Pipeline,
        }
    }
}

struct Names<'a> {
    compiler: &'a Compiler<'a>,
    place: Place,
    inputs: Vec<Input>,
}

impl Names<'_> {
    fn resolve(&self, name: &str, live: bool) -> Checked<Input> {
        let id = |name| self.compiler.attribute_id(Tag::from_name(name)?);
        let (head, rest) = name.split_once('.').unwrap_or((name, ""));
        Ok(match (head.to_ascii_lowercase().as_str(), rest) {
            ("level", "") => Input::Level,
            ("stacks", "") => Input::Stacks,
            ("amount", "") => Input::Amount,
            ("dealt", "") => Input::Dealt,
            ("absorbed", "") => Input::Absorbed,
            ("value", name) if !name.is_empty() => Input::Value(Tag::from_name(name)?),
            ("source", name) if !name.is_empty() => Input::Source { id: id(name)?, live },
            ("target", name) if !name.is_empty() => Input::Target { id: id(name)?, live },
            _ => Input::Target { id: id(name)?, live },
        })
    }
}

impl Scope for Names<'_> {
    fn input(&mut self, name: &str, live: bool) -> Result<u32, String> {
        let input = self.resolve(name, live).map_err(|fault| fault.cause)?;
        if !self.place.offers(input) {
            return Err(format!("this formula cannot read `{name}` (an attribute of that name is `target.{name}`)"));
        }
        let known = self.inputs.iter().position(|&known| known == input);
        Ok(known.unwrap_or_else(|| {
            self.inputs.push(input);
            self.inputs.len() - 1
        }) as u32)
    }

    fn curve(&mut self, name: &str) -> Result<Arc<LevelCurve>, String> {
        let (compiler, name) = (self.compiler, Tag::from_name(name).map_err(|error| error.to_string())?);
        let number = compiler.curves.number(name).map_err(|fault| fault.cause)?;
        Ok(compiler
            .curves
            .place(name)
            .map_or_else(|| compiler.catalog.curves.share(number), |place| Arc::clone(&compiler.done.curves[place])))
    }
}

impl Compiler<'_> {
    pub(super) fn formula(&self, text: &str, place: Place) -> Checked<Expression> {
        let mut names = Names { compiler: self, place, inputs: Vec::new() };
        let formula = Formula::compile(text, &mut names).map_err(|error| error.to_string())?;
        Ok(Expression { formula, inputs: names.inputs })
    }

    pub(super) fn number(&self, number: &Number, place: Place) -> Checked<Expression> {
        match number {
            Number::Constant(value) => Ok(Expression::constant(finite(*value, "the number")?)),
            Number::Formula(text) => self.formula(text, place),
        }
    }

    pub(super) fn chance(&self, chance: &Option<Number>, place: Place) -> Checked<Option<Expression>> {
        let chance = super::optional(chance, |chance| self.number(chance, place))?;
        match chance.as_ref().and_then(Expression::as_constant) {
            Some(value) if !(0.0..=1.0).contains(&value) => fault(format_args!("a chance is from 0 to 1, not {value}")),
            Some(1.0) => Ok(None),
            _ => Ok(chance),
        }
    }

    pub(super) fn span(&self, time: &Time, place: Place) -> Checked<Span> {
        let (unit, length, ticks_per_unit) = match time {
            Time::Seconds(length) => ("seconds", length, f64::from(self.catalog.tick_rate)),
            Time::Ticks(length) => ("ticks", length, 1.0),
        };
        let length = self.number(length, place).at(unit)?;
        if length.as_constant().is_some_and(|length| length < 0.0) {
            return fault("a time cannot be negative").at(unit);
        }
        Ok(Span { length, ticks_per_unit })
    }

    /// In ticks, which need not be whole.
    pub(super) fn period(&self, time: &Time) -> Checked<f64> {
        let span = self.span(time, Place::Effect)?;
        match span.length.as_constant().map(|length| length * span.ticks_per_unit) {
            Some(ticks) if ticks * MAX_PULSES_PER_TICK >= 1.0 => Ok(crate::attribute::saturate(ticks)),
            Some(_) => fault(format_args!("a period must be at least 1/{MAX_PULSES_PER_TICK} of a tick")),
            None => fault("a period must be a constant"),
        }
    }
}
