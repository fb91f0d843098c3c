//! Many actors in one call.

use super::AttuneWorld;
use super::writer::{Writer, world_writes};
use crate::convert::data::List;
use crate::convert::names::tag;
use crate::convert::values::NamedValues;
use crate::convert::{self, application, constant, handle, pack};
use crate::reply::Reply;
use attune_core::{Field, Values, World};
use godot::prelude::*;

#[godot_api(secondary)]
impl AttuneWorld {
    /// One attribute of every live actor, in the order of `get_actors`. An actor that lacks it reads 0.
    #[func]
    fn read_column(&self, attribute: StringName) -> Reply<PackedFloat32Array> {
        self.read(|world| column(world, &attribute))
    }

    /// One attribute of each of these actors, at full precision. `field` is one of `Attune.FIELD_*`.
    #[func]
    fn get_batch(
        &self,
        actors: PackedInt64Array,
        attribute: StringName,
        #[opt(default = 0)] field: i64,
    ) -> Reply<PackedFloat64Array> {
        let (attribute, field) = (tag(&attribute)?, constant(field, "field")?);
        let mut values = PackedFloat64Array::new();
        values.resize(actors.len());
        self.read(|world| world.get_batch(convert::actors(&actors), attribute, field, values.as_mut_slice()))?;
        Ok(values)
    }

    /// How many actors meet the conditions, which are as for `meets`.
    #[func]
    fn count_actors(&self, #[opt(default = List::default())] conditions: List) -> Reply<i64> {
        let conditions = conditions.conditions()?;
        self.read(|world| Ok(world.count_matching(&conditions)? as i64))
    }

    /// The actors that meet the conditions, in slot order.
    #[func]
    fn find_actors(&self, conditions: List) -> Reply<PackedInt64Array> {
        let conditions = conditions.conditions()?;
        let mut found = Vec::new();
        self.read(|world| world.for_each_matching(&conditions, |actor| found.push(handle(actor))))?;
        Ok(found.as_slice().into())
    }
}

world_writes!(
impl Writer {
    /// `set_value` for each actor, with the value in the same place. One bad handle or value fails the call.
    fn set_batch(self, actors: PackedInt64Array, attribute: StringName, values: PackedFloat64Array) -> Reply {
        let (actors, attribute) = (convert::actors(&actors), tag(&attribute)?);
        self.write(|world| world.set_batch(actors, attribute, Field::Current, values.as_slice()))
    }

    /// `apply_op` for each actor, with the magnitude in the same place. One bad handle or magnitude fails the call.
    fn apply_op_batch(
        self,
        actors: PackedInt64Array,
        attribute: StringName,
        op: i64,
        magnitudes: PackedFloat64Array,
    ) -> Reply {
        let (actors, attribute, op) = (convert::actors(&actors), tag(&attribute)?, constant(op, "op")?);
        self.write(|world| world.apply_batch(actors, attribute, op, magnitudes.as_slice()))
    }

    /// `modify` for each actor, all by the same amount.
    fn modify_batch(self, actors: PackedInt64Array, attribute: StringName, amount: f64) -> Reply {
        let amounts = pack(actors.len(), std::iter::repeat(amount));
        self.apply_op_batch(actors, attribute, attune_core::Op::Add as i64, amounts)
    }

    /// `apply_op` on every actor that has the attribute and meets the conditions, which are as for `meets`. Gives
    /// their number.
    fn apply_op_where(
        self,
        attribute: StringName,
        op: i64,
        magnitude: f64,
        #[opt(default = List::default())] conditions: List,
    ) -> Reply<i64> {
        let (attribute, op, conditions) = (tag(&attribute)?, constant(op, "op")?, conditions.conditions()?);
        self.write(|world| Ok(world.apply_where(attribute, op, magnitude, &conditions)? as i64))
    }

    /// `apply_effect` on each actor. Gives their outcomes.
    fn apply_effect_batch(
        self,
        actors: PackedInt64Array,
        effect: StringName,
        #[opt(default = 0)] instigator: i64,
        #[opt(default = 1.0)] level: f64,
        #[opt(default = NamedValues::NONE)] values: NamedValues,
    ) -> Reply<PackedByteArray> {
        let (actors, effect, values) = (convert::actors(&actors), tag(&effect)?, values.read()?);
        outcomes(actors.len(), |outcomes| {
            self.write(|world| {
                let application = application(instigator, level, &values);
                world.apply_effect_batch(actors, effect, &application, |at, applied| {
                    outcomes[at] = applied.outcome as u8
                })
            })
        })
    }

    /// `apply_effect` on every actor that meets the conditions. Gives how many it took effect on.
    fn apply_effect_where(
        self,
        effect: StringName,
        conditions: List,
        #[opt(default = 0)] instigator: i64,
        #[opt(default = 1.0)] level: f64,
        #[opt(default = NamedValues::NONE)] values: NamedValues,
    ) -> Reply<i64> {
        let (effect, conditions, values) = (tag(&effect)?, conditions.conditions()?, values.read()?);
        self.write(|world| {
            Ok(world.apply_effect_where(effect, &application(instigator, level, &values), &conditions)? as i64)
        })
    }

    /// `activate` for each actor, at the target in the same place if there are targets. Gives their outcomes.
    fn activate_batch(
        self,
        actors: PackedInt64Array,
        ability: StringName,
        #[opt(default = &PackedInt64Array::new())] targets: PackedInt64Array,
        #[opt(default = 1.0)] level: f64,
        #[opt(default = NamedValues::NONE)] values: NamedValues,
    ) -> Reply<PackedByteArray> {
        let (actors, ability, values) = (convert::actors(&actors), tag(&ability)?, values.read()?);
        let application = application(0, level, &values);
        let targets = Some(convert::actors(&targets)).filter(|targets| !targets.is_empty());
        outcomes(actors.len(), |outcomes| {
            self.write(|world| {
                world.activate_batch(actors, ability, targets, &application, |at, outcome| outcomes[at] = outcome as u8)
            })
        })
    }

    /// `add_tag` on every live actor. Gives their number.
    fn add_tag_to_all(self, name: StringName, #[opt(default = 0)] tag_set: i64) -> Reply<i64> {
        self.write(|world| Ok(world.add_tag_all(constant(tag_set, "tag_set")?, tag(&name)?)? as i64))
    }

    /// `remove_tag` on every live actor. Gives their number.
    fn remove_tag_from_all(self, name: StringName, #[opt(default = 0)] tag_set: i64) -> Reply<i64> {
        self.write(|world| Ok(world.remove_tag_all(constant(tag_set, "tag_set")?, tag(&name)?)? as i64))
    }
}
);

fn outcomes(count: usize, fill: impl FnOnce(&mut [u8]) -> Reply) -> Reply<PackedByteArray> {
    let mut outcomes = PackedByteArray::new();
    outcomes.resize(count);
    fill(outcomes.as_mut_slice())?;
    Ok(outcomes)
}

fn column(world: &World, attribute: &StringName) -> attune_core::Result<PackedFloat32Array> {
    let (view, count) = (world.view(tag(attribute)?)?, world.actor_count());
    // With no gaps between the live actors, the copy is one plain loop that the compiler vectorises.
    let is_dense =
        view.present.is_none() && view.generations.iter().take(count).fold(1, |all, generation| all & generation) == 1;
    let is_present = |slot: usize| {
        view.present.is_none_or(|bits| bits.get(slot / 64).is_some_and(|word| word >> (slot % 64) & 1 != 0))
    };
    macro_rules! copy {
        ($stored:expr) => {{
            let value = |&stored| (f64::from(stored) + view.offset) as f32;
            let of_actor = |slot| if is_present(slot) { value(&$stored[slot]) } else { 0.0 };
            match is_dense {
                true => pack(count, $stored.iter().map(value)),
                false => pack(count, world.actors().map(|actor| of_actor(actor.slot()))),
            }
        }};
    }
    Ok(match view.values {
        Values::U8(stored) => copy!(stored),
        Values::U16(stored) => copy!(stored),
        Values::U32(stored) => copy!(stored),
        Values::F32(stored) => copy!(stored),
        Values::F64(stored) => copy!(stored),
    })
}
