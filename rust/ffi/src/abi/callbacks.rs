//! The functions that a host lends to Attune.

use std::ffi::c_void;

use safer_ffi::c_char;
use safer_ffi::layout::{CType, OpaqueKind, ReprC};

use super::{Event, MagnitudeQuery};

/// Declares a nullable function pointer type. Left to itself, safer-ffi would spell one out at each use in C, and
/// have C# marshal it.
macro_rules! callback {
    ($(#[doc = $doc:literal])+ $name:ident as $c_name:literal ($($argument:ident: $type:ty),*) -> $result:ty) => {
        $(#[doc = $doc])+
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        pub struct $name(pub Option<unsafe extern "C" fn($($argument: $type),*) -> $result>);

        // SAFETY: this is a C function pointer, and every value of one is allowed.
        unsafe impl ReprC for $name {
            type CLayout = Self;

            fn is_valid(_: &Self) -> bool {
                true
            }
        }

        // SAFETY: as above; the declarations below are made from the same argument list.
        unsafe impl CType for $name {
            type OPAQUE_KIND = OpaqueKind::Concrete;

            #[cfg(feature = "headers")]
            fn short_name() -> String {
                $c_name.into()
            }

            #[cfg(feature = "headers")]
            fn name(language: &dyn header::HeaderLanguage) -> String {
                if language.is::<header::CSharp>() { "IntPtr" } else { concat!($c_name, "_t") }.into()
            }

            #[cfg(feature = "headers")]
            fn define_self(language: &dyn header::HeaderLanguage, out: &mut dyn header::Definer) -> std::io::Result<()> {
                out.define_once($c_name, &mut |out| Self::define_self__impl(language, out))
            }

            #[cfg(feature = "headers")]
            fn define_self__impl(
                language: &dyn header::HeaderLanguage,
                out: &mut dyn header::Definer,
            ) -> std::io::Result<()> {
                $(<$type as ReprC>::CLayout::define_self(language, out)?;)*
                let arguments = [$(<$type as ReprC>::CLayout::name_wrapping_var(language, stringify!($argument))),*];
                let result = <$result as ReprC>::CLayout::name(language);
                header::declare(language, out, &[$($doc),+], $c_name, &arguments.join(", "), &result)
            }
        }
    };
}

callback! {
    /// Receives an event, on the thread whose call raised it and before that call returns. The world is not locked:
    /// the callback may call anything, even destroy the world. `event` is valid until it returns.
    EventCallback as "attune_event_callback" (user: *mut c_void, world: u64, event: *const Event) -> ()
}

callback! {
    /// Returns 0 if nobody cares about this `ATTUNE_EVENT_` kind on the actor just now. It runs inside the write, and a
    /// call that it makes on the same world fails.
    InterestCallback as "attune_interest_callback" (user: *mut c_void, actor: u64, kind: u32) -> u32
}

callback! {
    /// Receives a line of the log, as an event callback would. `message` is UTF-8, is followed by a NUL, and is valid
    /// until the callback returns.
    LogCallback as "attune_log_callback" (user: *mut c_void, message: *const c_char, message_len: u32) -> ()
}

callback! {
    /// Sees the value that a change is about to give an attribute, before it is clamped, and returns the value to use.
    /// It runs inside the write: it may read the world, and its own writes follow right after.
    PreChangeHook as "attune_pre_change_hook" (
        user: *mut c_void, world: u64, actor: u64, attribute: u64, attempted: f64
    ) -> f64
}

callback! {
    /// Returns the magnitude of one modifier, when its effect is applied and at each periodic tick. It runs inside the
    /// write: it may read the world, and its own writes follow right after.
    MagnitudeHook as "attune_magnitude_hook" (user: *mut c_void, world: u64, query: *const MagnitudeQuery) -> f64
}

callback! {
    /// One share of a bulk call's work. Attune gives it to the host's `attune_parallel_for_t`.
    Job as "attune_job" (context: *mut c_void, index: u32) -> ()
}

callback! {
    /// Calls `job(context, index)` once for each index below `count`, on any threads, and returns when all have
    /// returned. The world is locked meanwhile, so a call into it fails on this thread, and waits on any other.
    ParallelFor as "attune_parallel_for" (user: *mut c_void, count: u32, job: Job, context: *mut c_void) -> ()
}

#[cfg(feature = "headers")]
mod header {
    pub use safer_ffi::headers::Definer;
    use safer_ffi::headers::languages::Indentation;
    pub use safer_ffi::headers::languages::{CSharp, HeaderLanguage};

    /// Writes a typedef in C, or a delegate in C#.
    pub fn declare(
        language: &dyn HeaderLanguage,
        out: &mut dyn Definer,
        docs: &[&str],
        name: &str,
        arguments: &str,
        result: &str,
    ) -> std::io::Result<()> {
        language.emit_docs(out, docs, &Indentation::new(4))?;
        if language.is::<CSharp>() {
            writeln!(out.out(), "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]")?;
            writeln!(out.out(), "public unsafe delegate {result} {name}_t({arguments});\n")
        } else {
            writeln!(out.out(), "typedef {result} (*{name}_t)({arguments});\n")
        }
    }
}
