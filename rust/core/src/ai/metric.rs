//! The pass that scores and utilities share: gate the actors, then fold attribute columns into one value each.

use super::{Ai, BLOCK};
use crate::attribute::column::{Column, Lane, typed};
use crate::attribute::{Attribute, AttributeId};
use crate::executor::Executor;
use crate::store::{WORD, set_bits};
use crate::{Gate, Result, Tag, Values, World};

/// About how long one thread takes over one metric of 64 actors.
const WORD_NANOSECONDS: usize = 10;

pub(super) struct Pass<'a> {
    attributes: &'a [Attribute],
    metrics: &'a [AttributeId],
    /// The actors that passed the gate and have every metric.
    included: &'a [u64],
    executor: &'a Executor,
}

impl World {
    /// Records who passes `gate`. Nothing changes if it or a metric is unknown.
    pub(super) fn begin_pass(
        &mut self,
        gate: Gate<'_>,
        metrics: impl IntoIterator<Item = Tag>,
    ) -> Result<(Pass<'_>, &mut Ai)> {
        self.scratch.metrics.clear();
        for name in metrics {
            self.scratch.metrics.push(self.catalog.attribute_id(name)?);
        }
        self.fill_eligible(gate, &mut self.scratch.matches.borrow_mut())?;

        let (state, metrics, included) = (&mut self.state, &self.scratch.metrics, self.scratch.matches.get_mut());
        state.ai.eligible.words.clone_from(included);
        for attribute in metrics.iter().map(|&id| &state.attributes[id as usize]) {
            if attribute.shape.optional {
                attribute.present.intersect(included, false);
            }
        }
        Ok((Pass { attributes: &state.attributes, metrics, included, executor: &self.executor }, &mut state.ai))
    }
}

impl Pass<'_> {
    /// Starts each value as `starts[included]`, then calls `fold(index of a metric, its inputs, values)` for each metric
    /// in turn. `fold` must leave an excluded actor's value as it is.
    #[inline(always)]
    pub(super) fn run(&self, values: &mut [f32], starts: [f32; 2], fold: impl Fn(usize, &[f32], &mut [f32]) + Sync) {
        let values = &mut values[..self.included.len() * WORD];
        let columns = || self.metrics.iter().map(|&id| &self.attributes[id as usize].current).enumerate();
        if self.executor.is_scalar() {
            values.fill(starts[0]);
            for slot in set_bits(self.included) {
                values[slot] = starts[1];
                columns().for_each(|(index, column)| fold(index, &[column.get(slot) as f32], &mut values[slot..=slot]));
            }
            return;
        }
        let work = (self.included.len() * WORD_NANOSECONDS).saturating_mul(self.metrics.len() + 1);
        self.executor.sweep(
            values,
            WORD,
            work,
            #[inline(always)]
            |first, values| {
                let mut converted = [0.0; BLOCK];
                for (values, first) in values.chunks_mut(BLOCK).zip((first..).step_by(BLOCK)) {
                    let included = &self.included[first / WORD..][..values.len() / WORD];
                    expand(included, values, starts);
                    if included.iter().any(|&word| word != 0) {
                        for (index, column) in columns() {
                            fold(index, as_f32(column, first, &mut converted[..values.len()]), values);
                        }
                    }
                }
            },
        );
    }
}

/// As many values from slot `first` on as `converted` has room for.
#[inline(always)]
fn as_f32<'a>(column: &'a Column, first: usize, converted: &'a mut [f32]) -> &'a [f32] {
    if let Values::F32(lanes) = &column.values {
        return &lanes[first..][..converted.len()];
    }
    let offset = column.offset;
    typed!(&column.values, lanes => {
        for (value, lane) in converted.iter_mut().zip(&lanes[first..]) {
            *value = lane.decode(offset) as f32;
        }
    });
    converted
}

/// Writes `set` or `clear` for each bit of `plane`.
#[inline(always)]
pub(super) fn expand(plane: &[u64], values: &mut [f32], [clear, set]: [f32; 2]) {
    for (word, values) in plane.iter().zip(values.as_chunks_mut::<WORD>().0) {
        // Halves of a word, because a lane of floats is 32 bits wide.
        for (half, values) in [*word as u32, (word >> 32) as u32].into_iter().zip(values.as_chunks_mut::<32>().0) {
            for (bit, value) in values.iter_mut().enumerate() {
                *value = if half & (1 << bit) == 0 { clear } else { set };
            }
        }
    }
}
