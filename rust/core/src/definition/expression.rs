//! Formulas bound to a world: what their names mean, and evaluating them.

use crate::attribute::AttributeId;
use crate::effect::Note;
use crate::formula::Formula;
use crate::schedule::whole_ticks;
use crate::store::List;
use crate::{Actor, NamedValue, Tag, World};

/// Something that a formula reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Input {
    Level,
    Stacks,
    Amount,
    Dealt,
    Absorbed,
    Value(Tag),
    Source { id: AttributeId, live: bool },
    Target { id: AttributeId, live: bool },
}

impl Input {
    pub fn is_live(self) -> bool {
        matches!(self, Self::Source { live: true, .. } | Self::Target { live: true, .. })
    }

    pub fn attribute(self) -> Option<AttributeId> {
        if let Self::Source { id, .. } | Self::Target { id, .. } = self { Some(id) } else { None }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Expression {
    pub(super) formula: Formula,
    /// By the number that the formula knows each by.
    pub inputs: Vec<Input>,
}

/// Only constants are compared. Definitions with formulas are told apart by their specs.
impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.as_constant().is_some_and(|value| other.as_constant() == Some(value))
    }
}

impl Expression {
    pub fn constant(value: f64) -> Self {
        Self { formula: Formula::constant(value), inputs: Vec::new() }
    }

    #[inline]
    pub fn as_constant(&self) -> Option<f64> {
        self.formula.as_constant()
    }

    #[inline]
    pub fn reads_stacks(&self) -> bool {
        self.inputs.contains(&Input::Stacks)
    }

    /// How many times it counts. One that reads the number of stacks has taken care of them itself.
    #[inline]
    pub fn multiplicity(&self, stacks: u32) -> u32 {
        if stacks == 1 || self.reads_stacks() { 1 } else { stacks }
    }
}

/// A length of time.
#[derive(Debug, PartialEq)]
pub(crate) struct Span {
    pub(super) length: Expression,
    pub(super) ticks_per_unit: f64,
}

impl Span {
    pub fn ticks(ticks: u64) -> Self {
        Self { length: Expression::constant(ticks as f64), ticks_per_unit: 1.0 }
    }

    /// In ticks, if it reads nothing.
    pub fn as_constant(&self) -> Option<u64> {
        self.length.as_constant().map(|length| self.ticks_in(length))
    }

    #[inline]
    fn ticks_in(&self, length: f64) -> u64 {
        whole_ticks(length * self.ticks_per_unit)
    }
}

/// What a formula is evaluated in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame<'a> {
    /// It may be null or gone; its attributes then read as captured, or 0.
    pub source: Actor,
    pub target: Actor,
    pub level: f64,
    pub stacks: u32,
    pub amount: f64,
    pub dealt: f64,
    pub absorbed: f64,
    pub values: &'a [NamedValue],
    /// A running effect's notes.
    pub captured: List,
}

impl Frame<'_> {
    #[inline]
    pub fn on(target: Actor) -> Self {
        Self {
            source: Actor::NULL,
            target,
            level: 1.0,
            stacks: 1,
            amount: 0.0,
            dealt: 0.0,
            absorbed: 0.0,
            values: &[],
            captured: List::EMPTY,
        }
    }

    /// An ability with no target is aimed at its caster.
    #[inline]
    pub fn cast(caster: Actor, target: Actor) -> Self {
        Self { source: caster, ..Self::on(if target.is_null() { caster } else { target }) }
    }
}

impl World {
    #[inline(always)]
    pub(crate) fn evaluate(&self, expression: &Expression, frame: &Frame<'_>) -> f64 {
        expression.as_constant().unwrap_or_else(|| self.evaluate_formula(expression, frame))
    }

    fn evaluate_formula(&self, expression: &Expression, frame: &Frame<'_>) -> f64 {
        expression.formula.evaluate(|number| self.read_input(expression.inputs[number as usize], frame)) + 0.0
    }

    #[inline]
    pub(crate) fn ticks_of(&self, span: &Span, frame: &Frame<'_>) -> u64 {
        span.ticks_in(self.evaluate(&span.length, frame))
    }

    /// No chance is a certainty. A client cannot know how the server's dice fall, so it predicts only certainties.
    #[inline]
    pub(crate) fn roll(&mut self, chance: Option<&Expression>, frame: &Frame<'_>) -> bool {
        chance
            .map(|chance| self.evaluate(chance, frame))
            .is_none_or(|chance| if self.client { chance >= 1.0 } else { self.state.clock.roll(chance) })
    }

    pub(crate) fn read_input(&self, input: Input, frame: &Frame<'_>) -> f64 {
        let captured = || {
            let mut notes = self.state.effects.notes.iter(frame.captured);
            notes.find_map(|note| {
                if let Note::Captured(noted, value) = *note { (noted == input).then_some(value) } else { None }
            })
        };
        let present = |actor, id| self.current_if_on(self.find_actor(actor)?, id);
        let attribute = |actor, id, live| {
            if live { present(actor, id).or_else(captured) } else { captured().or_else(|| present(actor, id)) }
        };
        let value = match input {
            Input::Level => Some(frame.level),
            Input::Stacks => Some(frame.stacks.into()),
            Input::Amount => captured().or(Some(frame.amount)),
            Input::Dealt => Some(frame.dealt),
            Input::Absorbed => Some(frame.absorbed),
            Input::Value(name) => {
                captured().or_else(|| frame.values.iter().rfind(|entry| entry.name == name).map(|entry| entry.value))
            }
            Input::Source { id, live } => attribute(frame.source, id, live),
            Input::Target { id, live } => attribute(frame.target, id, live),
        };
        value.unwrap_or(0.0)
    }
}
