//! Events for actors that have no node.

use super::AttuneWorld;
use super::writer::{Writer, world_writes};
use crate::convert::names::tag;
use crate::convert::{self, constant, records};
use crate::engine::guard::Guard;
use crate::reply::Reply;
use attune_core::{Filter, Subscription};
use godot::prelude::*;

#[godot_api(secondary)]
impl AttuneWorld {
    /// Asks for `event_raised`, and gives a handle for `unsubscribe`. `kinds` is a sum of `Attune.EVENT_*`. `actor`
    /// narrows it to one actor, and `subject` to one attribute or tag. Each subscription that matches emits the signal.
    #[func(gd_self)]
    fn subscribe(
        this: Gd<Self>,
        kinds: i64,
        #[opt(default = 0)] actor: i64,
        #[opt(default = "")] subject: StringName,
    ) -> Reply<i64> {
        let filter = Filter { kinds: constant(kinds, "kinds")?, actor: convert::actor(actor), subject: tag(&subject)? };
        let (node, handle) = (Guard::of(this.instance_id())?, this.bind().handle()?);
        let listener = Box::new(move |event: &_| node.emit("event_raised", &[&records::event(event).to_variant()]));
        Writer(handle).write(|world| Ok(world.subscribe(filter, Some(listener))?.to_bits() as i64))
    }
}

world_writes!(
    impl Writer {
        /// Ends a subscription.
        fn unsubscribe(self, subscription: i64) -> Reply {
            self.write(|world| world.unsubscribe(Subscription::from_bits(subscription as u64)))
        }
    }
);
