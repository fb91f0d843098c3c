//! The passes over finished scores: adding noise, and picking each actor's best option.

use super::{
    noise::{ActorNoise, Noise},
    storage::{NONE, Scores},
};
use crate::executor::Executor;
use crate::store::WORD;

/// Actors taken through every option at once: few enough that their best scores stay in registers.
const TILE: usize = 32;

/// About how long one thread takes over one option of 64 actors.
const WORD_NANOSECONDS: usize = 10;

impl Scores {
    /// Writes the choices of the first actors, a whole number of words.
    pub(super) fn choose(&self, choices: &mut [i32], min_score: f32, executor: &Executor) {
        if executor.is_scalar() {
            return choices
                .iter_mut()
                .enumerate()
                .for_each(|(slot, choice)| *choice = self.choose_one(slot, min_score));
        }
        let work = choices.len() / WORD * WORD_NANOSECONDS * (self.columns.len() + 1);
        executor.sweep(
            choices,
            WORD,
            work,
            #[inline(always)]
            |first, choices| self.choose_run(first, choices, min_score),
        );
    }

    /// Asks for new noise on every score, after writing the last into the columns that were not scored again since.
    pub(super) fn add_noise(&mut self, noise: Noise, slots: usize, executor: &Executor) {
        let (earlier, variances) = (std::mem::replace(&mut self.noise, noise), self.variances.values());
        for column in &mut self.columns {
            let owed = column.noise_multiplier.replace(noise.multiplier(column.score_slot));
            let (Some(multiplier), Some(variances)) = (owed, variances) else { continue };
            let scores = &mut column.values.values_mut(slots)[..slots];
            executor.sweep(
                scores,
                WORD,
                slots / WORD * 2 * WORD_NANOSECONDS,
                #[inline(always)]
                |first, scores| {
                    for (lane, (score, &variance)) in scores.iter_mut().zip(&variances[first..]).enumerate() {
                        *score = earlier
                            .for_actor((first as u32).wrapping_add(lane as u32), variance)
                            .added_to(*score, multiplier);
                    }
                },
            );
        }
    }

    fn choose_one(&self, slot: usize, min_score: f32) -> i32 {
        let (mut best, mut choice) = (min_score, NONE);
        for column in self.columns.iter().rev() {
            if let Some(score) = self.read(column, slot) {
                keep_better(score, column.score_slot, &mut best, &mut choice);
            }
        }
        choice
    }

    #[inline(always)]
    fn choose_run(&self, first: usize, choices: &mut [i32], min_score: f32) {
        let noise = self.noise;
        for (index, choices) in choices.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
            let start = first + index * TILE;
            let (mut hashes, mut lows, mut steps) = ([0; TILE], [0.0; TILE], [0.0; TILE]);
            if let Some(variances) = self.variances.values() {
                let variances = &variances[start..][..TILE];
                for lane in 0..TILE {
                    let noise = noise.for_actor((start as u32).wrapping_add(lane as u32), variances[lane]);
                    (hashes[lane], lows[lane], steps[lane]) = (noise.hash, noise.low, noise.step);
                }
            }
            let (mut best, mut picks) = ([min_score; TILE], [NONE; TILE]);
            for column in self.columns.iter().rev() {
                let Some(scores) = column.values.values() else { continue };
                let (scores, option) = (&scores[start..][..TILE], column.score_slot);
                if let Some(multiplier) = column.noise_multiplier {
                    for lane in 0..TILE {
                        let noise = ActorNoise { hash: hashes[lane], low: lows[lane], step: steps[lane] };
                        keep_better(
                            noise.added_to(scores[lane], multiplier),
                            option,
                            &mut best[lane],
                            &mut picks[lane],
                        );
                    }
                } else {
                    for lane in 0..TILE {
                        keep_better(scores[lane], option, &mut best[lane], &mut picks[lane]);
                    }
                }
            }
            *choices = picks;
        }
    }
}

/// Options come highest first and an equal score wins, so a tie goes to the lowest and the minimum itself is enough.
#[inline(always)]
fn keep_better(score: f32, option: u32, best: &mut f32, choice: &mut i32) {
    *choice = if score >= *best { option as i32 } else { *choice };
    *best = if score > *best { score } else { *best };
}
