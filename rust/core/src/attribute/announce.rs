//! Passing a change on: to listeners, triggers, and the values that depend on it.

use super::shape::{hold, saturate};
use super::{ActorRule, AttributeId};
use crate::reaction::Reaction;
use crate::{Actor, Event, EventKinds, World};

/// Who is told about a change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Audience {
    #[default]
    Everyone,
    /// Values are being put in place, so no threshold was really crossed.
    NoTriggers,
    /// The actor is being spawned.
    Nobody,
}

impl World {
    /// Every write of Current that is not a refresh or a bulk pass ends here.
    #[inline(always)]
    pub(super) fn pass_on(&mut self, slot: usize, id: AttributeId, old: f64, value: f64) {
        self.touch(slot);
        if !self.catalog.attributes[id as usize].downstream.is_empty() && old != value {
            self.pass_on_change(slot, id, old, value);
        } else if self.is_observed(id, old, value) && old != value {
            self.tell_observers(slot, id, old, value);
        }
    }

    #[inline(never)]
    fn pass_on_change(&mut self, slot: usize, id: AttributeId, old: f64, value: f64) {
        self.announce(slot, id, old, value);
        self.scratch.stale.mark_downstream(&self.catalog.attributes, slot, id);
        self.refresh_stale();
    }

    /// Whether anything might care about this change.
    #[inline(always)]
    fn is_observed(&self, id: AttributeId, old: f64, value: f64) -> bool {
        let rule = &self.catalog.attributes[id as usize];
        rule.feeds_live
            || self.events.wants(EventKinds::ATTRIBUTE_CHANGED)
            || rule.alarm.is_some_and(|alarm| nears(alarm, old, value))
    }

    /// Raises the changed event, then the triggers.
    #[inline(always)]
    pub(crate) fn announce(&mut self, slot: usize, id: AttributeId, old: f64, value: f64) {
        if self.is_observed(id, old, value) {
            self.tell_observers(slot, id, old, value);
        }
    }

    #[inline(never)]
    fn tell_observers(&mut self, slot: usize, id: AttributeId, old_value: f64, value: f64) {
        let rule = &self.catalog.attributes[id as usize];
        let (attribute, alarm) = (rule.name, rule.alarm);
        if rule.feeds_live && self.live_readers(slot, id).next().is_some() {
            self.reactions.push(Reaction::InputChanged(self.actor_in(slot), id));
        }
        if self.audience != Audience::Nobody {
            self.emit(
                slot,
                Event { kind: EventKinds::ATTRIBUTE_CHANGED, attribute, old_value, value, ..Event::default() },
            );
        }
        if self.audience == Audience::Everyone
            && !self.client
            && alarm.is_some_and(|alarm| nears(alarm, old_value, value))
        {
            for place in 0.. {
                let Some(&trigger) = self.actor_rule(slot, id).and_then(|rule| rule.triggers.get(place)) else { break };
                if trigger.fires(old_value, value) {
                    self.raise_gameplay_event(slot, trigger.event, Actor::NULL, attribute, value);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn log_clamp(&mut self, slot: usize, id: AttributeId, attempted: f64) {
        if self.catalog.attributes[id as usize].logged {
            self.emit_clamp(slot, id, attempted);
        }
    }

    #[cold]
    fn emit_clamp(&mut self, slot: usize, id: AttributeId, attempted: f64) {
        let [min, max] = self.state.attributes[id as usize].caps_of(slot);
        let (value, attribute) = (hold(attempted, min, max), self.catalog.attributes[id as usize].name);
        if value != attempted && self.actor_rule(slot, id).is_some_and(|rule| rule.logged) {
            self.emit(
                slot,
                Event {
                    kind: EventKinds::CLAMPED,
                    attribute,
                    old_value: saturate(attempted),
                    value,
                    ..Event::default()
                },
            );
        }
    }

    /// What the actor's profile says about the attribute.
    #[inline]
    pub(super) fn actor_rule(&self, slot: usize, id: AttributeId) -> Option<&ActorRule> {
        self.catalog.profiles.get(self.state.profile_of(slot)?).rule(id)
    }

    /// Runs `work` with fewer listeners.
    pub(crate) fn with_audience<T>(&mut self, audience: Audience, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.audience, audience);
        let result = work(self);
        self.audience = before;
        result
    }
}

/// Whether a change from `old` to `new` touches the range.
#[inline(always)]
pub(super) fn nears<T: PartialOrd + Copy>([low, high]: [T; 2], old: T, new: T) -> bool {
    let (least, most) = (if old < new { old } else { new }, if old > new { old } else { new });
    (least <= high) & (most >= low) & (old != new)
}
