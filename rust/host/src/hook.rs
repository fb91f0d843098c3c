//! Hooks run inside a write, with the lock held. This lets the calls that they make reach the world all the same.

use std::cell::{Cell, RefCell};
use std::panic::resume_unwind;
use std::ptr::NonNull;

use attune_core::{Actor, Error, ErrorKind, HookContext, MagnitudeHook, MagnitudeQuery, PreChangeHook, Result, Tag};

use crate::scope::Scopes;
use crate::{WorldHandle, panic};

/// A hook that is running on this thread.
struct Frame {
    world: WorldHandle,
    /// The `&mut HookContext` that the hook was given, without its lifetime. Without one, every call is refused.
    context: Option<RefCell<NonNull<()>>>,
    /// A panic in a call that the hook made. It cannot unwind through the host, so it waits for the hook to return.
    fault: Cell<Option<Error>>,
}

thread_local! {
    static FRAMES: Scopes<Frame> = const { Scopes::new() };
}

/// Makes a hook for `World::set_pre_change_hook`, inside which calls through `world` work.
pub fn pre_change_hook(
    world: WorldHandle,
    hook: impl Fn(Actor, Tag, f64) -> f64 + Send + Sync + 'static,
) -> PreChangeHook {
    Box::new(move |context, actor, attribute, attempted| {
        run(world, context, || hook(actor, attribute, attempted)).unwrap_or(attempted)
    })
}

/// Makes a hook for `World::set_magnitude_hook`, inside which calls through `world` work.
pub fn magnitude_hook(
    world: WorldHandle,
    hook: impl Fn(&MagnitudeQuery) -> f64 + Send + Sync + 'static,
) -> MagnitudeHook {
    Box::new(move |context, query| run(world, context, || hook(query)).unwrap_or(query.magnitude))
}

/// Runs host code that is given no way into the world while this thread holds its lock. A call that it makes through
/// `world` fails with [`ErrorKind::InHook`], where it would otherwise wait for ever.
#[inline]
pub fn shut_out<R>(world: WorldHandle, code: impl FnOnce() -> R) -> R {
    FRAMES.with(|frames| frames.enter(&Frame { world, context: None, fault: Cell::new(None) }, code))
}

/// Gives `None` once a hook has destroyed the world, as the host may have freed what its hooks use.
fn run(world: WorldHandle, context: &mut HookContext, hook: impl FnOnce() -> f64) -> Option<f64> {
    if world.is_doomed() {
        return None;
    }
    let frame = Frame { world, context: Some(RefCell::new(NonNull::from(context).cast())), fault: Cell::new(None) };
    let value = FRAMES.with(|frames| frames.enter(&frame, hook));
    if let Some(fault) = frame.fault.take() {
        resume_unwind(Box::new(fault));
    }
    (!world.is_doomed()).then_some(value)
}

/// Whether a hook on this thread holds the lock of the handle's slot. The handle itself may be stale.
pub(crate) fn holds_lock(handle: WorldHandle) -> bool {
    FRAMES.with(|frames| frames.find(|frame| frame.world.index() == handle.index(), |frame| frame.is_some()))
}

/// Serves a call made inside a hook.
#[cold]
#[inline(never)]
pub(crate) fn reenter<R>(handle: WorldHandle, call: impl FnOnce(&mut HookContext) -> Result<R>) -> Result<R> {
    let serve = |frame: Option<&Frame>| {
        let frame = frame.filter(|_| !handle.is_doomed()).ok_or_else(|| handle.invalid())?;
        let Some(context) = &frame.context else {
            return Err(Error::new(
                ErrorKind::InHook,
                "an interest callback or a job system cannot call its own world",
            ));
        };
        let result = panic::catch(|| {
            let context = context.borrow_mut();
            // SAFETY: `run` made this from a `&mut HookContext`, which it does not use while the frame is entered. The
            // `RefCell` keeps this the only borrow, and `call` takes any lifetime, so it can keep nothing.
            call(unsafe { context.cast::<HookContext>().as_mut() })
        });
        result.inspect_err(|fault| frame.fault.set(Some(fault.clone())))?
    };
    FRAMES.with(|frames| frames.find(|frame| frame.world == handle, serve))
}
