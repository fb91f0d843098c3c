//! Writing one actor's attribute.

use super::AttributeId;
use super::cell::{Layout, Written};
use super::shape::{Instant, hold, saturate};
use crate::{Field, Op, World};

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

    /// Puts the newest modifier of a plain attribute's Current into force.
    #[inline(always)]
    pub(crate) fn append_modifier(&mut self, slot: usize, id: AttributeId, op: Op, amount: f64) {
        let attribute = &mut self.state.attributes[id as usize];
        attribute.append(slot, op, amount);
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
}
