//! Changing a maximum, and with it the value that it caps.

use crate::limits::finite;
use crate::{Actor, Adjustment, AttributeValue, Field, Result, Tag, World};

/// A change of a maximum, worked out from the values as they were when it was planned.
#[derive(Clone, Copy, Debug)]
pub struct MaxChange {
    actor: Actor,
    value: AttributeValue,
    max: AttributeValue,
}

impl World {
    /// Sets a maximum attribute, and moves the attribute that it caps to match.
    pub fn adjust_for_max_change(
        &mut self,
        actor: Actor,
        attribute: Tag,
        max_attribute: Tag,
        new_max: f64,
        adjustment: Adjustment,
    ) -> Result<()> {
        self.write((), |world| {
            world.apply_max_change(world.plan_max_change(actor, attribute, max_attribute, new_max, adjustment)?)
        })
    }

    /// The reading half of [`World::adjust_for_max_change`]. A hook plans at once and defers the rest.
    pub fn plan_max_change(
        &self,
        actor: Actor,
        attribute: Tag,
        max_attribute: Tag,
        new_max: f64,
        adjustment: Adjustment,
    ) -> Result<MaxChange> {
        let ((slot, id), (_, max_id)) = (self.locate(actor, attribute)?, self.locate(actor, max_attribute)?);
        self.check_writable(id, Field::Current).and(self.check_writable(max_id, Field::Current))?;
        let (old, max) = (self.state.attributes[id as usize].start(slot), &self.state.attributes[max_id as usize]);
        let (old_max, new_max) = (max.start(slot), max.held(slot, finite(new_max, "the new maximum")?));
        let value = match adjustment {
            Adjustment::Proportional if old == old_max => new_max,
            Adjustment::Proportional if old_max != 0.0 => old * new_max / old_max,
            _ => old + (new_max - old_max),
        };
        let (value, max) = (
            AttributeValue { attribute, value: super::saturate(value) },
            AttributeValue { attribute: max_attribute, value: new_max },
        );
        Ok(MaxChange { actor, value, max })
    }

    /// The writing half of [`World::adjust_for_max_change`].
    pub fn apply_max_change(&mut self, MaxChange { actor, value, max }: MaxChange) -> Result<()> {
        // In this order the value moves once, and is not first cut down by a falling cap.
        let falls = value.value < self.get(actor, value.attribute, Field::Current)?;
        let writes = if falls { [value, max] } else { [max, value] };
        writes.into_iter().try_for_each(|write| self.set(actor, write.attribute, Field::Current, write.value))
    }
}
