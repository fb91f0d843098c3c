//! An effect's definition, checked and compiled.

use super::{Target, Term};
use crate::attribute::AttributeId;
use crate::definition::{Expression, Input, Span};
use crate::tag::{Requirement, SetKey};
use crate::{Occasion, Refresh, Side, StackExpiry, StackOwner, Tag};

#[derive(Debug)]
pub(crate) struct Effect {
    pub name: Tag,
    pub parent: Option<u32>,
    pub tags: Vec<Tag>,
    pub lifetime: Lifetime,
    /// In ticks, which need not be whole.
    pub period: Option<f64>,
    pub tick_on_application: bool,
    pub modifiers: Vec<Modifier>,
    pub hits: Vec<Hit>,
    pub chance: Option<Expression>,
    pub requires: Requirement,
    pub ongoing: Requirement,
    /// Status tags, cues, abilities and immunities.
    pub grants: Vec<SetKey>,
    pub cues: Vec<Tag>,
    pub burst_cues: Vec<Tag>,
    pub blocked_cue: Tag,
    pub removes: Vec<Tag>,
    pub stacking: Option<Stacking>,
    pub on_expiry: Option<u32>,
    pub procs: Vec<Proc>,
    pub magnitude_hook: bool,
    /// What its formulas read after it was applied, and so what it must remember.
    pub captures: Vec<Input>,
    /// If landing it is one constant change and no more, as it most often is.
    pub sole_change: Option<(Target, f64)>,
    /// Whether applying it is nothing but that change.
    pub is_bare: bool,
    /// Its duration in ticks, if a further stack only counts up and moves the timer.
    pub bare_stack: Option<u64>,
}

impl Effect {
    /// Fills in the fields that follow from the others.
    pub fn summarised(mut self) -> Self {
        self.sole_change = match &self.modifiers[..] {
            [only] if self.hits.is_empty() && !self.magnitude_hook => {
                only.magnitude.as_constant().map(|magnitude| (only.target, magnitude))
            }
            _ => None,
        };
        let quiet = self.burst_cues.is_empty() && self.removes.is_empty();
        self.is_bare = matches!(self.lifetime, Lifetime::Instant) && quiet && self.cues.is_empty() && !self.is_gated();
        let constant = self.captures.is_empty() && self.modifiers.iter().all(|it| it.magnitude.as_constant().is_some());
        let counts_up = self.stacking.as_ref().is_some_and(|stacking| {
            stacking.expiry == StackExpiry::Together && !stacking.reset_period && stacking.on_overflow.is_none()
        });
        let ticks = if let Lifetime::Timed(span) = &self.lifetime { span.as_constant() } else { Some(crate::FOREVER) };
        self.bare_stack =
            ticks.filter(|_| quiet && constant && counts_up && self.chance.is_none() && !self.tick_on_application);
        self
    }

    #[inline(always)]
    pub fn bare_change(&self) -> Option<(Target, f64)> {
        self.sole_change.filter(|_| self.is_bare)
    }

    #[inline]
    pub fn stack_expiry(&self) -> StackExpiry {
        self.stacking.as_ref().map_or(StackExpiry::Together, |stacking| stacking.expiry)
    }

    /// Whether anything could refuse it.
    #[inline]
    pub fn is_gated(&self) -> bool {
        !(self.tags.is_empty() && self.chance.is_none() && self.requires.is_empty())
    }

    /// The modifiers that stay on the actor, rather than landing as instants.
    pub fn lasting_modifiers(&self) -> &[Modifier] {
        if self.period.is_some() || matches!(self.lifetime, Lifetime::Instant) { &[] } else { &self.modifiers }
    }

    /// One of its lasting modifiers, as a running effect holds it.
    #[inline]
    pub fn term_of(&self, modifier: &Modifier, magnitude: f64) -> Term {
        let stacks = self.stacking.as_ref().is_some_and(|stacking| stacking.scale_modifiers);
        let scales = stacks && !modifier.magnitude.reads_stacks();
        Term { target: modifier.target, magnitude, forfeited: 0.0, group: modifier.group, scales }
    }

    /// The attributes that lasting modifiers read live, each with the attribute that it moves.
    pub fn live_links(&self) -> impl Iterator<Item = (Input, AttributeId)> {
        self.lasting_modifiers().iter().flat_map(|modifier| {
            let inputs = modifier.magnitude.inputs.iter().filter(|input| input.is_live());
            inputs.map(|&input| (input, modifier.target.attribute))
        })
    }

    pub fn reads_source_live(&self) -> bool {
        self.captures.iter().any(|input| matches!(input, Input::Source { live: true, .. }))
    }
}

#[derive(Debug)]
pub(crate) enum Lifetime {
    Instant,
    Infinite,
    Timed(Span),
}

#[derive(Debug)]
pub(crate) struct Modifier {
    pub target: Target,
    /// The strongest-only group's index in the tag table, or `NONE`.
    pub group: u32,
    pub magnitude: Expression,
}

#[derive(Debug)]
pub(crate) struct Hit {
    pub amount: Expression,
    pub tags: Vec<Tag>,
}

#[derive(Debug)]
pub(crate) struct Stacking {
    /// What [`super::Row::stack_key`] holds.
    pub key: u32,
    pub limit: u32,
    pub refresh: Refresh,
    pub per: StackOwner,
    pub expiry: StackExpiry,
    pub scale_modifiers: bool,
    pub reset_period: bool,
    pub on_overflow: Option<u32>,
}

#[derive(Debug)]
pub(crate) struct Proc {
    pub on: Occasion,
    pub effect: u32,
    pub to: Side,
    pub tags: Vec<Tag>,
    pub requires: Requirement,
    pub other_requires: Requirement,
    pub chance: Option<Expression>,
    pub cooldown: Option<Span>,
}
