//! An instant on each actor of a list: in runs for those that nothing watches, by the single-actor write for the rest.

use super::AttributeId;
use super::announce::nears;
use super::cell::Layout;
use super::shape::Instant;
use super::storage::Attribute;
use crate::store::Slots;
use crate::{Actor, EventKinds, Op, World};

impl World {
    /// [`World::change_if_on`] for each actor of a checked batch, with the magnitude for its place.
    #[inline(always)]
    pub(crate) fn change_each(&mut self, actors: &[Actor], id: AttributeId, op: Op, magnitude: impl Fn(usize) -> f64) {
        let mut place = 0;
        while place < actors.len() {
            let rule = &self.catalog.attributes[id as usize];
            let watched = self.may_be_hooked()
                || rule.sees_every_write()
                || rule.replicated && self.events.changes.is_some()
                || self.events.wants(EventKinds::ATTRIBUTE_CHANGED);
            if !watched && rule.formula.is_none() {
                let instant = |offset| Instant::new(op, magnitude(place + offset));
                place += self.state.attributes[id as usize].change_run(
                    &actors[place..],
                    &self.state.actors,
                    rule.alarm,
                    instant,
                );
            }
            if let Some(slot) = actors.get(place).and_then(|&actor| self.find_actor(actor)) {
                self.change_if_on(slot, id, op, magnitude(place));
                self.react();
            }
            place += 1;
        }
    }
}

impl Attribute {
    /// Stops at the first actor that needs more than its value written. Gives how many came before it.
    #[inline(never)]
    fn change_run(
        &mut self,
        actors: &[Actor],
        live: &Slots,
        alarm: Option<[f64; 2]>,
        instant: impl Fn(usize) -> Instant,
    ) -> usize {
        for (place, actor) in actors.iter().enumerate() {
            let has_it = live.holds(actor.slot(), actor.generation()) && self.is_on(actor.slot());
            let is_done = match has_it.then(|| self.layout(actor.slot())) {
                Some(Layout::Joined) => self.change_quietly(Layout::Joined, actor.slot(), alarm, instant(place)),
                Some(Layout::Split) => self.change_quietly(Layout::Split, actor.slot(), alarm, instant(place)),
                _ => false,
            };
            if !is_done {
                return place;
            }
        }
        actors.len()
    }

    /// Gives false, and does nothing, if the change would come near `alarm`.
    #[inline(always)]
    fn change_quietly(&mut self, layout: Layout, slot: usize, alarm: Option<[f64; 2]>, instant: Instant) -> bool {
        let cell = self.cell(layout, slot);
        let written = cell.written(cell.held(instant.apply(cell.start())), instant.replaces);
        let is_quiet = !alarm.is_some_and(|alarm| nears(alarm, cell.current, written.current));
        if is_quiet && written.moves {
            self.store(layout, slot, written);
        }
        is_quiet
    }
}
