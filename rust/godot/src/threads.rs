//! Keeps nodes that are in the tree to the main thread.
//!
//! gdext counts a node's binds without atomics, so two threads in one node would corrupt the count and abort the game
//! much later. It binds before any code here runs, so the race cannot be prevented; but the mistake can fail every time.

use crate::reply::invalid_state;
use attune_core::{Error, Result};
use godot::classes::Os;
use godot::obj::WithBaseField;
use godot::prelude::*;

thread_local! {
    static IS_MAIN: bool = Os::singleton().get_thread_caller_id() == Os::singleton().get_main_thread_id();
}

/// As in Godot itself, a node outside the tree belongs to whichever thread has it.
#[inline]
pub fn check(node: &impl WithBaseField<Base = Node>) -> Result<()> {
    if IS_MAIN.with(|&is_main| is_main) || !node.base().is_inside_tree() { Ok(()) } else { Err(refusal()) }
}

#[cold]
fn refusal() -> Error {
    invalid_state("a node in the tree can be used only from the main thread: use call_deferred, or a bulk call")
}
