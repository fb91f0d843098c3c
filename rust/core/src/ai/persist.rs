//! One actor's AI state, for hashes and saves. Scores include any noise that they are owed.

use super::storage::NONE;
use super::{Ai, check_factor};
use crate::Result;
use crate::save::image::AiImage;
use crate::snapshot::Digest;
use crate::store::{Plane, Slots};
use crate::wire::{invalid, require};

impl Ai {
    /// The options that the actor can take, each with its score.
    fn scores_of(&self, slot: usize) -> impl Iterator<Item = (u32, f32)> {
        self.scores.columns.iter().filter_map(move |column| Some((column.score_slot, self.scores.read(column, slot)?)))
    }

    pub(crate) fn image(&self, slot: usize) -> AiImage {
        AiImage {
            variance: self.variances.get(slot),
            utility: self.utilities.get(slot),
            eligible: self.eligible.get(slot),
            command: self.commands.get(slot).try_into().ok(),
            choice: self.choices.get(slot).try_into().ok(),
            scores: self.scores_of(slot).collect(),
        }
    }

    /// Checks that the image fits this world, and adds the score slots that it uses to `scored`.
    pub(crate) fn check_image(&self, image: &AiImage, scored: &mut Plane) -> Result<()> {
        check_factor("a saved variance", image.variance).map_err(invalid)?;
        image.command.into_iter().chain(image.choice).try_for_each(|option| self.check_score_slot(option))?;
        require((0.0..=1.0).contains(&image.utility), "a utility is out of range")?;
        for &(score_slot, score) in &image.scores {
            self.check_score_slot(score_slot)?;
            require(score.is_finite(), "a score is not finite")?;
            scored.set(score_slot as usize, true);
        }
        Ok(())
    }

    /// The slot must be blank, and the image checked.
    pub(crate) fn put_image(&mut self, slot: usize, image: &AiImage) {
        let (slots, option) = (self.slots, |option: Option<u32>| option.map_or(NONE, |option| option as i32));
        self.variances.values_mut(slots)[slot] = image.variance;
        self.variances_changed = true;
        self.utilities.values_mut(slots)[slot] = image.utility;
        self.eligible.set(slot, image.eligible);
        self.commands.values_mut(slots)[slot] = option(image.command);
        self.choices.values_mut(slots)[slot] = option(image.choice);
        for &(score_slot, score) in &image.scores {
            self.scores.column_mut(score_slot).values.values_mut(slots)[slot] = score;
        }
    }

    /// A blank actor adds nothing, so a column that was never used hashes as one that was cleared.
    pub(crate) fn hash(&self, actors: &Slots, digest: &mut Digest) {
        if self.memory_bytes() == 0 {
            return;
        }
        let bits = |value: f32| u64::from((value + 0.0).to_bits());
        let option = |score_slot: i32| (score_slot - NONE) as u64;
        for slot in actors.iter() {
            let factors = bits(self.variances.get(slot)) << 32 | bits(self.utilities.get(slot));
            let options = option(self.commands.get(slot)) << 32 | option(self.choices.get(slot)) << 1;
            let decisions = options | u64::from(self.eligible.get(slot));
            if factors | decisions != 0 {
                digest.add([slot as u64, factors, decisions]);
            }
            for (score_slot, score) in self.scores_of(slot) {
                digest.add([slot as u64, u64::from(score_slot) << 32 | bits(score)]);
            }
        }
    }
}
