//! An actor's abilities.

use super::prelude::*;
use crate::convert::values::NamedValues;
use crate::convert::{self, records};
use crate::reply::Code;
use attune_core::Outcome;

reads!(
    impl Subject {
        /// What `activate` would give, without doing it.
        fn check_ability(
            self,
            ability: StringName,
            #[opt(default = 0)] target: i64,
            #[opt(default = 1.0)] level: f64,
            #[opt(default = NamedValues::NONE)] values: NamedValues,
        ) -> Reply<Code> {
            let (ability, values) = (tag(&ability)?, values.read()?);
            let application = convert::application(0, level, &values);
            self.read(|world, actor| {
                Ok(world.check_ability(actor, ability, convert::actor(target), &application)?.into())
            })
        }

        /// What an ability bar shows: `granted`, `active`, `charges`, `max_charges`, `cooldown_seconds`,
        /// `recharge_seconds` and `active_seconds`.
        fn get_ability_state(self, ability: StringName) -> Reply<VarDictionary> {
            self.read(|world, actor| world.ability_state(actor, tag(&ability)?)).map(records::ability)
        }
    }
);

writes!(
    impl Subject {
        /// Activates a granted ability, and gives one of `Attune.OUTCOME_*`. A refusal changes nothing.
        fn activate(
            self,
            ability: StringName,
            #[opt(default = 0)] target: i64,
            #[opt(default = 1.0)] level: f64,
            #[opt(default = NamedValues::NONE)] values: NamedValues,
        ) -> Reply<Code> {
            let (ability, values) = (tag(&ability)?, values.read()?);
            self.write(Outcome::Deferred.into(), move |world, actor| {
                let application = convert::application(0, level, &values);
                Ok(world.activate(actor, ability, convert::actor(target), &application)?.into())
            })
        }

        /// Cancels the running abilities whose name or tags match, or all of them. Gives their number.
        fn cancel_abilities(self, #[opt(default = "")] ability_tag: StringName) -> Reply<i64> {
            let name = tag(&ability_tag)?;
            self.write(0, move |world, actor| Ok(world.cancel_abilities(actor, name)? as i64))
        }
    }
);
