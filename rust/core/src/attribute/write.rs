//! Writing one actor's attribute, and telling whoever cares.

use super::cell::{Layout, Written};
use super::shape::{Instant, hold, saturate};
use super::{ActorRule, AttributeId};
use crate::reaction::Reaction;
use crate::{Actor, Event, EventKinds, Field, Op, World};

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
    /// An instant change, which the pre-change hook sees. The actor must have the attribute.
    #[inline(always)]
    pub(crate) fn change(&mut self, slot: usize, id: AttributeId, op: Op, magnitude: f64) {
        let watched = self.is_hooked(slot) || self.catalog.attributes[id as usize].logged;
        match self.state.attributes[id as usize].layout(slot) {
            Layout::Joined if !watched => self.change_as(Layout::Joined, slot, id, Instant::new(op, magnitude)),
            Layout::Split if !watched => self.change_as(Layout::Split, slot, id, Instant::new(op, magnitude)),
            _ => self.change_any(slot, id, op, magnitude),
        }
    }

    #[inline(never)]
    fn change_any(&mut self, slot: usize, id: AttributeId, op: Op, magnitude: f64) {
        self.change_as(Layout::Any, slot, id, Instant::new(op, magnitude));
    }

    /// A value that a hook or a clamp log watches must come as [`Layout::Any`].
    #[inline(always)]
    fn change_as(&mut self, layout: Layout, slot: usize, id: AttributeId, instant: Instant) {
        let cell = self.state.attributes[id as usize].cell(layout, slot);
        let mut attempted = instant.apply(cell.start());
        if layout == Layout::Any {
            // A hook's own writes wait, so the cell stays true.
            attempted = self.pre_change(slot, id, attempted);
            self.log_clamp(slot, id, attempted);
        }
        self.store_write(layout, slot, id, cell.current, cell.written(cell.held(attempted), instant.replaces));
    }

    /// [`World::change`], skipped where a definition names an attribute that the actor lacks or that is now derived.
    #[inline(always)]
    pub(crate) fn change_if_on(&mut self, slot: usize, id: AttributeId, op: Op, magnitude: f64) {
        if self.state.attributes[id as usize].is_on(slot) && self.catalog.attributes[id as usize].formula.is_none() {
            self.change(slot, id, op, magnitude);
        }
    }

    /// A set, which the pre-change hook does not see.
    #[inline(always)]
    pub(super) fn assign(&mut self, slot: usize, id: AttributeId, field: Field, value: f64) {
        let attribute = &self.state.attributes[id as usize];
        match attribute.layout(slot) {
            Layout::Split if field == Field::Base => self.assign_base(Layout::Split, slot, id, value),
            Layout::Joined if field == Field::Base && !attribute.shape.pool => {
                self.assign_base(Layout::Joined, slot, id, value)
            }
            _ => self.assign_any(slot, id, field, value),
        }
    }

    /// A plain attribute's Base is held to the declared range only.
    #[inline(always)]
    fn assign_base(&mut self, layout: Layout, slot: usize, id: AttributeId, value: f64) {
        let attribute = &self.state.attributes[id as usize];
        let cell = attribute.cell(layout, slot);
        let base = (cell.narrow)(hold(value, attribute.shape.min, attribute.shape.max));
        self.store_write(layout, slot, id, cell.current, Written { moves: true, ..cell.written(base, true) });
    }

    #[inline(never)]
    fn assign_any(&mut self, slot: usize, id: AttributeId, field: Field, value: f64) {
        let attribute = &mut self.state.attributes[id as usize];
        if field == Field::Base && !attribute.shape.pool {
            self.assign_base(Layout::Any, slot, id, value);
        } else if let Field::Min | Field::Max = field {
            attribute.set_own_cap(slot, usize::from(field == Field::Max), attribute.shape.store(value));
            self.mark_stale(slot, id);
            self.refresh_stale();
        } else {
            let cell = attribute.cell(Layout::Any, slot);
            self.log_clamp(slot, id, value);
            self.store_write(Layout::Any, slot, id, cell.current, cell.written(cell.held(value), true));
        }
    }

    /// Stores a write, and passes a change on.
    #[inline(always)]
    fn store_write(&mut self, layout: Layout, slot: usize, id: AttributeId, old: f64, written: Written) {
        if !written.moves {
            return;
        }
        let attribute = &mut self.state.attributes[id as usize];
        attribute.store(layout, slot, written);
        if layout == Layout::Any && attribute.modified.get(slot) && attribute.is_written_as_seen(slot) {
            self.rebase_pool(slot, id, written.value);
        }
        self.pass_on(slot, id, old, written.current);
    }

    /// Adds a flat modifier that is the newest on a plain attribute. The sum is what recomputing would give.
    #[inline(always)]
    pub(crate) fn append_flat_modifier(&mut self, slot: usize, id: AttributeId, amount: f64) {
        let attribute = &mut self.state.attributes[id as usize];
        let multiply = attribute.multiply.get(slot);
        if multiply.is_nan() {
            return;
        }
        attribute.set_modifiers(slot, saturate(attribute.add.get(slot) + amount), multiply);
        let [old, value] = attribute.show_again(slot);
        self.pass_on(slot, id, old, value);
    }

    /// Makes a pool's Base such that it shows as `value`, forfeiting the part of its flat modifiers that a cap hides.
    pub(super) fn rebase_pool(&mut self, slot: usize, id: AttributeId, value: f64) {
        let (pool, effects) = (&mut self.state.attributes[id as usize], &mut self.state.effects);
        let (unheld, [min, max]) = (pool.unheld(slot, pool.base_of(slot)), pool.caps_of(slot));
        let multiply = pool.multiply.get(slot);
        let hidden = (unheld - hold(unheld, min, max)) / multiply;
        if hidden != 0.0 {
            effects.forfeit(slot, id, hidden);
            let fold = effects.fold(slot, id, Field::Current, |_| true);
            pool.set_modifiers(slot, fold.parts().0, multiply);
        }
        pool.rebase(slot, saturate(value / multiply - pool.add.get(slot)));
    }

    /// Every write of Current that is not a refresh or a bulk pass ends here.
    #[inline(always)]
    fn pass_on(&mut self, slot: usize, id: AttributeId, old: f64, value: f64) {
        self.touch(slot);
        let has_dependants = !self.catalog.attributes[id as usize].downstream.is_empty();
        if (has_dependants || self.is_observed(id, old, value)) && old != value {
            self.pass_on_change(slot, id, old, value);
        }
    }

    #[inline(never)]
    fn pass_on_change(&mut self, slot: usize, id: AttributeId, old: f64, value: f64) {
        self.tell_observers(slot, id, old, value);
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
    fn log_clamp(&mut self, slot: usize, id: AttributeId, attempted: f64) {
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
pub(super) fn nears([low, high]: [f64; 2], old: f64, new: f64) -> bool {
    let (least, most) = (if old < new { old } else { new }, if old > new { old } else { new });
    (least <= high) & (most >= low) & (old != new)
}
