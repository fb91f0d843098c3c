//! Turns panics into errors, so that none reaches the host.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use attune_core::{Error, ErrorKind, Result};

/// Runs `body`, and gives [`ErrorKind::Panic`] if it panics.
#[inline(always)]
pub fn contain<R>(body: impl FnOnce() -> Result<R>) -> Result<R> {
    catch(body)?
}

/// As [`contain`], but keeps a panic apart from the body's own result. The caller must not use again what the body may
/// have left half changed.
#[inline(always)]
pub(crate) fn catch<R>(body: impl FnOnce() -> R) -> Result<R> {
    catch_unwind(AssertUnwindSafe(body)).map_err(describe)
}

#[cold]
#[inline(never)]
fn describe(payload: Box<dyn Any + Send>) -> Error {
    if let Some(error) = payload.downcast_ref::<Error>() {
        return error.clone();
    }
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let cause = formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
    Error::new(ErrorKind::Panic, format_args!("internal fault: {cause}"))
}
