//! Saves and rollback.

use super::AttuneWorld;
use super::writer::{Writer, world_writes};
use crate::reply::{Reply, report_failure};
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

    /// Puts back what the snapshot holds. Signals tell what differs, and a replay does not show a cue a second time.
    #[func(gd_self)]
    fn restore_snapshot(this: Gd<Self>, snapshot: i64) -> Reply {
        Self::jump(&this, |world| world.restore_snapshot(Snapshot::from_bits(snapshot as u64)))
    }
}

world_writes!(
impl Writer {
    /// Makes an empty snapshot, to be captured into as often as needed, and gives its handle.
    fn create_snapshot(self) -> Reply<i64> {
        self.write(|world| Ok(world.create_snapshot()?.to_bits() as i64))
    }

    /// Copies the whole state into the snapshot, reusing its memory.
    fn capture_snapshot(self, snapshot: i64) -> Reply {
        self.write(|world| world.capture_snapshot(Snapshot::from_bits(snapshot as u64)))
    }

    /// Says that no replay follows the last restore, as with an undo, so that cues show again at once.
    fn end_replay(self) -> Reply {
        self.write(|world| {
            world.end_replay();
            Ok(())
        })
    }

    /// Frees a snapshot.
    fn destroy_snapshot(self, snapshot: i64) -> Reply {
        self.write(|world| world.destroy_snapshot(Snapshot::from_bits(snapshot as u64)))
    }
}
);

impl AttuneWorld {
    fn jump(this: &Gd<Self>, jump: impl FnOnce(&mut World) -> Result<()>) -> Reply {
        let (handle, roster, mut changed) = (this.bind().handle()?, this.bind().roster.clone(), Vec::new());
        let result = Writer(handle).write(|world| roster.follow(world, jump).map(|nodes| changed = nodes));
        changed.iter().for_each(|node| report_failure(AttuneStats::follow_actor(node)));
        result
    }
}
