//! An instant on many actors: a column pass for those that nothing watches, the single-actor write for the rest.

use super::AttributeId;
use super::shape::Instant;
use crate::limits::finite;
use crate::tag::keep_where;
use crate::{Actor, Condition, EventKinds, Field, Occasion, Op, Result, Tag, World};

impl World {
    /// [`World::apply`] on every live actor that has the attribute. Gives their number.
    pub fn apply_all(&mut self, attribute: Tag, op: Op, magnitude: f64) -> Result<usize> {
        self.apply_where(attribute, op, magnitude, &[])
    }

    /// [`World::apply`], in slot order, on the actors that have the attribute and meet the conditions as the call begins.
    pub fn apply_where(&mut self, attribute: Tag, op: Op, magnitude: f64, conditions: &[Condition]) -> Result<usize> {
        self.write(0, |world| {
            let (id, magnitude) = (world.catalog.attribute_id(attribute)?, finite(magnitude, "the magnitude")?);
            world.check_writable(id, Field::Base)?;
            world.with_matching(conditions, |world, mask| {
                let column = &world.state.attributes[id as usize];
                if column.shape.optional {
                    column.present.intersect(mask, false);
                }
                let count = world.count_bits(mask);
                if let Some(changes) = &mut world.events.changes
                    && world.catalog.attributes[id as usize].replicated
                {
                    changes.touch_mask(mask);
                }
                if !world.needs_single_writes(id) {
                    world.apply_to_unwatched(id, Instant::new(op, magnitude), mask);
                }
                world.visit_mask(mask, |world, slot| world.change(slot, id, op, magnitude));
                count
            })
        })
    }

    /// Whether every write is watched, or one actor's write could reach another actor. A hook may read any actor.
    fn needs_single_writes(&self, id: AttributeId) -> bool {
        let rule = &self.catalog.attributes[id as usize];
        self.executor.is_scalar()
            || self.has_pre_change_hook()
            || rule.sees_every_write()
            || rule.alarm.is_some() && self.catalog.has_procs_on(Occasion::Event)
            || self.events.wants_from_everyone(EventKinds::ATTRIBUTE_CHANGED, rule.name)
    }

    /// Leaves in `mask` the actors that it did not write.
    fn apply_to_unwatched(&mut self, id: AttributeId, instant: Instant, mask: &mut [u64]) {
        let (column, rule) = (&mut self.state.attributes[id as usize], &self.catalog.attributes[id as usize]);
        let (kind, alarm) = (EventKinds::ATTRIBUTE_CHANGED, rule.alarm);
        let (watched, mut interests) =
            (self.events.watched_actors(kind), self.events.interests(kind, rule.name).peekable());
        if watched.is_none() && interests.peek().is_none() && column.modified.words.is_empty() {
            return column.apply_masked(instant, alarm, mask, &self.executor);
        }
        let unwatched = &mut self.scratch.condition_masks.get_mut()[0];
        unwatched.clear();
        unwatched.extend_from_slice(mask);
        watched.into_iter().chain([&column.modified]).for_each(|plane| plane.intersect(unwatched, true));
        for interest in interests {
            keep_where(unwatched, |slot| !interest(Actor::new(slot, self.state.actors.generation(slot))));
        }
        mask.iter_mut().zip(&*unwatched).for_each(|(left, taken)| *left &= !taken);
        column.apply_masked(instant, alarm, unwatched, &self.executor);
        mask.iter_mut().zip(&*unwatched).for_each(|(left, alarmed)| *left |= alarmed);
    }
}
