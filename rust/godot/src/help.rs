//! The editor's help. gdext can only register it in builds that leave Godot 4.2 behind, so this asks the running engine.

use godot::classes::ClassDb;
use godot::obj::Singleton;
use godot::sys;
use std::ffi::c_char;

const PAGES: &[&str] = include!(concat!(env!("OUT_DIR"), "/help.rs"));

pub fn register() {
    type LoadXml = unsafe extern "C" fn(text: *const c_char, length: i64);

    if sys::GdextBuild::before_api("4.3") {
        return;
    }
    // SAFETY: gdextension_interface.h gives that function this signature.
    let load = unsafe { crate::engine::function::<LoadXml>(c"editor_help_load_xml_from_utf8_chars_and_len") };
    let Some(load) = load else { return };
    for page in PAGES.iter().map(|page| with_constants(page)) {
        // SAFETY: the pointer and the length are those of a live string, which the engine copies.
        unsafe { load(page.as_ptr().cast(), page.len() as i64) };
    }
}

/// Replaces each `$NAME$` with the value of that constant.
fn with_constants(page: &str) -> String {
    let value = |name| ClassDb::singleton().class_get_integer_constant("Attune", name).to_string();
    page.split('$')
        .enumerate()
        .map(|(index, part)| if index % 2 == 0 { part.to_owned() } else { value(part) })
        .collect()
}
