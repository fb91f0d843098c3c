//! Runs event listeners outside the lock, in order and without recursion.
//!
//! The outermost call on a thread owns a queue and works through it. A call made by a listener only adds to that queue,
//! and is where a runaway cascade is cut off, so the events of the outermost call itself are always delivered.

use std::cell::RefCell;

use attune_core::limits::{MAX_CASCADE_DEPTH, MAX_CASCADE_REACTIONS};
use attune_core::{Delivery, Error, ErrorKind, Result, World};

use crate::scope::Scopes;
use crate::table::Guard;
use crate::{WorldHandle, panic};

/// On top of [`MAX_CASCADE_REACTIONS`], listeners may cause this many deliveries for each first one and each actor, so
/// that reacting to a bulk call, or with one, is not a runaway.
const REACTIONS_EACH: usize = 16;

struct Frame {
    world: WorldHandle,
    cascade: RefCell<Cascade>,
}

/// The deliveries that are running, and those that their listeners cause.
pub(crate) type Queues = [Vec<Delivery>; 2];

struct Cascade {
    /// The next generation.
    queue: Vec<Delivery>,
    /// How many listeners stand between the outermost call and the delivery that is running.
    depth: u32,
    /// How many deliveries the outermost call raised itself.
    first: usize,
    reactions: usize,
    overflow: Option<Error>,
}

thread_local! {
    static FRAMES: Scopes<Frame> = const { Scopes::new() };
}

/// Takes the world's waiting deliveries, unlocks it, and sees that they run.
pub(crate) fn deliver(handle: WorldHandle, mut guard: Guard) -> Result<()> {
    FRAMES.with(|frames| {
        frames.find(
            |frame| frame.world == handle,
            |running| {
                let resident = handle.resident(&mut guard)?;
                if let Some(frame) = running {
                    return frame.cascade.borrow_mut().extend(&mut resident.world);
                }
                let mut queues = resident.spare_queues.pop().unwrap_or_default();
                resident.world.take_deliveries(&mut queues[0]);
                drop(guard);
                run(frames, handle, queues)
            },
        )
    })
}

fn run(frames: &Scopes<Frame>, handle: WorldHandle, [mut running, queue]: Queues) -> Result<()> {
    let cascade = Cascade { queue, depth: 0, first: running.len(), reactions: 0, overflow: None };
    let frame = Frame { world: handle, cascade: RefCell::new(cascade) };
    let ran = panic::catch(|| {
        frames.enter(&frame, || {
            while !running.is_empty() {
                running.iter().for_each(Delivery::run);
                running.clear();
                frame.cascade.borrow_mut().descend(&mut running);
            }
        });
    });

    let Cascade { queue, overflow, .. } = frame.cascade.into_inner();
    // A listener may have destroyed the world. If its slot is reused and locked, there is nothing to give back.
    let guard = handle.lock();
    match (ran, guard) {
        (Err(fault), Some(guard)) => return Err(handle.end(guard, fault)),
        (Err(fault), None) => return Err(fault),
        (Ok(()), Some(mut guard)) => {
            if let Ok(resident) = handle.resident(&mut guard) {
                resident.spare_queues.push([running, queue]);
            }
        }
        (Ok(()), None) => {}
    }
    overflow.map_or(Ok(()), Err)
}

impl Cascade {
    fn descend(&mut self, running: &mut Vec<Delivery>) {
        self.depth += 1;
        if !self.queue.is_empty() {
            running.append(&mut self.queue);
        }
    }

    /// Queues what a listener's call raised, or drops it if the cascade has gone too far.
    fn extend(&mut self, world: &mut World) -> Result<()> {
        let waiting = self.queue.len();
        world.take_deliveries(&mut self.queue);
        self.reactions += self.queue.len() - waiting;
        if self.overflow.is_none() {
            self.overflow = self.check(world).err();
        }
        let Some(overflow) = &self.overflow else { return Ok(()) };
        self.queue.truncate(waiting);
        Err(overflow.clone())
    }

    fn check(&self, world: &World) -> Result<()> {
        let stop = |limit: std::fmt::Arguments| {
            let message = format_args!("event callbacks kept raising events, past {limit}; the rest were dropped");
            Err(Error::new(ErrorKind::CascadeLimit, message))
        };
        let allowed = (self.first + world.actor_count()).saturating_mul(REACTIONS_EACH);
        let allowed = allowed.saturating_add(MAX_CASCADE_REACTIONS);
        if self.depth >= MAX_CASCADE_DEPTH {
            stop(format_args!("the limit of {MAX_CASCADE_DEPTH} generations"))
        } else if self.reactions > allowed {
            stop(format_args!("the limit of {allowed} deliveries"))
        } else {
            Ok(())
        }
    }
}
