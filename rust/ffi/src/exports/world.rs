//! Worlds and time.

use attune_core::{Result, StepResult, World, WorldOptions};
use attune_host::WorldHandle;
use macro_rules_attribute::apply;

use crate::abi;
use crate::boundary::{In, Optional, Out, export};

/// Creates a world. `options` may be null for the defaults.
#[apply(export)]
fn attune_world_create(options: In<abi::WorldOptions>, world: Out<WorldHandle>) -> Result<()> {
    let options = match options.optional() {
        Some(options) => options.read_sized("options")?.to_core()?,
        None => WorldOptions::default(),
    };
    world.set(attune_host::create(World::new(options)?)?);
    Ok(())
}

/// Destroys a world and everything in it. It may be called from the world's own callback or hook; no other follows on
/// this thread. A callback that another thread has already begun may still be running.
#[apply(export)]
fn attune_world_destroy(world: WorldHandle) -> Result<()> {
    attune_host::destroy(world)
}

/// Describes a world. Set `info->size` first.
#[apply(export)]
fn attune_world_get_info(world: WorldHandle, info: Out<abi::WorldInfo>) -> Result<()> {
    info.set_sized(world.read(|world| Ok(world.info()))?.into(), "info")
}

/// Makes a world a client, which ignores writes and takes replicated state, or the authority again.
#[apply(export)]
fn attune_world_set_client(world: WorldHandle, client: bool) -> Result<()> {
    world.write(|world| {
        world.set_client(client);
        Ok(())
    })
}

/// Advances by whole ticks. In each, payloads and periodic effects fire and then effects expire. `result` may be null.
#[apply(export)]
fn attune_world_step(world: WorldHandle, ticks: u64, result: Optional<StepResult>) -> Result<()> {
    world.write(|world| world.step(ticks).map(|step| result.set(step)))
}

/// Steps by as many ticks as fit in `seconds`, and carries the rest to the next call. `result` may be null.
#[apply(export)]
fn attune_world_advance_seconds(world: WorldHandle, seconds: f64, result: Optional<StepResult>) -> Result<()> {
    world.write(|world| world.advance_seconds(seconds).map(|step| result.set(step)))
}

/// Gives the ticks that a definition's duration of `seconds` lasts, for the calls that take ticks.
#[apply(export)]
fn attune_world_ticks_in(world: WorldHandle, seconds: f64, ticks: Out<u64>) -> Result<()> {
    world.read(|world| world.ticks_in(seconds).map(|whole| ticks.set(whole)))
}

/// Moves the clock: the first phase of a step, for hosts that run the three apart. Of several ticks, all but the last
/// are run whole.
#[apply(export)]
fn attune_world_advance_clock(world: WorldHandle, ticks: u64) -> Result<()> {
    world.write(|world| world.advance_clock(ticks))
}

/// Fires the payloads and periodic effects that are due: the second phase. `fired` counts the payloads, and may be
/// null.
#[apply(export)]
fn attune_world_fire_due(world: WorldHandle, fired: Optional<u64>) -> Result<()> {
    world.write(|world| world.fire_due().map(|count| fired.set(count)))
}

/// Ends the effects that are due: the third phase. `expired` may be null.
#[apply(export)]
fn attune_world_expire_due(world: WorldHandle, expired: Optional<u64>) -> Result<()> {
    world.write(|world| world.expire_due().map(|count| expired.set(count)))
}
