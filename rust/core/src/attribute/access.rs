//! Reading and writing attributes, one actor at a time or in batches.

use super::{Assignment, AttributeId};
use crate::definition::spec::{AttributeSpec, Definitions};
use crate::limits::finite;
use crate::{Actor, Error, ErrorKind, Field, Op, Outcome, Result, Storage, Tag, ValueType, World};

/// An attribute and a value for it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct AttributeValue {
    /// The attribute.
    pub attribute: Tag,
    /// The value.
    pub value: f64,
}

/// An attribute as the world holds it, with its range narrowed to its type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AttributeInfo {
    /// Its type.
    pub value_type: ValueType,
    /// The element type of its columns.
    pub storage: Storage,
    /// The lowest value.
    pub min: f64,
    /// The highest value.
    pub max: f64,
    /// What a new actor has.
    pub initial: f64,
    /// Whether it is written as it is seen.
    pub pool: bool,
    /// Whether only some actors have it.
    pub optional: bool,
    /// Whether deltas carry it.
    pub replicated: bool,
}

impl World {
    /// One of an attribute's four values. It is always up to date.
    #[inline(always)]
    pub fn get(&self, actor: Actor, attribute: Tag, field: Field) -> Result<f64> {
        let (slot, id) = self.locate(actor, attribute)?;
        Ok(self.state.attributes[id as usize].read(slot, field))
    }

    /// Sets Base (held to the declared range), Current (held to the actor's caps) or a cap.
    ///
    /// On a pool, Base and Current both set the visible value. The pre-change hook is not called.
    #[inline(always)]
    pub fn set(&mut self, actor: Actor, attribute: Tag, field: Field, value: f64) -> Result<()> {
        self.write(
            (),
            #[inline(always)]
            |world| {
                let (slot, id) = world.locate(actor, attribute)?;
                world.check_writable(id, field)?;
                world.assign(slot, id, field, finite(value, "the value")?);
                Ok(())
            },
        )
    }

    /// Changes an attribute for good.
    #[inline(always)]
    pub fn apply(&mut self, actor: Actor, attribute: Tag, op: Op, magnitude: f64) -> Result<()> {
        self.write(
            (),
            #[inline(always)]
            |world| {
                let (slot, id) = world.locate(actor, attribute)?;
                world.check_writable(id, Field::Base)?;
                world.change(slot, id, op, finite(magnitude, "the magnitude")?);
                Ok(())
            },
        )
    }

    /// [`World::apply`], unless the actor is immune to `asset_tag`, which fires `blocked_cue` instead.
    pub fn try_apply(
        &mut self,
        actor: Actor,
        attribute: Tag,
        op: Op,
        magnitude: f64,
        asset_tag: Tag,
        blocked_cue: Tag,
    ) -> Result<Outcome> {
        self.write(Outcome::NotAuthority, |world| {
            let ((slot, id), magnitude) = (world.locate(actor, attribute)?, finite(magnitude, "the magnitude")?);
            world.check_writable(id, Field::Base)?;
            if world.immune(slot, asset_tag) {
                world.cue(slot, blocked_cue, Actor::NULL, Tag::NULL, 0.0);
                return Ok(Outcome::Immune);
            }
            world.change(slot, id, op, magnitude);
            Ok(Outcome::Applied)
        })
    }

    /// [`World::get`] for each actor. One bad handle fails the call and leaves `values` as it was.
    pub fn get_batch(&self, actors: &[Actor], attribute: Tag, field: Field, values: &mut [f64]) -> Result<()> {
        let column = &self.state.attributes[self.locate_batch(actors, attribute, values.len())? as usize];
        actors.iter().zip(values).for_each(|(actor, value)| *value = column.read(actor.slot(), field));
        Ok(())
    }

    /// [`World::set`] for each actor. One bad handle or value fails the call and changes nothing.
    pub fn set_batch(&mut self, actors: &[Actor], attribute: Tag, field: Field, values: &[f64]) -> Result<()> {
        self.write_batch(actors, attribute, field, values, |world, id| {
            world.visit_batch(actors, |world, place, slot| world.assign(slot, id, field, values[place] + 0.0));
        })
    }

    /// [`World::apply`] for each actor. One bad handle or magnitude fails the call and changes nothing.
    pub fn apply_batch(&mut self, actors: &[Actor], attribute: Tag, op: Op, magnitudes: &[f64]) -> Result<()> {
        self.write_batch(actors, attribute, Field::Base, magnitudes, |world, id| {
            world.change_each(actors, id, op, |place| magnitudes[place] + 0.0);
        })
    }

    fn write_batch(
        &mut self,
        actors: &[Actor],
        attribute: Tag,
        field: Field,
        numbers: &[f64],
        write: impl FnOnce(&mut Self, AttributeId),
    ) -> Result<()> {
        self.write((), |world| {
            let id = world.locate_batch(actors, attribute, numbers.len())?;
            world.check_writable(id, field)?;
            numbers.iter().try_for_each(|&number| finite(number, "a value in the batch").map(drop))?;
            write(world, id);
            Ok(())
        })
    }

    /// Gives one actor an optional attribute, declaring an f32 pool if the world has none of that name.
    ///
    /// It does nothing if the actor has the attribute. Listeners hear of a new one with old equal to new.
    pub fn add_attribute(&mut self, actor: Actor, attribute: Tag, initial: f64) -> Result<()> {
        self.write((), |world| {
            let (slot, base) = (world.slot_of(actor)?, finite(initial, "the initial value")?);
            world.declare_missing([attribute].into_iter())?;
            let id = world.catalog.attribute_id(attribute)?;
            if !world.state.attributes[id as usize].is_on(slot) {
                world.mark_stale(slot, id);
                world.refresh_assigning(&|stale, shape| {
                    (stale == id).then_some(Assignment { base: shape.store(base), announce: true })
                });
            }
            Ok(())
        })
    }

    /// Declares as optional f32 pools the names that are not yet attributes.
    pub(crate) fn declare_missing(&mut self, names: impl Iterator<Item = Tag>) -> Result<()> {
        let mut missing: Vec<_> = names.filter(|&name| self.catalog.find_attribute(name).is_none()).collect();
        if missing.is_empty() {
            return Ok(());
        }
        missing.sort_unstable();
        missing.dedup();
        self.define(Definitions {
            attributes: missing.into_iter().map(AttributeSpec::stat).collect(),
            ..Definitions::default()
        })
    }

    /// Whether the attribute is declared and this actor has it.
    pub fn has_attribute(&self, actor: Actor, attribute: Tag) -> Result<bool> {
        let slot = self.slot_of(actor)?;
        Ok(self.catalog.find_attribute(attribute).is_some_and(|id| self.state.attributes[id as usize].is_on(slot)))
    }

    /// Current of each attribute that the actor has, in order of declaration.
    pub fn list_attributes(&self, actor: Actor) -> Result<impl Iterator<Item = AttributeValue>> {
        self.list_values(actor, |world, slot, id| world.state.attributes[id as usize].current.get(slot))
    }

    pub(super) fn list_values(
        &self,
        actor: Actor,
        value: fn(&Self, usize, AttributeId) -> f64,
    ) -> Result<impl Iterator<Item = AttributeValue>> {
        let slot = self.slot_of(actor)?;
        let held = self.catalog.attribute_ids().filter(move |&id| self.state.attributes[id as usize].is_on(slot));
        Ok(held.map(move |id| AttributeValue {
            attribute: self.catalog.attributes[id as usize].name,
            value: value(self, slot, id),
        }))
    }

    /// How an attribute is declared.
    pub fn describe_attribute(&self, attribute: Tag) -> Result<AttributeInfo> {
        let id = self.catalog.attribute_id(attribute)? as usize;
        let super::Shape { value_type, storage, pool, optional, min, max, initial } = self.state.attributes[id].shape;
        Ok(AttributeInfo {
            value_type,
            storage,
            min,
            max,
            initial,
            pool,
            optional,
            replicated: self.catalog.attributes[id].replicated,
        })
    }

    #[inline(always)]
    pub(crate) fn locate(&self, actor: Actor, attribute: Tag) -> Result<(usize, AttributeId)> {
        let (slot, id) = (self.slot_of(actor)?, self.catalog.attribute_id(attribute)?);
        if self.state.attributes[id as usize].is_on(slot) { Ok((slot, id)) } else { Err(missing(attribute)) }
    }

    fn locate_batch(&self, actors: &[Actor], attribute: Tag, numbers: usize) -> Result<AttributeId> {
        self.check_batch(actors, [Some(numbers)])?;
        self.attribute_on(actors, attribute)
    }

    /// The id of an attribute that all these live actors must have.
    #[inline(always)]
    pub(crate) fn attribute_on(&self, actors: &[Actor], attribute: Tag) -> Result<AttributeId> {
        let id = self.catalog.attribute_id(attribute)?;
        let column = &self.state.attributes[id as usize];
        if actors.iter().all(|actor| column.is_on(actor.slot())) { Ok(id) } else { Err(missing(attribute)) }
    }

    #[inline(always)]
    pub(crate) fn check_writable(&self, id: AttributeId, field: Field) -> Result<()> {
        if let Field::Min | Field::Max = field {
            Ok(())
        } else {
            self.catalog.attributes[id as usize].check_not_derived()
        }
    }

    /// Current, if `id` names an attribute that the actor has.
    #[inline]
    pub(crate) fn current_if_on(&self, slot: usize, id: AttributeId) -> Option<f64> {
        self.state
            .attributes
            .get(id as usize)
            .filter(|attribute| attribute.is_on(slot))
            .map(|attribute| attribute.current.get(slot))
    }
}

#[cold]
fn missing(attribute: Tag) -> Error {
    Error::new(ErrorKind::MissingAttribute, format_args!("the actor does not have the attribute {attribute}"))
}
