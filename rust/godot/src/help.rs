//! The editor's help. gdext can only register it in builds that leave Godot 4.2 behind, so this asks the running engine.

use godot::classes::ClassDb;
use godot::obj::Singleton;
use godot::sys;
use std::ffi::c_char;
use std::sync::OnceLock;

const PAGES: &[&str] = include!(concat!(env!("OUT_DIR"), "/help.rs"));

static LOOKUP: OnceLock<sys::GDExtensionInterfaceGetProcAddress> = OnceLock::new();

/// The entry point: it keeps the engine's function lookup, and starts gdext.
///
/// # Safety
/// Only Godot may call it, with the arguments of a `GDExtensionInitializationFunction`.
#[unsafe(no_mangle)]
unsafe extern "C" fn attune_godot_init(
    lookup: sys::GDExtensionInterfaceGetProcAddress,
    library: sys::GDExtensionClassLibraryPtr,
    initialization: *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool {
    LOOKUP.get_or_init(|| lookup);
    // SAFETY: gdext's own entry point gets exactly what Godot passed.
    unsafe { crate::gdext_rust_init(lookup, library, initialization) }
}

pub fn register() {
    type LoadXml = unsafe extern "C" fn(text: *const c_char, length: i64);

    let Some(Some(lookup)) = LOOKUP.get().filter(|_| sys::GdextBuild::since_api("4.3")) else { return };
    // SAFETY: the lookup takes any NUL-terminated name, for as long as the engine runs.
    let Some(function) = (unsafe { lookup(c"editor_help_load_xml_from_utf8_chars_and_len".as_ptr()) }) else { return };
    // SAFETY: gdextension_interface.h gives that function this signature.
    let load = unsafe { std::mem::transmute::<unsafe extern "C" fn(), LoadXml>(function) };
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
