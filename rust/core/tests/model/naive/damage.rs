//! The damage pipeline.

use super::tags::any_match;
use super::{Cause, Id, Model};
use crate::formula::{Formula, Input};
use crate::rules::{Name, Work};
use attune_core::{DamageResult, Event, EventKinds, Occasion, Op, Outcome};

impl Model {
    pub(super) fn hit(&mut self, hit: Cause, tags: &[Name], reflected: bool) -> DamageResult {
        let (target, attacker) = (hit.target, hit.source.filter(|&id| self.actors[id].alive));
        let mut result = DamageResult::default();
        if self.is_immune(target, tags) {
            return DamageResult { outcome: Outcome::Immune, ..result };
        }
        let (mut amount, mut reflection) = (hit.amount.max(0.0), 0.0);
        for stage in &self.rules.clone().damage_pipeline {
            let runs = (stage.only.is_empty() || any_match(tags, &stage.only))
                && !any_match(tags, &stage.except)
                && self.satisfies(attacker, &stage.source_requires)
                && self.satisfies(Some(target), &stage.target_requires);
            let evaluate = |formula: &Formula| {
                formula.evaluate(&self.rules.curves[0], &|input| match input {
                    Input::Dealt => result.dealt,
                    Input::Absorbed => result.absorbed,
                    _ => self.read(input, Cause { amount, ..hit }),
                })
            };
            match &stage.work {
                _ if !runs => {}
                Work::Amount(formula) => amount = evaluate(formula).max(0.0),
                Work::Absorb(attribute) => {
                    let (taken, emptied) = self.take(target, attribute, amount);
                    result.absorbed += taken;
                    amount = if taken > 0.0 && !emptied { 0.0 } else { (amount - taken).max(0.0) };
                }
                Work::Drain(attribute) => {
                    let (taken, emptied) = self.take(target, attribute, amount);
                    result.dealt += taken;
                    result.killed |= emptied;
                }
                Work::Restore(restore) => {
                    let gain = evaluate(&restore.amount);
                    attacker.into_iter().for_each(|id| self.instant(id, restore.attribute, Op::Add, gain));
                }
                Work::Reflect(formula) => reflection += evaluate(formula),
            }
        }
        let happening = self.tell(target, EventKinds::DAMAGE, tags.first().copied());
        happening.change(hit.amount.max(0.0), result.dealt);
        happening.other = hit.source;
        happening.flags = (u32::from(result.killed) * Event::KILLED) | (u32::from(reflected) * Event::REFLECTED);
        let occasions = [(Occasion::DamageDealt, Occasion::DamageTaken), (Occasion::Kill, Occasion::Death)];
        for &(of_attacker, of_target) in &occasions[..1 + usize::from(result.killed)] {
            attacker.into_iter().for_each(|id| self.occasion(id, of_attacker, Some(target), tags, result.dealt));
            self.occasion(target, of_target, attacker, tags, result.dealt);
        }
        if let Some(attacker) = attacker.filter(|&attacker| reflection > 0.0 && !reflected && attacker != target) {
            self.hit(Cause { source: Some(target), target: attacker, amount: reflection, ..hit }, tags, true);
        }
        result
    }

    /// Gives what the actor lost, and whether that was the last of it.
    fn take(&mut self, id: Id, attribute: Name, amount: f64) -> (f64, bool) {
        let Some(before) = self.start(id, attribute) else { return (0.0, false) };
        let floor = self.actors[id].stats[attribute].min.max(0.0);
        self.instant(id, attribute, Op::Add, -amount.min(before - floor).max(0.0));
        let after = self.start(id, attribute).unwrap();
        (before - after, before > floor && after <= floor)
    }
}
