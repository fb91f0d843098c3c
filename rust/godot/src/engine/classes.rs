//! Gives each node a guard, and passes its notifications and its end through it.

use super::guard::{Guard, Reason};
use crate::convert::names::identity;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::sys;
use parking_lot::Mutex;
use std::ffi::{CStr, c_void};

pub const REGISTER: &CStr = c"classdb_register_extension_class2";
pub const SET_INSTANCE: &CStr = c"object_set_instance";

/// gdext's callbacks for a class.
#[derive(Clone, Copy, Default)]
pub struct Callbacks {
    notification: sys::GDExtensionClassNotification2,
    free: sys::GDExtensionClassFreeInstance,
}

/// By the identity of the class's name.
static CLASSES: Mutex<Vec<(usize, Callbacks)>> = Mutex::new(Vec::new());

pub fn forget() {
    CLASSES.lock().clear();
}

pub unsafe extern "C" fn register(
    library: sys::GDExtensionClassLibraryPtr,
    name: sys::GDExtensionConstStringNamePtr,
    parent: sys::GDExtensionConstStringNamePtr,
    info: *const sys::GDExtensionClassCreationInfo2,
) {
    // SAFETY: gdext passes what the engine's function takes. All zeros is a description with no callbacks, so none that
    // expects gdext's instance is left to be given a guard.
    unsafe {
        let info = &*info;
        let callbacks = Callbacks { notification: info.notification_func, free: info.free_instance_func };
        CLASSES.lock().push((identity(&*name.cast()), callbacks));
        let guarded = sys::GDExtensionClassCreationInfo2 {
            is_virtual: info.is_virtual,
            is_abstract: info.is_abstract,
            is_exposed: info.is_exposed,
            class_userdata: info.class_userdata,
            create_instance_func: info.create_instance_func,
            notification_func: Some(notify),
            free_instance_func: Some(free),
            ..std::mem::zeroed()
        };
        if let Some(register) = super::function::<sys::GDExtensionInterfaceClassdbRegisterExtensionClass2>(REGISTER) {
            register(library, name, parent, &guarded);
        }
    }
}

pub unsafe extern "C" fn set_instance(
    object: sys::GDExtensionObjectPtr,
    class: sys::GDExtensionConstStringNamePtr,
    instance: sys::GDExtensionClassInstancePtr,
) {
    // SAFETY: gdext passes a live object and its class. The engine only hands the guard back, to this module's callbacks
    // and to those of `methods`; gdext finds its instance through the object's binding.
    unsafe {
        let name = identity(&*class.cast());
        let callbacks = CLASSES.lock().iter().find(|class| class.0 == name).map(|class| class.1).unwrap_or_default();
        let id = InstanceId::from_i64((sys::get_interface().object_get_instance_id)(object) as i64);
        if let Some(set) = super::function::<sys::GDExtensionInterfaceObjectSetInstance>(SET_INSTANCE) {
            set(object, class, Guard::create(id, object, instance, callbacks).cast_mut().cast());
        }
    }
}

unsafe extern "C" fn notify(guard: sys::GDExtensionClassInstancePtr, what: i32, reversed: sys::GDExtensionBool) {
    // SAFETY: the engine passes what `set_instance` gave it, for a live node.
    let guard = unsafe { &*guard.cast::<Guard>() };
    // Other threads notify a node in the tree only of such things as processing, which the classes ignore.
    let Ok(Some(node)) = guard.wait_and_hold() else { return };
    match NodeNotification::from(what) {
        NodeNotification::ENTER_TREE => node.keep(Reason::InTree, true),
        NodeNotification::EXIT_TREE => node.keep(Reason::InTree, false),
        NodeNotification::PREDELETE => node.keep(Reason::BeingFreed, true),
        _ => {}
    }
    if let Some(notify) = node.class.notification {
        // SAFETY: gdext's callback gets its own instance, which this thread holds.
        unsafe { notify(node.instance, what, reversed) };
    }
}

unsafe extern "C" fn free(class_data: *mut c_void, guard: sys::GDExtensionClassInstancePtr) {
    // SAFETY: as in `notify`.
    let Ok(Some(node)) = unsafe { &*guard.cast::<Guard>() }.wait_and_hold() else { return };
    node.mark_freed();
    if let Some(free) = node.class.free {
        // SAFETY: as in `notify`. Nothing reaches the instance through a guard that is marked.
        unsafe { free(class_data, node.instance) };
    }
}
