//! The column pass that finds who can pay a cost.

use super::column::{Lane, typed};
use super::storage::Attribute;
use crate::ValueType;
use crate::executor::Executor;
use crate::store::{WORD, set_bits};

/// About how long one thread takes over a word.
const WORD_NANOSECONDS: usize = 5;

impl Attribute {
    /// Keeps in `mask` the actors whose [`Attribute::start`] covers `cost`.
    pub(crate) fn keep_affording(&self, cost: f64, mask: &mut [u64], executor: &Executor) {
        if self.shape.optional {
            self.present.intersect(mask, false);
        }
        let mut cost = self.shape.comparable(cost);
        if self.shape.value_type == ValueType::Integral {
            // Only a whole number inside the range can be compared in the column's own type.
            if cost > self.shape.max {
                return mask.fill(0);
            }
            cost = libm::ceil(cost).max(self.shape.min);
        }
        typed!(&self.base.as_ref().unwrap_or(&self.current).values, lanes => self.keep_covering(lanes, cost, mask, executor));
    }

    fn keep_covering<T: Lane>(&self, lanes: &[T], cost: f64, mask: &mut [u64], executor: &Executor) {
        let (blocks, least) = (lanes.as_chunks::<WORD>().0, T::encode(cost, self.current.offset));
        let [min, max] = self.caps.each_ref().map(|cap| {
            // A pool's Current is inside its caps already.
            cap.as_ref().filter(|_| !self.shape.pool).map(|cap| T::of(&cap.values).as_chunks::<WORD>().0)
        });
        // Under an override or a zero multiplier, a pool pays from its Base.
        let multipliers = if self.shape.pool { self.multiply.values.as_chunks::<WORD>().0 } else { &[] };
        executor.sweep(
            mask,
            1,
            mask.len() * WORD_NANOSECONDS,
            #[inline(always)]
            |first, mask| {
                for (word, index) in mask.iter_mut().zip(first..) {
                    if *word == 0 {
                        continue;
                    }
                    let mut covering = bits_where(&blocks[index], |value| value >= least);
                    if let Some(max) = max {
                        covering &= bits_where(&max[index], |cap| cap >= least);
                    }
                    if let Some(min) = min {
                        covering |= bits_where(&min[index], |cap| cap >= least);
                    }
                    if let Some(multipliers) = multipliers.get(index).filter(|_| self.modified.word(index) != 0) {
                        for bit in set_bits(&[!bits_where(multipliers, |multiplier| multiplier.abs() > 0.0)]) {
                            covering =
                                covering & !(1 << bit) | u64::from(self.start(index * WORD + bit) >= cost) << bit;
                        }
                    }
                    *word &= covering;
                }
            },
        );
    }
}

/// One bit for each value that passes. Going through bytes vectorises on every instruction set; shifting bits does not.
#[inline(always)]
fn bits_where<T: Copy>(block: &[T; WORD], passes: impl Fn(T) -> bool) -> u64 {
    /// Multiplying by this gathers the low bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut bytes = [0; WORD];
    for (byte, &value) in bytes.iter_mut().zip(block) {
        *byte = u8::from(passes(value));
    }
    let mut bits = 0;
    for (index, &eight) in bytes.as_chunks::<8>().0.iter().enumerate() {
        bits |= u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56 << (8 * index);
    }
    bits
}
