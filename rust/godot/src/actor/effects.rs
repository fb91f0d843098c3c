//! An actor's effects, and damage.

use super::prelude::*;
use crate::convert::names::tags;
use crate::convert::values::NamedValues;
use crate::convert::{self, application, constant, duration, records, unsigned};
use crate::reply::Code;
use attune_core::{Applied, DamageResult, Lasting, Outcome};

impl Subject {
    fn apply_defined(self, effect: &StringName, by: i64, level: f64, values: &NamedValues) -> Reply<Applied> {
        let (effect, values) = (tag(effect)?, values.read()?);
        self.write(Outcome::Deferred.into(), move |world, actor| {
            world.apply_effect(actor, effect, &application(by, level, &values))
        })
    }

    fn apply_lasting(self, lasting: Lasting<'static>) -> Reply<i64> {
        self.write(0, move |world, actor| Ok(world.apply_lasting(actor, &lasting)?.effect.to_bits() as i64))
    }
}

reads!(
    impl Subject {
        /// The actor's running effects in order of application, each as `AttuneWorld.get_effect` describes it.
        fn get_effects(self) -> Reply<Array<VarDictionary>> {
            self.read(|world, actor| {
                // The core reads no actor as everyone, which a forgotten handle should not mean here.
                world.has_attribute(actor, attune_core::Tag::NULL)?;
                Ok(world.list_effects(actor)?.map(records::effect).collect())
            })
        }

        /// The most seconds left among the timed effects whose tags or granted tags match, or 0.
        fn get_time_remaining(self, effect_tag: StringName) -> Reply<f64> {
            self.read(|world, actor| world.time_remaining(actor, tag(&effect_tag)?))
        }

        /// Whether the actor has as much of each attribute as `apply_effect` would take, given the same arguments.
        fn can_afford_effect(
            self,
            effect: StringName,
            #[opt(default = 0)] instigator: i64,
            #[opt(default = 1.0)] level: f64,
            #[opt(default = NamedValues::NONE)] values: NamedValues,
        ) -> Reply<bool> {
            let (effect, values) = (tag(&effect)?, values.read()?);
            self.read(|world, actor| world.can_afford_effect(actor, effect, &application(instigator, level, &values)))
        }
    }
);

writes!(
    impl Subject {
        /// Applies a defined effect, and gives one of `Attune.OUTCOME_*`. `values` is a dictionary of numbers, which
        /// formulas read as `value.Name`. The instigator must be alive, or 0 for nobody.
        fn apply_effect(
            self,
            effect: StringName,
            #[opt(default = 0)] instigator: i64,
            #[opt(default = 1.0)] level: f64,
            #[opt(default = NamedValues::NONE)] values: NamedValues,
        ) -> Reply<Code> {
            Ok(self.apply_defined(&effect, instigator, level, &values)?.outcome.into())
        }

        /// As `apply_effect`, but gives the running effect's handle. That is 0 for an instant, after a refusal, and
        /// inside a hook.
        fn start_effect(
            self,
            effect: StringName,
            #[opt(default = 0)] instigator: i64,
            #[opt(default = 1.0)] level: f64,
            #[opt(default = NamedValues::NONE)] values: NamedValues,
        ) -> Reply<i64> {
            Ok(self.apply_defined(&effect, instigator, level, &values)?.effect.to_bits() as i64)
        }

        /// Modifies an attribute for some ticks or `Attune.FOREVER`, with no definition. Gives the effect's handle.
        fn add_modifier(
            self,
            attribute: StringName,
            op: i64,
            magnitude: f64,
            ticks: i64,
            #[opt(default = 0)] field: i64,
        ) -> Reply<i64> {
            self.apply_lasting(Lasting {
                attribute: tag(&attribute)?,
                op: constant(op, "op")?,
                field: constant(field, "field")?,
                magnitude,
                ticks: duration(ticks)?,
                ..Lasting::default()
            })
        }

        /// Grants a tag for some ticks or `Attune.FOREVER`, with no definition. Gives the effect's handle.
        fn add_timed_tag(self, name: StringName, ticks: i64, #[opt(default = 0)] tag_set: i64) -> Reply<i64> {
            let (grant, grant_set) = (tag(&name)?, constant(tag_set, "tag_set")?);
            self.apply_lasting(Lasting { grant, grant_set, ticks: duration(ticks)?, ..Lasting::default() })
        }

        /// Takes `stacks`, or at 0 all, off the effects whose tags or granted tags match. Gives their number.
        fn remove_effects_with_tag(self, effect_tag: StringName, #[opt(default = 0)] stacks: i64) -> Reply<i64> {
            let (name, stacks) = (tag(&effect_tag)?, unsigned(stacks, "stacks")?);
            self.write(0, move |world, actor| Ok(world.remove_effects_by_tag(actor, name, stacks)? as i64))
        }

        /// Takes `stacks`, or at 0 all, off the effects with this definition or parent. Gives their number.
        fn remove_effects_named(self, effect: StringName, #[opt(default = 0)] stacks: i64) -> Reply<i64> {
            let (name, stacks) = (tag(&effect)?, unsigned(stacks, "stacks")?);
            self.write(0, move |world, actor| Ok(world.remove_effects_by_definition(actor, name, stacks)? as i64))
        }

        /// Removes every effect, cooldowns included. Gives their number.
        fn clear_effects(self) -> Reply<i64> {
            self.write(0, |world, actor| Ok(world.remove_all_effects(actor)? as i64))
        }

        /// Sends a hit on the actor through the damage pipeline. Gives `outcome`, `dealt`, `absorbed` and `killed`.
        fn take_damage(
            self,
            amount: f64,
            #[opt(default = &PackedStringArray::new())] kinds: PackedStringArray,
            #[opt(default = 0)] attacker: i64,
        ) -> Reply<VarDictionary> {
            let kinds = tags(&kinds)?;
            let deferred = DamageResult { outcome: Outcome::Deferred, ..DamageResult::default() };
            let hit = self.write(deferred, move |world, actor| {
                world.deal_damage(convert::actor(attacker), actor, amount, &kinds)
            })?;
            Ok(records::damage(hit))
        }
    }
);
