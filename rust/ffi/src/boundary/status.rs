//! Status codes, and the message behind the last one.

use std::cell::Cell;
use std::fmt;

use attune_core::{Error, ErrorKind, Result};
use safer_ffi::c_char;

const MESSAGE_CAPACITY: usize = 2048;

thread_local! {
    // A `String` would register a destructor, which would outlive an unloaded library.
    static LAST_ERROR: Cell<[u8; MESSAGE_CAPACITY]> = const { Cell::new([0; MESSAGE_CAPACITY]) };
}

/// Runs the body of an export, and gives its status. No panic gets past it.
#[inline(always)]
pub fn status(body: impl FnOnce() -> Result<()>) -> i32 {
    match attune_host::contain(body) {
        Ok(()) => 0,
        Err(error) => record(error),
    }
}

#[cold]
#[inline(never)]
fn record(error: Error) -> i32 {
    // A message may quote the caller's text, and a NUL in that would hide the rest.
    let message = error.message().replace('\0', "\\0");
    let kept = message.floor_char_boundary(MESSAGE_CAPACITY - 1);
    let mut buffer = [0; MESSAGE_CAPACITY];
    buffer[..kept].copy_from_slice(&message.as_bytes()[..kept]);
    LAST_ERROR.set(buffer);
    error.kind() as i32
}

/// This thread's last message, with a NUL after it.
pub fn last_error() -> *const c_char {
    LAST_ERROR.with(|buffer| buffer.as_ptr().cast_const().cast())
}

/// The error for an argument that no call could take.
#[cold]
pub fn invalid(message: impl fmt::Display) -> Error {
    Error::new(ErrorKind::InvalidArgument, message)
}
