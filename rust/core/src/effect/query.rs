//! Reading running effects and their definitions.

use super::{Effect, Role, Row, Target, Term};
use crate::definition::Frame;
use crate::tag::SetKey;
use crate::{Actor, Application, EffectHandle, Error, ErrorKind, FOREVER, Field, Op, Result, Tag, TagSet, World};

/// A running effect.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EffectInfo {
    /// Its handle.
    pub effect: EffectHandle,
    /// The actor that it is on.
    pub actor: Actor,
    /// Who applied it last, or null. That actor may be gone.
    pub instigator: Actor,
    /// Its definition, or no tag if it is ad hoc.
    pub definition: Tag,
    /// Its first lasting modifier's attribute, or no tag.
    pub attribute: Tag,
    /// That modifier's operation.
    pub op: Op,
    /// What that modifier aims at.
    pub field: Field,
    /// That modifier's magnitude for one stack.
    pub magnitude: f64,
    /// The first tag that it grants, or no tag.
    pub grant: Tag,
    /// The set that the grant is in.
    pub grant_set: TagSet,
    /// The level that it was applied at.
    pub level: f64,
    /// The tick on which its last stack ends, or [`FOREVER`].
    pub end_tick: u64,
    /// The time until then; infinite for an infinite effect.
    pub seconds_left: f64,
    /// Its stacks.
    pub stacks: u32,
    /// An ad hoc stacking effect's id.
    pub stack_id: Option<u32>,
    /// Whether its ongoing requirement is unmet.
    pub suspended: bool,
}

impl World {
    /// Running effects, cooldowns included.
    pub fn effect_count(&self) -> usize {
        self.state.effects.count(Role::Simple) + self.state.effects.count(Role::Effect)
    }

    /// Whether the handle names a running effect.
    pub fn is_effect_active(&self, effect: EffectHandle) -> bool {
        self.state.effects.find(effect).is_some_and(|row| self.state.effects.rows[row].is_effect())
    }

    /// Describes a running effect.
    pub fn effect_info(&self, effect: EffectHandle) -> Result<EffectInfo> {
        Ok(self.describe_row(self.row_of(effect)?))
    }

    /// One actor's effects in order of application, or with a null actor everyone's, by slot.
    pub fn list_effects(&self, actor: Actor) -> Result<impl Iterator<Item = EffectInfo>> {
        let slots = self.optional_slot_of(actor)?.map_or(0..self.state.actors.high_water(), |slot| slot..slot + 1);
        Ok(slots.flat_map(|slot| self.effect_rows(slot)).map(|row| self.describe_row(row)))
    }

    /// The longest time left, in seconds, among the timed effects whose tags or granted tags match; 0 if there is none.
    pub fn time_remaining(&self, actor: Actor, tag: Tag) -> Result<f64> {
        Ok(self.longest_left(self.slot_of(actor)?, |row| self.answers_to(row, tag)))
    }

    /// As [`World::time_remaining`], among the effects that are granting exactly this status tag.
    pub(crate) fn time_granted(&self, slot: usize, tag: Tag) -> f64 {
        self.longest_left(slot, |row| {
            !self.state.effects.rows[row].suspended && self.granted_statuses(row).any(|granted| granted == tag)
        })
    }

    fn longest_left(&self, slot: usize, chosen: impl Fn(usize) -> bool) -> f64 {
        let ends = self.effect_rows(slot).filter(|&row| chosen(row)).map(|row| self.final_end(row));
        ends.filter(|&end| end != FOREVER).max().map_or(0.0, |end| self.seconds_until(end))
    }

    /// Whether the actor has as much of each attribute as the effect's negative flat modifiers would take.
    pub fn can_afford_effect(&self, actor: Actor, definition: Tag, application: &Application<'_>) -> Result<bool> {
        let frame = Frame { target: actor, ..self.frame_for(application, 0)? };
        let (slot, effect) =
            (self.slot_of(actor)?, self.catalog.effects.get(self.catalog.effects.number_of(definition)?));
        let flat = effect
            .modifiers
            .iter()
            .filter(|modifier| (modifier.target.op, modifier.target.field) == (Op::Add, Field::Current));
        let costs = flat.map(|modifier| (modifier.target.attribute, -self.evaluate(&modifier.magnitude, &frame)));
        Ok(self.can_pay(slot, costs.filter(|&(_, cost)| cost > 0.0)))
    }

    /// The magnitude of the definition's first modifier on the attribute, at level 1 with no actors; 0 if it has none.
    pub fn effect_magnitude(&self, definition: Tag, attribute: Tag) -> Result<f64> {
        let effect = self.catalog.effects.get(self.catalog.effects.number_of(definition)?);
        let modifier = effect
            .modifiers
            .iter()
            .find(|modifier| self.catalog.attribute_name(modifier.target.attribute) == attribute);
        Ok(modifier.map_or(0.0, |modifier| self.evaluate(&modifier.magnitude, &Frame::on(Actor::NULL))))
    }

    pub(crate) fn seconds_until(&self, tick: u64) -> f64 {
        let ticks = if tick == FOREVER { f64::INFINITY } else { tick.saturating_sub(self.tick()) as f64 };
        (ticks - self.state.clock.remainder.max(0.0)).max(0.0) / f64::from(self.catalog.tick_rate)
    }

    pub(super) fn row_of(&self, effect: EffectHandle) -> Result<usize> {
        if self.is_effect_active(effect) {
            return Ok(effect.slot());
        }
        Err(Error::new(ErrorKind::InvalidEffect, format_args!("{:#x} is not a running effect", effect.to_bits())))
    }

    fn effect_rows(&self, slot: usize) -> impl Iterator<Item = usize> {
        self.state.effects.of(slot).filter(|&row| self.state.effects.rows[row].is_effect())
    }

    /// The definition of a row that is a defined effect.
    #[inline]
    pub(crate) fn definition_of(&self, row: usize) -> Option<&Effect> {
        let effects = &self.state.effects;
        (effects.rows[row].role == Role::Effect)
            .then(|| self.catalog.effects.try_get(effects.details[row].definition))
            .flatten()
    }

    /// The name of the row's effect or ability, or no tag if it is ad hoc.
    pub(crate) fn definition_name(&self, row: usize) -> Tag {
        let names = match self.state.effects.rows[row].role {
            Role::Cast | Role::Recharge => &self.catalog.abilities.names,
            _ => &self.catalog.effects.names,
        };
        names.all().get(self.state.effects.detail(row).definition as usize).copied().unwrap_or_default()
    }

    fn grants_of(&self, row: usize) -> impl Iterator<Item = SetKey> {
        let own = Some(self.state.effects.rows[row].grant).filter(|&grant| grant != SetKey::NONE);
        own.into_iter().chain(self.defined_grants(row).iter().copied())
    }

    fn granted_statuses(&self, row: usize) -> impl Iterator<Item = Tag> {
        self.grants_of(row).filter(|key| key.set() == TagSet::Status).map(|key| self.tags.tag(key.index()))
    }

    /// Whether one of the effect's tags, or a status tag that it grants, is `query` or lies under it.
    pub(super) fn answers_to(&self, row: usize, query: Tag) -> bool {
        let own = self.definition_of(row).map_or(&[][..], |effect| &effect.tags);
        self.granted_statuses(row).chain(own.iter().copied()).any(|tag| self.tags.falls_under(tag, query))
    }

    /// The highest stack count behind a cue.
    pub(crate) fn cue_stacks(&self, slot: usize, cue: Tag) -> u32 {
        let shows = |&row: &usize| self.definition_of(row).is_some_and(|effect| effect.cues.contains(&cue));
        let rows = self.effect_rows(slot).filter(shows).map(|row| &self.state.effects.rows[row]);
        let replicated = self.state.replicated_stacks.get(&(slot as u32, cue)).copied();
        rows.filter(|row| !row.suspended).map(|row| row.stacks).chain(replicated).max().unwrap_or(1)
    }

    pub(crate) fn describe_row(&self, index: usize) -> EffectInfo {
        let effects = &self.state.effects;
        let (Row { actor, stacks, stack_key, suspended, .. }, detail) = (effects.rows[index], effects.detail(index));
        let term = effects.terms_of(index).next().unwrap_or(Term::ad_hoc(Target::NONE, 0.0));
        let (grant, end_tick) = (self.grants_of(index).next(), self.final_end(index));
        EffectInfo {
            effect: effects.handle(index),
            actor: self.actor_in(actor as usize),
            instigator: detail.other,
            definition: self.definition_of(index).map_or(Tag::NULL, |effect| effect.name),
            attribute: self.catalog.attribute_name(term.target.attribute),
            op: term.target.op,
            field: term.target.field,
            magnitude: term.magnitude,
            grant: grant.map_or(Tag::NULL, |key| self.tags.tag(key.index())),
            grant_set: grant.map_or(TagSet::Status, SetKey::set),
            level: detail.level,
            end_tick,
            seconds_left: self.seconds_until(end_tick),
            stacks,
            stack_id: (stack_key < Row::GROUP_MARK).then_some(stack_key),
            suspended,
        }
    }
}
