//! What every export does at the boundary: check its arguments, and turn errors and panics into a status.

mod argument;
mod pointers;
mod sized;
mod status;

pub use argument::{Argument, twin};
pub use pointers::{Buffer, In, Optional, Out, User};
pub use status::{invalid, last_error, status};

/// Exports a function under its own name. Use it as `#[apply(export)]`.
///
/// One that returns `Result<()>` takes any [`Argument`]s. C sees their raw forms and a status; the body sees them
/// checked, and may panic.
macro_rules! export {
    ($(#[$($attribute:tt)*])* fn $name:ident($($argument:ident: $type:ty),* $(,)?) -> $result:ident<()> $body:block) => {
        $crate::boundary::export! {
            $(#[$($attribute)*])*
            fn $name($($argument: <$type as $crate::boundary::Argument>::Raw),*) -> i32 {
                $crate::boundary::status(
                    #[inline(always)]
                    move || -> $result<()> {
                        $(let $argument = <$type as $crate::boundary::Argument>::accept($argument, stringify!($argument))?;)*
                        $body
                    },
                )
            }
        }
    };
    ($(#[$($attribute:tt)*])* fn $($rest:tt)*) => {
        // safer-ffi exports nothing on wasm32.
        #[cfg_attr(not(target_arch = "wasm32"), safer_ffi::ffi_export)]
        #[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
        $(#[$($attribute)*])*
        extern "C" fn $($rest)*
    };
}
pub(crate) use export;
