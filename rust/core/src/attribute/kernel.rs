//! The column passes. Each is one generic loop, compiled for every element type and instruction set.

use super::announce::nears;
use super::cell::{Cell, Written};
use super::column::{Lane, typed};
use super::shape::{Instant, hold};
use super::storage::Attribute;
use crate::ValueType;
use crate::executor::{Executor, MAX_PARTS};
use crate::store::WORD;
use smallvec::SmallVec;
use std::hint::{black_box, select_unpredictable};

type Block<T> = [T; WORD];

/// About how long one thread takes over a block of one column.
const BLOCK_NANOSECONDS: usize = 12;

/// Bits of a choice of actors that are tested at once. They must fit a lane of floats, without its sign.
const PIECE: usize = 16;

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
        let streamed = blocks + self.base.len() + 2 * (self.add.len() + self.multiply.len());
        let share = blocks.div_ceil(executor.parts_for(streamed * BLOCK_NANOSECONDS));
        let mut parts = SmallVec::<[Self; MAX_PARTS]>::new();
        while !self.mask.is_empty() {
            parts.push(self.split_off(share));
        }
        executor.for_each(&mut parts, |part| {
            let Pass { instant, integral, .. } = pass;
            let wide = move |start, [min, max]: [f64; 2]| T::narrow(hold(instant.apply(start), min, max), integral);
            executor.vectorised(
                #[inline(always)]
                || match instant.in_single_precision().filter(|_| T::IS_F32) {
                    Some(narrow) => part.choose_sweep(pass, narrow),
                    None => part.choose_sweep(pass, wide),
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

    #[inline(always)]
    fn choose_sweep(&mut self, pass: Pass, step: impl Fn(f64, [f64; 2]) -> f64 + Copy) {
        let general = pass.alarm.is_some() || !self.multiply.is_empty() || self.caps.iter().any(|cap| !cap.is_empty());
        match (!self.base.is_empty(), general) {
            (false, false) => self.sweep::<false, false>(pass, step),
            (true, false) => self.sweep::<true, false>(pass, step),
            (false, true) => self.sweep::<false, true>(pass, step),
            (true, true) => self.sweep::<true, true>(pass, step),
        }
    }

    /// `SPLIT`: Base has a column of its own. `GENERAL`: there are caps, multipliers or an alarm. `step` gives what the
    /// instant makes of a value between two caps.
    #[inline(always)]
    fn sweep<const SPLIT: bool, const GENERAL: bool>(
        &mut self,
        pass: Pass,
        step: impl Fn(f64, [f64; 2]) -> f64 + Copy,
    ) {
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
                u64::MAX if !GENERAL => {
                    for lane in 0..WORD {
                        let start = if SPLIT { base[lane] } else { current[lane] };
                        let written = change::<T, SPLIT, false>(pass, step, start, lane, modifiers, caps);
                        current[lane] = T::encode(written.current, pass.offset);
                        if SPLIT {
                            base[lane] = T::encode(written.value, pass.offset);
                        }
                    }
                    0
                }
                chosen => {
                    // A write of "the new value, or else the one that is there" compiles to a masked store, which is
                    // slow on AMD's processors. The compiler must not see that these copies are what is there.
                    let (kept, kept_base) = (*current, if SPLIT { *base } else { *current });
                    let kept = black_box([&kept, if SPLIT { &kept_base } else { &kept }]);
                    update::<T, SPLIT, GENERAL>(pass, step, chosen, kept, [current, base], modifiers, caps)
                }
            };
        }
    }
}

/// What the instant makes of one lane, given its Base, or its Current where that is Base too.
#[inline(always)]
fn change<T: Lane, const SPLIT: bool, const GENERAL: bool>(
    Pass { instant, offset, integral, range, .. }: Pass,
    step: impl Fn(f64, [f64; 2]) -> f64,
    base: T,
    lane: usize,
    [add, multiply]: [&Block<f64>; 2],
    caps: [&Block<T>; 2],
) -> Written {
    let cell = Cell::<_, GENERAL> {
        current: base.decode(offset),
        base: base.decode(offset),
        add: add[lane],
        multiply: multiply[lane],
        caps: if GENERAL { [caps[0][lane].decode(offset), caps[1][lane].decode(offset)] } else { range },
        as_seen: !SPLIT,
        narrow: |value| T::narrow(value, integral),
    };
    cell.written(step(cell.start(), cell.caps), instant.replaces)
}

/// Changes the chosen actors of a block, given copies of its Current and Base. Gives those that it left alone because of
/// the alarm.
#[inline(always)]
fn update<T: Lane, const SPLIT: bool, const GENERAL: bool>(
    pass: Pass,
    step: impl Fn(f64, [f64; 2]) -> f64 + Copy,
    chosen: u64,
    [kept, kept_base]: [&Block<T>; 2],
    [current, base]: [&mut Block<T>; 2],
    modifiers: [&Block<f64>; 2],
    caps: [&Block<T>; 2],
) -> u64 {
    let (offset, [min, max], mut alarmed) = (pass.offset, pass.range, 0);
    // In the column's own type, more lanes are compared at once. Rounding keeps order, so no crossing is missed.
    let alarm =
        pass.alarm.unwrap_or_default().map(|edge| T::encode(T::narrow(hold(edge, min, max), pass.integral), offset));
    let armed = pass.alarm.is_some();
    for first in (0..WORD / PIECE).map(|piece| piece * PIECE) {
        // Hiding this keeps the compiler from vectorising across the pieces instead of along each.
        let (chosen, mut stopped) = (black_box((chosen >> first) as u32), 0);
        let (mut shown_piece, mut base_piece) = ([kept[0]; PIECE], [kept[0]; PIECE]);
        for bit in 0..PIECE {
            let lane = first + bit;
            let (old, old_base) = (kept[lane], if SPLIT { kept_base[lane] } else { kept[lane] });
            let Written { moves, value, current: shown } =
                change::<T, SPLIT, GENERAL>(pass, step, old_base, lane, modifiers, caps);
            let mut writes = chosen & 1 << bit != 0;
            if GENERAL {
                let stops = armed & writes & moves & nears(alarm, old, T::encode(shown, offset));
                stopped |= u32::from(stops) << bit;
                writes &= moves & !stops;
            }
            shown_piece[bit] = select_unpredictable(writes, T::encode(shown, offset), old);
            base_piece[bit] = select_unpredictable(writes, T::encode(value, offset), old_base);
        }
        current[first..][..PIECE].copy_from_slice(&shown_piece);
        if SPLIT {
            base[first..][..PIECE].copy_from_slice(&base_piece);
        }
        alarmed |= u64::from(stopped) << first;
    }
    alarmed
}
