//! Hooks and the job system: the host's code, run inside a call.

use std::ffi::c_void;
use std::sync::Arc;

use attune_core::executor::JobSystem;
use attune_core::{Actor, Result};
use attune_host::WorldHandle;
use macro_rules_attribute::apply;

use crate::abi;
use crate::boundary::{User, export, invalid, twin};

/// Sets the pre-change hook, or clears it with null. It sees every actor if `every_actor` is 1, and otherwise those
/// given to `attune_actor_set_hooked`. It is not called for a set, or for the end of an effect.
#[apply(export)]
fn attune_world_set_pre_change_hook(
    world: WorldHandle,
    hook: abi::PreChangeHook,
    user: User,
    every_actor: bool,
) -> Result<()> {
    let hook = hook.0.map(|hook| {
        attune_host::pre_change_hook(world, move |actor, attribute, attempted| {
            // SAFETY: the host keeps its function and `user` valid until it replaces the hook or destroys the world.
            unsafe { hook(user.pointer(), world.to_bits(), actor.to_bits(), attribute.to_bits(), attempted) }
        })
    });
    world.write(|world| {
        world.set_pre_change_hook(hook, every_actor);
        Ok(())
    })
}

/// Chooses whether the pre-change hook sees an actor.
#[apply(export)]
fn attune_actor_set_hooked(world: WorldHandle, actor: Actor, hooked: bool) -> Result<()> {
    world.write_or_defer(|world| world.check_actor(actor), move |world| world.set_hooked(actor, hooked))
}

/// Sets the magnitude hook, or clears it with null. It is called for the definitions that ask for it.
#[apply(export)]
fn attune_world_set_magnitude_hook(world: WorldHandle, hook: abi::MagnitudeHook, user: User) -> Result<()> {
    let hook = hook.0.map(|hook| {
        // SAFETY: the host keeps its function and `user` valid until it replaces the hook or destroys the world.
        attune_host::magnitude_hook(world, move |query| unsafe { hook(user.pointer(), world.to_bits(), twin(query)) })
    });
    world.write(|world| {
        world.set_magnitude_hook(hook);
        Ok(())
    })
}

/// Runs bulk work on the host's threads, or on Attune's own again if `parallel_for` is null. `threads` is how many
/// jobs the host runs at once, the calling thread's included.
#[apply(export)]
fn attune_world_set_job_system(
    world: WorldHandle,
    parallel_for: abi::ParallelFor,
    user: User,
    threads: u32,
) -> Result<()> {
    let jobs = match parallel_for.0 {
        None => None,
        Some(_) if threads == 0 => {
            return Err(invalid("`threads` is 0, but a job system runs at least one job at a time"));
        }
        Some(parallel_for) => Some(Arc::new(HostJobs { world, parallel_for, user, threads }) as Arc<dyn JobSystem>),
    };
    world.write(|world| {
        world.set_job_system(jobs);
        Ok(())
    })
}

struct HostJobs {
    world: WorldHandle,
    parallel_for: unsafe extern "C" fn(*mut c_void, u32, abi::Job, *mut c_void),
    user: User,
    threads: u32,
}

impl JobSystem for HostJobs {
    fn threads(&self) -> u32 {
        self.threads
    }

    fn run(&self, count: u32, job: &(dyn Fn(u32) + Sync)) {
        unsafe extern "C" fn run_job(context: *mut c_void, index: u32) {
            // SAFETY: `context` is the address of `job`, which outlives the host's `parallel_for`.
            unsafe { (*context.cast::<&(dyn Fn(u32) + Sync)>())(index) }
        }
        let context = (&raw const job).cast_mut().cast();
        // SAFETY: the host keeps its function and `user` valid until it replaces them or destroys the world.
        let run = || unsafe { (self.parallel_for)(self.user.pointer(), count, abi::Job(Some(run_job)), context) };
        attune_host::shut_out(self.world, run);
    }
}
