//! An actor's attributes.

use super::prelude::*;
use crate::convert::data::Dict;
use crate::convert::{constant, records};
use attune_core::{AttributeValue, Field, Op};

reads!(
    impl Subject {
        /// The attribute's value, after modifiers and caps. It is always up to date.
        fn get_value(self, attribute: StringName) -> Reply<f64> {
            self.read(|world, actor| world.get(actor, tag(&attribute)?, Field::Current))
        }

        /// The attribute's current value, lower cap, upper cap or base, as `field` says: one of `Attune.FIELD_*`.
        fn get_field(self, attribute: StringName, field: i64) -> Reply<f64> {
            self.read(|world, actor| world.get(actor, tag(&attribute)?, constant(field, "field")?))
        }

        /// Whether the attribute is declared and the actor has it.
        fn has_attribute(self, attribute: StringName) -> Reply<bool> {
            self.read(|world, actor| world.has_attribute(actor, tag(&attribute)?))
        }

        /// The value of each attribute that the actor has, by name.
        fn get_values(self) -> Reply<VarDictionary> {
            self.read(|world, actor| Ok(records::values(world.list_attributes(actor)?)))
        }

        /// As `get_values`, but as they would read if the actor's timed effects ended.
        fn get_values_for_save(self) -> Reply<VarDictionary> {
            self.read(|world, actor| Ok(records::values(world.list_attributes_for_save(actor)?)))
        }

        /// Why the attribute has its value, as text: its base, each modifier, its caps and the result.
        fn explain(self, attribute: StringName) -> Reply<GString> {
            self.read(|world, actor| Ok((&world.explain_text(actor, tag(&attribute)?)?).into()))
        }

        /// The lines of `explain`. Each has `kind` (`Attune.EXPLAIN_*`), `value`, `op`, `field`, `stacks`, `effect`,
        /// `name`, `source` and `state` (`Attune.MODIFIER_*`).
        fn explain_lines(self, attribute: StringName) -> Reply<Array<VarDictionary>> {
            let lines = self.read(|world, actor| world.explain(actor, tag(&attribute)?))?;
            Ok(lines.into_iter().map(records::explain_line).collect())
        }
    }
);

writes!(
    impl Subject {
        /// Sets the attribute's value, held to its caps. `_pre_change` is not asked.
        fn set_value(self, attribute: StringName, value: f64) -> Reply {
            self.set_field(attribute, Field::Current as i64, value)
        }

        /// Sets the attribute's current value, lower cap, upper cap or base, as `field` says: one of `Attune.FIELD_*`.
        fn set_field(self, attribute: StringName, field: i64, value: f64) -> Reply {
            let (attribute, field) = (tag(&attribute)?, constant(field, "field")?);
            self.write((), move |world, actor| world.set(actor, attribute, field, value))
        }

        /// Adds `amount` to the attribute, for good.
        fn modify(self, attribute: StringName, amount: f64) -> Reply {
            self.apply_op(attribute, Op::Add as i64, amount)
        }

        /// Changes the attribute for good, by one of `Attune.OP_*`.
        fn apply_op(self, attribute: StringName, op: i64, magnitude: f64) -> Reply {
            let (attribute, op) = (tag(&attribute)?, constant(op, "op")?);
            self.write((), move |world, actor| world.apply(actor, attribute, op, magnitude))
        }

        /// Gives the actor an optional attribute that it lacks. An unknown name is declared as a pool.
        fn add_attribute(self, attribute: StringName, initial: f64) -> Reply {
            let attribute = tag(&attribute)?;
            self.write((), move |world, actor| world.add_attribute(actor, attribute, initial))
        }

        /// Sets `max_attribute`, and moves the `attribute` that it caps to match, by one of `Attune.ADJUST_*`.
        fn adjust_for_max_change(
            self,
            attribute: StringName,
            max_attribute: StringName,
            new_max: f64,
            #[opt(default = 0)] adjustment: i64,
        ) -> Reply {
            let change = self.read(|world, actor| {
                let adjustment = constant(adjustment, "adjustment")?;
                world.plan_max_change(actor, tag(&attribute)?, tag(&max_attribute)?, new_max, adjustment)
            })?;
            self.write((), move |world, _| world.apply_max_change(change))
        }

        /// Puts back what `get_values_for_save` gave. It announces each attribute and fires no trigger.
        fn restore_values(self, values: Dict) -> Reply {
            let values = values.entries(|attribute, value| AttributeValue { attribute, value })?;
            self.write((), move |world, actor| world.restore_attributes(actor, &values))
        }

        /// Gives the actor a profile's values, tags and effects. Its clamps and triggers replace the last profile's.
        fn apply_profile(self, profile: StringName) -> Reply {
            let profile = tag(&profile)?;
            self.write((), move |world, actor| world.apply_profile(actor, profile))
        }
    }
);
