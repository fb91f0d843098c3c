//! The caller's pointers. Every dereference of one happens here or in `sized`.
//!
//! These types only arrive from C, under the header's promise that a pointer is null or valid for the call, for as many
//! elements as the count beside it, and that outputs overlap nothing. An export keeps its side by passing each
//! pointer's own count, and by letting no borrow outlive the call.

use std::ffi::c_void;
use std::slice;

use attune_core::{Error, Result};
use safer_ffi::c_char;
use safer_ffi::layout::ReprC;

use super::argument::{Argument, Plain};
use super::invalid;

/// A `const T*`: one value, or an array.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct In<T>(pub(super) *const T);

/// A `T*` for one result. Null is refused before the export's body runs.
#[derive(Clone, Copy)]
pub struct Out<T>(pub(super) *mut T);

/// A `T*` for one result that the caller may not want.
#[derive(Clone, Copy)]
pub struct Optional<T>(*mut T);

/// A `T*` for an array of results.
pub struct Buffer<T>(*mut T, &'static str);

/// The `void*` that a host wants passed back to its callback.
#[derive(Clone, Copy)]
pub struct User(*mut c_void);

// SAFETY: the wrapper is transparent, and takes any address.
unsafe impl<T: ReprC> ReprC for In<T> {
    type CLayout = *const T::CLayout;

    fn is_valid(_: &Self::CLayout) -> bool {
        true
    }
}

impl<T: Plain> Argument for In<T> {
    type Raw = *const T::Twin;

    #[inline(always)]
    fn accept(raw: Self::Raw, _: &'static str) -> Result<Self> {
        Ok(Self(raw.cast()))
    }
}

impl<T: Plain> Argument for Out<T> {
    type Raw = *mut T::Twin;

    #[inline(always)]
    fn accept(raw: Self::Raw, name: &'static str) -> Result<Self> {
        if raw.is_null() { Err(null(name)) } else { Ok(Self(raw.cast())) }
    }
}

impl<T: Plain> Argument for Optional<T> {
    type Raw = *mut T::Twin;

    #[inline(always)]
    fn accept(raw: Self::Raw, _: &'static str) -> Result<Self> {
        Ok(Self(raw.cast()))
    }
}

impl<T: Plain> Argument for Buffer<T> {
    type Raw = *mut T::Twin;

    #[inline(always)]
    fn accept(raw: Self::Raw, name: &'static str) -> Result<Self> {
        Ok(Self(raw.cast(), name))
    }
}

impl Argument for User {
    type Raw = *mut c_void;

    fn accept(raw: Self::Raw, _: &'static str) -> Result<Self> {
        Ok(Self(raw))
    }
}

// SAFETY: Attune never looks behind the pointer, and the header says which threads hand it back.
unsafe impl Send for User {}
// SAFETY: as above.
unsafe impl Sync for User {}

impl User {
    /// The pointer as the host gave it.
    pub fn pointer(self) -> *mut c_void {
        self.0
    }
}

#[cold]
pub(super) fn null(name: &str) -> Error {
    invalid(format_args!("`{name}` is null"))
}

/// Checks what a slice of one or more elements needs of its pointer.
#[inline]
fn check_array<T>(pointer: *const T, count: u32, name: &str) -> Result<()> {
    if pointer.is_null() {
        Err(invalid(format_args!("`{name}` is null, but its length is {count}")))
    } else if !pointer.is_aligned() {
        Err(invalid(format_args!("`{name}` is not aligned to {} bytes", align_of::<T>())))
    } else if count as usize > isize::MAX as usize / size_of::<T>() {
        Err(invalid(format_args!("`{name}` cannot be {count} elements long")))
    } else {
        Ok(())
    }
}

impl<T: Copy> In<T> {
    /// `None` if the caller left the argument out.
    #[inline]
    pub fn optional(self) -> Option<Self> {
        (!self.0.is_null()).then_some(self)
    }

    /// The same pointer, to the core's own type.
    #[inline]
    pub fn to_core<U: Plain<Twin = T>>(self) -> In<U> {
        In(self.0.cast())
    }

    /// Reads one value.
    #[inline]
    pub fn read(self, name: &str) -> Result<T> {
        if self.0.is_null() {
            return Err(null(name));
        }
        // SAFETY: the pointer is not null, so the caller promises a `T` behind it.
        Ok(unsafe { self.0.read_unaligned() })
    }

    /// The array that came with `count`. An empty one may be null.
    #[inline]
    pub fn slice<'call>(self, count: u32, name: &str) -> Result<&'call [T]> {
        if count == 0 {
            return Ok(&[]);
        }
        check_array(self.0, count, name)?;
        // SAFETY: the pointer was just checked, and the caller promises `count` elements behind it.
        Ok(unsafe { slice::from_raw_parts(self.0, count as usize) })
    }
}

impl In<c_char> {
    /// The text that came with `len`.
    pub fn text<'call>(self, len: u32, name: &str) -> Result<&'call str> {
        let bytes = In(self.0.cast::<u8>()).slice(len, name)?;
        str::from_utf8(bytes).map_err(|error| invalid(format_args!("`{name}` is not UTF-8: {error}")))
    }
}

impl<T: Copy> Out<T> {
    /// Stores the result.
    #[inline(always)]
    pub fn set(&self, value: T) {
        // SAFETY: the pointer is not null, so the caller promises room for a `T`.
        unsafe { self.0.write_unaligned(value) }
    }
}

impl<T: Copy> Optional<T> {
    /// Stores the result, unless the caller passed null.
    #[inline(always)]
    pub fn set(&self, value: T) {
        if !self.0.is_null() {
            Out(self.0).set(value);
        }
    }
}

impl<T: Copy + 'static> Buffer<T> {
    /// The array that came with `count`. An empty one may be null.
    #[inline]
    pub fn slice<'call>(self, count: u32) -> Result<&'call mut [T]> {
        if count == 0 {
            return Ok(&mut []);
        }
        check_array(self.0, count, self.1)?;
        // SAFETY: the pointer was just checked, and the caller promises room for `count` elements that nothing else
        // uses. They are plain numbers, which Attune only writes.
        Ok(unsafe { slice::from_raw_parts_mut(self.0, count as usize) })
    }

    /// Gives a way to store the result for each place in a batch, which does nothing if the caller passed null.
    #[inline]
    pub fn optional_batch(self, count: u32) -> Result<impl FnMut(usize, T)> {
        let items = if self.0.is_null() { &mut [] } else { self.slice(count)? };
        Ok(move |index, item| put(items, index, item))
    }

    /// An output of unknown length, from its three arguments.
    pub fn list<'call>(self, capacity: u32, count: Out<u32>) -> Result<List<'call, T>> {
        Ok(List { items: self.slice(capacity)?, count })
    }
}

#[inline]
fn put<T>(items: &mut [T], index: usize, item: T) {
    if let Some(place) = items.get_mut(index) {
        *place = item;
    }
}

/// An output of unknown length: the caller's buffer gets as much as fits, and its count gets the whole length.
pub struct List<'call, T> {
    items: &'call mut [T],
    count: Out<u32>,
}

impl<T: Copy> List<'_, T> {
    /// Writes the items that fit, and counts them all.
    pub fn fill(self, items: impl IntoIterator<Item = T>) -> Result<()> {
        let mut items = items.into_iter();
        let written = self.items.iter_mut().zip(&mut items).map(|(place, item)| *place = item).count();
        self.finish(written + items.count())
    }

    /// As [`Self::fill`], from a slice.
    pub fn copy(self, items: &[T]) -> Result<()> {
        let fitting = items.len().min(self.items.len());
        self.items[..fitting].copy_from_slice(&items[..fitting]);
        self.finish(items.len())
    }

    /// Writes the item at `index`, if it fits.
    pub fn put(&mut self, index: usize, item: T) {
        put(self.items, index, item);
    }

    /// Gives the caller the whole length.
    pub fn finish(self, length: usize) -> Result<()> {
        attune_core::limits::check(length, u32::MAX as usize, "items in a list")?;
        self.count.set(length as u32);
        Ok(())
    }
}

impl List<'_, c_char> {
    /// Writes the whole characters that fit, then a NUL if there is room, and gives the length of all the text.
    pub fn fill_text(self, text: &str) -> Result<()> {
        let fitting = &text[..text.floor_char_boundary(self.items.len())];
        for (place, byte) in self.items.iter_mut().zip(fitting.bytes().chain([0])) {
            *place = c_char(byte);
        }
        self.finish(text.len())
    }
}
