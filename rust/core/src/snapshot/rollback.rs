//! Snapshots: the state, copied into memory that is used again.

use crate::attribute::Attribute;
use crate::limits::{self, MAX_SNAPSHOTS};
use crate::store::Arena;
use crate::world::State;
use crate::{Actor, Error, ErrorKind, Event, Result, Snapshot, World};

/// However low the tick rate, a restore that goes back no more than this is taken to be followed by a replay.
const LEAST_REPLAY_TICKS: u64 = 64;

struct Captured {
    state: State,
    /// The definitions that it was captured under.
    revision: u64,
    /// How many one-off events had been raised.
    serial: u64,
}

#[derive(Default)]
pub(crate) struct Snapshots(Arena<Option<Box<Captured>>>);

impl Snapshots {
    /// Whether a restore could bring the actor back.
    pub fn hold(&self, actor: Actor) -> bool {
        self.0.iter().flatten().any(|captured| captured.state.actors.holds(actor.slot(), actor.generation()))
    }

    fn get(&self, snapshot: Snapshot) -> Result<&Option<Box<Captured>>> {
        self.0.get(snapshot.slot(), snapshot.generation()).ok_or_else(|| unknown(snapshot))
    }

    fn get_mut(&mut self, snapshot: Snapshot) -> Result<&mut Option<Box<Captured>>> {
        self.0.get_mut(snapshot.slot(), snapshot.generation()).ok_or_else(|| unknown(snapshot))
    }
}

fn unknown(snapshot: Snapshot) -> Error {
    let bits = snapshot.to_bits();
    Error::new(ErrorKind::InvalidArgument, format_args!("{bits:#x} is not one of this world's snapshots"))
}

impl World {
    /// Makes an empty snapshot, to be captured into as often as needed.
    pub fn create_snapshot(&mut self) -> Result<Snapshot> {
        limits::check(self.snapshots.0.count() + 1, MAX_SNAPSHOTS, "snapshots")?;
        self.events.remember(u64::from(self.catalog.tick_rate).max(LEAST_REPLAY_TICKS));
        let (slot, generation) = self.snapshots.0.insert(None);
        Ok(Snapshot::new(slot, generation))
    }

    /// Frees a snapshot.
    pub fn destroy_snapshot(&mut self, snapshot: Snapshot) -> Result<()> {
        self.snapshots.get(snapshot)?;
        self.snapshots.0.remove(snapshot.slot());
        self.events.end_sleepers(|actor| self.snapshots.hold(actor));
        if self.snapshots.0.count() == 0 {
            self.end_replay();
            self.events.replay = None;
        }
        Ok(())
    }

    /// Copies the whole state into the snapshot. Once the snapshot has been large enough, this allocates nothing.
    pub fn capture_snapshot(&mut self, snapshot: Snapshot) -> Result<()> {
        self.check_can_roll_back()?;
        let (revision, serial) = (self.catalog.revision, self.events.replay.as_ref().map_or(0, |log| log.serial()));
        if self.snapshots.get(snapshot)?.is_none() {
            limits::check_memory(self.info().memory_bytes, "another snapshot")?;
        }
        match self.snapshots.get_mut(snapshot)? {
            Some(captured) => {
                captured.state.clone_from(&self.state);
                (captured.revision, captured.serial) = (revision, serial);
            }
            empty => *empty = Some(Box::new(Captured { state: self.state.clone(), revision, serial })),
        }
        self.events.end_sleepers(|actor| self.snapshots.hold(actor));
        Ok(())
    }

    /// Puts back what the snapshot holds, spawns and despawns included. The same calls then give the same results.
    ///
    /// Listeners hear what differs, marked [`Event::RESTORED`]. A replay does not show a cue a second time.
    pub fn restore_snapshot(&mut self, snapshot: Snapshot) -> Result<()> {
        self.check_can_roll_back()?;
        let refuse = |cause| Err(Error::new(ErrorKind::InvalidState, cause));
        let Some(captured) = self.snapshots.get(snapshot)? else {
            return refuse("nothing was captured into this snapshot");
        };
        if captured.revision != self.catalog.revision {
            return refuse("a definition has changed since this snapshot was captured");
        }
        let (before, now) = (self.note_suspects(&captured.state), self.tick());
        if let Some(log) = &mut self.events.replay {
            let both = [&self.state.actors, &captured.state.actors];
            log.forget_actors(|actor| !both.iter().all(|actors| actors.holds(actor.slot(), actor.generation())));
        }
        let (tick, serial, columns) = (captured.state.clock.now, captured.serial, captured.state.attributes.len());
        let declared_since = self.state.attributes.split_off(columns);
        self.state.clone_from(&captured.state);
        let slots = self.state.actors.len();
        self.state.attributes.extend(declared_since.iter().map(|column| Attribute::new(column.shape, slots)));
        if !declared_since.is_empty() {
            self.unheard(|world| world.work_out_attributes_from(columns));
            self.reactions.discard();
        }

        let replays = self.events.replay.as_mut().is_some_and(|log| log.rewind(now, tick, serial));
        self.follow_jump(before);
        if !replays {
            self.end_replay();
        }
        Ok(())
    }

    /// Says that the replay is over, or that none follows: looping cues are put right now, and undone cues may show again.
    pub fn end_replay(&mut self) {
        self.settle_cues();
        self.events.replay.iter_mut().for_each(|log| log.forget_undone());
    }

    /// Announces the looping cues that were held back, once the replay has passed where the world was.
    #[inline]
    pub(crate) fn watch_replay(&mut self) {
        if self.events.replay.as_ref().is_some_and(|log| log.has_caught_up(self.tick())) {
            self.settle_cues();
        }
    }

    fn settle_cues(&mut self) {
        let Some(mut log) = self.events.replay.take() else { return };
        for (actor, tag, shown) in log.release() {
            if let Some(slot) = self.find_actor(actor) {
                self.announce_tag(slot, tag, shown, self.shown_stacks(slot, tag), Event::CUE_TAG);
            }
        }
        self.events.replay = Some(log);
    }

    /// A client's effects do not run by themselves, so a copy of them would be of no use even after it leaves.
    fn check_can_roll_back(&self) -> Result<()> {
        if self.reads_deltas() {
            return Err(Error::new(ErrorKind::InvalidState, "a client that reads deltas cannot go back to before one"));
        }
        self.check_at_rest()
    }

    /// The state cannot be copied or replaced halfway through a write.
    pub(crate) fn check_at_rest(&self) -> Result<()> {
        if self.reactions.are_running() {
            return Err(Error::new(ErrorKind::InHook, "a hook cannot defer a capture, a restore or a load"));
        }
        Ok(())
    }
}
