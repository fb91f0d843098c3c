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
    if let Ok(mut node) = Gd::<Node>::try_from_instance_id(id) {
        node.emit_signal(&word(signal), arguments);
    }
}

/// Emits an event as the signal that `AttuneStats` has for it.
pub fn relay(id: InstanceId, event: &Event) {
    let &Event { old_value, value, flags, .. } = event;
    let (tag, attribute, other) = (|| name(event.tag), || name(event.attribute), handle(event.other));
    let outer = FLAGS.replace(flags);
    match event.kind {
        EventKinds::ATTRIBUTE_CHANGED => emit(id, "stat_changed", vslice![attribute(), old_value, value]),
        EventKinds::GAMEPLAY => emit(id, "gameplay_event", vslice![tag(), attribute(), value, other]),
        EventKinds::TAG_GRANTED => emit(id, "tag_granted", vslice![tag()]),
        EventKinds::TAG_REMOVED => emit(id, "tag_removed", vslice![tag()]),
        EventKinds::TAG_UPDATED => emit(id, "tag_updated", vslice![tag(), value as i64]),
        EventKinds::CUE => emit(id, "cue_fired", vslice![tag(), attribute(), value]),
        EventKinds::EFFECT_CHANGED => emit(id, "effect_changed", vslice![tag(), old_value as i64, value as i64]),
        EventKinds::DAMAGE => emit(id, "damaged", vslice![value, other, flags & Event::KILLED != 0]),
        EventKinds::ABILITY_STARTED => emit(id, "ability_started", vslice![tag(), other]),
        EventKinds::ABILITY_ENDED => emit(id, "ability_ended", vslice![tag(), flags & Event::CANCELLED != 0]),
        _ => {}
    }
    FLAGS.set(outer);
}
