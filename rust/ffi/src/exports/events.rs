//! Events and cues. Only what someone has subscribed to is raised.

use attune_core::limits::finite;
use attune_core::{Actor, Event, Interest, Listener, Result, Subscription, Tag, World};
use attune_host::WorldHandle;
use macro_rules_attribute::apply;

use crate::abi;
use crate::boundary::{Buffer, In, Out, User, export, twin};
use crate::convert::narrow;

/// Subscribes to the events that pass `filter`. With a null `callback` they are kept for `attune_event_drain`. A
/// subscription to one actor ends with that actor.
#[apply(export)]
fn attune_event_subscribe(
    world: WorldHandle,
    filter: In<abi::Filter>,
    callback: abi::EventCallback,
    user: User,
    subscription: Out<Subscription>,
) -> Result<()> {
    let filter = filter.read_sized("filter")?.to_core()?;
    let listener = callback.0.map(|callback| -> Listener {
        // SAFETY: the host keeps its function and `user` valid for as long as the subscription lasts.
        Box::new(move |event| unsafe { callback(user.pointer(), world.to_bits(), twin(event)) })
    });
    world.write(|world| world.subscribe(filter, listener).map(|handle| subscription.set(handle)))
}

/// Has a subscription ask `callback` before it takes each event, or with null take them all again. It is for a host that
/// cannot tell when its listeners come and go. A bulk change asks about each actor, whether or not its value moves.
#[apply(export)]
fn attune_event_set_interest(
    world: WorldHandle,
    subscription: Subscription,
    callback: abi::InterestCallback,
    user: User,
) -> Result<()> {
    let interest = callback.0.map(|callback| -> Interest {
        Box::new(move |actor, kind| {
            // SAFETY: the host keeps its function and `user` valid until it replaces them or the subscription ends.
            let ask = || unsafe { callback(user.pointer(), actor.to_bits(), kind.to_bits()) };
            !world.is_doomed() && attune_host::shut_out(world, ask) != 0
        })
    });
    world.write(|world| world.set_interest(subscription, interest))
}

/// Ends a subscription. Events that were waiting for its callback are dropped, but a call of it that another thread
/// has already begun may still be running.
#[apply(export)]
fn attune_event_unsubscribe(world: WorldHandle, subscription: Subscription) -> Result<()> {
    world.write_or(|world| world.unsubscribe(subscription), |hook| hook.unsubscribe(subscription))
}

/// Whether a subscription has not ended. One that sleeps until a restore brings its actor back has not. A stale handle
/// is not an error here.
#[apply(export)]
fn attune_event_is_subscribed(world: WorldHandle, subscription: Subscription, subscribed: Out<u32>) -> Result<()> {
    subscribed.set(world.read(|world| Ok(world.is_subscribed(subscription)))?.into());
    Ok(())
}

/// Takes up to `capacity` of the kept events, oldest first. The rest stay for the next call.
#[apply(export)]
fn attune_event_drain(world: WorldHandle, events: Buffer<Event>, capacity: u32, written: Out<u32>) -> Result<()> {
    let events = events.slice(capacity)?;
    world.write(|world| {
        let drained = world.drain_events(events.len());
        written.set(narrow(drained.len()));
        events.iter_mut().zip(drained).for_each(|(place, event)| *place = event);
        Ok(())
    })
}

/// Raises a gameplay event on an actor. `other` may be 0.
#[apply(export)]
fn attune_event_send(world: WorldHandle, actor: Actor, event: Tag, other: Actor, value: f64) -> Result<()> {
    world.write_or_defer(
        |world| check_raise(world, actor, event, value),
        move |world| world.send_event(actor, event, other, value),
    )
}

/// Raises a one-shot cue on an actor. `attribute` may be 0.
#[apply(export)]
fn attune_cue_emit(world: WorldHandle, actor: Actor, cue: Tag, attribute: Tag, magnitude: f64) -> Result<()> {
    world.write_or_defer(
        |world| check_raise(world, actor, cue, magnitude),
        move |world| world.emit_cue(actor, cue, attribute, magnitude),
    )
}

/// Sets the callback that gets a line for each write held back by a clamp rule that logs, or clears it with null.
#[apply(export)]
fn attune_world_set_log_callback(world: WorldHandle, callback: abi::LogCallback, user: User) -> Result<()> {
    world.set_logger(callback.0.map(|callback| -> attune_host::Logger {
        Box::new(move |mut line| {
            let length = narrow(line.len());
            line.push('\0');
            // SAFETY: the host keeps its function and `user` valid until it replaces them or destroys the world.
            unsafe { callback(user.pointer(), line.as_ptr().cast(), length) }
        })
    }))
}

/// What can be known of an event before it is deferred.
fn check_raise(world: &World, actor: Actor, tag: Tag, value: f64) -> Result<()> {
    tag.required("the tag")?;
    finite(value, "the value").and(world.check_actor(actor))
}
