//! `StringName`s and tags. Each name is parsed once; after that it is a look-up either way, with no call to the engine.

use crate::memo::Memo;
use attune_core::limits::{self, MAX_LIST};
use attune_core::{Result, Tag};
use godot::prelude::*;

/// By identity. Keeping the name keeps its identity from passing to another.
static TAGS: Memo<usize, (Tag, StringName)> = Memo::new();
static NAMES: Memo<Tag, Variant> = Memo::new();
/// By the text's address and length.
static WORDS: Memo<(usize, usize), Variant> = Memo::new();

/// Gives the names back while the engine is still there to take them.
///
/// # Safety
/// No call into the extension may be running.
pub unsafe fn forget() {
    // SAFETY: nothing keeps a name from one call to the next.
    unsafe {
        TAGS.clear();
        NAMES.clear();
        WORDS.clear();
    }
}

/// The engine keeps one copy of each name, and a `StringName` is that copy's address.
#[inline]
pub fn identity(name: &StringName) -> usize {
    const { assert!(size_of::<StringName>() == size_of::<usize>()) };
    // SAFETY: the sizes agree, and any bits are a valid `usize`.
    unsafe { std::mem::transmute_copy(name) }
}

#[inline]
pub fn tag(name: &StringName) -> Result<Tag> {
    TAGS.try_get(identity(name), || Ok((Tag::from_name(&name.to_string())?, name.clone()))).map(|known| known.0)
}

pub fn tags(names: &PackedStringArray) -> Result<Vec<Tag>> {
    limits::check(names.len(), MAX_LIST, "tags")?;
    names.as_slice().iter().map(|name| tag(&name.into())).collect()
}

/// The tag as it was first spelt, or the empty name for no tag, as a `StringName`.
#[inline]
pub fn name(tag: Tag) -> &'static Variant {
    NAMES.get(tag, || StringName::from(&tag.name().unwrap_or_default()).to_variant())
}

pub fn names(tags: impl Iterator<Item = Tag>) -> Array<StringName> {
    tags.map(|tag| name(tag).to::<StringName>()).collect()
}

/// The name of a signal, a method or a key, as a `StringName`.
#[inline]
pub fn word(text: &'static str) -> &'static Variant {
    WORDS.get((text.as_ptr().addr(), text.len()), || StringName::from(text).to_variant())
}
