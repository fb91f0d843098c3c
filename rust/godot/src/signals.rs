//! The core's events as Godot's signals.

use crate::convert::handle;
use crate::convert::names::{name, word};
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

/// Emits a signal, unless the node has been freed.
pub fn emit(id: InstanceId, signal: &'static str, arguments: &[Variant]) {
    if let Some(node) = Emitter::find(id) {
        node.emit(signal, arguments);
    }
}

/// The node of a listener. Finding it by its id for each event would ask the engine for its class by name.
pub struct Emitter(Gd<Node>);

// SAFETY: a `Gd<Node>` is a pointer and an id that never change. It owns nothing, and is checked before each use, so it
// is as safe on another thread as the id alone.
unsafe impl Send for Emitter {}
// SAFETY: as for `Send`.
unsafe impl Sync for Emitter {}

impl Emitter {
    pub fn find(id: InstanceId) -> Option<Self> {
        Gd::try_from_instance_id(id).ok().map(Self)
    }

    fn emit(&self, signal: &'static str, arguments: &[Variant]) {
        if self.0.is_instance_valid() {
            self.0.clone().emit_signal(&word(signal), arguments);
        }
    }
}

/// Emits an event as the signal that `AttuneStats` has for it.
pub fn relay(node: &Emitter, event: &Event) {
    let &Event { old_value, value, flags, .. } = event;
    let (tag, attribute, other) = (|| name(event.tag), || name(event.attribute), handle(event.other));
    let outer = FLAGS.replace(flags);
    match event.kind {
        EventKinds::ATTRIBUTE_CHANGED => node.emit("stat_changed", vslice![attribute(), old_value, value]),
        EventKinds::GAMEPLAY => node.emit("gameplay_event", vslice![tag(), attribute(), value, other]),
        EventKinds::TAG_GRANTED => node.emit("tag_granted", vslice![tag()]),
        EventKinds::TAG_REMOVED => node.emit("tag_removed", vslice![tag()]),
        EventKinds::TAG_UPDATED => node.emit("tag_updated", vslice![tag(), value as i64]),
        EventKinds::CUE => node.emit("cue_fired", vslice![tag(), attribute(), value]),
        EventKinds::EFFECT_CHANGED => node.emit("effect_changed", vslice![tag(), old_value as i64, value as i64]),
        EventKinds::DAMAGE => node.emit("damaged", vslice![value, other, flags & Event::KILLED != 0]),
        EventKinds::ABILITY_STARTED => node.emit("ability_started", vslice![tag(), other]),
        EventKinds::ABILITY_ENDED => node.emit("ability_ended", vslice![tag(), flags & Event::CANCELLED != 0]),
        _ => {}
    }
    FLAGS.set(outer);
}
