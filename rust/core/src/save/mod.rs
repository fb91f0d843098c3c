//! Saves: a whole world or one actor, by name, in a form that does not depend on the platform or on this build.

mod check;
mod check_row;
mod envelope;
pub(crate) mod image;
mod install;
mod write;

use crate::{Actor, Error, ErrorKind, Result, World, wire};
use check::Checker;
use image::Scope;

impl World {
    /// The whole state: actors, effects, timers, tags, AI and the dice. Definitions are named, not included.
    pub fn save(&self) -> Result<Vec<u8>> {
        self.check_authority()?;
        self.write_world()
    }

    /// Replaces the whole state with a save's. The saved world's handles resolve again.
    ///
    /// The definitions that it names must be loaded, and may have been edited. Listeners hear what differs.
    pub fn load(&mut self, bytes: &[u8]) -> Result<()> {
        self.check_authority().and(self.check_at_rest())?;
        let save = envelope::open(bytes)?;
        let Scope::World(world) = &save.summary.scope else {
            return Err(wire::invalid("this is an actor's save, not a world's"));
        };
        let mut checker = Checker::new(self, &save, Actor::NULL)?;
        let slots = checker.check_world(world)?;
        checker.install_world(world, slots)
    }

    /// One actor, to carry to another world. Its timers stop until it is loaded, and it forgets other actors.
    pub fn save_actor(&self, actor: Actor) -> Result<Vec<u8>> {
        self.check_authority()?;
        self.write_lone_actor(self.slot_of(actor)?)
    }

    /// Replaces a live actor's state with that in an actor's save. Its handle stays; its effects get new ones.
    pub fn load_actor(&mut self, actor: Actor, bytes: &[u8]) -> Result<()> {
        self.check_authority().and(self.check_at_rest())?;
        let (slot, save) = (self.slot_of(actor)?, envelope::open(bytes)?);
        if let Scope::World(_) = save.summary.scope {
            return Err(wire::invalid("this is a world's save, not an actor's"));
        }
        let mut checker = Checker::new(self, &save, actor)?;
        checker.check_lone_actor()?;
        checker.install_actor(slot)
    }

    fn check_authority(&self) -> Result<()> {
        if self.client {
            return Err(Error::new(
                ErrorKind::InvalidState,
                "a client world has only part of the state; ask the server",
            ));
        }
        Ok(())
    }
}
