//! What a script gets from a call that fails: `push_error`, and a value that means nothing happened.

use attune_core::{Error, ErrorKind, Outcome};
use godot::global::{Error as GodotError, push_error};
use godot::meta::Element;
use godot::meta::error::{CallOutcome, ErrorToGodot};
use godot::prelude::*;
use parking_lot::Mutex;
use std::fmt::Display;

/// The result of a method that scripts call. gdext reports the failure after it has unbound the node.
pub type Reply<T = ()> = Result<T, Failure>;

pub struct Failure(Error);

static LAST_ERROR: Mutex<String> = Mutex::new(String::new());

pub fn take_last_error() -> String {
    std::mem::take(&mut LAST_ERROR.lock())
}

pub fn invalid_argument(message: impl Display) -> Error {
    Error::new(ErrorKind::InvalidArgument, message)
}

pub fn invalid_state(message: impl Display) -> Error {
    Error::new(ErrorKind::InvalidState, message)
}

/// Says where an error comes from, such as a file or an argument.
pub fn within(place: impl Display, error: Error) -> Error {
    Error::new(error.kind(), format_args!("{place}: {error}"))
}

#[cold]
pub fn report(error: &Error) -> GodotError {
    let message = match error.kind() {
        // A script never sees the world's handle, which is all that the host's message names.
        ErrorKind::InvalidWorld => "the node's world was freed: to outlive a scene, put the AttuneWorld in an autoload",
        _ => error.message(),
    };
    message.clone_into(&mut LAST_ERROR.lock());
    push_error(&[format!("Attune: {message}").to_variant()]);
    match error.kind() {
        ErrorKind::InvalidArgument => GodotError::ERR_INVALID_PARAMETER,
        ErrorKind::InvalidWorld
        | ErrorKind::InvalidActor
        | ErrorKind::InvalidEffect
        | ErrorKind::UnknownName
        | ErrorKind::MissingAttribute => GodotError::ERR_DOES_NOT_EXIST,
        ErrorKind::InvalidDefinition | ErrorKind::InvalidData => GodotError::ERR_INVALID_DATA,
        ErrorKind::Limit | ErrorKind::WorldFull | ErrorKind::OutOfRange => GodotError::ERR_PARAMETER_RANGE_ERROR,
        ErrorKind::InHook => GodotError::ERR_BUSY,
        _ => GodotError::FAILED,
    }
}

/// For work that no script called, and so has nobody to reply to.
pub fn report_failure<T>(result: Reply<T>) {
    if let Err(Failure(error)) = result {
        report(&error);
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl ErrorToGodot<()> for Failure {
    type Mapped = GodotError;

    fn result_to_godot(result: Reply) -> CallOutcome<GodotError> {
        CallOutcome::Return(result.map_or_else(|failure| report(&failure.0), |()| GodotError::OK))
    }
}

macro_rules! default_on_failure {
    ($($([$($generics:tt)*])? $value:path),*) => {$(
        impl<$($($generics)*)?> ErrorToGodot<$value> for Failure {
            type Mapped = $value;

            #[inline]
            fn result_to_godot(result: Reply<$value>) -> CallOutcome<$value> {
                CallOutcome::Return(result.inspect_err(|failure| _ = report(&failure.0)).unwrap_or_default())
            }
        }
    )*};
}

default_on_failure!(bool, i64, f64, Code, GString, VarDictionary, [T: Element] Array<T>);
default_on_failure!(PackedByteArray, PackedInt32Array, PackedInt64Array, PackedFloat32Array, PackedFloat64Array);

/// An outcome or a choice. Zero is one of those, so failure is -1.
///
/// It is the only 32-bit result, which is how `engine::methods` knows what a refused call gives.
#[derive(Clone, Copy, Debug, GodotConvert)]
#[godot(transparent)]
pub struct Code(pub i32);

impl Code {
    pub const NONE: Self = Self(-1);
}

impl Default for Code {
    fn default() -> Self {
        Self::NONE
    }
}

impl From<Outcome> for Code {
    fn from(outcome: Outcome) -> Self {
        Self(outcome as i32)
    }
}
