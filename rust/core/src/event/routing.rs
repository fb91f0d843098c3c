//! The world's subscriptions, and the two queues that events wait in.

use super::replay::ReplayLog;
use super::subscriber::Subscriber;
use super::{Delivery, Event, EventKinds, Filter, Interest, Listener};
use crate::limits::MAX_WAITING_EVENTS;
use crate::network::Changes;
use crate::store::{Chains, Plane, Slots};
use crate::{Actor, Subscription, Tag};
use std::collections::VecDeque;

/// Whether a queue of either type can take one more.
macro_rules! has_room {
    ($queue:expr) => {
        $queue.len() < MAX_WAITING_EVENTS && ($queue.len() < $queue.capacity() || $queue.try_reserve(1).is_ok())
    };
}

#[derive(Default)]
pub(crate) struct Events {
    slots: Slots,
    subscribers: Vec<Subscriber>,
    chains: Chains,
    /// The slots of actors with subscriptions of their own.
    watched: Plane,
    /// How many subscriptions there are for each kind, and the kinds that have any.
    counts: [u32; EventKinds::COUNT],
    wanted: EventKinds,
    /// The subscriptions of actors that are gone, but that a snapshot could bring back.
    sleepers: Vec<Subscription>,
    pub replay: Option<Box<ReplayLog>>,
    /// It exists while the world has peers, and wants the one-off events as a subscriber would.
    pub changes: Option<Box<Changes>>,
    pub deliveries: Vec<Delivery>,
    pub drainable: VecDeque<Event>,
    /// An event found its queue full.
    pub overflowed: bool,
}

impl Events {
    pub fn subscription_count(&self) -> usize {
        self.slots.count()
    }

    /// Whether anyone subscribed to one of the kinds.
    #[inline(always)]
    pub fn wants(&self, kinds: EventKinds) -> bool {
        self.wanted.intersects(kinds)
    }

    fn world_wide(&self, kind: EventKinds, subject: Tag) -> impl Iterator<Item = &Subscriber> {
        let subscribers = self.chains.iter(0, &self.subscribers).map(|index| &self.subscribers[index]);
        subscribers.filter(move |subscriber| subscriber.filter.accepts(kind, subject))
    }

    pub fn wants_from_everyone(&self, kind: EventKinds, subject: Tag) -> bool {
        self.world_wide(kind, subject).any(|subscriber| subscriber.interest.is_none())
    }

    /// For each subscription for all actors, whether it would take such an event on an actor.
    pub fn interests(&self, kind: EventKinds, subject: Tag) -> impl Iterator<Item = impl Fn(Actor) -> bool> {
        self.world_wide(kind, subject).map(move |subscriber| move |actor| subscriber.cares(actor, kind))
    }

    /// Stops calling the host's code for a subscription that is about to end.
    pub fn silence(&self, subscription: Subscription) {
        if self.holds(subscription) {
            let subscriber = &self.subscribers[subscription.slot()];
            subscriber.is_leaving.set(true);
            subscriber.set_listening(false);
        }
    }

    /// Ends the silenced subscriptions, once the reactions that would have ended them have been dropped.
    #[cold]
    pub fn end_silenced(&mut self) {
        for index in 0..self.subscribers.len() {
            if self.subscribers[index].is_leaving.get() {
                self.end(index);
            }
        }
    }

    /// The subscription must not have ended.
    pub fn set_interest(&mut self, subscription: Subscription, interest: Option<Interest>) {
        self.subscribers[subscription.slot()].interest = interest;
    }

    /// Whether a subscription to one of the kinds is for all actors.
    pub fn has_world_wide(&self, kinds: EventKinds) -> bool {
        self.chains.iter(0, &self.subscribers).any(|index| self.subscribers[index].filter.kinds.intersects(kinds))
    }

    /// The actors that may have subscriptions of their own to the kind, if any do.
    pub fn watched_actors(&self, kind: EventKinds) -> Option<&Plane> {
        (self.wants(kind) && !self.watched.words.is_empty()).then_some(&self.watched)
    }

    pub fn subscribe(&mut self, filter: Filter, listener: Option<Listener>) -> Subscription {
        let index = self.slots.take_lowest();
        if index >= self.subscribers.len() {
            self.subscribers.resize_with(index + 1, || Subscriber::new(filter, None));
        }
        self.subscribers[index] = Subscriber::new(filter, listener);
        self.chains.append(filter.owner(), index, &mut self.subscribers);
        self.count(filter, true);
        Subscription::new(index, self.slots.generation(index))
    }

    pub fn holds(&self, subscription: Subscription) -> bool {
        self.slots.holds(subscription.slot(), subscription.generation())
    }

    /// Does nothing if it has ended.
    pub fn unsubscribe(&mut self, subscription: Subscription) {
        if self.holds(subscription) {
            self.end(subscription.slot());
        }
    }

    /// Ends the subscriptions of an actor that is gone, or puts them to sleep if it `may_return`.
    #[inline]
    pub fn forget(&mut self, actor: Actor, may_return: impl FnOnce() -> bool) {
        if self.chains.first(actor.slot() + 1).is_some() {
            self.part_with(actor, may_return());
        }
    }

    fn part_with(&mut self, actor: Actor, may_return: bool) {
        let mut next = self.chains.first(actor.slot() + 1);
        while let Some(index) = next {
            next = self.subscribers[index].link.next();
            if self.subscribers[index].filter.actor == actor {
                if may_return { self.put_to_sleep(index) } else { self.end(index) }
            }
        }
    }

    fn put_to_sleep(&mut self, index: usize) {
        self.subscribers[index].set_listening(false);
        self.sleepers.push(Subscription::new(index, self.slots.generation(index)));
    }

    /// Ends the sleeping subscriptions of the actors that can no longer come back.
    pub fn end_sleepers(&mut self, may_return: impl Fn(Actor) -> bool) {
        let mut sleepers = std::mem::take(&mut self.sleepers);
        sleepers.retain(|sleeper| {
            let lost = !may_return(self.subscribers[sleeper.slot()].filter.actor);
            if lost {
                self.unsubscribe(*sleeper);
            }
            !lost
        });
        self.sleepers = sleepers;
    }

    /// Wakes, ends or puts to sleep each actor's subscriptions, after all the actors were replaced.
    pub fn follow_actors(&mut self, actors: &Slots, may_return: impl Fn(Actor) -> bool) {
        self.sleepers.clear();
        for index in 0..self.subscribers.len() {
            let actor = self.subscribers[index].filter.actor;
            // A replay hands the handles of actors that are yet to be spawned out again, perhaps to others.
            let was_spawned = || actors.generations().get(actor.slot()).is_some_and(|&now| now > actor.generation());
            if actor.is_null() || !self.slots.is_taken(index) {
                continue;
            }
            if actors.holds(actor.slot(), actor.generation()) {
                self.subscribers[index].set_listening(true);
            } else if was_spawned() && may_return(actor) {
                self.put_to_sleep(index);
            } else {
                self.end(index);
            }
        }
    }

    /// Starts to keep what a replay of up to `window` ticks must know.
    pub fn remember(&mut self, window: u64) {
        self.replay.get_or_insert_with(|| Box::new(ReplayLog::new(window)));
    }

    fn end(&mut self, index: usize) {
        let filter = self.subscribers[index].filter;
        self.chains.remove(filter.owner(), index, &mut self.subscribers);
        self.subscribers[index] = Subscriber::new(filter, None);
        self.slots.release(index);
        self.count(filter, false);
    }

    /// Nobody wants anything until [`Events::unmute`].
    pub fn mute(&mut self) {
        self.wanted = EventKinds::default();
    }

    pub fn unmute(&mut self) {
        self.wanted = EventKinds(self.counts.iter().rfold(0, |kinds, &count| kinds << 1 | u32::from(count != 0)));
        if self.changes.is_some() {
            self.wanted = self.wanted | Changes::ONE_OFFS;
        }
    }

    /// Starts or stops noting changes. Gives what noted them before.
    pub fn track(&mut self, changes: Option<Box<Changes>>) -> Option<Box<Changes>> {
        let before = std::mem::replace(&mut self.changes, changes);
        self.unmute();
        before
    }

    fn count(&mut self, filter: Filter, added: bool) {
        for (bit, count) in self.counts.iter_mut().enumerate() {
            let step = filter.kinds.0 >> bit & 1;
            *count = if added { *count + step } else { *count - step };
        }
        self.unmute();
        if !filter.actor.is_null() {
            self.watched.set(filter.actor.slot(), self.chains.first(filter.owner()).is_some());
        }
    }

    /// Queues the event for its subscribers. Gives false if a replay must not show it again.
    #[inline]
    pub fn route(&mut self, event: &Event) -> bool {
        let Some(log) = &mut self.replay else {
            self.queue(event);
            return true;
        };
        log.admit(event).inspect(|event| self.queue(event)).is_some()
    }

    /// World-wide subscribers come first, then the actor's own, each in order of subscribing.
    fn queue(&mut self, event: &Event) {
        if let Some(changes) = &mut self.changes {
            changes.note(event);
        }
        let (subject, mut drainable) = (event.subject(), false);
        for owner in [0, event.actor.slot() + 1] {
            for subscriber in self.chains.iter(owner, &self.subscribers).map(|index| &self.subscribers[index]) {
                let filter = &subscriber.filter;
                match &subscriber.receiver {
                    _ if !filter.accepts(event.kind, subject) || owner != 0 && filter.actor != event.actor => {}
                    _ if !subscriber.cares(event.actor, event.kind) => {}
                    Some(_) if !has_room!(self.deliveries) => self.overflowed = true,
                    Some(receiver) => self.deliveries.push(Delivery::new(receiver, event)),
                    None => drainable = true,
                }
            }
        }
        if drainable && has_room!(self.drainable) {
            self.drainable.push_back(*event);
        } else {
            self.overflowed |= drainable;
        }
    }
}
