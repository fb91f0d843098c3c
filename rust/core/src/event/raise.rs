//! Subscribing to events, receiving them and raising them.

use super::{Delivery, Event, EventKinds, Filter, Interest, Listener};
use crate::limits::{self, MAX_SUBSCRIPTIONS, MAX_WAITING_EVENTS, finite};
use crate::{Actor, Error, ErrorKind, Occasion, Result, Subscription, Tag, World};

impl World {
    /// Asks for events. With a listener they become [`Delivery`]s; without one they wait for [`World::drain_events`].
    ///
    /// A subscription for one actor ends when the actor is despawned.
    pub fn subscribe(&mut self, filter: Filter, listener: Option<Listener>) -> Result<Subscription> {
        self.optional_slot_of(filter.actor)?;
        if filter.kinds == EventKinds::default() {
            return Err(Error::new(ErrorKind::InvalidArgument, "a subscription must name at least one kind of event"));
        }
        limits::check(self.events.subscription_count() + 1, MAX_SUBSCRIPTIONS, "subscriptions")?;
        Ok(self.events.subscribe(filter, listener))
    }

    /// Ends a subscription. Its listener gets nothing more, not even what is already on its way.
    pub fn unsubscribe(&mut self, subscription: Subscription) -> Result<()> {
        self.check_subscribed(subscription).map(|()| self.events.unsubscribe(subscription))
    }

    /// Has a subscription ask before it takes each event, for a host that cannot tell when its listeners come and go.
    ///
    /// A bulk change asks once for each actor, whether or not its value moves, and leaves those of no interest to the
    /// column pass.
    pub fn set_interest(&mut self, subscription: Subscription, interest: Option<Interest>) -> Result<()> {
        self.check_subscribed(subscription).map(|()| self.events.set_interest(subscription, interest))
    }

    pub(crate) fn check_subscribed(&self, subscription: Subscription) -> Result<()> {
        if self.events.holds(subscription) {
            return Ok(());
        }
        let bits = subscription.to_bits();
        Err(Error::new(ErrorKind::InvalidArgument, format_args!("{bits:#x} is not a subscription, or it has ended")))
    }

    /// Whether the subscription has not ended. One that sleeps until a restore brings its actor back has not.
    pub fn is_subscribed(&self, subscription: Subscription) -> bool {
        self.events.holds(subscription)
    }

    /// Whether any event waits for a listener.
    #[inline]
    pub fn has_deliveries(&self) -> bool {
        !self.events.deliveries.is_empty()
    }

    /// Moves the events that wait for listeners to the back of `queue`, for the caller to run.
    #[inline]
    pub fn take_deliveries(&mut self, queue: &mut Vec<Delivery>) {
        queue.append(&mut self.events.deliveries);
    }

    /// Takes up to `most` of the events that subscriptions without a listener asked for, oldest first.
    pub fn drain_events(&mut self, most: usize) -> impl ExactSizeIterator<Item = Event> {
        self.events.drainable.drain(..most.min(self.events.drainable.len()))
    }

    /// Raises a gameplay event on the actor, as a trigger would. Procs may answer it.
    pub fn send_event(&mut self, actor: Actor, event: Tag, other: Actor, value: f64) -> Result<()> {
        self.write((), |world| {
            let slot = world.slot_of(actor)?;
            world.optional_slot_of(other)?;
            world.raise_gameplay_event(
                slot,
                event.required("the event")?,
                other,
                Tag::NULL,
                finite(value, "the value")?,
            );
            Ok(())
        })
    }

    /// Fires a cue. Cues are not state, so a client world may fire them too.
    pub fn emit_cue(&mut self, actor: Actor, cue: Tag, attribute: Tag, magnitude: f64) -> Result<()> {
        self.cue(
            self.slot_of(actor)?,
            cue.required("the cue")?,
            Actor::NULL,
            attribute,
            finite(magnitude, "the magnitude")?,
        );
        self.conclude()
    }

    /// Fills in the actor and the tick, and queues the event for whoever wants it.
    #[inline(always)]
    pub(crate) fn emit(&mut self, slot: usize, event: Event) {
        if self.events.wants(event.kind) {
            self.events.route(&Event { actor: self.actor_in(slot), tick: self.tick(), ..event });
            if self.events.overflowed {
                self.report_overflow();
            }
        }
    }

    #[cold]
    fn report_overflow(&mut self) {
        self.events.overflowed = false;
        self.reactions.report_with(|| {
            let cause = format_args!(
                "events were dropped, past the limit of {MAX_WAITING_EVENTS} waiting or of memory; drain them, or take shorter steps"
            );
            Error::new(ErrorKind::CascadeLimit, cause)
        });
    }

    /// Does nothing for the null tag.
    #[inline]
    pub(crate) fn cue(&mut self, slot: usize, tag: Tag, other: Actor, attribute: Tag, value: f64) {
        if !tag.is_null() {
            self.emit(slot, Event { kind: EventKinds::CUE, tag, other, attribute, value, ..Event::default() });
        }
    }

    pub(crate) fn raise_gameplay_event(&mut self, slot: usize, tag: Tag, other: Actor, attribute: Tag, value: f64) {
        self.emit(slot, Event { kind: EventKinds::GAMEPLAY, tag, other, attribute, value, ..Event::default() });
        self.occur(Occasion::Event, slot, other, &[tag], value);
    }
}
