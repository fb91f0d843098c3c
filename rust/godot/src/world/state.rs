//! Saves and rollback.

use super::AttuneWorld;
use crate::reply::Reply;
use crate::stats::AttuneStats;
use attune_core::{Result, Snapshot, World};
use godot::prelude::*;

#[godot_api(secondary)]
impl AttuneWorld {
    /// The whole state: actors, effects, timers, tags, AI and the dice. Definitions are named, not included.
    #[func]
    fn save_state(&self) -> Reply<PackedByteArray> {
        self.read(|world| Ok(world.save()?.as_slice().into()))
    }

    /// Replaces the whole state with what `save_state` gave. The saved handles resolve again, and signals tell what
    /// differs. A damaged save changes nothing.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, bytes: PackedByteArray) -> Reply {
        Self::jump(&this, |world| world.load(bytes.as_slice()))
    }

    /// A hash of the whole state, equal on every platform for worlds that are in step.
    #[func]
    fn get_state_hash(&self) -> Reply<i64> {
        self.read(|world| Ok(world.hash() as i64))
    }

    /// Makes an empty snapshot, to be captured into as often as needed, and gives its handle.
    #[func(gd_self)]
    fn create_snapshot(this: Gd<Self>) -> Reply<i64> {
        Self::write(&this, |world| Ok(world.create_snapshot()?.to_bits() as i64))
    }

    /// Copies the whole state into the snapshot, reusing its memory.
    #[func(gd_self)]
    fn capture_snapshot(this: Gd<Self>, snapshot: i64) -> Reply {
        Self::write(&this, |world| world.capture_snapshot(Snapshot::from_bits(snapshot as u64)))
    }

    /// Puts back what the snapshot holds. Signals tell what differs, and a replay does not show a cue a second time.
    #[func(gd_self)]
    fn restore_snapshot(this: Gd<Self>, snapshot: i64) -> Reply {
        Self::jump(&this, |world| world.restore_snapshot(Snapshot::from_bits(snapshot as u64)))
    }

    /// Says that no replay follows the last restore, as with an undo, so that cues show again at once.
    #[func(gd_self)]
    fn end_replay(this: Gd<Self>) -> Reply {
        Self::write(&this, |world| {
            world.end_replay();
            Ok(())
        })
    }

    /// Frees a snapshot.
    #[func(gd_self)]
    fn destroy_snapshot(this: Gd<Self>, snapshot: i64) -> Reply {
        Self::write(&this, |world| world.destroy_snapshot(Snapshot::from_bits(snapshot as u64)))
    }
}

impl AttuneWorld {
    fn jump(this: &Gd<Self>, jump: impl FnOnce(&mut World) -> Result<()>) -> Reply {
        let (roster, mut changed) = (this.bind().roster.clone(), Vec::new());
        let result = Self::write(this, |world| roster.follow(world, jump).map(|nodes| changed = nodes));
        changed.into_iter().for_each(AttuneStats::follow_actor);
        result
    }
}
