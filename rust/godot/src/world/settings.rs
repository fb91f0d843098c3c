//! Changing a world's settings. One that comes too late is an error, and not ignored.

use super::AttuneWorld;
use crate::reply::{invalid_state, report};

impl AttuneWorld {
    /// The value that a setting has after an attempt to change it.
    pub(super) fn until_started<T: PartialEq>(&self, setting: &str, old: T, new: T) -> T {
        if self.started.get().is_none() || new == old {
            return new;
        }
        report(&invalid_state(format_args!("{setting} cannot change once the world has started")));
        old
    }

    pub(super) fn change_client(&mut self, client: bool) {
        let change = |world: &mut attune_core::World| {
            world.set_client(client);
            Ok(())
        };
        match self.started.get().map_or(Ok(()), |started| started.0.write(change)) {
            Ok(()) => self.client = client,
            Err(error) => _ = report(&error),
        }
    }
}
