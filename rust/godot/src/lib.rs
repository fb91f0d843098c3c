//! Attune as a GDExtension. It converts types, forwards calls and emits signals; the rules are in `attune-core`.
//!
//! A signal handler or a hook may call anything, and may free any node. Freeing a node that Rust has bound would abort
//! the game, so a method that can run script code copies out a handle and holds no bind meanwhile: it takes `gd_self`,
//! or returns an `Unbound`. Whatever outlives a call checks that its node is still there.
//!
//! The engine reaches a node only through its guard, which keeps it to one thread. Code that binds a node other than the
//! one that was called holds that node's guard first. Of a class's overrides, only `on_notification` is passed on.
//!
//! The doc comments of the classes and their members are the editor's help: `build/help.rs` turns them into XML.

mod actor;
mod constants;
mod convert;
mod engine;
mod help;
mod hooks;
mod memo;
mod reply;
mod roster;
mod signals;
mod stats;
mod unbound;
mod world;

use godot::init::{ExtensionLibrary, InitStage, gdextension};

struct AttuneExtension;

// SAFETY: the extension keeps to gdext's rules: it hands no Godot object to a thread of its own.
#[gdextension]
unsafe impl ExtensionLibrary for AttuneExtension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Editor {
            help::register();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Servers {
            // SAFETY: the classes went with the scene stage, so nothing calls the extension any more.
            unsafe {
                engine::forget();
                convert::names::forget();
            }
        }
    }
}
