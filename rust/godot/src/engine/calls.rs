//! Signals and script methods of a node, unless it has been freed.
//!
//! gdext's own calls would look the node up three times, copy the name, and allocate the list of arguments.

use super::guard::Guard;
use crate::convert::names::word;
use crate::memo::Memo;
use crate::reply::{invalid_argument, report};
use attune_core::Result;
use godot::prelude::*;
use godot::sys;

/// A method of `Object`, with the hash that `extension_api.json` gives its signature.
struct ObjectMethod(&'static str, i64);

const EMIT_SIGNAL: ObjectMethod = ObjectMethod("emit_signal", 4047867050);
const CALL: ObjectMethod = ObjectMethod("call", 3400424181);

/// As many as `_calculate_magnitude` has.
const MAX_ARGUMENTS: usize = 6;

static BINDS: Memo<i64, sys::GDExtensionMethodBindPtr> = Memo::new();

/// # Safety
/// No call may be running.
pub(super) unsafe fn forget() {
    // SAFETY: only a running call has one of the binds.
    unsafe { BINDS.clear() }
}

impl Guard {
    #[inline]
    pub fn emit(&self, signal: &'static str, arguments: &[&Variant]) {
        if let Err(error) = self.invoke(EMIT_SIGNAL, signal, arguments) {
            report(&error);
        }
    }

    /// Gives nothing if the node has no such method.
    pub fn call(&self, method: &'static str, arguments: &[&Variant]) -> Result<Option<Variant>> {
        match self.invoke(CALL, method, arguments)? {
            Some((answer, sys::GDEXTENSION_CALL_OK)) => Ok(Some(answer)),
            Some((_, sys::GDEXTENSION_CALL_ERROR_INVALID_METHOD)) | None => Ok(None),
            Some(_) => {
                let types = Vec::from_iter(arguments.iter().map(|argument| argument.get_type()));
                Err(invalid_argument(format_args!("{method} must take the parameters {types:?}")))
            }
        }
    }

    #[inline]
    fn invoke(
        &self,
        ObjectMethod(method, hash): ObjectMethod,
        name: &'static str,
        arguments: &[&Variant],
    ) -> Result<Option<(Variant, sys::GDExtensionCallErrorType)>> {
        let Some(node) = self.hold()? else { return Ok(None) };
        let mut all = [word(name).var_sys(); 1 + MAX_ARGUMENTS];
        let all = &mut all[..=arguments.len()];
        all[1..].iter_mut().zip(arguments).for_each(|(place, argument)| *place = argument.var_sys());
        let mut error = sys::default_call_error();
        // SAFETY: the node is live and held, every Godot 4 has both methods, and the engine always writes the answer.
        unsafe {
            let engine = sys::get_interface();
            let bind = BINDS.get(hash, || {
                let (class, method) = (StringName::from("Object"), StringName::from(method));
                (engine.classdb_get_method_bind)(class.string_sys(), method.string_sys(), hash)
            });
            let answer = Variant::new_with_var_uninit(|answer| {
                (engine.object_method_bind_call)(*bind, node.object, all.as_ptr(), all.len() as i64, answer, &mut error)
            });
            Ok(Some((answer, error.error)))
        }
    }
}
