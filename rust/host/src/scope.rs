//! A per-thread stack of values that live in the callers' own stack frames.
//!
//! It is one pointer with no destructor, so a thread that used it keeps nothing of an unloaded library.

use std::cell::Cell;
use std::ptr;

pub(crate) struct Scopes<T>(Cell<*const Scope<T>>);

struct Scope<T> {
    value: *const T,
    outer: *const Scope<T>,
}

impl<T> Scopes<T> {
    pub const fn new() -> Self {
        Self(Cell::new(ptr::null()))
    }

    /// Lets `find` see `value` while `body` runs.
    pub fn enter<R>(&self, value: &T, body: impl FnOnce() -> R) -> R {
        struct Leave<'a, T>(&'a Scopes<T>, *const Scope<T>);

        impl<T> Drop for Leave<'_, T> {
            fn drop(&mut self) {
                self.0.0.set(self.1);
            }
        }

        let scope = Scope { value, outer: self.0.get() };
        let _leave = Leave(self, self.0.replace(&scope));
        body()
    }

    /// Runs `visit` on the innermost value that `wanted` accepts, if there is one.
    pub fn find<R>(&self, wanted: impl Fn(&T) -> bool, visit: impl FnOnce(Option<&T>) -> R) -> R {
        let mut next = self.0.get();
        while !next.is_null() {
            // SAFETY: a scope is linked only while its `enter` is running further up this thread's stack, which keeps
            // the scope and its value alive until after this call returns.
            let (value, outer) = unsafe { (&*(*next).value, (*next).outer) };
            if wanted(value) {
                return visit(Some(value));
            }
            next = outer;
        }
        visit(None)
    }
}
