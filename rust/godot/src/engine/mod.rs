//! Stands between the engine and gdext, on the GDExtension C interface.
//!
//! gdext counts a node's binds without atomics, and binds before any method of ours runs, so a method cannot keep a
//! second thread out. Its thread-safe mode takes a mutex and a hash look-up twice in every call. Instead, gdext is given
//! a function lookup with three entries replaced, and everything that it registers goes through a guard.

mod calls;
mod classes;
pub mod guard;
mod methods;

use godot::sys;
use std::ffi::{CStr, c_char};
use std::mem::transmute_copy;
use std::sync::OnceLock;

const _: () = assert!(
    matches!(sys::GdextBuild::godot_static_version_triple(), (4, 2, _)),
    "for a later API gdext registers classes through other functions, which `guarded_lookup` must then replace"
);

static LOOKUP: OnceLock<sys::GDExtensionInterfaceGetProcAddress> = OnceLock::new();

/// The entry point that `attune.gdextension` names.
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
    // SAFETY: gdext's own entry point gets what Godot passed, and a lookup whose functions keep the same contracts.
    unsafe { crate::gdext_rust_init(Some(guarded_lookup), library, initialization) }
}

unsafe extern "C" fn guarded_lookup(name: *const c_char) -> sys::GDExtensionInterfaceFunctionPtr {
    // SAFETY: gdext passes a NUL-terminated name, and casts the answer to the type that the name stands for.
    unsafe {
        let name = CStr::from_ptr(name);
        let replacement = match name {
            _ if name == classes::REGISTER => classes::register as *const (),
            _ if name == classes::SET_INSTANCE => classes::set_instance as *const (),
            _ if name == methods::REGISTER => methods::register as *const (),
            _ => return function(name),
        };
        transmute_copy(&replacement)
    }
}

/// The running engine's own function, if it is new enough to have it.
///
/// # Safety
/// `F` must be the function pointer type that `gdextension_interface.h` gives that name.
pub unsafe fn function<F>(name: &CStr) -> Option<F> {
    // SAFETY: the lookup takes any name for as long as the engine runs, and the caller vouches for the type.
    unsafe { (*LOOKUP.get()?)?(name.as_ptr()).map(|found| transmute_copy(&found)) }
}

/// Frees what was kept for the classes.
///
/// # Safety
/// They must have been unregistered.
pub unsafe fn forget() {
    classes::forget();
    // SAFETY: no call can arrive, and so none can be made.
    unsafe {
        methods::forget();
        calls::forget();
    }
}
