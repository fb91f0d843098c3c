//! The log: a line for each write that a logging clamp rule holds back.

use attune_core::{Actor, Event, EventKinds, Filter, Result, Tag};

use crate::access::refuse_in_hook;
use crate::{WorldHandle, hook};

/// Receives the lines of a world's log. It is run as an event listener is.
pub type Logger = Box<dyn Fn(String) + Send + Sync>;

impl WorldHandle {
    /// Sends the world's log to `logger`, in place of any earlier one.
    pub fn set_logger(self, logger: Option<Logger>) -> Result<()> {
        let Some(guard) = self.lock() else { return hook::reenter(self, refuse_in_hook) };
        self.write_locked(guard, |resident| {
            let filter = Filter { kinds: EventKinds::CLAMPED, actor: Actor::NULL, subject: Tag::NULL };
            let subscribe =
                |logger: Logger| resident.world.subscribe(filter, Some(Box::new(move |event| logger(line(event)))));
            let new = logger.map(subscribe).transpose()?;
            std::mem::replace(&mut resident.log, new).map_or(Ok(()), |old| resident.world.unsubscribe(old))
        })
    }
}

fn line(Event { actor, attribute, old_value, value, .. }: &Event) -> String {
    format!("{attribute} of actor {:#x} was clamped from {old_value} to {value}", actor.to_bits())
}
