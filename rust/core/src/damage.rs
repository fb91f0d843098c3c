//! The damage pipeline: the steps that the designer defined, run in order for each hit.

use crate::attribute::{AttributeId, saturate};
use crate::definition::{Expression, Frame};
use crate::limits::{self, MAX_LIST, finite};
use crate::tag::Requirement;
use crate::{Actor, Error, ErrorKind, Event, EventKinds, Occasion, Op, Outcome, Result, Tag, World};
use std::sync::Arc;

/// What a hit did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DamageResult {
    /// What shields took.
    pub absorbed: f64,
    /// What the target really lost.
    pub dealt: f64,
    /// Whether this hit brought a drained attribute to its minimum.
    pub killed: bool,
    /// Applied, or why not.
    pub outcome: Outcome,
}

#[derive(Debug)]
pub(crate) enum DamageAction {
    Amount(Expression),
    Absorb(AttributeId),
    Drain(AttributeId),
    Restore(AttributeId, Expression),
    Reflect(Expression),
}

#[derive(Debug)]
pub(crate) struct DamageStep {
    pub action: DamageAction,
    pub only: Vec<Tag>,
    pub except: Vec<Tag>,
    pub source_requires: Requirement,
    pub target_requires: Requirement,
}

impl World {
    /// Sends a hit through the pipeline. `source` may be null. A target immune to one of the tags takes nothing.
    pub fn deal_damage(&mut self, source: Actor, target: Actor, amount: f64, tags: &[Tag]) -> Result<DamageResult> {
        self.write(DamageResult { outcome: Outcome::NotAuthority, ..DamageResult::default() }, |world| {
            let (slot, _) = (world.slot_of(target)?, world.optional_slot_of(source)?);
            limits::check(tags.len(), MAX_LIST, "damage tags")?;
            if finite(amount, "the damage")? < 0.0 {
                return Err(Error::new(ErrorKind::InvalidArgument, format_args!("the damage {amount} is negative")));
            }
            if world.catalog.pipeline.is_empty() {
                return Err(Error::new(ErrorKind::InvalidState, "this world's definitions have no damage_pipeline"));
            }
            Ok(world.strike(source, slot, amount, tags, 1.0))
        })
    }

    /// A hit, and then whatever it reflects.
    pub(crate) fn strike(&mut self, source: Actor, slot: usize, amount: f64, tags: &[Tag], level: f64) -> DamageResult {
        let (pipeline, target) = (Arc::clone(&self.catalog.pipeline), self.actor_in(slot));
        let (result, reflected) =
            self.run_pipeline(&pipeline, Frame { source, level, amount, ..Frame::on(target) }, tags, 0);
        if reflected > 0.0 && source != target && self.is_alive(source) {
            let frame = Frame { source: target, level, amount: reflected, ..Frame::on(source) };
            self.run_pipeline(&pipeline, frame, tags, Event::REFLECTED);
        }
        result
    }

    /// Gives the result, and how much the steps want reflected.
    fn run_pipeline(
        &mut self,
        steps: &[DamageStep],
        mut frame: Frame<'_>,
        tags: &[Tag],
        flags: u32,
    ) -> (DamageResult, f64) {
        let (slot, source, incoming) = (frame.target.slot(), self.find_actor(frame.source), frame.amount.max(0.0));
        if tags.iter().any(|&tag| self.immune(slot, tag)) {
            return (DamageResult { outcome: Outcome::Immune, ..DamageResult::default() }, 0.0);
        }
        frame.amount = incoming;
        let (mut reflected, mut killed, mut attribute) = (0.0, false, Tag::NULL);
        for step in steps {
            if !self.step_applies(step, source, slot, tags) {
                continue;
            }
            match &step.action {
                DamageAction::Amount(amount) => frame.amount = self.evaluate(amount, &frame).max(0.0),
                &DamageAction::Absorb(id) => {
                    let (taken, emptied) = self.take_from(slot, id, frame.amount);
                    frame.absorbed = saturate(frame.absorbed + taken);
                    // Rounding to the shield's type must not let a sliver through a shield that held.
                    frame.amount = if taken > 0.0 && !emptied { 0.0 } else { (frame.amount - taken).max(0.0) };
                }
                &DamageAction::Drain(id) => {
                    let (taken, emptied) = self.take_from(slot, id, frame.amount);
                    (frame.dealt, killed, attribute) =
                        (saturate(frame.dealt + taken), killed || emptied, self.catalog.attribute_name(id));
                }
                DamageAction::Restore(id, amount) => {
                    let amount = self.evaluate(amount, &frame);
                    source
                        .filter(|_| amount != 0.0)
                        .into_iter()
                        .for_each(|source| self.change_if_on(source, *id, Op::Add, amount));
                }
                DamageAction::Reflect(amount) => reflected = saturate(reflected + self.evaluate(amount, &frame)),
            }
        }
        let (flags, tag) = (flags | if killed { Event::KILLED } else { 0 }, tags.first().copied().unwrap_or_default());
        let event = Event {
            flags,
            other: frame.source,
            tag,
            attribute,
            old_value: incoming,
            value: frame.dealt,
            ..Event::default()
        };
        self.emit(slot, Event { kind: EventKinds::DAMAGE, ..event });
        let occasions = [(Occasion::DamageDealt, Occasion::DamageTaken), (Occasion::Kill, Occasion::Death)];
        for &(of_source, of_target) in &occasions[..1 + usize::from(killed)] {
            source.into_iter().for_each(|source| self.occur(of_source, source, frame.target, tags, frame.dealt));
            self.occur(of_target, slot, frame.source, tags, frame.dealt);
        }
        (DamageResult { absorbed: frame.absorbed, dealt: frame.dealt, killed, outcome: Outcome::Applied }, reflected)
    }

    fn step_applies(&self, step: &DamageStep, source: Option<usize>, target: usize, tags: &[Tag]) -> bool {
        (step.only.is_empty() || self.any_falls_under(tags, &step.only))
            && !self.any_falls_under(tags, &step.except)
            && self.optional_meets(source, &step.source_requires)
            && self.optional_meets(Some(target), &step.target_requires)
    }

    /// Gives how much the attribute lost, and whether that emptied it. One with no minimum is empty at 0.
    fn take_from(&mut self, slot: usize, id: AttributeId, amount: f64) -> (f64, bool) {
        let attribute = &self.state.attributes[id as usize];
        let (before, floor) = (attribute.start(slot), attribute.caps_of(slot)[0].max(0.0));
        if !attribute.is_on(slot) || amount <= 0.0 || before <= floor {
            return (0.0, false);
        }
        self.change_if_on(
            slot,
            id,
            Op::Add,
            -if floor > attribute.caps_of(slot)[0] { amount.min(before) } else { amount },
        );
        let after = self.state.attributes[id as usize].start(slot);
        ((before - after).max(0.0), after <= floor)
    }
}
