//! Structs that start with their own size, so that they can grow at the end.

use std::mem::MaybeUninit;

use attune_core::{Error, Result};

use super::pointers::null;
use super::{In, Out, invalid};
use crate::abi::{
    AbilityDesc, Application, AttributeDesc, EffectDesc, Filter, LastingDesc, ProfileDesc, WorldInfo, WorldOptions,
};

/// No struct will grow past this; a larger size is an uninitialised one.
const LARGEST_SIZE: usize = 1024;

/// A struct that grows at the end.
///
/// # Safety
///
/// Its first field is its size as a `u32`, and any bytes make a valid value.
pub unsafe trait Growing: Copy {
    /// Its size in the first release. Override this when adding a field.
    const FIRST_SIZE: usize = size_of::<Self>();
}

macro_rules! growing {
    ($($name:ty),*) => {$(
        // SAFETY: the fields are numbers and pointers, and the assertion below places `size`.
        unsafe impl Growing for $name {}
        const _: () = assert!(std::mem::offset_of!($name, size) == 0);
    )*};
}
growing!(
    AbilityDesc,
    Application,
    AttributeDesc,
    EffectDesc,
    Filter,
    LastingDesc,
    ProfileDesc,
    WorldInfo,
    WorldOptions
);

/// The size that the caller's struct declares.
#[inline(always)]
fn declared_size<T: Growing>(pointer: *const T, name: &str) -> Result<usize> {
    if pointer.is_null() {
        return Err(null(name));
    }
    // SAFETY: the pointer is not null, and every version of the struct starts with its size.
    let size = unsafe { pointer.cast::<u32>().read_unaligned() } as usize;
    if !(T::FIRST_SIZE..=LARGEST_SIZE).contains(&size) {
        return Err(bad_size(name, size, size_of::<T>()));
    }
    Ok(size)
}

#[cold]
#[inline(never)]
fn bad_size(name: &str, size: usize, expected: usize) -> Error {
    invalid(format_args!("`{name}->size` is {size}; set it to the size of the struct, {expected}"))
}

impl<T: Growing> In<T> {
    /// Reads the struct. Fields that an older caller lacks are zero; those that a newer caller adds must be.
    #[inline(always)]
    pub fn read_sized(self, name: &str) -> Result<T> {
        let size = declared_size(self.0, name)?;
        if size == size_of::<T>() { self.read(name) } else { self.read_other_version(size, name) }
    }

    #[cold]
    fn read_other_version(self, size: usize, name: &str) -> Result<T> {
        let bytes = In(self.0.cast::<u8>()).slice(size as u32, name)?;
        let (known, unknown) = bytes.split_at(size.min(size_of::<T>()));
        if unknown.iter().any(|&byte| byte != 0) {
            return Err(invalid(format_args!("`{name}` sets fields that this version of the library does not have")));
        }
        let mut value = MaybeUninit::<T>::zeroed();
        // SAFETY: `known` is no longer than a `T`, and any bytes make a valid `T`.
        unsafe {
            known.as_ptr().copy_to_nonoverlapping(value.as_mut_ptr().cast(), known.len());
            Ok(value.assume_init())
        }
    }
}

impl<T: Growing> Out<T> {
    /// Writes the fields that both sides know, and leaves the caller's `size` as it is.
    pub fn set_sized(self, value: T, name: &str) -> Result<()> {
        let shared = declared_size(self.0, name)?.min(size_of::<T>());
        let skip = size_of::<u32>();
        // SAFETY: both structs are at least `shared` bytes long, which is more than `skip`.
        unsafe {
            (&raw const value)
                .cast::<u8>()
                .add(skip)
                .copy_to_nonoverlapping(self.0.cast::<u8>().add(skip), shared - skip);
        }
        Ok(())
    }
}
