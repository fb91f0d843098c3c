//! What listeners have been shown, so that a replay after a rollback does not show it again.

use super::{Event, EventKinds};
use crate::{Actor, Tag};
use rustc_hash::FxHashMap;

/// The serial number of an event that a restore has undone, and that no replay has raised since.
const UNDONE: u64 = 0;

/// What makes two one-off events the same. Their values may differ, if the replay corrected something.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Occurrence {
    tick: u64,
    kind: EventKinds,
    actor: Actor,
    other: Actor,
    subject: Tag,
}

/// It exists only while the world has a snapshot.
#[derive(Default)]
pub(crate) struct ReplayLog {
    /// The most ticks that a replay covers. A restore from further back starts afresh.
    window: u64,
    serial: u64,
    /// Each recent one-off event, with its place among its equals, and its serial number.
    raised: FxHashMap<(Occurrence, u32), u64>,
    kept: Vec<((Occurrence, u32), u64)>,
    /// While a replay runs, the furthest tick that the world had reached.
    horizon: Option<u64>,
    /// The looping cues whose events are being held back, each with the stacks that listeners last heard of.
    held: FxHashMap<(Actor, Tag), u32>,
    /// The looping cues that had several stacks when the replay began.
    stacks: FxHashMap<(Actor, Tag), u32>,
    released: Vec<(Actor, Tag, u32)>,
}

impl ReplayLog {
    pub fn new(window: u64) -> Self {
        Self { window, ..Self::default() }
    }

    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// Notes a restore from tick `from` to tick `to`. Gives whether a replay is expected.
    pub fn rewind(&mut self, from: u64, to: u64, serial: u64) -> bool {
        let horizon = self.horizon.unwrap_or(0).max(from);
        self.horizon = horizon.checked_sub(to).is_some_and(|ticks| ticks <= self.window).then_some(horizon);
        self.raised.values_mut().filter(|raised| **raised > serial).for_each(|raised| *raised = UNDONE);
        self.horizon.is_some()
    }

    #[inline]
    pub fn has_caught_up(&self, now: u64) -> bool {
        self.horizon.is_some_and(|horizon| now > horizon)
    }

    /// Ends the replay, and gives what was held back, in order.
    pub fn release(&mut self) -> impl Iterator<Item = (Actor, Tag, u32)> {
        self.horizon = None;
        self.stacks.clear();
        self.released.extend(self.held.drain().map(|((actor, tag), shown)| (actor, tag, shown)));
        self.released.sort_unstable_by_key(|&(actor, tag, _)| (actor.slot(), tag));
        self.released.drain(..)
    }

    /// Lets the events that were undone, and not raised again, show when they next happen.
    pub fn forget_undone(&mut self) {
        if self.raised.values().any(|&serial| serial == UNDONE) {
            self.keep_raised(|_, serial| serial != UNDONE);
        }
    }

    /// `retain` would leave tombstones, and those make the map grow long after the game had seemed warm.
    fn keep_raised(&mut self, keep: impl Fn(&Occurrence, u64) -> bool) {
        self.kept.reserve(self.raised.capacity());
        self.kept.extend(self.raised.drain().filter(|((occurrence, _), serial)| keep(occurrence, *serial)));
        self.raised.reserve(2 * self.kept.len());
        self.raised.extend(self.kept.drain(..));
    }

    /// Listeners forget an actor when it goes, so one that comes back is announced from nothing.
    pub fn forget_actors(&mut self, is_gone: impl Fn(Actor) -> bool) {
        self.held.retain(|&(actor, _), _| !is_gone(actor));
        self.stacks.retain(|&(actor, _), _| !is_gone(actor));
    }

    /// Notes how many stacks listeners know a looping cue to have, since the event for its removal does not say.
    pub fn note_stacks(&mut self, actor: Actor, cue: Tag, stacks: u32) {
        if self.horizon.is_some() {
            self.stacks.entry((actor, cue)).or_insert(stacks);
        }
    }

    /// The event as listeners should get it, if they should.
    pub fn admit(&mut self, event: &Event) -> Option<Event> {
        match event.kind {
            EventKinds::ATTRIBUTE_CHANGED | EventKinds::EFFECT_CHANGED => Some(*event),
            EventKinds::TAG_GRANTED | EventKinds::TAG_REMOVED | EventKinds::TAG_UPDATED => {
                (!self.holds_back(event)).then_some(*event)
            }
            _ if !self.is_repeat(event) => Some(*event),
            EventKinds::CUE => None,
            _ => Some(Event { flags: event.flags | Event::REPLAYED, ..*event }),
        }
    }

    /// A looping cue would otherwise stop at each restore and start again in each replay.
    fn holds_back(&mut self, event: &Event) -> bool {
        let Some(horizon) = self.horizon else { return false };
        let (key, is_cue) =
            ((event.actor, event.tag), event.flags & Event::CUE_TAG != 0 || event.kind == EventKinds::TAG_UPDATED);
        if is_cue && event.tick <= horizon {
            let shown = self.stacks.get(&key).copied().unwrap_or((event.kind != EventKinds::TAG_GRANTED).into());
            self.held.entry(key).or_insert(shown);
        }
        self.held.contains_key(&key)
    }

    fn is_repeat(&mut self, event: &Event) -> bool {
        let &Event { tick, kind, actor, other, .. } = event;
        if self.raised.len() == self.raised.capacity() {
            let window = self.window;
            self.keep_raised(|occurrence, _| occurrence.tick + window >= tick);
        }
        let occurrence = Occurrence { tick, kind, actor, other, subject: event.subject() };
        self.serial += 1;
        self.raised.insert((occurrence, self.count_standing(occurrence)), self.serial).is_some()
    }

    /// How many of its equals were raised and not undone. They come first, so doubling and halving finds their end.
    fn count_standing(&self, occurrence: Occurrence) -> u32 {
        let stands = |place| self.raised.get(&(occurrence, place)).is_some_and(|&serial| serial != UNDONE);
        let (mut low, mut high) = (0, 0);
        while stands(high) {
            (low, high) = (high + 1, high * 2 + 1);
        }
        while low < high {
            let middle = low.midpoint(high);
            if stands(middle) { low = middle + 1 } else { high = middle }
        }
        low
    }
}
