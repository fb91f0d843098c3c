//! Rollback. A snapshot belongs to its world, and ends with it.

use attune_core::{Result, Snapshot};
use attune_host::WorldHandle;
use macro_rules_attribute::apply;

use crate::boundary::{Out, export};

/// Makes an empty snapshot, to be captured into as often as needed.
#[apply(export)]
fn attune_snapshot_create(world: WorldHandle, snapshot: Out<Snapshot>) -> Result<()> {
    world.write(|world| world.create_snapshot().map(|created| snapshot.set(created)))
}

/// Copies the whole state into a snapshot. Once the snapshot has been large enough, this allocates nothing.
#[apply(export)]
fn attune_snapshot_capture(world: WorldHandle, snapshot: Snapshot) -> Result<()> {
    world.write(|world| world.capture_snapshot(snapshot))
}

/// Puts back what a snapshot holds. Listeners hear what differs, and a replay does not show a cue a second time.
///
/// The subscriptions of a despawned actor sleep for as long as a snapshot holds it, and a restore wakes them.
/// Unsubscribe before freeing what a callback uses.
#[apply(export)]
fn attune_snapshot_restore(world: WorldHandle, snapshot: Snapshot) -> Result<()> {
    world.write(|world| world.restore_snapshot(snapshot))
}

/// Says that no replay follows the last restore, as with an undo: looping cues are put right, and cues may show again.
#[apply(export)]
fn attune_snapshot_end_replay(world: WorldHandle) -> Result<()> {
    world.write(|world| {
        world.end_replay();
        Ok(())
    })
}

/// Frees a snapshot.
#[apply(export)]
fn attune_snapshot_destroy(world: WorldHandle, snapshot: Snapshot) -> Result<()> {
    world.write(|world| world.destroy_snapshot(snapshot))
}

/// A hash of the whole state, equal on every platform for worlds that are in step.
#[apply(export)]
fn attune_world_hash(world: WorldHandle, hash: Out<u64>) -> Result<()> {
    hash.set(world.read(|world| Ok(world.hash()))?);
    Ok(())
}
