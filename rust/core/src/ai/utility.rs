//! Eligibility, and linear utility: which actor is best placed to do one thing.

use super::curve::{unit, update};
use super::{BLOCK, check_finite};
use crate::{Actor, Gate, Result, Tag, World};

impl World {
    /// Marks the actors that pass the gate, and gives their number. Every call that takes a gate replaces the marks.
    pub fn ai_evaluate_eligibility(&mut self, gate: Gate<'_>) -> Result<usize> {
        self.begin_pass(gate, [])?;
        Ok(self.count_bits(&self.state.ai.eligible.words))
    }

    /// Whether the actor passed the last gate.
    pub fn ai_is_eligible(&self, actor: Actor) -> Result<bool> {
        Ok(self.state.ai.eligible.get(self.slot_of(actor)?))
    }

    /// [`World::ai_is_eligible`] for each of [`World::actors`].
    pub fn ai_eligibility(&self) -> impl Iterator<Item = bool> {
        self.state.actors.iter().map(|slot| self.state.ai.eligible.get(slot))
    }

    /// Sets each actor's utility to `Current * slope + offset`, held to 0..=1. It is 0 for an actor that fails the gate
    /// or lacks the attribute.
    pub fn ai_evaluate_utility(&mut self, gate: Gate<'_>, attribute: Tag, slope: f32, offset: f32) -> Result<()> {
        check_finite("the slope", slope)?;
        check_finite("the offset", offset)?;
        let (pass, ai) = self.begin_pass(gate, [attribute])?;
        pass.run(
            ai.utilities.values_mut(ai.slots),
            [0.0, 1.0],
            #[inline(always)]
            |_, inputs, utilities| {
                update(utilities, inputs, |included, input| included * unit(input * slope + offset));
            },
        );
        Ok(())
    }

    /// The actor's utility as last evaluated.
    pub fn ai_utility(&self, actor: Actor) -> Result<f32> {
        Ok(self.state.ai.utilities.get(self.slot_of(actor)?))
    }

    /// [`World::ai_utility`] for each of [`World::actors`].
    pub fn ai_utilities(&self) -> impl Iterator<Item = f32> {
        self.state.actors.iter().map(|slot| self.state.ai.utilities.get(slot))
    }

    /// The actor with the highest utility above 0, the lowest slot on a tie, and that utility.
    pub fn ai_best_actor(&self) -> Option<(Actor, f32)> {
        let utilities = &self.state.ai.utilities.values()?[..self.used_slots()];
        let (mut best, mut start) = (0, 0);
        self.executor.vectorised(
            #[inline(always)]
            || {
                for (index, block) in utilities.chunks(BLOCK).enumerate() {
                    // No utility is negative, so their bits are in the same order, and an integer maximum vectorises.
                    let mut highest = 0;
                    for utility in block {
                        highest = highest.max(utility.to_bits() as i32);
                    }
                    if highest > best {
                        (best, start) = (highest, index * BLOCK);
                    }
                }
            },
        );
        let best = Some(f32::from_bits(best as u32)).filter(|&best| best > 0.0)?;
        let slot = start + utilities[start..].iter().position(|&utility| utility == best)?;
        Some((self.actor_in(slot), best))
    }
}
