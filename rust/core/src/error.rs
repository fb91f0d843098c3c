//! The one error type. It is a pointer wide, so a `Result` costs the hot paths nothing.

use std::fmt;

/// What went wrong. The numbers are the C API's status codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value that the call cannot take, such as NaN.
    InvalidArgument = 1,
    /// The world handle is null, stale or forged.
    InvalidWorld = 2,
    /// The actor handle is null, stale or forged.
    InvalidActor = 3,
    /// The effect handle is null, stale or forged.
    InvalidEffect = 4,
    /// No attribute or definition has this name.
    UnknownName = 5,
    /// The attribute is declared, but this actor was never given it.
    MissingAttribute = 6,
    /// A definition is malformed or refers to something that does not exist.
    InvalidDefinition = 7,
    /// A stated limit of size or count was passed.
    Limit = 8,
    /// A world of fixed capacity has no free slot.
    WorldFull = 9,
    /// Reactions kept causing reactions. The call itself took effect; the rest of the chain was dropped.
    CascadeLimit = 10,
    /// The call makes no sense for this world as it is.
    InvalidState = 11,
    /// A score slot or an index is out of range.
    OutOfRange = 12,
    /// A save or a packet is damaged, or too new.
    InvalidData = 13,
    /// The call cannot be made from inside a hook.
    InHook = 14,
    /// A fault in Attune ended this world.
    Panic = 15,
}

/// A failure, with a message that names its cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<(ErrorKind, String)>);

/// The result of anything fallible.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Makes an error. Pass `format_args!` to keep the formatting out of the caller's hot path.
    #[cold]
    #[inline(never)]
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self(Box::new((kind, message.to_string())))
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }

    /// The cause, for people.
    pub fn message(&self) -> &str {
        &self.0.1
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

impl std::error::Error for Error {}
