//! The column passes. Each is one generic loop, compiled for every element type and instruction set.

use super::column::{Lane, typed};
use super::shape::{Instant, hold, modify};
use super::storage::Attribute;
use super::write::nears;
use crate::ValueType;
use crate::executor::{Executor, MAX_PARTS};
use crate::store::WORD;
use smallvec::SmallVec;

type Block<T> = [T; WORD];

/// About how long one thread takes over a block.
const BLOCK_NANOSECONDS: usize = 16;

/// What a pass needs besides the columns.
#[derive(Clone, Copy)]
struct Pass {
    instant: Instant,
    range: [f64; 2],
    offset: f64,
    integral: bool,
    alarm: Option<[f64; 2]>,
}

/// One thread's share. A column that the attribute does not have is empty.
struct Part<'a, T> {
    mask: &'a mut [u64],
    current: &'a mut [Block<T>],
    base: &'a mut [Block<T>],
    add: &'a [Block<f64>],
    multiply: &'a [Block<f64>],
    caps: [&'a [Block<T>]; 2],
}

impl Attribute {
    /// Applies an instant to the slots in `mask`, none of which may be a modified pool.
    ///
    /// Slots whose Current would come near `alarm` are left alone. They are what `mask` holds afterwards.
    pub(super) fn apply_masked(
        &mut self,
        instant: Instant,
        alarm: Option<[f64; 2]>,
        mask: &mut [u64],
        executor: &Executor,
    ) {
        let Self { shape, current, base, add, multiply, caps, .. } = self;
        let integral = shape.value_type == ValueType::Integral;
        let pass = Pass { instant, range: [shape.min, shape.max], offset: current.offset, integral, alarm };
        let [add, multiply] = [add, multiply].map(|column| if shape.pool { &[] } else { column.values.as_chunks().0 });
        typed!(&mut current.values, lanes => {
            let base = base.as_mut().map_or(&mut [][..], |base| Lane::of_mut(&mut base.values)).as_chunks_mut().0;
            let caps = caps.each_ref().map(|cap| cap.as_ref().map_or(&[][..], |cap| Lane::of(&cap.values)).as_chunks().0);
            Part { mask, current: lanes.as_chunks_mut().0, base, add, multiply, caps }.run(pass, executor);
        });
    }
}

impl<T: Lane> Part<'_, T> {
    fn run(mut self, pass: Pass, executor: &Executor) {
        let blocks = self.mask.len();
        let share = blocks.div_ceil(executor.parts_for(blocks * BLOCK_NANOSECONDS));
        let mut parts = SmallVec::<[Self; MAX_PARTS]>::new();
        while !self.mask.is_empty() {
            parts.push(self.split_off(share));
        }
        executor.for_each(&mut parts, |part| {
            let general =
                pass.alarm.is_some() || !part.multiply.is_empty() || part.caps.iter().any(|cap| !cap.is_empty());
            executor.vectorised(
                #[inline(always)]
                || match (!part.base.is_empty(), general) {
                    (false, false) => part.sweep::<false, false>(pass),
                    (false, true) => part.sweep::<false, true>(pass),
                    (true, false) => part.sweep::<true, false>(pass),
                    (true, true) => part.sweep::<true, true>(pass),
                },
            );
        });
    }

    fn split_off(&mut self, blocks: usize) -> Self {
        fn front<'a, T>(items: &mut &'a [T], count: usize) -> &'a [T] {
            items.split_off(..count.min(items.len())).unwrap_or_default()
        }
        fn front_mut<'a, T>(items: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            items.split_off_mut(..count.min(items.len())).unwrap_or_default()
        }
        Self {
            mask: front_mut(&mut self.mask, blocks),
            current: front_mut(&mut self.current, blocks),
            base: front_mut(&mut self.base, blocks),
            add: front(&mut self.add, blocks),
            multiply: front(&mut self.multiply, blocks),
            caps: self.caps.each_mut().map(|cap| front(cap, blocks)),
        }
    }

    /// `SPLIT`: Base has a column of its own. `GENERAL`: there are caps, multipliers or an alarm.
    #[inline(always)]
    fn sweep<const SPLIT: bool, const GENERAL: bool>(&mut self, pass: Pass) {
        let declared = pass.range.map(|bound| [T::encode(bound, pass.offset); WORD]);
        let mut no_base = declared[0];
        for (index, (word, current)) in self.mask.iter_mut().zip(&mut *self.current).enumerate() {
            let base = if SPLIT { &mut self.base[index] } else { &mut no_base };
            let modifiers =
                [self.add.get(index).unwrap_or(&[0.0; WORD]), self.multiply.get(index).unwrap_or(&[1.0; WORD])];
            let caps =
                [self.caps[0].get(index).unwrap_or(&declared[0]), self.caps[1].get(index).unwrap_or(&declared[1])];
            *word = match *word {
                0 => 0,
                u64::MAX if !GENERAL => update::<T, SPLIT, GENERAL>(pass, u64::MAX, current, base, modifiers, caps),
                chosen => update::<T, SPLIT, GENERAL>(pass, chosen, current, base, modifiers, caps),
            };
        }
    }
}

/// The steps of `World::change` for 64 actors. Gives those that it left alone because of the alarm.
#[inline(always)]
fn update<T: Lane, const SPLIT: bool, const GENERAL: bool>(
    pass: Pass,
    chosen: u64,
    current: &mut Block<T>,
    base: &mut Block<T>,
    [add, multiply]: [&Block<f64>; 2],
    caps: [&Block<T>; 2],
) -> u64 {
    let Pass { instant, offset, integral, .. } = pass;
    let alarm = pass.alarm.unwrap_or([f64::INFINITY; 2]);
    let mut alarmed = 0;
    // Halves of the word, so that choosing costs no more than the narrowest arithmetic.
    for (first, chosen) in [(0, chosen as u32), (32, (chosen >> 32) as u32)] {
        for bit in 0..32 {
            let lane = first + bit;
            let [min, max] =
                if GENERAL { [caps[0][lane].decode(offset), caps[1][lane].decode(offset)] } else { pass.range };
            let (old, old_base) = (current[lane], if SPLIT { base[lane] } else { current[lane] });
            let start =
                if SPLIT && GENERAL { hold(old_base.decode(offset), min, max) } else { old_base.decode(offset) };
            let value = T::narrow(hold(instant.apply(start), min, max), integral);
            let shown = match (SPLIT, GENERAL) {
                (false, _) => value,
                (true, false) => T::narrow(hold(value + add[lane], min, max), integral),
                (true, true) => T::narrow(hold(modify(value, add[lane], multiply[lane]), min, max), integral),
            };
            let mut writes = chosen & 1 << bit != 0;
            if GENERAL {
                writes &= (value != start) | instant.replaces;
                let stops = writes & nears(alarm, old.decode(offset), shown);
                alarmed |= u64::from(stops) << lane;
                writes &= !stops;
            }
            current[lane] = if writes { T::encode(shown, offset) } else { old };
            if SPLIT {
                base[lane] = if writes { T::encode(value, offset) } else { old_base };
            }
        }
    }
    alarmed
}
