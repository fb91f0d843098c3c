//! Putting a saved value back, under the modifiers and caps that its actor has again.

use super::{Assignment, AttributeId, saturate};
use crate::World;

#[derive(Clone, Copy)]
pub(crate) struct SavedValue {
    pub id: AttributeId,
    pub base: f64,
    pub current: f64,
    pub own_caps: [Option<f64>; 2],
}

impl World {
    /// The attribute's inputs must be in place already.
    pub(crate) fn put_saved_value(&mut self, slot: usize, &SavedValue { id, base, current, own_caps }: &SavedValue) {
        let attribute = &mut self.state.attributes[id as usize];
        // As they were set: a reload may have narrowed the range since, and they are held to it when they are read.
        for (side, cap) in own_caps.into_iter().enumerate() {
            cap.inspect(|&cap| attribute.set_own_cap(slot, side, cap + 0.0));
        }
        self.refresh_one(slot, id, Assignment { base, announce: false });

        // A write to a modified pool sets Current and solves for Base. Working forwards again may round otherwise.
        let pool = &mut self.state.attributes[id as usize];
        if pool.modified.get(slot) && pool.held(slot, current) == current {
            let solved = saturate(current / pool.multiply.get(slot) - pool.add.get(slot));
            if pool.is_written_as_seen(slot) && solved == base || pool.held(slot, pool.unheld(slot, base)) == current {
                pool.rebase(slot, base);
                pool.current.set(slot, current + 0.0);
            }
        }
    }
}
