//! An ability's definition, checked and compiled.

use crate::attribute::AttributeId;
use crate::definition::{Catalog, Expression, Span};
use crate::effect::Target;
use crate::limits::finite;
use crate::tag::{Requirement, SetKey};
use crate::{Condition, Field, Op, Result, Side, Tag};
use smallvec::SmallVec;

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Ability {
    pub name: Tag,
    /// Its name, then its other tags.
    pub tags: SmallVec<[Tag; 2]>,
    pub costs: SmallVec<[(AttributeId, Expression); 1]>,
    /// Holding the tag blocks it, whatever gave the tag.
    pub cooldown: Option<(Tag, Span)>,
    pub charges: Option<(u32, Span)>,
    pub requires: Requirement,
    pub target_requires: Requirement,
    pub needs_target: bool,
    pub cast_time: Option<Span>,
    pub payloads: SmallVec<[Payload; 1]>,
    pub channel: Option<Box<Channel>>,
    pub grants: Vec<SetKey>,
    pub cancelled_by: Vec<Tag>,
    pub cancels: Vec<Tag>,
    pub blocks: Vec<Tag>,
    pub cue: Tag,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Payload {
    /// An effect's number, or `NONE`.
    pub effect: u32,
    /// An instant that needs no effect, or `Target::NONE`.
    pub target: Target,
    pub magnitude: f64,
    pub cue: Tag,
    pub to: Side,
    pub delay: Option<Span>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Channel {
    pub duration: Span,
    pub period: f64,
    pub payloads: Vec<Payload>,
}

/// An ability with one cost, a cooldown and one delayed instant on the caster. A null tag switches its part off.
#[derive(Clone, Copy, Debug, Default)]
pub struct SimpleAbility<'a> {
    /// Its name. One that is not registered needs none.
    pub name: Tag,
    /// The attribute that pays.
    pub cost_attribute: Tag,
    /// How much.
    pub cost: f64,
    /// Holding this tag blocks it, whatever gave the tag.
    pub cooldown_tag: Tag,
    /// How long activating it grants that tag.
    pub cooldown_ticks: u64,
    /// What is asked of the caster.
    pub requirement: &'a [Condition],
    /// A cue fired when it starts.
    pub activate_cue: Tag,
    /// The attribute that its payload changes.
    pub payload_attribute: Tag,
    /// How.
    pub payload_op: Op,
    /// How much.
    pub payload_magnitude: f64,
    /// When. At 0 the payload lands the next time that payloads are fired.
    pub payload_delay_ticks: u64,
    /// A cue fired with the payload, carrying its magnitude.
    pub payload_cue: Tag,
}

impl SimpleAbility<'_> {
    /// It allocates nothing for up to four conditions, so a caller may pass one every frame.
    pub(crate) fn compile(&self, catalog: &Catalog) -> Result<Ability> {
        Condition::check(self.requirement)?;
        let writable = |name: Tag| name.non_null().map(|name| catalog.writable_attribute(name)).transpose();
        let (cost, magnitude) =
            (finite(self.cost, "the cost")?, finite(self.payload_magnitude, "the payload's magnitude")?);
        let changed = writable(self.payload_attribute)?;
        let payload = (changed.is_some() || !self.payload_cue.is_null()).then(|| Payload {
            effect: crate::store::NONE,
            target: changed.map_or(Target::NONE, |attribute| Target {
                attribute,
                op: self.payload_op,
                field: Field::Current,
            }),
            magnitude,
            cue: self.payload_cue,
            to: Side::Owner,
            delay: Some(Span::ticks(self.payload_delay_ticks)),
        });
        Ok(Ability {
            name: self.name,
            tags: self.name.non_null().into_iter().collect(),
            costs: writable(self.cost_attribute)?.map(|id| (id, Expression::constant(cost))).into_iter().collect(),
            cooldown: self.cooldown_tag.non_null().map(|tag| (tag, Span::ticks(self.cooldown_ticks))),
            requires: Requirement { conditions: self.requirement.into(), ..Requirement::default() },
            payloads: payload.into_iter().collect(),
            cue: self.activate_cue,
            ..Ability::default()
        })
    }
}
