//! Activation, casts, channels, charges and payloads.

use super::tags::any_match;
use super::time::Beat;
use super::{Cause, Id, Model};
use crate::action::Context;
use crate::formula::Formula;
use crate::rules::{Ability, Effect, Name, Payload, Time};
use attune_core::{Event, EventKinds, Occasion, Op, Outcome, Side, TagSet};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Something of an ability's that waits for a tick.
#[derive(Clone)]
pub struct Pending {
    pub serial: usize,
    pub caster: Id,
    pub ability: Name,
    target: Option<Id>,
    /// What the ability's formulas read.
    cause: Cause,
    pub due: u64,
    pub phase: Phase,
}

#[derive(Clone)]
pub enum Phase {
    /// Until this tick. The channel, if there is one, lasts from then until it is due.
    Casting(u64),
    Channelling(Option<Beat>),
    Recharging {
        spent: u32,
        ticks: u64,
    },
    Delayed(Payload),
}

impl Pending {
    pub fn is_cast(&self) -> bool {
        matches!(self.phase, Phase::Casting(_) | Phase::Channelling(_))
    }

    pub fn fires(&self, now: u64) -> bool {
        match self.phase {
            Phase::Casting(until) => until <= now,
            Phase::Channelling(beat) => beat.is_some_and(|beat| beat.next() <= now.min(self.due)),
            Phase::Recharging { .. } => false,
            Phase::Delayed(_) => self.due <= now,
        }
    }

    /// When it expires, as an effect would.
    pub fn end(&self) -> Option<u64> {
        (!matches!(self.phase, Phase::Delayed(_))).then_some(self.due)
    }
}

impl Ability {
    fn names(&self) -> Vec<Name> {
        [&[self.name], &self.tags[..]].concat()
    }

    pub fn answers(&self, query: Name) -> bool {
        any_match(&self.names(), &[query])
    }

    fn needs_target(&self) -> bool {
        let mut payloads = self.payloads.iter().chain(self.channel.iter().flat_map(|channel| &channel.payloads));
        !self.target_requires.is_empty() || payloads.any(|payload| payload.to == Side::Other)
    }
}

impl Model {
    pub(super) fn casts_of(&self, id: Id) -> impl Iterator<Item = &Rc<Ability>> {
        let casts = self.pending.iter().filter(move |pending| pending.caster == id && pending.is_cast());
        casts.flat_map(|cast| self.rules.abilities.iter().find(|ability| ability.name == cast.ability))
    }

    /// The place of the wait for charges, and how many are spent.
    pub(super) fn recharge(&self, id: Id, name: Name) -> Option<(usize, u32)> {
        self.pending.iter().enumerate().find_map(|(place, pending)| match pending.phase {
            Phase::Recharging { spent, .. } if (pending.caster, pending.ability) == (id, name) => Some((place, spent)),
            _ => None,
        })
    }

    fn costs(&self, ability: &Ability, cause: Cause) -> Vec<(Name, f64)> {
        ability.costs.iter().map(|cost| (cost.attribute, self.evaluate(&cost.amount, cause))).collect()
    }

    pub(super) fn ability_refusal(
        &self,
        id: Id,
        ability: &Ability,
        target: Option<Id>,
        cause: Cause,
    ) -> Option<Outcome> {
        let (statuses, mut totals) = (self.held(id, TagSet::Status), BTreeMap::<Name, f64>::new());
        self.costs(ability, cause).into_iter().for_each(|(name, amount)| *totals.entry(name).or_default() += amount);
        let obstacle = self.pending.iter().filter(|pending| pending.caster == id).find_map(|pending| {
            let (same, other) = (pending.ability == ability.name, self.rules.ability(pending.ability));
            match pending.phase {
                Phase::Recharging { spent, .. } if same && spent >= other.charges.as_ref()?.count => {
                    Some(Outcome::NoCharges)
                }
                _ if pending.is_cast() && same => Some(Outcome::Busy),
                _ => (pending.is_cast() && any_match(&ability.names(), &other.blocks)).then_some(Outcome::Blocked),
            }
        });
        let requirement = self.refusal(id, &ability.requires);
        let checks = [
            (!self.held(id, TagSet::Ability).contains(&ability.name), Outcome::NotGranted),
            (
                totals.iter().any(|(name, &total)| self.start(id, name).is_none_or(|has| has < total)),
                Outcome::CannotAfford,
            ),
            (ability.cooldown.as_ref().is_some_and(|cooldown| statuses.contains(&cooldown.tag)), Outcome::OnCooldown),
            (requirement.is_some(), requirement.unwrap_or_default()),
            (any_match(&statuses, &ability.cancelled_by), Outcome::Blocked),
            (obstacle.is_some(), obstacle.unwrap_or_default()),
            (ability.needs_target() && target.is_none(), Outcome::BadTarget),
            (!self.satisfies(target, &ability.target_requires), Outcome::BadTarget),
        ];
        checks.into_iter().find(|(fails, _)| *fails).map(|(_, outcome)| outcome)
    }

    pub(super) fn activate(&mut self, id: Id, name: Name, context: Context) -> Outcome {
        let (ability, target) = (self.rules.ability(name), self.in_slot(context.other));
        let cause = Cause::new(Some(id), target.unwrap_or(id)).with(context);
        if let Some(refusal) = self.ability_refusal(id, &ability, target, cause) {
            return refusal;
        }
        let costs = self.costs(&ability, cause);
        let [cooldown, recharge, casting, channelling] = [
            ability.cooldown.as_ref().map(|cooldown| &cooldown.duration),
            ability.charges.as_ref().map(|charges| &charges.recharge),
            ability.cast_time.as_ref(),
            ability.channel.as_ref().map(|channel| &channel.duration),
        ]
        .map(|time| self.wait(time, cause));
        let cast = Pending {
            serial: 0,
            caster: id,
            ability: name,
            target,
            cause,
            due: 0,
            phase: Phase::Casting(self.now + casting),
        };

        self.cancel_where(id, |other| any_match(&other.names(), &ability.cancels));
        costs.into_iter().for_each(|(attribute, amount)| self.instant(id, attribute, Op::Add, -amount));
        if cooldown > 0 {
            let duration = Some(Time::Ticks(Formula::Number(cooldown as f64)));
            let granted_tags = ability.cooldown.iter().map(|cooldown| cooldown.tag).collect();
            self.apply(Rc::new(Effect { duration, granted_tags, ..Effect::default() }), Cause::new(None, id));
        }
        if recharge > 0 {
            self.spend_charge(&cast, recharge);
        }
        self.tell(id, EventKinds::ABILITY_STARTED, Some(name)).other = target;
        self.occasion(id, Occasion::AbilityStarted, target, &ability.names(), 0.0);
        self.fire_cue(id, ability.cue, 0.0);
        if casting + channelling == 0 {
            self.send_payloads(&cast, &ability.payloads);
            self.end(&cast, false);
        } else {
            let serial = self.schedule(cast, casting + channelling);
            self.fire_pending(serial);
        }
        Outcome::Applied
    }

    fn spend_charge(&mut self, cast: &Pending, ticks: u64) {
        match self.recharge(cast.caster, cast.ability) {
            Some((place, spent)) => self.pending[place].phase = Phase::Recharging { spent: spent + 1, ticks },
            None => _ = self.schedule(Pending { phase: Phase::Recharging { spent: 1, ticks }, ..*cast }, ticks),
        }
    }

    fn schedule(&mut self, pending: Pending, ticks: u64) -> usize {
        let serial = self.serials.next().unwrap();
        self.pending.push(Pending { serial, due: self.now + ticks, ..pending });
        self.announce_tags(pending.caster);
        serial
    }

    fn send_payloads(&mut self, cast: &Pending, payloads: &[Payload]) {
        for payload in payloads {
            if payload.delay.is_some() {
                let ticks = self.wait(payload.delay.as_ref(), cast.cause);
                self.schedule(Pending { phase: Phase::Delayed(payload.clone()), ..*cast }, ticks);
            } else {
                self.deliver(cast, payload);
            }
        }
    }

    fn deliver(&mut self, cast: &Pending, payload: &Payload) {
        let receiver = if payload.to == Side::Owner { Some(cast.caster) } else { cast.target };
        let Some(target) = receiver.filter(|&id| self.actors[id].alive) else { return };
        if let Some(effect) = payload.effect {
            self.apply(self.rules.effect(effect), Cause { target, ..cast.cause });
        }
        self.fire_cue(target, payload.cue, 0.0);
    }

    fn end(&mut self, cast: &Pending, cancelled: bool) {
        self.pending.retain(|it| !(it.is_cast() && (it.caster, it.ability) == (cast.caster, cast.ability)));
        self.announce_tags(cast.caster);
        let happening = self.tell(cast.caster, EventKinds::ABILITY_ENDED, Some(cast.ability));
        (happening.other, happening.flags) = (cast.target, u32::from(cancelled) * Event::CANCELLED);
        if !cancelled {
            let names = self.rules.ability(cast.ability).names();
            self.occasion(cast.caster, Occasion::AbilityEnded, cast.target, &names, 0.0);
        }
    }

    pub(super) fn cancel_where(&mut self, id: Id, chosen: impl Fn(&Ability) -> bool) -> usize {
        let mut casts = self.pending.clone();
        casts.retain(|cast| cast.caster == id && cast.is_cast() && chosen(&self.rules.ability(cast.ability)));
        casts.iter().for_each(|cast| self.end(cast, true));
        casts.len()
    }

    /// Lands a delayed payload, completes a cast or pulses a channel, if the serial is one that is due.
    pub(super) fn fire_pending(&mut self, serial: usize) {
        let Some(place) = self.pending.iter().position(|it| it.serial == serial && it.fires(self.now)) else { return };
        let (cast, now) = (self.pending[place].clone(), self.now);
        let ability = self.rules.ability(cast.ability);
        let (payloads, beat) = match cast.phase {
            Phase::Delayed(ref payload) => {
                self.pending.remove(place);
                return self.deliver(&cast, payload);
            }
            _ if ability.needs_target() && cast.target.is_none_or(|id| !self.actors[id].alive) => {
                return self.end(&cast, true);
            }
            Phase::Channelling(Some(mut beat)) => {
                beat.done += 1;
                (&ability.channel.as_ref().unwrap().payloads, Some(beat))
            }
            _ => (&ability.payloads, ability.channel.as_ref().map(|channel| Beat::new(now, channel.period))),
        };
        self.pending[place].phase = Phase::Channelling(beat);
        self.send_payloads(&cast, payloads);
        if cast.due <= now && !self.pending[place].fires(now) {
            self.end(&cast, false);
        }
    }

    pub(super) fn expire_pending(&mut self, serial: usize) {
        let Some(place) = self.pending.iter().position(|pending| pending.serial == serial) else { return };
        let pending = self.pending[place].clone();
        match pending.phase {
            Phase::Recharging { spent: 1, .. } => _ = self.pending.remove(place),
            Phase::Recharging { spent, ticks } => {
                let phase = Phase::Recharging { spent: spent - 1, ticks };
                self.pending[place] = Pending { phase, due: self.now + ticks, ..pending };
            }
            _ => self.end(&pending, false),
        }
    }
}
