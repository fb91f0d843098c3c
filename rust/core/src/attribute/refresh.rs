//! Recomputing a value after its modifiers, its caps or its inputs changed.

use super::fold::Fold;
use super::shape::hold;
use super::stale::{Entry, Need};
use super::{ActorRule, AttributeId, NO_ATTRIBUTE};
use crate::definition::Frame;
use crate::store::{ABREAST, reach};
use crate::{Field, World};

/// A Base given to an attribute as it is recomputed. An actor that lacked the attribute gains it.
#[derive(Clone, Copy)]
pub(crate) struct Assignment {
    pub base: f64,
    /// Whether listeners hear of it even if Current stays as it was.
    pub announce: bool,
}

/// Says which attributes are given a Base.
type Assigner<'a> = &'a dyn Fn(AttributeId, &super::Shape) -> Option<Assignment>;

impl World {
    /// Queues the attribute, and all that depend on it, for [`World::refresh_stale`].
    #[inline]
    pub(crate) fn mark_stale(&mut self, slot: usize, id: AttributeId) {
        self.scratch.stale.mark(&self.catalog.attributes, slot, id, Need::Everything);
    }

    /// Puts the modifiers of its actor's newest row into force, if it can in a time that the older rows do not add to.
    pub(crate) fn take_in_newest(&mut self, index: usize) {
        self.state.effects.visit_terms(index, |row, term| {
            let (slot, id) = (row.actor as usize, term.target.attribute);
            let Some(attribute) = self.state.attributes.get_mut(id as usize) else { return };
            let need = if attribute.can_append(slot, &term) {
                attribute.append(slot, term.target.op, term.amount(row.stacks));
                Need::Current
            } else {
                Need::after_change_to(term.target.field)
            };
            self.scratch.stale.mark(&self.catalog.attributes, slot, id, need);
        });
        self.refresh_stale();
    }

    /// Recomputes each queued value once, after its inputs, so none passes through a value that it does not keep.
    #[inline(always)]
    pub(crate) fn refresh_stale(&mut self) {
        match self.scratch.stale.entries[..] {
            [] => {}
            [only] if only.need() == Need::Modifiers => {
                self.scratch.stale.entries.clear();
                self.refresh_modifiers(only.slot(), only.id());
            }
            [only] if only.need() == Need::Current => {
                self.scratch.stale.entries.clear();
                self.refresh_current(only.slot(), only.id());
            }
            _ => self.refresh_assigning(&|_, _| None),
        }
    }

    /// An attribute that is to be assigned must have been queued by [`World::mark_stale`].
    #[inline(never)]
    pub(crate) fn refresh_assigning(&mut self, assignment: Assigner<'_>) {
        let mut entries = std::mem::take(&mut self.scratch.stale.entries);
        entries.sort_unstable();
        let mut coming = entries.chunk_by(|first, second| first.slot() == second.slot());
        let by_actor = coming.clone();
        self.prefetch_stale(&mut coming);
        for (place, of_actor) in by_actor.enumerate() {
            if place % ABREAST == 0 {
                self.prefetch_stale(&mut coming);
            }
            match *of_actor {
                [only] if only.need() == Need::Modifiers => self.refresh_modifiers(only.slot(), only.id()),
                _ => self.refresh_together(of_actor, assignment),
            }
        }
        entries.clear();
        self.scratch.stale.entries = entries;
    }

    /// Asks memory for the next few actors' values and effects.
    #[inline(never)]
    fn prefetch_stale<'a>(&self, by_actor: &mut impl Iterator<Item = &'a [Entry]>) {
        self.state.effects.prefetch_rows_of(by_actor.map(|of_actor| {
            self.state.attributes[of_actor[0].id() as usize].prefetch(of_actor[0].slot());
            of_actor[0].slot()
        }));
    }

    /// Recomputes several values of one actor, if it can with one walk over the actor's effects.
    #[inline(never)]
    fn refresh_together(&mut self, entries: &[Entry], assignment: Assigner<'_>) {
        let (slot, folds) = (entries[0].slot(), &mut self.scratch.stale.folds);
        entries.iter().for_each(|entry| *reach(folds, entry.id() as usize, Fold::EMPTY) = Fold::EMPTY);
        let walks = entries.iter().any(|entry| entry.need() != Need::Current);
        let folded = walks && self.state.effects.fold_all(slot, folds);
        // Of two entries for one value, the one that asks for more comes first.
        for entry in entries.chunk_by(|first, &second| first.same_value(second)).map(|same| same[0]) {
            let (id, fold) = (entry.id(), self.scratch.stale.folds[entry.id() as usize]);
            let assigned = || assignment(id, &self.state.attributes[id as usize].shape);
            match (entry.need(), folded) {
                (Need::Current, _) => self.refresh_current(slot, id),
                (Need::Modifiers, true) => self.take_modifiers(slot, id, fold),
                (Need::Modifiers, false) => self.refresh_modifiers(slot, id),
                (Need::Everything, true) => {
                    self.recompute(slot, id, &fold, self.caps_under(slot, id, None), assigned())
                }
                (Need::Everything, false) => self.refresh(slot, id, assigned()),
            }
        }
    }

    /// Recomputes one value, and none of those that depend on it.
    pub(crate) fn refresh_one(&mut self, slot: usize, id: AttributeId, assignment: Assignment) {
        self.refresh(slot, id, Some(assignment));
    }

    /// [`World::refresh`] where the caps are as they were.
    #[inline(never)]
    fn refresh_modifiers(&mut self, slot: usize, id: AttributeId) {
        self.take_modifiers(slot, id, self.state.effects.fold(slot, id, Field::Current, |_| true));
    }

    #[inline(always)]
    fn take_modifiers(&mut self, slot: usize, id: AttributeId, fold: Fold) {
        let attribute = &mut self.state.attributes[id as usize];
        if attribute.shape.pool || !attribute.is_on(slot) {
            let caps = attribute.caps_of(slot);
            return self.recompute(slot, id, &fold, caps, None);
        }
        attribute.set_fold(slot, &fold);
        self.refresh_current(slot, id);
    }

    /// Shows a plain attribute under the modifiers that it has taken in.
    #[inline(always)]
    fn refresh_current(&mut self, slot: usize, id: AttributeId) {
        self.touch(slot);
        let [old, value] = self.state.attributes[id as usize].show_again(slot);
        if old != value {
            self.announce(slot, id, old, value);
        }
    }

    #[inline(never)]
    fn refresh(&mut self, slot: usize, id: AttributeId, assignment: Option<Assignment>) {
        let fold = self.state.effects.fold(slot, id, Field::Current, |_| true);
        self.recompute(slot, id, &fold, self.caps_under(slot, id, self.state.effects.fold_caps(slot, id)), assignment);
    }

    #[inline(never)]
    fn recompute(&mut self, slot: usize, id: AttributeId, fold: &Fold, caps: [f64; 2], assignment: Option<Assignment>) {
        self.touch(slot);
        let formula = self.catalog.attributes[id as usize].formula.as_ref().filter(|formula| self.can_derive(formula));
        let derived = formula.map(|formula| self.evaluate(formula, &Frame::on(self.actor_in(slot))));
        let assigned = derived.or(assignment.map(|assignment| assignment.base));

        let attribute = &mut self.state.attributes[id as usize];
        let gained = !attribute.is_on(slot);
        if gained {
            if assignment.is_none() {
                return;
            }
            attribute.present.set(slot, true);
        }
        let (base, old_caps) = (attribute.base_of(slot), attribute.caps_of(slot));
        attribute.set_caps(slot, caps);
        attribute.set_fold(slot, fold);
        let value = if attribute.shape.pool {
            self.settle_pool(slot, id, fold, assigned.unwrap_or(base), assigned.is_none().then_some(old_caps))
        } else {
            attribute.rebase(slot, assigned.map_or(base, |base| attribute.shape.store(base)))
        };

        let current = &mut self.state.attributes[id as usize].current;
        let old = if gained { value } else { current.get(slot) };
        current.set(slot, value);
        if old != value || gained || assignment.is_some_and(|assignment| assignment.announce) {
            self.announce(slot, id, old, value);
        }
    }

    /// The actor's caps on the attribute, under these cap modifiers.
    #[inline(always)]
    fn caps_under(&self, slot: usize, id: AttributeId, folds: Option<[Fold; 2]>) -> [f64; 2] {
        let (attribute, rule) = (&self.state.attributes[id as usize], self.actor_rule(slot, id));
        let unruled = self.catalog.attributes[id as usize].follows == [NO_ATTRIBUTE; 2]
            && !attribute.own_caps.iter().any(|cap| cap.is_used())
            && !rule.is_some_and(|rule| rule.clamped);
        let caps = if unruled {
            [attribute.shape.min, attribute.shape.max]
        } else {
            [self.cap_by_rule(slot, id, rule, 0).0, self.cap_by_rule(slot, id, rule, 1).0]
        };
        folds.map_or(caps, |folds| [0, 1].map(|side| attribute.shape.store(folds[side].apply(caps[side]))))
    }

    /// A cap before its modifiers, and the attribute that it follows, if that is what binds.
    ///
    /// A cap set on the actor replaces its profile's fixed one. A followed attribute tightens either.
    pub(super) fn cap_source(&self, slot: usize, id: AttributeId, side: usize) -> (f64, AttributeId) {
        self.cap_by_rule(slot, id, self.actor_rule(slot, id), side)
    }

    #[inline(always)]
    fn cap_by_rule(&self, slot: usize, id: AttributeId, rule: Option<&ActorRule>, side: usize) -> (f64, AttributeId) {
        let attribute = &self.state.attributes[id as usize];
        let own = Some(attribute.own_caps[side].get(slot)).filter(|cap| !cap.is_nan());
        // A client's own cap is the one in force on the server, with all that went into it.
        if let Some(cap) = own.filter(|_| self.client) {
            return (cap, NO_ATTRIBUTE);
        }
        let fixed = own.or(rule.and_then(|rule| rule.fixed_caps[side]));
        let mut cap = (fixed.unwrap_or([attribute.shape.min, attribute.shape.max][side]), NO_ATTRIBUTE);
        for followed in
            [self.catalog.attributes[id as usize].follows[side], rule.map_or(NO_ATTRIBUTE, |rule| rule.follows[side])]
        {
            let Some(value) = self.current_if_on(slot, followed) else { continue };
            if [value >= cap.0, value <= cap.0][side] {
                cap = (value, followed);
            }
        }
        (attribute.shape.store(cap.0), cap.1)
    }

    /// Gives a pool's new Current. `old_caps` is absent when Base was just assigned.
    fn settle_pool(&mut self, slot: usize, id: AttributeId, fold: &Fold, base: f64, old_caps: Option<[f64; 2]>) -> f64 {
        let pool = &mut self.state.attributes[id as usize];
        pool.modified.set(slot, fold.any);
        pool.pool_base.reset(slot);
        if !pool.is_written_as_seen(slot) {
            return pool.rebase(slot, base);
        }
        let ([min, max], old, unheld) = (pool.caps_of(slot), pool.current.get(slot), pool.unheld(slot, base));
        let [low, high] = fold.pool_base_range([min, max]);
        let value = pool.rebase(slot, hold(base, low, high));
        let squeezed = |[old_min, old_max]: [f64; 2]| {
            max < old_max && old.min(unheld) > max || min > old_min && old.max(unheld) < min
        };
        // A cap that closes in on the value takes the excess for good, as a write would.
        if old_caps.is_some_and(squeezed) {
            self.rebase_pool(slot, id, value);
        }
        value
    }
}
