//! Putting the server's values on a client's actor, such that a predicted write goes on from them.

use super::AttributeId;
use crate::{Field, World};

impl World {
    /// `fields` is by [`Field`]. The actor's effects must be in place, and the attribute as on a new actor.
    pub(crate) fn put_replicated_value(&mut self, slot: usize, id: AttributeId, fields: [Option<f64>; 4]) {
        let fold = self.state.effects.fold(slot, id, Field::Current, |_| true);
        let attribute = &mut self.state.attributes[id as usize];
        let shape = attribute.shape;
        let sent = |field: Field, usual: f64| fields[field as usize].map_or(usual, |value| shape.store(value));
        let current = sent(Field::Current, shape.initial);
        attribute.present.set(slot, shape.optional);
        attribute.set_caps(slot, [sent(Field::Min, shape.min), sent(Field::Max, shape.max)]);
        attribute.set_fold(slot, &fold);
        attribute.modified.set(slot, shape.pool && fold.any);
        // A modified pool's Base may lie outside the declared range.
        let base = fields[Field::Base as usize].filter(|_| shape.pool).unwrap_or_else(|| sent(Field::Base, current));
        attribute.rebase(slot, base);
        attribute.current.set(slot, current);
    }

    /// Fixes the caps that the client cannot work out. One that follows a replicated attribute goes on following it.
    pub(crate) fn pin_replicated_caps(&mut self, slot: usize, id: AttributeId) {
        for (side, cap) in self.state.attributes[id as usize].caps_of(slot).into_iter().enumerate() {
            if self.cap_source(slot, id, side).0 != cap {
                self.state.attributes[id as usize].set_own_cap(slot, side, cap);
            }
        }
    }
}
