//! One tick.

use super::Model;
use super::effects::Running;
use crate::rules::Period;
use attune_core::StackExpiry;

/// The pulses of a period, each on the tick nearest its exact time.
#[derive(Clone, Copy)]
pub struct Beat {
    start: u64,
    period: f64,
    pub done: u32,
}

impl Beat {
    pub fn new(start: u64, period: Period) -> Self {
        Self { start, period: period.ticks, done: 0 }
    }

    pub fn next(&self) -> u64 {
        self.start + (f64::from(self.done + 1) * self.period).round() as u64
    }
}

impl Running {
    fn is_due(&self, now: u64) -> bool {
        self.beat.is_some_and(|beat| beat.next() <= now.min(self.ends[0]))
    }
}

impl Model {
    pub(super) fn step(&mut self) {
        self.now += 1;
        // A period shorter than a tick comes round again after everything else has had its turn.
        let mut first_round = true;
        while let turns @ [_, ..] = &self.turns(first_round)[..] {
            for &serial in turns {
                self.take_turn(serial);
                self.react();
            }
            first_round = false;
        }
        self.expire();
    }

    /// What fires now, in order of application.
    fn turns(&self, with_payloads: bool) -> Vec<usize> {
        let effects = self.running.iter().filter(|effect| effect.is_due(self.now)).map(|effect| effect.serial);
        let pending = self.pending.iter().filter(|it| it.fires(self.now) && (with_payloads || it.is_cast()));
        let mut serials: Vec<_> = effects.chain(pending.map(|pending| pending.serial)).collect();
        serials.sort();
        serials
    }

    fn take_turn(&mut self, serial: usize) {
        if self.find(serial).is_some_and(|effect| effect.is_due(self.now)) {
            self.effect(serial).beat.as_mut().unwrap().done += 1;
            self.pulse(serial);
        }
        self.fire_pending(serial);
    }

    fn expire(&mut self) {
        while let Some(end) = self.ends().map(|(end, ..)| end).min().filter(|&end| end <= self.now) {
            let mut ending: Vec<_> = self.ends().filter(|it| it.0 == end).collect();
            ending.sort();
            for (.., serial) in ending {
                self.expire_stacks(serial, end);
                self.expire_pending(serial);
            }
            self.living().into_iter().for_each(|id| self.settle(id));
        }
        self.react();
    }

    /// Each timer's tick, slot and serial.
    fn ends(&self) -> impl Iterator<Item = (u64, usize, usize)> {
        let effects = self.running.iter().map(|effect| (effect.ends[0], effect.cause.target, effect.serial));
        let pending = self.pending.iter().filter_map(|it| Some((it.end()?, it.caster, it.serial)));
        effects.chain(pending).map(|(end, id, serial)| (end, self.actors[id].slot, serial))
    }

    fn expire_stacks(&mut self, serial: usize, end: u64) {
        let Some(effect) = self.find(serial).cloned() else { return };
        let mut stacks = effect.ends.iter().filter(|&&it| it == end).count();
        if effect.expiry() == StackExpiry::OneAtATime {
            stacks = 1;
            self.effect(serial).ends.fill(end.saturating_add(effect.duration.max(1)));
        }
        if stacks == effect.ends.len() {
            self.follow_up(effect.definition.on_expiry, effect.cause);
        }
        self.take_stacks(serial, stacks);
    }
}
