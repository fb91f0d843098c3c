//! Stat values for a game's own save file: without timed modifiers, but with infinite ones.

use super::fold::Fold;
use super::{Assignment, AttributeId, AttributeValue, Audience};
use crate::limits::{self, MAX_LIST, finite};
use crate::{Actor, FOREVER, Result, World};

impl World {
    /// Each attribute that the actor has, as it would read if its timed effects ended.
    pub fn list_attributes_for_save(&self, actor: Actor) -> Result<impl Iterator<Item = AttributeValue>> {
        self.list_values(actor, Self::saved_value)
    }

    /// The inverse of [`World::list_attributes_for_save`]. It announces each named attribute and fires no trigger.
    ///
    /// The actor gains those that it lacks, as by [`World::add_attribute`].
    pub fn restore_attributes(&mut self, actor: Actor, values: &[AttributeValue]) -> Result<()> {
        self.write((), |world| {
            let slot = world.slot_of(actor)?;
            world.admit_values(values)?;
            let mut assignments = vec![None; world.catalog.attributes.len()];
            for &AttributeValue { attribute, value } in values {
                let id = world.catalog.attribute_id(attribute)?;
                let column = &world.state.attributes[id as usize];
                // A value that a cap hid part of cannot be solved for, so one that already reads right is left be.
                let unchanged = column.is_on(slot) && world.saved_value(slot, id) == value;
                let solved = world.infinite_fold(slot, id).solve(value).filter(|_| !unchanged);
                assignments[id as usize] =
                    Some(Assignment { base: solved.unwrap_or(column.base_of(slot)), announce: true });
                world.mark_stale(slot, id);
            }
            world.with_audience(Audience::NoTriggers, |world| {
                world.refresh_assigning(&|id, _| assignments[id as usize])
            });
            Ok(())
        })
    }

    /// Checks values from outside, and declares the attributes that the world lacks.
    pub(crate) fn admit_values(&mut self, values: &[AttributeValue]) -> Result<()> {
        limits::check(values.len(), MAX_LIST, "attribute values")?;
        values.iter().try_for_each(|entry| finite(entry.value, "an attribute value").map(drop))?;
        self.declare_missing(values.iter().map(|entry| entry.attribute))
    }

    fn saved_value(&self, slot: usize, id: AttributeId) -> f64 {
        let attribute = &self.state.attributes[id as usize];
        let value = self.infinite_fold(slot, id).apply(attribute.base_of(slot));
        // A plain attribute's Base outlives its caps, so a timed cap must not cut the saved value.
        if attribute.shape.pool { attribute.held(slot, value) } else { attribute.shape.store(value) }
    }

    fn infinite_fold(&self, slot: usize, id: AttributeId) -> Fold {
        self.state.effects.fold(slot, id, crate::Field::Current, |row| row.end == FOREVER)
    }
}
