//! Advancing time. Each tick fires payloads and periodic effects in order of application, then expires effects.

use super::whole_ticks;
use crate::effect::Role;
use crate::limits::{self, MAX_STEP, MAX_TICK};
use crate::tag::SetKey;
use crate::{Error, ErrorKind, Result, World};

const LOOK_AHEAD: usize = 24;

/// What a step did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct StepResult {
    /// Ticks advanced.
    pub ticks: u64,
    /// Delayed ability payloads fired.
    pub payloads_fired: u64,
    /// Effects that ran out.
    pub effects_expired: u64,
}

impl World {
    /// The present tick. It starts at 0.
    pub fn tick(&self) -> u64 {
        self.state.clock.now
    }

    /// The ticks that a definition's duration of this many seconds lasts. Infinity gives [`crate::FOREVER`].
    pub fn ticks_in(&self, seconds: f64) -> Result<u64> {
        if seconds >= 0.0 {
            return Ok(whole_ticks(seconds * f64::from(self.catalog.tick_rate)));
        }
        Err(Error::new(ErrorKind::InvalidArgument, format_args!("a duration of {seconds} seconds is not 0 or more")))
    }

    /// Advances by whole ticks, exactly as that many single steps would. Ticks on which nothing is due cost nothing.
    pub fn step(&mut self, ticks: u64) -> Result<StepResult> {
        self.check_step(ticks)?;
        let result = self.run_ticks(ticks);
        self.watch_replay();
        self.watch_predictions();
        self.conclude().map(|()| result)
    }

    /// Advances by a frame's time, keeping what is less than a tick for the next call.
    pub fn advance_seconds(&mut self, seconds: f64) -> Result<StepResult> {
        if limits::finite(seconds, "the time step")? < 0.0 {
            return Err(Error::new(ErrorKind::InvalidArgument, format_args!("the time step {seconds} is negative")));
        }
        let (ticks, remainder) = self.state.clock.split(seconds * f64::from(self.catalog.tick_rate));
        self.check_step(ticks)?;
        self.state.clock.remainder = remainder;
        self.step(ticks)
    }

    /// The first of a step's three phases. Of several ticks, all but the last are run whole.
    #[inline]
    pub fn advance_clock(&mut self, ticks: u64) -> Result<()> {
        self.check_step(ticks)?;
        if ticks > 1 {
            let passed = self.run_ticks(ticks - 1);
            self.state.clock.unreported_payloads += passed.payloads_fired;
            self.state.clock.unreported_expiries += passed.effects_expired;
        }
        self.state.clock.now += ticks.min(1);
        self.watch_replay();
        self.watch_predictions();
        self.conclude()
    }

    /// The second phase: fires due payloads and periodic effects. Gives the number of payloads.
    #[inline]
    pub fn fire_due(&mut self) -> Result<u64> {
        let fired = self.fire(true) + std::mem::take(&mut self.state.clock.unreported_payloads);
        self.conclude().map(|()| fired)
    }

    /// The third phase: ends the effects whose time is up, after any periodic ticks they are owed. Gives their number.
    #[inline]
    pub fn expire_due(&mut self) -> Result<u64> {
        self.fire(false);
        let expired = self.expire() + std::mem::take(&mut self.state.clock.unreported_expiries);
        self.conclude().map(|()| expired)
    }

    #[inline]
    fn check_step(&self, ticks: u64) -> Result<()> {
        let limit = MAX_STEP.min(MAX_TICK.saturating_sub(self.tick()));
        if ticks <= limit {
            return Ok(());
        }
        Err(Error::new(ErrorKind::Limit, format_args!("a step of {ticks} ticks is over the limit of {limit}")))
    }

    fn run_ticks(&mut self, ticks: u64) -> StepResult {
        let mut result = StepResult { ticks, ..StepResult::default() };
        let last = self.tick() + ticks;
        while self.tick() < last {
            let effects = &mut self.state.effects;
            let wheels = [&mut effects.pulses, &mut effects.payloads, &mut effects.expiries];
            let Some(due) = wheels.into_iter().filter_map(|wheel| wheel.next_due(last)).min() else { break };
            self.state.clock.now = due.max(self.tick() + 1);
            result.payloads_fired += self.fire(true);
            result.effects_expired += self.expire();
        }
        self.state.clock.now = last;
        result
    }

    #[inline]
    fn fire(&mut self, with_payloads: bool) -> u64 {
        let (now, effects) = (self.state.clock.now, &mut self.state.effects);
        let idle =
            effects.pulses.next_due(now).is_none() && !(with_payloads && effects.payloads.next_due(now).is_some());
        if idle { 0 } else { self.fire_all(with_payloads) }
    }

    fn fire_all(&mut self, mut with_payloads: bool) -> u64 {
        let (now, mut fired) = (self.tick(), 0);
        let mut due = std::mem::take(&mut self.scratch.pulses);
        // A period shorter than the time that passed comes due again; payloads queued meanwhile wait for the next call.
        loop {
            let effects = &mut self.state.effects;
            while let Some(tick) = effects.pulses.next_due(now) {
                effects.pulses.take(tick, |row| due.push((0, row)));
            }
            while let Some(tick) = effects.payloads.next_due(now).filter(|_| with_payloads) {
                effects.payloads.take(tick, |row| due.push((0, row)));
            }
            if due.is_empty() {
                break;
            }
            // A loop of its own lets these reads miss the cache together.
            due.iter_mut().for_each(|(sequence, row)| *sequence = effects.details[*row as usize].sequence);
            due.sort_unstable_by_key(|&(sequence, _)| sequence);
            for (place, &(sequence, row)) in due.iter().enumerate() {
                if let Some(&(_, later)) = due.get(place + LOOK_AHEAD / 2) {
                    self.state.effects.prefetch_row(later as usize);
                }
                fired += u64::from(self.fire_row(row as usize, sequence));
                self.react();
            }
            due.clear();
            with_payloads = false;
        }
        self.scratch.pulses = due;
        fired
    }

    /// Gives true for a payload. An earlier row's reactions may have removed or rescheduled this one.
    #[inline(always)]
    fn fire_row(&mut self, row: usize, sequence: u64) -> bool {
        let effects = &self.state.effects;
        // A removed row's sequence is 0, which no running row has.
        let same = effects.details[row].sequence == sequence;
        match effects.rows[row].role {
            _ if !same || effects.pulses.contains(row) => {}
            Role::Effect => self.pulse_effect(row),
            Role::Cast => self.pulse_cast(row),
            Role::Payload => {
                self.fire_payload(row);
                return true;
            }
            Role::Simple | Role::Recharge => {}
        }
        false
    }

    #[inline]
    fn expire(&mut self) -> u64 {
        if self.state.effects.expiries.next_due(self.state.clock.now).is_none() { 0 } else { self.expire_all() }
    }

    /// Rows that end together lie far apart. This asks for a row, and once that has come, for what the row points to.
    #[inline(always)]
    fn prefetch_expiries(&self, coming: &[u32]) {
        let Some(coming) = coming.first_chunk::<LOOK_AHEAD>() else { return };
        let effects = &self.state.effects;
        effects.prefetch_row(coming[LOOK_AHEAD - 1] as usize);
        effects.prefetch_around(coming[LOOK_AHEAD / 2] as usize);
        let (index, row) = (coming[LOOK_AHEAD / 4] as usize, &effects.rows[coming[LOOK_AHEAD / 4] as usize]);
        if row.role != Role::Simple || row.grant != SetKey::NONE {
            effects.prefetch_terms(index);
            self.state.tags.prefetch_list(row.actor as usize);
        }
    }

    /// Lists the rows that end at `tick` actor by actor, each actor's in order of application.
    #[inline(never)]
    fn order_by_application(&self, due: &mut Vec<u32>, tick: u64) {
        let effects = &self.state.effects;
        due.iter_mut().for_each(|row| *row = effects.rows[*row as usize].actor);
        due.sort_unstable();
        due.dedup();
        let actors = due.len();
        for place in 0..actors {
            let ends = |&row: &usize| effects.rows[row].end == tick && effects.rows[row].role != Role::Payload;
            due.extend(effects.of(due[place] as usize).filter(ends).map(|row| row as u32));
        }
        due.drain(..actors);
    }

    /// Effects that end together are all taken off before any value is recomputed.
    fn expire_all(&mut self) -> u64 {
        let mut expired = 0;
        let mut due = std::mem::take(&mut self.scratch.expiries);
        while let Some(tick) = self.state.effects.expiries.next_due(self.state.clock.now) {
            self.state.effects.expiries.take(tick, |row| due.push(row));
            due.sort_unstable();
            if self.catalog.endings_react && due.len() > 1 {
                self.order_by_application(&mut due, tick);
            }
            for (place, &row) in due.iter().enumerate() {
                self.prefetch_expiries(&due[place..]);
                expired += u64::from(self.expire_row(row as usize));
            }
            due.clear();
            self.refresh_stale();
        }
        self.scratch.expiries = due;
        self.react();
        expired
    }
}
