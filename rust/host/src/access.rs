//! Reading and writing a world through its handle.
//!
//! Each call first tries the lock. Only when that fails does it ask whether this thread is inside one of the world's
//! hooks, and so holds the lock already; the usual call touches no thread-local.

use attune_core::{Error, ErrorKind, HookContext, Result, World};

use crate::table::{Guard, Resident, WorldHandle};
use crate::{dispatch, hook, panic};

impl WorldHandle {
    /// Reads the world, from anywhere, hooks included. `read` must not use this handle.
    #[inline(always)]
    pub fn read<R>(self, read: impl FnOnce(&World) -> Result<R>) -> Result<R> {
        let Some(mut guard) = self.lock() else {
            return hook::reenter(self, move |context| read(context.world()));
        };
        let resident = self.resident(&mut guard)?;
        panic::catch(
            #[inline(always)]
            || read(&resident.world),
        )
        .map_err(|fault| self.end(guard, fault))?
    }

    /// Changes the world, then unlocks it and runs the listeners of the events that were raised. Inside a listener,
    /// those events instead queue behind the ones that are waiting. Inside a hook, it fails with
    /// [`ErrorKind::InHook`]. `write` must not use this handle.
    #[inline(always)]
    pub fn write<R>(self, write: impl FnOnce(&mut World) -> Result<R>) -> Result<R> {
        self.write_or(write, refuse_in_hook)
    }

    /// As [`Self::write`], but inside a hook it runs `check` now, gives its result, and leaves `write` to run right
    /// after the write that called the hook.
    #[inline(always)]
    pub fn write_or_defer<R>(
        self,
        check: impl FnOnce(&World) -> Result<R>,
        write: impl FnOnce(&mut World) -> Result<R> + Send + 'static,
    ) -> Result<R> {
        match self.lock() {
            Some(guard) => self.write_locked(
                guard,
                #[inline(always)]
                |resident| write(&mut resident.world),
            ),
            None => hook::reenter(self, move |context| {
                let result = check(context.world())?;
                context.defer(|world| write(world).map(drop));
                Ok(result)
            }),
        }
    }

    /// As [`Self::write`], but inside a hook it runs `in_hook` instead.
    #[inline(always)]
    pub fn write_or<R>(
        self,
        write: impl FnOnce(&mut World) -> Result<R>,
        in_hook: impl FnOnce(&mut HookContext) -> Result<R>,
    ) -> Result<R> {
        match self.lock() {
            Some(guard) => self.write_locked(
                guard,
                #[inline(always)]
                |resident| write(&mut resident.world),
            ),
            None => hook::reenter(self, in_hook),
        }
    }

    /// Takes the lock, or gives `None` if a hook is running under it on this thread.
    #[inline(always)]
    pub(crate) fn lock(self) -> Option<Guard> {
        self.slot().resident.try_lock().or_else(|| self.wait_for_lock())
    }

    #[cold]
    #[inline(never)]
    fn wait_for_lock(self) -> Option<Guard> {
        (!hook::holds_lock(self)).then(|| self.slot().resident.lock())
    }

    #[inline(always)]
    pub(crate) fn write_locked<R>(self, mut guard: Guard, write: impl FnOnce(&mut Resident) -> Result<R>) -> Result<R> {
        let resident = self.resident(&mut guard)?;
        let result = match panic::catch(
            #[inline(always)]
            || write(resident),
        ) {
            Ok(result) => result,
            Err(fault) => return Err(self.end(guard, fault)),
        };
        if resident.world.has_deliveries() || self.is_doomed() {
            let finished = self.finish_write(guard);
            return result.and_then(|value| finished.map(|()| value));
        }
        result
    }

    #[inline(never)]
    fn finish_write(self, guard: Guard) -> Result<()> {
        if self.is_doomed() { self.evict(guard) } else { dispatch::deliver(self, guard) }
    }
}

/// Destroys a world, even one that a panic ended. From one of its hooks, the handle dies at once and the world itself
/// when the write that called the hook returns.
pub fn destroy(handle: WorldHandle) -> Result<()> {
    match handle.lock() {
        Some(guard) => handle.evict(guard),
        None => hook::reenter(handle, |_| {
            handle.doom();
            Ok(())
        }),
    }
}

#[cold]
pub(crate) fn refuse_in_hook<R>(_: &mut HookContext) -> Result<R> {
    Err(Error::new(ErrorKind::InHook, "this call cannot be made from inside a hook of the same world"))
}
