//! Keeps a node to one thread at a time.
//!
//! A thread holds a node for the length of a call, and the main thread for as long as the node is in the tree. So the
//! usual call finds that it holds the node already, which takes no atomic write.

use crate::reply::invalid_state;
use attune_core::{Error, Result};
use godot::obj::InstanceId;
use godot::sys;
use parking_lot::Mutex;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::cell::Cell;
use std::ops::Deref;
use std::ptr::NonNull;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

const NOBODY: usize = 0;

static GUARDS: Mutex<FxHashMap<InstanceId, Arc<Guard>>> = Mutex::new(FxHashMap::with_hasher(FxBuildHasher));

/// What the engine has in place of gdext's instance. It may outlive its node.
pub struct Guard {
    pub id: InstanceId,
    pub(super) object: sys::GDExtensionObjectPtr,
    pub(super) instance: sys::GDExtensionClassInstancePtr,
    pub(super) class: super::classes::Callbacks,
    holder: AtomicUsize,
    /// Whether the holder has it for longer than a call, so that waiting is no use.
    is_kept: AtomicBool,
    holds: Cell<u32>,
    kept: [Cell<Option<Hold>>; 2],
    is_freed: Cell<bool>,
    /// Once the node is freed, the reference that lasts until the calls that were running in it have returned.
    remains: Cell<Option<Arc<Guard>>>,
}

// SAFETY: only the holder uses the cells and the pointers, and taking and giving up `holder` orders those uses.
unsafe impl Send for Guard {}
// SAFETY: as for `Send`.
unsafe impl Sync for Guard {}

/// Why a thread keeps a node between calls.
#[derive(Clone, Copy)]
pub(super) enum Reason {
    InTree,
    BeingFreed,
}

/// This thread's right to bind a node and to call it. The node may be freed meanwhile, but only by this thread.
pub struct Hold(NonNull<Guard>);

#[inline]
fn this_thread() -> usize {
    thread_local!(static PLACE: u8 = const { 0 });
    PLACE.with(|place| std::ptr::from_ref(place).addr())
}

impl Guard {
    pub(super) fn create(
        id: InstanceId,
        object: sys::GDExtensionObjectPtr,
        instance: sys::GDExtensionClassInstancePtr,
        class: super::classes::Callbacks,
    ) -> *const Self {
        let guard = Arc::new(Self {
            id,
            object,
            instance,
            class,
            holder: AtomicUsize::new(NOBODY),
            is_kept: AtomicBool::new(false),
            holds: Cell::new(0),
            kept: Default::default(),
            is_freed: Cell::new(false),
            remains: Cell::new(None),
        });
        let place = Arc::as_ptr(&guard);
        GUARDS.lock().insert(id, guard);
        place
    }

    /// The guard of one of the extension's nodes.
    pub fn of(id: InstanceId) -> Result<Arc<Self>> {
        GUARDS.lock().get(&id).cloned().ok_or_else(|| invalid_state("the node was freed"))
    }

    /// Fails if another thread has the node, and gives nothing if it was freed.
    #[inline]
    pub fn hold(&self) -> Result<Option<Hold>> {
        let thread = this_thread();
        if self.holder.load(Ordering::Relaxed) != thread
            && self.holder.compare_exchange(NOBODY, thread, Ordering::Acquire, Ordering::Relaxed).is_err()
        {
            return Err(self.refusal());
        }
        Ok(Some(self.hold_again()).filter(|_| !self.is_freed.get()))
    }

    /// As `hold`, for what cannot be refused: it waits for another thread's call to return.
    pub fn wait_and_hold(&self) -> Result<Option<Hold>> {
        loop {
            match self.hold() {
                Err(_) if !self.is_kept.load(Ordering::Relaxed) => std::thread::yield_now(),
                held => return held,
            }
        }
    }

    /// Fails if the node is in the tree and this is not the main thread.
    #[inline]
    pub fn check_thread(&self) -> Result<()> {
        if self.is_kept.load(Ordering::Relaxed) && self.holder.load(Ordering::Relaxed) != this_thread() {
            return Err(self.refusal());
        }
        Ok(())
    }

    #[inline]
    fn hold_again(&self) -> Hold {
        self.holds.set(self.holds.get() + 1);
        Hold(self.into())
    }

    #[cold]
    fn refusal(&self) -> Error {
        invalid_state(if self.is_kept.load(Ordering::Relaxed) {
            "a node in the tree can be used only from the main thread: use call_deferred, or a bulk call"
        } else {
            "another thread is using this node: a node outside the tree is for one thread at a time"
        })
    }
}

impl Hold {
    /// Starts or stops keeping the node between calls.
    pub(super) fn keep(&self, reason: Reason, keep: bool) {
        self.kept[reason as usize].set(keep.then(|| self.hold_again()));
        let is_set = |cell: &Cell<Option<Hold>>| {
            let hold = cell.take();
            let is_set = hold.is_some();
            cell.set(hold);
            is_set
        };
        self.is_kept.store(self.kept.iter().any(is_set), Ordering::Relaxed);
    }

    pub(super) fn mark_freed(&self) {
        self.is_freed.set(true);
        self.keep(Reason::InTree, false);
        self.keep(Reason::BeingFreed, false);
        self.remains.set(GUARDS.lock().remove(&self.id));
    }
}

impl Deref for Hold {
    type Target = Guard;

    #[inline]
    fn deref(&self) -> &Guard {
        // SAFETY: `GUARDS` owns a live node's guard. Only the holder frees the node, and `remains` owns it from then on.
        unsafe { self.0.as_ref() }
    }
}

impl Drop for Hold {
    #[inline]
    fn drop(&mut self) {
        self.holds.set(self.holds.get() - 1);
        if self.holds.get() == 0 {
            let _remains = self.remains.take();
            self.holder.store(NOBODY, Ordering::Release);
        }
    }
}
