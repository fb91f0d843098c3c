//! What the helper threads cost the host. This is one test, because it counts the whole process's threads and memory.

#![cfg(not(target_family = "wasm"))]

use std::alloc::System;
use std::sync::Barrier;
use std::sync::atomic::{AtomicU32, Ordering};

use attune_core::ai::{Aggregate, Consideration, Curve};
use attune_core::executor::Executor;
use attune_core::{Actor, Gate, InstructionSet, SimpleAbility, Tag, World, WorldOptions};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

static THREADS_SEEN: AtomicU32 = AtomicU32::new(0);
static THREADS_ENDED: AtomicU32 = AtomicU32::new(0);

/// Lives as long as its thread.
struct Witness;

impl Drop for Witness {
    fn drop(&mut self) {
        THREADS_ENDED.fetch_add(1, Ordering::Relaxed);
    }
}

thread_local! {
    static WITNESS: Witness = {
        THREADS_SEEN.fetch_add(1, Ordering::Relaxed);
        Witness
    };
}

/// Returns only once three threads are in the pass together.
fn meet(executor: &Executor) {
    let barrier = Barrier::new(3);
    executor.for_each(&mut [(); 3], |()| _ = WITNESS.with(|_| barrier.wait()));
}

#[test]
fn helpers_are_shared_do_not_allocate_and_end_with_the_last_world() -> attune_core::Result<()> {
    let mut world = World::new(WorldOptions { score_slots: 2, threads: 3, ..WorldOptions::default() })?;
    (0..2).try_for_each(|_| Executor::new(3, InstructionSet::Auto).map(|executor| meet(&executor)))?;
    assert_eq!(THREADS_SEEN.load(Ordering::Relaxed), 3);

    world.load_definitions(br#"{ "attributes": [{ "name": "Mana" }] }"#)?;
    world.spawn_batch(Tag::NULL, &mut vec![Actor::NULL; 100_000])?;
    let mana = Tag::from_name("Mana")?;
    let spell = SimpleAbility { cost_attribute: mana, ..SimpleAbility::default() };
    let considerations = [Consideration { attribute: mana, curve: Curve::smoothstep(0.0, 1.0), weight: 1.0 }; 2];
    let mut decide = |tick| {
        world.ai_set_variance_all(0.1)?;
        (0..2).try_for_each(|slot| world.ai_score(slot, Gate::Inline(&spell), &considerations, Aggregate::Product))?;
        world.ai_perturb(1, tick, 0.0, 1.0)?;
        world.ai_select(0.0).map(drop)
    };
    decide(0)?;
    let warm = Region::new(ALLOCATOR);
    (1..25).try_for_each(decide)?;
    // The standard library's locks allocate on Apple's systems, and each threaded pass makes one.
    if cfg!(not(target_vendor = "apple")) {
        assert_eq!((warm.change().allocations, warm.change().reallocations), (0, 0));
    }

    assert_eq!(THREADS_ENDED.load(Ordering::Relaxed), 0);
    drop(world);
    assert_eq!(THREADS_ENDED.load(Ordering::Relaxed), 2);
    Ok(())
}
