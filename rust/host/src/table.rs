//! The table of worlds. It is static and never moves, so finding a world takes no lock or count besides its own lock.

use std::sync::atomic::{AtomicBool, Ordering};

use attune_core::{Error, ErrorKind, Result, Subscription, World};
use parking_lot::{Mutex, MutexGuard};

use crate::dispatch::Queues;
use crate::panic;

/// Worlds that can exist at once.
pub const MAX_WORLDS: usize = 1 << 14;

/// Names a world. The low bits are its slot; the rest count the worlds made so far, so no handle is given twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct WorldHandle(u64);

/// A world, and what the host keeps beside it.
pub(crate) struct Resident {
    pub handle: WorldHandle,
    /// The panic that ended the world. Its memory stays until it is destroyed, since column views may point into it.
    pub fault: Option<Error>,
    pub world: World,
    pub log: Option<Subscription>,
    /// Empty queues from earlier dispatches, kept for their capacity.
    pub spare_queues: Vec<Queues>,
}

pub(crate) type Guard = MutexGuard<'static, Option<Box<Resident>>>;

/// A cache line each, so that threads on different worlds do not slow each other.
#[repr(align(64))]
pub(crate) struct Slot {
    pub resident: Mutex<Option<Box<Resident>>>,
    /// A hook destroyed the world, and the write that called it must finish the job. Only the thread that holds the
    /// lock uses this; it is outside the lock because a hook cannot reach the guard.
    doomed: AtomicBool,
}

struct Directory {
    taken: [bool; MAX_WORLDS],
    created: u64,
}

static SLOTS: [Slot; MAX_WORLDS] =
    [const { Slot { resident: Mutex::new(None), doomed: AtomicBool::new(false) } }; MAX_WORLDS];
static DIRECTORY: Mutex<Directory> = Mutex::new(Directory { taken: [false; MAX_WORLDS], created: 0 });

/// Takes a world in, and gives its handle.
pub fn create(world: World) -> Result<WorldHandle> {
    let handle = reserve()?;
    let resident = Box::new(Resident { handle, fault: None, world, log: None, spare_queues: Vec::new() });
    *handle.slot().resident.lock() = Some(resident);
    Ok(handle)
}

fn reserve() -> Result<WorldHandle> {
    let mut directory = DIRECTORY.lock();
    let Some(index) = directory.taken.iter().position(|taken| !taken) else {
        return Err(Error::new(ErrorKind::Limit, format_args!("the limit of {MAX_WORLDS} worlds at once is reached")));
    };
    directory.taken[index] = true;
    directory.created += 1;
    Ok(WorldHandle(directory.created * MAX_WORLDS as u64 + index as u64))
}

impl WorldHandle {
    /// Names no world.
    pub const NULL: Self = Self(0);

    /// Takes a handle back from its number. Every use checks it.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The handle as a number. It fits an `i64`.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        (self.0 % MAX_WORLDS as u64) as usize
    }

    #[inline(always)]
    pub(crate) fn slot(self) -> &'static Slot {
        &SLOTS[self.index()]
    }

    /// The slot's world, if it is this handle's and still works.
    #[inline(always)]
    pub(crate) fn resident(self, guard: &mut Guard) -> Result<&mut Resident> {
        match guard.as_deref_mut() {
            Some(resident) if resident.handle == self => match &resident.fault {
                None => Ok(resident),
                Some(fault) => Err(ended_by(fault)),
            },
            _ => Err(self.invalid()),
        }
    }

    #[cold]
    pub(crate) fn invalid(self) -> Error {
        match self.0 {
            0 => Error::new(ErrorKind::InvalidWorld, "the world handle is null"),
            bits => Error::new(ErrorKind::InvalidWorld, format_args!("world {bits:#x} was destroyed or never existed")),
        }
    }

    pub(crate) fn doom(self) {
        self.slot().doomed.store(true, Ordering::Relaxed);
    }

    /// Whether a hook destroyed the world during the write that holds its lock. The host may have freed its callbacks' data.
    #[inline(always)]
    pub fn is_doomed(self) -> bool {
        self.slot().doomed.load(Ordering::Relaxed)
    }

    /// Frees the slot, then drops the world with no lock held: dropping its listeners runs the host's code.
    pub(crate) fn evict(self, mut guard: Guard) -> Result<()> {
        let resident = guard.take_if(|resident| resident.handle == self).ok_or_else(|| self.invalid())?;
        self.slot().doomed.store(false, Ordering::Relaxed);
        drop(guard);
        DIRECTORY.lock().taken[self.index()] = false;
        panic::catch(|| drop(resident))
    }

    /// Refuses every later call on the world, and hands `fault` back.
    #[cold]
    pub(crate) fn end(self, mut guard: Guard, fault: Error) -> Error {
        if let Ok(resident) = self.resident(&mut guard) {
            resident.fault = Some(fault.clone());
            if self.is_doomed() {
                // The first fault is the one to report.
                let _ = self.evict(guard);
            }
        }
        fault
    }
}

#[cold]
fn ended_by(fault: &Error) -> Error {
    Error::new(ErrorKind::Panic, format_args!("this world was ended by an earlier {fault}"))
}
