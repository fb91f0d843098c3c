//! The node that owns a world.

mod actors;
mod ai;
mod bulk;
mod definitions;
mod events;
mod network;
pub mod search;
mod settings;
mod state;
mod time;
mod writer;

use crate::actor::Subject;
use crate::convert::data::List;
use crate::convert::{self, records, unsigned};
use crate::hooks;
use crate::reply::{Reply, report_failure};
use crate::roster::Roster;
use attune_core::{Result, World, WorldOptions};
use attune_host::WorldHandle;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use std::cell::OnceCell;

/// A world of actors and the definitions that they share, stepped in the physics frame.
///
/// It starts on its first use, and its settings and definitions are read then. An actor is an `int` handle, and 0 is
/// nobody. Only actors that need signals need an `AttuneStats` node.
///
/// A call that fails changes nothing, reports through `push_error`, and gives an `Error`, -1 for an outcome, or else an
/// empty value.
///
/// A script that extends it may define the hooks that `AttuneStats` describes, with `actor: int` as their first
/// parameter. They are asked about the actors whose own nodes do not define them.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct AttuneWorld {
    /// JSON definitions files, loaded in order when the world starts.
    #[export]
    #[var(set, hint = TYPE_STRING, hint_string = "4/13:*.json")]
    definition_files: PackedStringArray,
    /// `AttuneDefinition` resources, defined together after the files.
    #[export]
    #[var(set, hint = TYPE_STRING, hint_string = "24/17:AttuneDefinition")]
    definitions: List,
    /// Whether the world advances by the physics frame's time, before any `_physics_process`. It follows pausing and
    /// `Engine.time_scale`.
    #[export]
    #[init(val = true)]
    auto_step: bool,
    /// What a second is, in ticks.
    #[export(range = (1.0, 240.0, or_greater))]
    #[var(set)]
    #[init(val = 60)]
    ticks_per_second: i64,
    /// The most actors. At 0 the world grows.
    #[export(range = (0.0, 100_000.0, or_greater))]
    #[var(set)]
    capacity: i64,
    /// How many options utility AI chooses between.
    #[export(range = (0.0, 16.0, or_greater))]
    #[var(set)]
    score_slots: i64,
    /// Seeds chance rolls.
    #[export]
    #[var(set)]
    random_seed: i64,
    /// The most threads for a bulk pass. At 0 there is one for each core.
    #[export(range = (0.0, 64.0))]
    #[var(set)]
    threads: i64,
    /// A client world ignores writes and takes its state from a server. It may be changed at any time.
    #[export]
    #[var(set)]
    client: bool,
    started: OnceCell<Started>,
    pub roster: Roster,
    stepper: Option<Callable>,
    base: Base<Node>,
}

struct Started(WorldHandle);

impl Drop for Started {
    fn drop(&mut self) {
        report_failure(attune_host::destroy(self.0).map_err(Into::into));
    }
}

#[godot_api]
impl INode for AttuneWorld {
    // Notifications still arrive when a script overrides `_enter_tree`.
    fn on_notification(&mut self, what: NodeNotification) {
        let id = self.base().instance_id();
        match what {
            NodeNotification::PARENTED => {
                search::set_parent(id, self.base().get_parent().map(|node| node.instance_id()))
            }
            NodeNotification::UNPARENTED => search::set_parent(id, None),
            NodeNotification::ENTER_TREE => self.start_stepping(),
            NodeNotification::EXIT_TREE => self.stop_stepping(),
            _ => {}
        }
    }
}

#[godot_api]
impl AttuneWorld {
    /// An event that `subscribe` asked for: `kind`, `flags`, `actor`, `other`, `tag`, `attribute`, `effect`,
    /// `old_value`, `value` and `tick`.
    #[signal]
    fn event_raised(event: VarDictionary);

    /// The world's size: `actors`, `slots`, `effects`, `payloads`, `tick`, `threads` and `memory_bytes`.
    #[func]
    fn get_info(&self) -> Reply<VarDictionary> {
        self.read(|world| Ok(records::world(world.info())))
    }

    /// Sets `definition_files`, which is an error once the world has started. Call `load_definitions` then.
    #[func]
    fn set_definition_files(&mut self, value: PackedStringArray) {
        self.definition_files = self.until_started("definition_files", self.definition_files.clone(), value);
    }

    /// Sets `definitions`, which is an error once the world has started. Call `define_resources` then.
    #[func]
    fn set_definitions(&mut self, value: List) {
        self.definitions = self.until_started("definitions", self.definitions.clone(), value);
    }

    /// Sets `ticks_per_second`, which is an error once the world has started.
    #[func]
    fn set_ticks_per_second(&mut self, value: i64) {
        self.ticks_per_second = self.until_started("ticks_per_second", self.ticks_per_second, value);
    }

    /// Sets `capacity`, which is an error once the world has started.
    #[func]
    fn set_capacity(&mut self, value: i64) {
        self.capacity = self.until_started("capacity", self.capacity, value);
    }

    /// Sets `score_slots`, which is an error once the world has started.
    #[func]
    fn set_score_slots(&mut self, value: i64) {
        self.score_slots = self.until_started("score_slots", self.score_slots, value);
    }

    /// Sets `random_seed`, which is an error once the world has started.
    #[func]
    fn set_random_seed(&mut self, value: i64) {
        self.random_seed = self.until_started("random_seed", self.random_seed, value);
    }

    /// Sets `threads`, which is an error once the world has started.
    #[func]
    fn set_threads(&mut self, value: i64) {
        self.threads = self.until_started("threads", self.threads, value);
    }

    /// Sets `client`.
    #[func]
    fn set_client(&mut self, client: bool) {
        self.change_client(client);
    }
}

impl AttuneWorld {
    #[inline]
    pub fn handle(&self) -> Result<WorldHandle> {
        self.started.get().map_or_else(|| self.start(), |started| Ok(started.0))
    }

    #[inline]
    pub fn subject(&self, actor: i64) -> Result<Subject> {
        Ok(Subject { world: self.handle()?, actor: convert::actor(actor) })
    }

    fn read<R>(&self, read: impl FnOnce(&World) -> Result<R>) -> Reply<R> {
        Ok(self.handle()?.read(read)?)
    }

    #[cold]
    fn start(&self) -> Result<WorldHandle> {
        let handle = attune_host::create(World::new(WorldOptions {
            capacity: unsigned(self.capacity, "capacity")?,
            score_slots: unsigned(self.score_slots, "score_slots")?,
            ticks_per_second: unsigned(self.ticks_per_second, "ticks_per_second")?,
            threads: unsigned(self.threads, "threads")?,
            seed: self.random_seed as u64,
            client: self.client,
            ..WorldOptions::default()
        })?)?;
        self.started.get_or_init(|| Started(handle));
        hooks::install(handle, &self.base(), &self.roster)?;
        handle.set_logger(Some(Box::new(|line| godot_print!("Attune: {line}"))))?;
        for path in self.definition_files.as_slice() {
            report_failure(definitions::load_file(handle, path));
        }
        if !self.definitions.0.is_empty() {
            report_failure(definitions::define_resources(handle, &self.definitions));
        }
        Ok(handle)
    }
}
