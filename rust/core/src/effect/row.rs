//! What is kept for each running effect, pending payload, cast and recharge.

use crate::attribute::{AttributeId, NO_ATTRIBUTE, saturate};
use crate::definition::Input;
use crate::store::{Link, List, NONE};
use crate::tag::SetKey;
use crate::{Actor, Condition, FOREVER, Field, Op, Tag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// An ad hoc effect that fits in its row. Every other role also has a [`Detail`].
    Simple,
    /// A defined effect, or an ad hoc one that needs more than its row.
    Effect,
    /// An ability's payload. `end` is when it lands.
    Payload,
    /// An ability being cast or channelled.
    Cast,
    /// An ability's spent charges, one a stack.
    Recharge,
}

/// What a modifier aims at, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    pub attribute: AttributeId,
    pub op: Op,
    pub field: Field,
}

impl Target {
    pub const NONE: Self = Self { attribute: NO_ATTRIBUTE, op: Op::Add, field: Field::Current };
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub end: u64,
    /// With `target`, the modifier of a simple effect or the instant of a payload.
    pub magnitude: f64,
    pub target: Target,
    /// The slot of the actor that it is on.
    pub actor: u32,
    pub link: Link,
    /// Rows with the same key stack: an ad hoc id, `GROUP_MARK` plus a tag's index, or `NONE`.
    pub stack_key: u32,
    pub stacks: u32,
    /// What an ad hoc effect grants.
    pub grant: SetKey,
    pub role: Role,
    /// Its modifiers and grants are off.
    pub suspended: bool,
}

impl Row {
    pub const GROUP_MARK: u32 = 1 << 31;
    pub const FREE: Self = Self::new(Role::Simple, 0, FOREVER);

    #[inline]
    pub const fn new(role: Role, slot: usize, end: u64) -> Self {
        Self {
            end,
            magnitude: 0.0,
            target: Target::NONE,
            actor: slot as u32,
            link: Link::UNLINKED,
            stack_key: NONE,
            stacks: 1,
            grant: SetKey::NONE,
            role,
            suspended: false,
        }
    }

    #[inline]
    pub fn is_effect(&self) -> bool {
        matches!(self.role, Role::Simple | Role::Effect)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Detail {
    /// Its place in the order of application.
    pub sequence: u64,
    /// An effect's instigator; a cast's target; a payload's receiver.
    pub other: Actor,
    pub level: f64,
    /// Pulse number n falls n periods after this tick, so a period that is not whole ticks does not drift.
    /// It is negative if the row was carried here from a world that was further on.
    pub origin: i64,
    /// The number of the next pulse, and its tick.
    pub pulse: u64,
    pub next_pulse: u64,
    /// The number of its effect (for an effect or a payload) or its ability, or `NONE`.
    pub definition: u32,
    pub terms: List,
    pub notes: List,
    /// Its place among the effects that read their instigator live.
    pub source_link: Link,
}

impl Detail {
    pub const BLANK: Self = Self {
        sequence: 0,
        other: Actor::NULL,
        level: 1.0,
        origin: 0,
        pulse: 0,
        next_pulse: FOREVER,
        definition: NONE,
        terms: List::EMPTY,
        notes: List::EMPTY,
        source_link: Link::UNLINKED,
    };
}

crate::store::linked!(Row => link, Detail => source_link);

/// A lasting modifier, with its magnitude worked out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Term {
    pub target: Target,
    pub magnitude: f64,
    /// The part of a flat modifier that a pool gave up.
    pub forfeited: f64,
    /// The strongest-only group's index in the tag table, or `NONE`.
    pub group: u32,
    /// Whether it counts once for each stack.
    pub scales: bool,
}

impl Term {
    #[inline]
    pub fn ad_hoc(target: Target, magnitude: f64) -> Self {
        Self { target, magnitude, forfeited: 0.0, group: NONE, scales: true }
    }

    #[inline]
    pub fn forfeit(&mut self, part: f64) {
        self.forfeited = saturate(self.forfeited + part);
    }

    /// A modifier that stops pushing the way it did has nothing left to have forfeited.
    #[inline]
    pub fn set_magnitude(&mut self, magnitude: f64) {
        if self.magnitude * magnitude <= 0.0 {
            self.forfeited = 0.0;
        }
        self.magnitude = magnitude;
    }

    /// What it counts for at this many stacks.
    #[inline(always)]
    pub fn amount(&self, stacks: u32) -> f64 {
        let full = stacked(self.target.op, self.magnitude, if self.scales { stacks } else { 1 });
        if self.forfeited == 0.0 {
            return full;
        }
        // Losing stacks or magnitude after a forfeit must not turn a buff into a debuff.
        let used_up = (self.forfeited > 0.0) == (full > 0.0) && self.forfeited.abs() > full.abs();
        if used_up { 0.0 } else { saturate(full - self.forfeited) }
    }
}

/// One magnitude that does what `stacks` of `magnitude` do.
#[inline(always)]
pub(crate) fn stacked(op: Op, magnitude: f64, stacks: u32) -> f64 {
    match op {
        _ if stacks == 1 => magnitude,
        Op::Add | Op::AddPercent => saturate(magnitude * f64::from(stacks)),
        Op::Override => magnitude,
        Op::Multiply => power(magnitude, stacks),
    }
}

/// By squaring, since `powi` may differ between platforms.
#[cold]
fn power(base: f64, exponent: u32) -> f64 {
    (0..u32::BITS - exponent.leading_zeros()).rev().fold(1.0, |power: f64, bit| {
        saturate(saturate(power * power) * if exponent >> bit & 1 == 1 { base } else { 1.0 })
    })
}

/// Something that only a few rows need to remember.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Note {
    /// A formula's input as it was at application, or a value that the caller passed.
    Captured(Input, f64),
    /// When one stack with its own timer ends.
    StackEnd(u64),
    /// The ticks that each stack lasts, where they end one at a time.
    StackDuration(u64),
    /// When the proc at this place in the definition may fire again.
    ProcReady(u32, u64),
    /// One condition of an ad hoc effect's ongoing requirement.
    Ongoing(Condition),
    /// A payload's cue.
    Cue(Tag),
}
