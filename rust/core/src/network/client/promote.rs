//! Giving authority to a client: what the server was running, this world must now run itself.

use crate::World;
use crate::ability::period_of;
use crate::definition::Frame;
use crate::effect::Role;

impl World {
    /// The actors that came in deltas stay, and their effects and casts carry on.
    pub(crate) fn leave_server(&mut self) {
        self.network.has_timers = None;
        let Some(replica) = self.network.replica.take() else { return };
        self.network.left_streams.add(&replica);
        self.state.effects.thaw();
        for actor in self.actors().filter(|actor| replica.server_slots.contains_key(actor)).collect::<Vec<_>>() {
            let has_detail = |world: &Self, row: usize| world.state.effects.rows[row].role != Role::Simple;
            self.visit_rows(actor.slot(), has_detail, Self::take_over_row);
        }
    }

    fn take_over_row(&mut self, row: usize) {
        // Procs and saves go by this world's own order of application.
        self.state.clock.sequence += 1;
        self.state.effects.details[row].sequence = self.state.clock.sequence;
        if self.state.effects.rows[row].role == Role::Cast {
            self.resume_cast(row);
        } else if let Some(period) = self.definition_of(row).and_then(|effect| effect.period) {
            // Deltas do not carry the phase.
            self.schedule_pulse(row, self.tick(), 1, period);
        }
    }

    /// Deltas carry only its end, so the cast is taken to complete one channel before that.
    fn resume_cast(&mut self, row: usize) {
        let (end, held) = (self.state.effects.rows[row].end, self.frame_of(row));
        let ability = self.catalog.abilities.get(self.state.effects.details[row].definition);
        let frame = Frame { level: held.level, ..Frame::cast(held.target, held.source) };
        let channel = ability.channel.as_ref().map_or(0, |channel| self.ticks_of(&channel.duration, &frame));
        let (completes, period) = (end.saturating_sub(channel), period_of(ability));
        match self.tick().checked_sub(completes).filter(|_| channel > 0) {
            Some(channelled) => {
                let last_pulse = self.tick().saturating_sub(libm::fmod(channelled as f64, period) as u64);
                self.schedule_pulse(row, last_pulse, 1, period);
            }
            None => self.schedule_pulse(row, completes, 0, period),
        }
    }
}
