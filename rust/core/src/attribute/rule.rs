//! What definitions say about an attribute, beyond its shape.

use super::{AttributeId, NO_ATTRIBUTE};
use crate::definition::Expression;
use crate::{Error, ErrorKind, Result, Tag, Threshold};

/// The rules for one attribute that hold across the world.
#[derive(Clone, Debug)]
pub(crate) struct AttributeRule {
    pub name: Tag,
    pub replicated: bool,
    /// Gives a derived attribute's Base.
    pub formula: Option<Expression>,
    /// The attributes that are every actor's lower and upper caps.
    pub follows: [AttributeId; 2],
    /// Its place in an order in which every attribute comes after its inputs.
    pub rank: u16,
    /// Every attribute whose Base or caps may depend on it, however indirectly.
    pub downstream: Vec<AttributeId>,
    /// A range that holds every trigger threshold on it. A change that stays clear of it fires nothing.
    pub alarm: Option<[f64; 2]>,
    /// Whether some profile logs its clamps.
    pub logged: bool,
    /// Whether some lasting modifier reads it live.
    pub feeds_live: bool,
}

impl AttributeRule {
    pub fn new(name: Tag) -> Self {
        let (follows, downstream) = ([NO_ATTRIBUTE; 2], Vec::new());
        Self {
            name,
            replicated: false,
            formula: None,
            follows,
            rank: 0,
            downstream,
            alarm: None,
            logged: false,
            feeds_live: false,
        }
    }

    #[inline(always)]
    pub fn check_not_derived(&self) -> Result<()> {
        if self.formula.is_none() { Ok(()) } else { Err(derived(self.name)) }
    }

    /// Whether a clamp log or another value follows it, so that writes must go one at a time.
    #[inline]
    pub fn sees_every_write(&self) -> bool {
        self.logged || self.feeds_live || !self.downstream.is_empty()
    }

    /// Whether a new actor's value must be worked out from other attributes.
    pub fn has_inputs(&self) -> bool {
        self.formula.is_some() || self.follows != [NO_ATTRIBUTE; 2]
    }
}

#[cold]
fn derived(attribute: Tag) -> Error {
    Error::new(
        ErrorKind::InvalidArgument,
        format_args!("{attribute} is derived from a formula, so only lasting modifiers can move it"),
    )
}

/// The rules for one attribute that a profile gives its actors.
#[derive(Clone, Debug)]
pub(crate) struct ActorRule {
    pub attribute: AttributeId,
    pub initial: Option<f64>,
    pub fixed_caps: [Option<f64>; 2],
    pub follows: [AttributeId; 2],
    /// Whether the profile has a clamp for it, which then replaces an earlier layer's.
    pub clamped: bool,
    pub logged: bool,
    pub triggers: Vec<Trigger>,
}

impl ActorRule {
    pub fn new(attribute: AttributeId) -> Self {
        let (fixed_caps, follows) = ([None; 2], [NO_ATTRIBUTE; 2]);
        Self { attribute, initial: None, fixed_caps, follows, clamped: false, logged: false, triggers: Vec::new() }
    }
}

/// Fires when the value enters a range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trigger {
    met: [f64; 2],
    pub event: Tag,
}

impl Trigger {
    pub fn new(when: Threshold, threshold: f64, integral: bool, event: Tag) -> Self {
        let slack = if integral { 0.0 } else { 1e-6 * threshold.abs().max(1.0) };
        let met = match when {
            Threshold::AtMost => [f64::NEG_INFINITY, threshold],
            Threshold::AtLeast => [threshold, f64::INFINITY],
            Threshold::Equal => [threshold - slack, threshold + slack],
        };
        Self { met, event }
    }

    #[inline]
    pub fn fires(&self, old: f64, new: f64) -> bool {
        let met = self.met[0]..=self.met[1];
        met.contains(&new) && !met.contains(&old)
    }

    /// The values at which it goes from unmet to met.
    pub fn edges(&self) -> impl Iterator<Item = f64> {
        self.met.into_iter().filter(|edge| edge.is_finite())
    }
}
