//! Time in ticks, and the counters that order and randomise what happens in it.

use crate::limits::MAX_TICK;

/// The duration, and the end, of something that lasts until it is removed.
pub const FOREVER: u64 = u64::MAX;

/// Frame times arrive as rounded floats; this much of a tick is forgiven so that 144 frames of 1/144 s are a second.
const FRAME_SLACK: f64 = 1e-3;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clock {
    pub now: u64,
    /// The part of a tick that `advance_seconds` has been given but not yet run.
    pub remainder: f64,
    /// How many detailed rows were ever made: the order of application.
    pub sequence: u64,
    pub seed: u64,
    pub rolls: u64,
    /// What `advance_clock` ran on the way, kept for the next phase call to report.
    pub unreported_payloads: u64,
    pub unreported_expiries: u64,
}

impl Clock {
    /// The tick that is `ticks` from now.
    #[inline]
    pub fn after(&self, ticks: u64) -> u64 {
        later(self.now, ticks)
    }

    /// Splits the remainder plus `ticks` into whole ticks and a new remainder.
    pub fn split(&self, ticks: f64) -> (u64, f64) {
        let total = self.remainder + ticks;
        let whole = (total + FRAME_SLACK) as u64;
        (whole, total - whole as f64)
    }

    /// A certain outcome uses no roll.
    pub fn roll(&mut self, chance: f64) -> bool {
        if chance >= 1.0 || chance <= 0.0 {
            return chance >= 1.0;
        }
        self.rolls = self.rolls.wrapping_add(1);
        let bits = xxhash_rust::xxh3::xxh3_64_with_seed(&self.rolls.to_le_bytes(), self.seed);
        ((bits >> 11) as f64) < chance * (1u64 << 53) as f64
    }
}

#[inline]
pub(crate) fn later(tick: u64, ticks: u64) -> u64 {
    Some(tick.saturating_add(ticks)).filter(|&end| end <= MAX_TICK).unwrap_or(FOREVER)
}

/// The nearest whole tick. The bias makes a period times its count and the equal duration round alike.
#[inline]
pub(crate) fn nearest_tick(ticks: f64) -> u64 {
    (ticks + 0.500_001) as u64
}

/// A duration in whole ticks. Any time above zero is at least one.
#[inline]
pub(crate) fn whole_ticks(ticks: f64) -> u64 {
    if ticks > 0.0 { nearest_tick(ticks).max(1) } else { 0 }
}
