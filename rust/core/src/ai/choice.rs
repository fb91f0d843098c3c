//! From scores to choices: variance, noise, commands and selection.

use super::check_factor;
use super::metric::expand;
use super::noise::Noise;
use super::storage::NONE;
use crate::store::WORD;
use crate::{Actor, Error, ErrorKind, Result, World};

impl World {
    /// Adds `variance * n` to every score, with n spread evenly from `low` to `high`. It depends only on `seed`, `tick`,
    /// the actor's slot and the score slot. Repeated calls add up.
    pub fn ai_perturb(&mut self, seed: u64, tick: u64, low: f32, high: f32) -> Result<()> {
        let (slots, ai) = (self.used_slots(), &mut self.state.ai);
        ai.check_has_score_slots()?;
        check_factor("the noise's low bound", low)?;
        check_factor("the noise's high bound", high)?;
        if ai.variances.values().is_some() {
            ai.scores.add_noise(Noise::new(seed, tick, low, high), slots, &self.executor);
            if std::mem::take(&mut ai.variances_changed) {
                ai.scores.variances.clone_from(&ai.variances);
            }
        }
        Ok(())
    }

    /// Has each actor choose its highest score that is at least `min_score`, the lowest score slot on a tie, unless it
    /// is under a command. Gives the number of live actors.
    pub fn ai_select(&mut self, min_score: f32) -> Result<usize> {
        let (slots, ai) = (self.used_slots(), &mut self.state.ai);
        ai.check_has_score_slots()?;
        if min_score.is_nan() {
            return Err(Error::new(ErrorKind::InvalidArgument, "the minimum score is NaN"));
        }
        let choices = &mut ai.choices.values_mut(ai.slots)[..slots];
        ai.scores.choose(choices, min_score, &self.executor);
        if let Some(commands) = ai.commands.values() {
            self.executor.vectorised(
                #[inline(always)]
                || {
                    for (choice, &command) in choices.iter_mut().zip(commands) {
                        *choice = if command == NONE { *choice } else { command };
                    }
                },
            );
        }
        Ok(self.actor_count())
    }

    /// The score slot that the actor took at the last [`World::ai_select`].
    pub fn ai_choice(&self, actor: Actor) -> Result<Option<u32>> {
        Ok(self.state.ai.choices.get(self.chooser(actor)?).try_into().ok())
    }

    /// The choice of each of [`World::actors`], with -1 for none.
    pub fn ai_choices(&self) -> Result<impl Iterator<Item = i32>> {
        self.state.ai.check_has_score_slots()?;
        Ok(self.state.actors.iter().map(|slot| self.state.ai.choices.get(slot)))
    }

    /// One of the actor's scores, noise included; 0 for an option that it cannot take or that was never scored.
    pub fn ai_score_of(&self, actor: Actor, score_slot: u32) -> Result<f32> {
        let (slot, scores) = (self.chooser(actor)?, &self.state.ai.scores);
        self.state.ai.check_score_slot(score_slot)?;
        Ok(scores.find(score_slot).ok().and_then(|index| scores.read(&scores.columns[index], slot)).unwrap_or(0.0))
    }

    /// Sets how much of later noise the actor's scores take. A new actor's variance is 0.
    pub fn ai_set_variance(&mut self, actor: Actor, variance: f32) -> Result<()> {
        let (slot, ai) = (self.chooser(actor)?, &mut self.state.ai);
        check_factor("the variance", variance)?;
        ai.variances.values_mut(ai.slots)[slot] = variance + 0.0;
        ai.variances_changed = true;
        Ok(())
    }

    /// [`World::ai_set_variance`] for every live actor. Gives their number.
    pub fn ai_set_variance_all(&mut self, variance: f32) -> Result<usize> {
        let (live, ai) = (self.state.actors.words(), &mut self.state.ai);
        ai.check_has_score_slots()?;
        check_factor("the variance", variance)?;
        let variances = ai.variances.values_mut(ai.slots);
        self.executor.vectorised(
            #[inline(always)]
            || expand(live, variances, [0.0, variance + 0.0]),
        );
        ai.variances_changed = true;
        Ok(self.actor_count())
    }

    /// The actor's variance.
    pub fn ai_variance(&self, actor: Actor) -> Result<f32> {
        Ok(self.state.ai.variances.get(self.chooser(actor)?))
    }

    /// Makes the actor take `score_slot` at every later selection, whatever its scores or eligibility. `None` frees it.
    pub fn ai_set_command(&mut self, actor: Actor, score_slot: Option<u32>) -> Result<()> {
        let (slot, ai) = (self.chooser(actor)?, &mut self.state.ai);
        match score_slot {
            Some(score_slot) => {
                ai.check_score_slot(score_slot)?;
                ai.commands.values_mut(ai.slots)[slot] = score_slot as i32;
            }
            None => ai.commands.reset(slot),
        }
        Ok(())
    }

    /// Frees every actor from its command. Gives the number of live actors.
    pub fn ai_clear_commands(&mut self) -> Result<usize> {
        self.state.ai.check_has_score_slots()?;
        self.state.ai.commands.reset_all();
        Ok(self.actor_count())
    }

    /// The slot of an actor in a world that has options to choose from.
    #[inline]
    fn chooser(&self, actor: Actor) -> Result<usize> {
        self.state.ai.check_has_score_slots()?;
        self.slot_of(actor)
    }

    /// The slots that a pass covers: whole words, as far as any was ever taken.
    pub(super) fn used_slots(&self) -> usize {
        self.state.actors.words().len() * WORD
    }
}
