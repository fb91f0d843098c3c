//! An actor as the server last saw it, with the version at which each fact changed.

use super::Server;
use crate::network::fact::{Fact, pair_up};
use crate::{Actor, EffectHandle, World};

/// Past this many facts that no longer hold, the older half is forgotten.
const MAX_GONE: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Stamped {
    pub fact: Fact,
    pub version: u64,
}

#[derive(Default)]
pub(super) struct Mirror {
    actor: Actor,
    /// In order of key.
    pub facts: Vec<Stamped>,
    /// A client that has acknowledged less than this has missed a forgotten removal, and needs the whole actor.
    pub floor: u64,
    /// When it last changed for a peer without timers, and for one with.
    changed: [u64; 2],
    rows: RowNumbers,
}

/// Short numbers for an actor's rows. They rise in order of application, and are not used again.
#[derive(Default)]
pub(super) struct RowNumbers {
    numbered: Vec<(EffectHandle, u32)>,
    last: u32,
}

impl RowNumbers {
    /// The number of the row at `place`. Places must be asked for in order, and then [`RowNumbers::finish`] called.
    pub fn number(&mut self, place: usize, handle: EffectHandle) -> u32 {
        match self.numbered[place..].iter().position(|&(known, _)| known == handle) {
            Some(ended) => drop(self.numbered.drain(place..place + ended)),
            None => {
                // Only a rollback or a load puts a new row before old ones, which then need new numbers too.
                self.numbered.truncate(place);
                self.last = self.last.wrapping_add(1).max(1);
                self.numbered.push((handle, self.last));
            }
        }
        self.numbered[place].1
    }

    pub fn finish(&mut self, rows: usize) {
        self.numbered.truncate(rows);
    }
}

impl Mirror {
    pub fn changed(&self, timers: bool) -> u64 {
        self.changed[usize::from(timers)]
    }

    fn forget_old_removals(&mut self) {
        let removals = || self.facts.iter().filter(|stamped| stamped.fact.is_gone()).map(|stamped| stamped.version);
        if removals().count() > MAX_GONE {
            let floor = removals().min().unwrap_or(0).midpoint(removals().max().unwrap_or(0));
            self.facts.retain(|stamped| !stamped.fact.is_gone() || stamped.version > floor);
            self.floor = floor;
        }
    }
}

impl Server {
    pub(super) fn mirror(&self, shown: Actor) -> &Mirror {
        self.mirrors[shown.slot()].as_ref().expect("an actor is mirrored before it is shown")
    }

    pub(super) fn update_mirror(&mut self, world: &World, slot: usize, timers: bool) {
        if slot >= self.mirrors.len() {
            self.mirrors.resize_with(slot + 1, || None);
        }
        let (mirror, version, actor) = (self.mirrors[slot].get_or_insert_default(), self.version, world.actor_in(slot));
        if mirror.actor != actor {
            mirror.facts.clear();
            mirror.rows.numbered.clear();
            (mirror.actor, mirror.floor, mirror.changed, mirror.rows.last) = (actor, 0, [version; 2], 0);
        }
        self.gathered.clear();
        world.gather_values(slot, timers, &mut self.names, &mut self.gathered);
        if timers {
            world.gather_rows(slot, &mut mirror.rows, &mut self.names, &mut self.gathered);
        } else {
            mirror.rows.finish(0);
        }
        self.gathered.sort_unstable_by_key(Fact::key);

        self.merged.clear();
        let mut ended_row = None;
        for (key, old, new) in pair_up(&mirror.facts, &self.gathered, |stamped| stamped.fact.key()) {
            if ended_row == Some(key.row) {
                continue;
            }
            if new.is_none() && key.heads_row() {
                ended_row = Some(key.row);
            }
            let fact = new.copied().unwrap_or(Fact::Gone(key));
            self.merged.push(old.copied().filter(|old| old.fact == fact).unwrap_or_else(|| {
                mirror.changed[usize::from(key.needs_timers())..].fill(version);
                Stamped { fact, version }
            }));
        }
        if mirror.changed(true) == version {
            mirror.facts.clone_from(&self.merged);
            mirror.forget_old_removals();
        }
    }
}
