//! One subscription: which events it takes, and where they go.

use super::{Event, EventKinds};
use crate::store::Link;
use crate::{Actor, Tag};
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Which events a subscription is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// The kinds.
    pub kinds: EventKinds,
    /// One actor, or null for all.
    pub actor: Actor,
    /// One attribute (for changed and clamped events) or one tag (for the rest), or no tag for all.
    pub subject: Tag,
}

impl Filter {
    #[inline]
    pub(super) fn accepts(&self, kind: EventKinds, subject: Tag) -> bool {
        self.kinds.intersects(kind) && (self.subject.is_null() || self.subject == subject)
    }

    /// The chain that it is filed in: 0 for all actors, else one past the actor's slot.
    pub(super) fn owner(&self) -> usize {
        if self.actor.is_null() { 0 } else { self.actor.slot() + 1 }
    }
}

/// A callback for events.
pub type Listener = Box<dyn Fn(&Event) + Send + Sync>;

/// Says whether anyone cares about one kind of event on an actor just now. It runs inside the write.
pub type Interest = Box<dyn Fn(Actor, EventKinds) -> bool + Send + Sync>;

pub(super) struct Receiver {
    subscribed: AtomicBool,
    listener: Listener,
}

/// An event on its way to a listener. It no longer needs the world, so the listener may use that freely.
pub struct Delivery {
    receiver: Arc<Receiver>,
    event: Event,
}

impl Delivery {
    #[inline]
    pub(super) fn new(receiver: &Arc<Receiver>, event: &Event) -> Self {
        Self { receiver: Arc::clone(receiver), event: *event }
    }

    /// Calls the listener, unless its subscription has ended meanwhile.
    #[inline]
    pub fn run(&self) {
        if self.receiver.subscribed.load(Ordering::Acquire) {
            (self.receiver.listener)(&self.event);
        }
    }
}

pub(super) struct Subscriber {
    pub filter: Filter,
    /// Without one, events wait to be drained.
    pub receiver: Option<Arc<Receiver>>,
    pub interest: Option<Interest>,
    /// A hook has asked for it to end, so what its interest refers to may be gone.
    pub is_leaving: Cell<bool>,
    pub link: Link,
}

impl Subscriber {
    pub fn new(filter: Filter, listener: Option<Listener>) -> Self {
        let receiver = listener.map(|listener| Arc::new(Receiver { subscribed: AtomicBool::new(true), listener }));
        Self { filter, receiver, interest: None, is_leaving: Cell::new(false), link: Link::UNLINKED }
    }

    #[inline]
    pub fn cares(&self, actor: Actor, kind: EventKinds) -> bool {
        self.interest.as_ref().is_none_or(|interest| !self.is_leaving.get() && interest(actor, kind))
    }

    pub fn set_listening(&self, listening: bool) {
        let listening = listening && !self.is_leaving.get();
        self.receiver.iter().for_each(|receiver| receiver.subscribed.store(listening, Ordering::Release));
    }
}

impl Drop for Subscriber {
    fn drop(&mut self) {
        self.set_listening(false);
    }
}

crate::store::linked!(Subscriber => link);
