//! A table whose values are made once and then found without a lock.

use parking_lot::Mutex;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::convert::Infallible;
use std::hash::{BuildHasher, Hash};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering};

const RECENT: usize = 2048;

/// `V` must be safe to read from several threads at once, as the engine's names are.
pub struct Memo<K, V> {
    /// The last entry used at each hash. Two keys that take turns at one place fall back on `all`.
    recent: [AtomicPtr<(K, V)>; RECENT],
    all: Mutex<FxHashMap<K, *mut (K, V)>>,
}

// SAFETY: an entry is published whole, and then only read until `clear`.
unsafe impl<K: Sync, V> Sync for Memo<K, V> {}

impl<K: Copy + Eq + Hash, V> Memo<K, V> {
    pub const fn new() -> Self {
        Self {
            recent: [const { AtomicPtr::new(null_mut()) }; RECENT],
            all: Mutex::new(FxHashMap::with_hasher(FxBuildHasher)),
        }
    }

    #[inline]
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> &V {
        let Ok(value) = self.try_get(key, || Ok::<_, Infallible>(make()));
        value
    }

    #[inline]
    pub fn try_get<E>(&self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<&V, E> {
        let place = &self.recent[FxBuildHasher.hash_one(key) as usize % RECENT];
        // SAFETY: an entry stays where it is until `clear`.
        match unsafe { place.load(Ordering::Acquire).as_ref() } {
            Some((found, value)) if *found == key => Ok(value),
            _ => self.fetch(key, place, make),
        }
    }

    #[cold]
    fn fetch<E>(&self, key: K, place: &AtomicPtr<(K, V)>, make: impl FnOnce() -> Result<V, E>) -> Result<&V, E> {
        let mut all = self.all.lock();
        let entry = match all.get(&key) {
            Some(&entry) => entry,
            None => *all.entry(key).or_insert(Box::into_raw(Box::new((key, make()?)))),
        };
        place.store(entry, Ordering::Release);
        // SAFETY: as in `try_get`.
        Ok(unsafe { &(*entry).1 })
    }

    /// # Safety
    /// No value that it gave may be in use, and no other thread may be asking for one.
    pub unsafe fn clear(&self) {
        self.recent.iter().for_each(|place| place.store(null_mut(), Ordering::Relaxed));
        // SAFETY: each entry came from a box, and is in the map once.
        std::mem::take(&mut *self.all.lock()).into_values().for_each(|entry| drop(unsafe { Box::from_raw(entry) }));
    }
}
