//! The ticks of periodic effects and channelled abilities.

use crate::World;
use crate::schedule::{later, nearest_tick};

/// When pulse number `pulse` falls.
#[inline]
pub(crate) fn pulse_tick(origin: i64, pulse: u64, period: f64) -> u64 {
    let offset = if pulse == 0 { 0 } else { nearest_tick(pulse as f64 * period).max(1) };
    later(0, offset.saturating_add_signed(origin))
}

impl World {
    /// Files the row for its pulse number `pulse`, counted in periods from `origin`.
    #[inline]
    pub(crate) fn schedule_pulse(&mut self, row: usize, origin: u64, pulse: u64, period: f64) {
        self.file_pulse(row, origin.try_into().unwrap_or(i64::MAX), pulse, period);
    }

    #[inline(always)]
    fn file_pulse(&mut self, row: usize, origin: i64, pulse: u64, period: f64) {
        let detail = &mut self.state.effects.details[row];
        (detail.origin, detail.pulse) = (origin, pulse);
        self.state.effects.set_next_pulse(row, pulse_tick(origin, pulse, period));
    }

    /// Takes the pulse that is due and files the next. Gives false if it falls after the row's end.
    #[inline(always)]
    pub(crate) fn take_pulse(&mut self, row: usize, period: f64) -> bool {
        let super::Detail { origin, pulse, next_pulse, .. } = self.state.effects.details[row];
        // The clock can run ahead of expiry, when a host calls the phases itself.
        let in_time = next_pulse <= self.state.effects.rows[row].end;
        if in_time {
            self.file_pulse(row, origin, pulse + 1, period);
        }
        in_time
    }

    #[inline(always)]
    pub(crate) fn pulse_effect(&mut self, row: usize) {
        let number = self.state.effects.details[row].definition;
        let super::Effect { period, sole_change, .. } = *self.catalog.effects.get(number);
        let super::Row { actor, suspended, stacks, .. } = self.state.effects.rows[row];
        let Some(period) = period else { return };
        if !self.take_pulse(row, period) || suspended {
            return;
        }
        match sole_change {
            Some((target, magnitude)) => self.change_if_on(
                actor as usize,
                target.attribute,
                target.op,
                super::stacked(target.op, magnitude, stacks),
            ),
            None => _ = self.execute(actor as usize, &self.catalog.effects.share(number), &self.frame_of(row)),
        }
    }
}
