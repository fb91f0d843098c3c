//! Abilities that take time: casting, channelling and being cancelled.

use super::Ability;
use crate::definition::Frame;
use crate::effect::{Role, Row};
use crate::schedule::later;
use crate::{Actor, Event, EventKinds, FOREVER, Match, Occasion, Result, Tag, TagSet, World};

/// Where one actor stands with one ability.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AbilityState {
    /// Whether it is granted.
    pub granted: bool,
    /// Whether it is being cast or channelled.
    pub active: bool,
    /// The charges left.
    pub charges: u32,
    /// 0 for an ability without charges.
    pub max_charges: u32,
    /// The time until its cooldown tag goes.
    pub cooldown_seconds: f64,
    /// The time until the next charge returns.
    pub recharge_seconds: f64,
    /// The time until the cast and the channel are over.
    pub active_seconds: f64,
}

impl World {
    /// Cancels the actor's running abilities whose name or tags match, or all for the null tag. Gives their number.
    pub fn cancel_abilities(&mut self, actor: Actor, tag: Tag) -> Result<usize> {
        self.write(0, |world| {
            Ok(world.cancel_casts(world.slot_of(actor)?, |world, ability| {
                tag.is_null() || world.any_falls_under(&ability.tags, &[tag])
            }))
        })
    }

    /// What an ability bar shows.
    pub fn ability_state(&self, actor: Actor, name: Tag) -> Result<AbilityState> {
        let (slot, ability) =
            (self.slot_of(actor)?, self.catalog.abilities.get(self.catalog.abilities.number_of(name)?));
        let max_charges = ability.charges.as_ref().map_or(0, |&(count, _)| count);
        let mut state = AbilityState {
            granted: self.holds(slot, TagSet::Ability, name, Match::Exact),
            charges: max_charges,
            max_charges,
            cooldown_seconds: ability.cooldown.as_ref().map_or(0.0, |&(tag, _)| self.time_granted(slot, tag)),
            ..AbilityState::default()
        };
        for (row, _) in self.ability_rows(slot).filter(|(_, running)| running.name == name) {
            let Row { role, end, stacks, .. } = self.state.effects.rows[row];
            if role == Role::Cast {
                (state.active, state.active_seconds) = (true, self.seconds_until(end));
            } else {
                (state.charges, state.recharge_seconds) = (max_charges.saturating_sub(stacks), self.seconds_until(end));
            }
        }
        Ok(state)
    }

    /// Pulse 0 completes the cast; the later ones are the channel's.
    pub(super) fn begin_cast(
        &mut self,
        slot: usize,
        ability: &Ability,
        number: u32,
        target: Actor,
        [cast, channel]: [u64; 2],
        frame: &Frame<'_>,
    ) {
        let completes = self.state.clock.after(cast);
        let row = self.insert_remembering(Row::new(Role::Cast, slot, later(completes, channel)), number, target, frame);
        self.schedule_pulse(row, completes, u64::from(cast == 0), period_of(ability));
        self.count_grants(row, true);
    }

    pub(crate) fn pulse_cast(&mut self, row: usize) {
        let (slot, detail) = (self.state.effects.rows[row].actor as usize, self.state.effects.details[row]);
        let (ability, values) = (self.catalog.abilities.share(detail.definition), self.remembered_values(row));
        if ability.needs_target && !self.is_alive(detail.other) {
            return self.end_cast(row, true);
        }
        if self.take_pulse(row, period_of(&ability)) {
            let channelled = ability.channel.as_ref().map_or(&[][..], |channel| &channel.payloads);
            let frame =
                Frame { level: detail.level, values: &values, ..Frame::cast(self.actor_in(slot), detail.other) };
            self.release(slot, if detail.pulse == 0 { &ability.payloads } else { channelled }, detail.other, &frame);
            // Once its last payloads have landed, nothing later in the tick can cancel it.
            let (end, next_pulse) = (self.state.effects.rows[row].end, self.state.effects.details[row].next_pulse);
            if end <= self.tick() && next_pulse > end {
                self.end_cast(row, false);
            }
        }
    }

    pub(crate) fn cancel_if_interrupted(&mut self, row: usize) {
        let slot = self.state.effects.rows[row].actor as usize;
        let cancelled_by = &self.catalog.abilities.get(self.state.effects.details[row].definition).cancelled_by;
        if cancelled_by.iter().any(|&tag| self.holds(slot, TagSet::Status, tag, Match::Hierarchical)) {
            self.end_cast(row, true);
        }
    }

    pub(super) fn cancel_casts(&mut self, slot: usize, chosen: impl Fn(&Self, &Ability) -> bool) -> usize {
        let is_chosen = |world: &Self, row: usize| {
            let effects = &world.state.effects;
            effects.rows[row].role == Role::Cast
                && chosen(world, world.catalog.abilities.get(effects.details[row].definition))
        };
        self.visit_rows(slot, is_chosen, |world, row| world.end_cast(row, true))
    }

    pub(crate) fn end_cast(&mut self, row: usize, cancelled: bool) {
        let (slot, detail) = (self.state.effects.rows[row].actor as usize, self.state.effects.details[row]);
        self.end_row(row);
        self.announce_end(slot, &self.catalog.abilities.share(detail.definition), detail.other, cancelled);
    }

    #[inline(always)]
    pub(super) fn announce_end(&mut self, slot: usize, ability: &Ability, other: Actor, cancelled: bool) {
        let flags = if cancelled { Event::CANCELLED } else { 0 };
        self.emit(slot, Event { kind: EventKinds::ABILITY_ENDED, flags, tag: ability.name, other, ..Event::default() });
        if !cancelled {
            self.occur(Occasion::AbilityEnded, slot, other, &ability.tags, 0.0);
        }
    }
}

/// Without a channel, the pulse after the cast never comes.
pub(crate) fn period_of(ability: &Ability) -> f64 {
    ability.channel.as_ref().map_or(FOREVER as f64, |channel| channel.period)
}
