//! The core's events as Godot's signals.

use crate::convert::handle;
use crate::convert::names::name;
use crate::engine::guard::Guard;
use attune_core::{Event, EventKinds};
use godot::prelude::*;
use std::cell::Cell;

thread_local! {
    static FLAGS: Cell<u32> = const { Cell::new(0) };
}

/// The flags of the event whose signal is being emitted on this thread.
pub fn current_flags() -> u32 {
    FLAGS.get()
}

/// Emits an event as the signal that `AttuneStats` has for it.
pub fn relay(node: &Guard, event: &Event) {
    let &Event { old_value, value, flags, .. } = event;
    let (tag, attribute, other) = (|| name(event.tag), || name(event.attribute), || handle(event.other).to_variant());
    let (real, whole) = (|number: f64| number.to_variant(), |number: f64| (number as i64).to_variant());
    let flag = |flag: u32| (flags & flag != 0).to_variant();
    let outer = FLAGS.replace(flags);
    match event.kind {
        EventKinds::ATTRIBUTE_CHANGED => node.emit("stat_changed", &[attribute(), &real(old_value), &real(value)]),
        EventKinds::GAMEPLAY => node.emit("gameplay_event", &[tag(), attribute(), &real(value), &other()]),
        EventKinds::TAG_GRANTED => node.emit("tag_granted", &[tag()]),
        EventKinds::TAG_REMOVED => node.emit("tag_removed", &[tag()]),
        EventKinds::TAG_UPDATED => node.emit("tag_updated", &[tag(), &whole(value)]),
        EventKinds::CUE => node.emit("cue_fired", &[tag(), attribute(), &real(value)]),
        EventKinds::EFFECT_CHANGED => node.emit("effect_changed", &[tag(), &whole(old_value), &whole(value)]),
        EventKinds::DAMAGE => node.emit("damaged", &[&real(value), &other(), &flag(Event::KILLED)]),
        EventKinds::ABILITY_STARTED => node.emit("ability_started", &[tag(), &other()]),
        EventKinds::ABILITY_ENDED => node.emit("ability_ended", &[tag(), &flag(Event::CANCELLED)]),
        _ => {}
    }
    FLAGS.set(outer);
}
