//! An actor's part in utility AI.

use super::prelude::*;
use crate::convert::unsigned;
use crate::reply::Code;

reads!(
    impl Subject {
        /// The score slot that the actor took at the last `AttuneWorld.ai_select`, or -1.
        fn ai_get_choice(self) -> Reply<Code> {
            self.read(|world, actor| Ok(world.ai_choice(actor)?.map_or(Code::NONE, |slot| Code(slot as i32))))
        }

        /// One of the actor's scores, noise included. It is 0 for an option that the actor cannot take.
        fn ai_get_score(self, slot: i64) -> Reply<f64> {
            self.read(|world, actor| Ok(world.ai_score_of(actor, unsigned(slot, "slot")?)?.into()))
        }

        /// How much of the noise of `AttuneWorld.ai_perturb` the actor's scores take.
        fn ai_get_variance(self) -> Reply<f64> {
            self.read(|world, actor| Ok(world.ai_variance(actor)?.into()))
        }
    }
);

writes!(
    impl Subject {
        /// Sets how much of later noise the actor's scores take. A new actor takes none.
        fn ai_set_variance(self, variance: f32) -> Reply {
            self.write((), move |world, actor| world.ai_set_variance(actor, variance))
        }

        /// Makes the actor take this score slot at every later selection. A negative slot frees it.
        fn ai_set_command(self, slot: i64) -> Reply {
            let slot = (slot >= 0).then(|| unsigned(slot, "slot")).transpose()?;
            self.write((), move |world, actor| world.ai_set_command(actor, slot))
        }
    }
);
