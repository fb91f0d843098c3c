//! Passes each call of a method through its node's guard.
//!
//! GDScript passes `Variant`s whenever an argument is left out or untyped. gdext would then build every default anew
//! and allocate twice, so arguments that need no conversion are passed on in place, as those of a typed call are.

use super::guard::{Guard, Hold};
use crate::reply::{Code, report};
use godot::global::Error as GodotError;
use godot::obj::EngineEnum;
use godot::prelude::*;
use godot::sys;
use parking_lot::Mutex;
use std::ffi::{CStr, c_void};
use std::ptr::{null, null_mut};

pub const REGISTER: &CStr = c"classdb_register_extension_class_method";

/// A method with more is left to gdext's conversions.
const MAX_PARAMETERS: usize = 8;

type Instance = sys::GDExtensionClassInstancePtr;
type Arguments = [sys::GDExtensionConstTypePtr; MAX_PARAMETERS];

/// gdext's entry points for a method, and its signature.
struct Method {
    data: *mut c_void,
    untyped_call: sys::GDExtensionClassMethodCall,
    typed_call: sys::GDExtensionClassMethodPtrCall,
    parameters: Vec<Kind>,
    /// For the last parameters. They are never changed or moved, since `default_values` points into them.
    defaults: Vec<Variant>,
    default_values: Vec<Option<sys::GDExtensionTypePtr>>,
    result: Kind,
    /// What a refused call gives, if the result is an integer.
    failure: i64,
}

// SAFETY: nothing changes a method once it is registered, and the list only drops it.
unsafe impl Send for Method {}

#[expect(clippy::vec_box, reason = "the engine keeps each one's address")]
static METHODS: Mutex<Vec<Box<Method>>> = Mutex::new(Vec::new());

/// The type of a parameter or a result.
#[derive(Clone, Copy)]
struct Kind {
    id: sys::GDExtensionVariantType,
    /// Finds the value in a `Variant` of this type. The engine has it from 4.4.
    find_value: sys::GDExtensionVariantGetInternalPtrFunc,
}

impl Kind {
    fn new(id: sys::GDExtensionVariantType) -> Self {
        type Getter = unsafe extern "C" fn(sys::GDExtensionVariantType) -> sys::GDExtensionVariantGetInternalPtrFunc;
        // An object's `Variant` holds its id too, which a typed call would not keep.
        let is_plain = id != sys::GDEXTENSION_VARIANT_TYPE_NIL && id != sys::GDEXTENSION_VARIANT_TYPE_OBJECT;
        if !(is_plain && sys::GdextBuild::since_api("4.4")) {
            return Self { id, find_value: None };
        }
        // SAFETY: gdextension_interface.h gives that function this signature, and it takes any type but nil.
        let find_value =
            unsafe { super::function::<Getter>(c"variant_get_ptr_internal_getter").and_then(|get| get(id)) };
        Self { id, find_value }
    }

    /// What a typed call takes for this live `Variant`, unless it needs converting.
    #[inline]
    unsafe fn value_in(self, variant: sys::GDExtensionConstVariantPtr) -> Option<sys::GDExtensionTypePtr> {
        if self.id == sys::GDEXTENSION_VARIANT_TYPE_NIL {
            return Some(variant.cast_mut().cast());
        }
        let find = self.find_value?;
        // SAFETY: the variant is live, and `find` gets it only if it is of its type.
        unsafe {
            ((sys::get_interface().variant_get_type)(variant) == self.id).then(|| find(variant.cast_mut()).cast())
        }
    }
}

/// # Safety
/// The engine must make no more calls.
pub unsafe fn forget() {
    METHODS.lock().clear();
}

pub unsafe extern "C" fn register(
    library: sys::GDExtensionClassLibraryPtr,
    class: sys::GDExtensionConstStringNamePtr,
    info: *const sys::GDExtensionClassMethodInfo,
) {
    // SAFETY: gdext passes what the engine's function takes, and `METHODS` keeps the method while its class is there.
    unsafe {
        let method = Box::new(Method::describe(&*info));
        let mut methods = METHODS.lock();
        methods.push(method);
        let guarded = sys::GDExtensionClassMethodInfo {
            method_userdata: (&raw const *methods[methods.len() - 1]).cast_mut().cast(),
            call_func: Some(untyped_call),
            ptrcall_func: Some(typed_call),
            ..*info
        };
        if let Some(register) =
            super::function::<sys::GDExtensionInterfaceClassdbRegisterExtensionClassMethod>(REGISTER)
        {
            register(library, class, &guarded);
        }
    }
}

impl Method {
    unsafe fn describe(info: &sys::GDExtensionClassMethodInfo) -> Self {
        // SAFETY: each pointer of a method's description leads to as many live values as its count says.
        unsafe {
            let parameter = |index| Kind::new((*info.arguments_info.add(index)).type_);
            let default = |index| (*info.default_arguments.add(index).read().cast::<Variant>()).clone();
            let parameters = Vec::from_iter((0..info.argument_count as usize).map(parameter));
            let defaults = Vec::from_iter((0..info.default_argument_count as usize).map(default));
            let optional = parameters[parameters.len() - defaults.len()..].iter().zip(&defaults);
            let result = &*info.return_value_info;
            let is_enum = info.has_return_value != 0 && !(*result.class_name.cast::<StringName>()).is_empty();
            Self {
                data: info.method_userdata,
                untyped_call: info.call_func,
                typed_call: info.ptrcall_func,
                default_values: optional.map(|(kind, value)| kind.value_in(value.var_sys())).collect(),
                parameters,
                defaults,
                result: Kind::new(result.type_),
                failure: match info.return_value_metadata {
                    _ if is_enum => GodotError::FAILED.ord().into(),
                    sys::GDEXTENSION_METHOD_ARGUMENT_METADATA_INT_IS_INT32 => Code::NONE.0.into(),
                    _ => 0,
                },
            }
        }
    }

    /// The arguments of a typed call, if these `count` live variants and the defaults make them as they are.
    #[inline]
    unsafe fn in_place(&self, given: *const sys::GDExtensionConstVariantPtr, count: usize) -> Option<Arguments> {
        let required = self.parameters.len() - self.defaults.len();
        let mut arguments = [null(); MAX_PARAMETERS];
        let (passed, left_out) = arguments.get_mut(..self.parameters.len())?.split_at_mut_checked(count)?;
        for (place, default) in left_out.iter_mut().zip(&self.default_values[count.checked_sub(required)?..]) {
            *place = (*default)?;
        }
        for (index, (place, kind)) in passed.iter_mut().zip(&self.parameters).enumerate() {
            // SAFETY: `index` is below `count`.
            *place = unsafe { kind.value_in(given.add(index).read()) }?;
        }
        Some(arguments)
    }

    /// Turns a nil `Variant` into the answer of a failed call.
    #[inline]
    unsafe fn make_failure(&self, result: sys::GDExtensionVariantPtr) {
        let (place, mut error) = (result.cast::<Variant>(), sys::default_call_error());
        // SAFETY: nil needs no dropping, and every type can be made from no arguments.
        unsafe {
            match self.result.id {
                sys::GDEXTENSION_VARIANT_TYPE_NIL | sys::GDEXTENSION_VARIANT_TYPE_OBJECT => {}
                sys::GDEXTENSION_VARIANT_TYPE_INT => place.write(self.failure.to_variant()),
                sys::GDEXTENSION_VARIANT_TYPE_FLOAT => place.write(0.0.to_variant()),
                sys::GDEXTENSION_VARIANT_TYPE_BOOL => place.write(false.to_variant()),
                other => (sys::get_interface().variant_construct)(other, result.cast(), null(), 0, &mut error),
            }
        }
    }
}

/// gdext's instance and the hold on it, or nothing if the call is refused. A static method has neither.
#[inline]
unsafe fn enter(guard: Instance) -> Option<(Instance, Option<Hold>)> {
    // SAFETY: the engine passes null, or what `classes::set_instance` gave it for a live node.
    let Some(guard) = (unsafe { guard.cast::<Guard>().as_ref() }) else { return Some((null_mut(), None)) };
    let hold = guard.hold().map_err(|error| report(&error)).ok()??;
    Some((hold.instance, Some(hold)))
}

unsafe extern "C" fn typed_call(
    method: *mut c_void,
    guard: Instance,
    arguments: *const sys::GDExtensionConstTypePtr,
    result: sys::GDExtensionTypePtr,
) {
    // SAFETY: the engine passes the method that was registered, its arguments, and room for its type of result, which
    // is empty already unless it is one of these three.
    unsafe {
        let method = &*method.cast::<Method>();
        match (enter(guard), method.typed_call, method.result.id) {
            (Some((instance, _hold)), Some(call), _) => call(method.data, instance, arguments, result),
            (.., sys::GDEXTENSION_VARIANT_TYPE_INT) => result.cast::<i64>().write(method.failure),
            (.., sys::GDEXTENSION_VARIANT_TYPE_FLOAT) => result.cast::<f64>().write(0.0),
            (.., sys::GDEXTENSION_VARIANT_TYPE_BOOL) => result.cast::<bool>().write(false),
            _ => {}
        }
    }
}

unsafe extern "C" fn untyped_call(
    method: *mut c_void,
    guard: Instance,
    given: *const sys::GDExtensionConstVariantPtr,
    count: sys::GDExtensionInt,
    result: sys::GDExtensionVariantPtr,
    error: *mut sys::GDExtensionCallError,
) {
    // SAFETY: the engine passes the method that was registered, `count` live variants, a nil result and no error yet.
    unsafe {
        let method = &*method.cast::<Method>();
        method.make_failure(result);
        let Some((instance, _hold)) = enter(guard) else { return };
        let in_place = method.in_place(given, count as usize).zip(method.result.value_in(result));
        match (in_place, method.typed_call, method.untyped_call) {
            (Some((arguments, value)), Some(call), _) => call(method.data, instance, arguments.as_ptr(), value),
            (_, _, Some(call)) => call(method.data, instance, given, count, result, error),
            _ => {}
        }
    }
}
