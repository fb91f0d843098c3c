//! The world: its definitions, its state, and what it lends each write.

use crate::ai::Ai;
use crate::attribute::{Attribute, AttributeId, Audience, Stale};
use crate::definition::Catalog;
use crate::effect::Effects;
use crate::event::Events;
use crate::executor::{Executor, InstructionSet, JobSystem};
use crate::hook::Hooks;
use crate::limits::{self, MAX_TICK_RATE};
use crate::network::Network;
use crate::reaction::Reactions;
use crate::schedule::Clock;
use crate::snapshot::{Appearances, Snapshots};
use crate::store::{NONE, Plane, Slots, bytes};
use crate::tag::{TagSets, TagTable};
use crate::{EffectHandle, Result, Tag};
use educe::Educe;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::sync::Arc;

/// How a world is made. Zero means the default for each.
#[derive(Clone, Copy, Debug, Default)]
pub struct WorldOptions {
    /// The most actors. At 0 the world grows.
    pub capacity: u32,
    /// How many choices utility AI picks between.
    pub score_slots: u32,
    /// What a second is in definitions and in [`World::advance_seconds`]. The default is 60.
    pub ticks_per_second: u32,
    /// Seeds chance rolls.
    pub seed: u64,
    /// A client world ignores writes and takes replicated state.
    pub client: bool,
    /// The most threads for a bulk pass, the caller's included. The default is one for each core.
    pub threads: u32,
    /// The vector instructions to use. Results never depend on them.
    pub instruction_set: InstructionSet,
}

/// A world's settings and size.
#[derive(Clone, Copy, Debug)]
pub struct WorldInfo {
    /// As it was made, with the defaults filled in.
    pub options: WorldOptions,
    /// Live actors.
    pub actors: usize,
    /// One past the highest slot ever used.
    pub slots: usize,
    /// Running effects.
    pub effects: usize,
    /// Pending payloads.
    pub payloads: usize,
    /// The present tick.
    pub tick: u64,
    /// The bytes that its state takes.
    pub memory_bytes: usize,
}

/// Everything that a rollback puts back. `clone_from` copies it into the memory of an earlier copy.
#[derive(Educe)]
#[educe(Clone)]
pub(crate) struct State {
    pub clock: Clock,
    pub actors: Slots,
    /// By slot, as far as the last actor that has one: its profile's number, or `NONE`.
    pub profiles: Vec<u32>,
    /// The actors that asked for the pre-change hook. It is the host's setting, so it is neither saved nor hashed.
    pub hooked: Plane,
    /// By attribute id.
    pub attributes: Vec<Attribute>,
    pub tags: TagSets,
    pub effects: Effects,
    pub ai: Ai,
    /// On a client, the stack count that the server gave for an actor's cue.
    pub replicated_stacks: FxHashMap<(u32, Tag), u32>,
}

impl State {
    pub fn new(score_slots: u32) -> Result<Self> {
        Ok(Self {
            clock: Clock::default(),
            actors: Slots::default(),
            profiles: Vec::new(),
            hooked: Plane::default(),
            attributes: Vec::new(),
            tags: TagSets::default(),
            effects: Effects::default(),
            ai: Ai::new(score_slots)?,
            replicated_stacks: FxHashMap::default(),
        })
    }

    #[inline]
    pub fn profile_of(&self, slot: usize) -> Option<u32> {
        self.profiles.get(slot).copied().filter(|&number| number != NONE)
    }
}

/// Buffers kept between calls, so that a warm world does not allocate.
#[derive(Default)]
pub(crate) struct Scratch {
    pub stale: Stale,
    pub pulses: Vec<(u64, u32)>,
    pub expiries: Vec<u32>,
    pub handles: Vec<EffectHandle>,
    pub metrics: Vec<AttributeId>,
    pub appearances: RefCell<Appearances>,
    pub matches: RefCell<Vec<u64>>,
    pub condition_masks: RefCell<[Vec<u64>; 3]>,
}

/// Actors, their attributes, tags, effects and abilities, and the definitions that they share.
///
/// Every read is up to date. A call that fails has changed nothing, unless its error is about what the write went on
/// to cause: the cascade limit, a hook's answer or a hook's own write.
pub struct World {
    pub(crate) state: State,
    pub(crate) catalog: Catalog,
    pub(crate) tags: TagTable,
    pub(crate) events: Events,
    pub(crate) reactions: Reactions,
    pub(crate) hooks: Hooks,
    pub(crate) snapshots: Snapshots,
    pub(crate) network: Network,
    pub(crate) scratch: Scratch,
    pub(crate) executor: Executor,
    /// `None` if it grows.
    pub(crate) capacity: Option<usize>,
    pub(crate) client: bool,
    pub(crate) audience: Audience,
}

impl World {
    /// Makes an empty world.
    pub fn new(options: WorldOptions) -> Result<Self> {
        limits::check(options.ticks_per_second as usize, MAX_TICK_RATE as usize, "ticks a second")?;
        let state =
            State { clock: Clock { seed: options.seed, ..Clock::default() }, ..State::new(options.score_slots)? };
        let mut world = Self {
            state,
            catalog: Catalog::new(if options.ticks_per_second == 0 { 60 } else { options.ticks_per_second }),
            tags: TagTable::default(),
            events: Events::default(),
            reactions: Reactions::default(),
            hooks: Hooks::default(),
            snapshots: Snapshots::default(),
            network: Network::default(),
            scratch: Scratch::default(),
            executor: Executor::new(options.threads, options.instruction_set)?,
            capacity: (options.capacity != 0).then_some(options.capacity as usize),
            client: options.client,
            audience: Audience::default(),
        };
        world.grow_to(options.capacity as usize)?;
        Ok(world)
    }

    /// Its settings and size.
    pub fn info(&self) -> WorldInfo {
        let State { clock, actors, profiles, attributes, tags, effects, ai, .. } = &self.state;
        let columns: usize = attributes.iter().map(Attribute::memory_bytes).sum();
        WorldInfo {
            options: WorldOptions {
                capacity: self.capacity.unwrap_or(0) as u32,
                score_slots: ai.score_slots(),
                ticks_per_second: self.catalog.tick_rate,
                seed: clock.seed,
                client: self.client,
                threads: self.executor.threads(),
                instruction_set: self.executor.instruction_set(),
            },
            actors: actors.count(),
            slots: actors.high_water(),
            effects: self.effect_count(),
            payloads: self.payload_count(),
            tick: clock.now,
            memory_bytes: actors.memory_bytes()
                + bytes(profiles)
                + columns
                + tags.memory_bytes()
                + effects.memory_bytes()
                + ai.memory_bytes(),
        }
    }

    /// Makes it a client world, or gives it authority.
    pub fn set_client(&mut self, client: bool) {
        self.client = client;
        if !client {
            self.leave_server();
        }
    }

    /// Runs bulk passes on the host's threads, or on Attune's own again if `None`.
    pub fn set_job_system(&mut self, jobs: Option<Arc<dyn JobSystem>>) {
        self.executor.set_job_system(jobs);
    }
}
