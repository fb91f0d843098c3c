//! Which actors were written to, and which one-off events were raised, since the server last looked.

use crate::limits::MAX_UNSENT_EVENTS;
use crate::store::{Plane, WORD, set_bits};
use crate::{Event, EventKinds};
use std::collections::VecDeque;

#[derive(Default)]
pub(crate) struct Changes {
    /// The actors that some peer sees. Writes to the rest are not noted.
    pub(super) seen: Plane,
    marked: Plane,
    slots: Vec<u32>,
    pub(super) everything: bool,
    pub(super) events: VecDeque<Event>,
}

impl Changes {
    /// The events that no difference in state implies.
    pub const ONE_OFFS: EventKinds =
        EventKinds::CUE.or(EventKinds::DAMAGE).or(EventKinds::ABILITY_STARTED).or(EventKinds::ABILITY_ENDED);

    #[inline(never)]
    pub fn touch(&mut self, slot: usize) {
        if self.seen.get(slot) {
            self.mark(slot);
        }
    }

    pub fn touch_mask(&mut self, mask: &[u64]) {
        for (index, word) in mask.iter().enumerate() {
            let fresh = word & self.seen.word(index) & !self.marked.word(index);
            set_bits(&[fresh]).for_each(|bit| self.mark(index * WORD + bit));
        }
    }

    pub(super) fn mark(&mut self, slot: usize) {
        if !self.marked.get(slot) {
            self.marked.set(slot, true);
            self.slots.push(slot as u32);
        }
    }

    /// Clients were sent the first raising of a replayed event.
    pub fn note(&mut self, event: &Event) {
        let slot = event.actor.slot();
        let may_be_seen = self.everything || self.seen.get(slot) || self.marked.get(slot);
        if may_be_seen && event.kind.intersects(Self::ONE_OFFS) && event.flags & Event::REPLAYED == 0 {
            if self.events.len() == MAX_UNSENT_EVENTS {
                self.events.pop_front();
            }
            self.events.push_back(*event);
        }
    }

    /// Takes the marked slots, in the order they were marked. `slots` is how many a jump may have changed.
    pub(super) fn take_slots(&mut self, slots: usize, mut visit: impl FnMut(usize) -> bool) {
        if std::mem::take(&mut self.everything) {
            (0..slots).for_each(|slot| self.mark(slot));
        }
        for slot in self.slots.drain(..).map(|slot| slot as usize) {
            self.marked.set(slot, false);
            self.seen.set(slot, visit(slot));
        }
    }
}
