//! `StringName`s and tags. Each name is parsed once; after that it is a look-up either way.

use attune_core::limits::{self, MAX_LIST};
use attune_core::{Result, Tag};
use godot::prelude::*;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

#[derive(Default)]
struct Names {
    tags: FxHashMap<StringName, Tag>,
    names: FxHashMap<Tag, StringName>,
    words: FxHashMap<&'static str, StringName>,
}

static NAMES: Mutex<Option<Names>> = Mutex::new(None);

/// Gives the names back while the engine is still there to take them.
pub fn forget() {
    *NAMES.lock() = None;
}

pub fn tag(name: &StringName) -> Result<Tag> {
    let mut names = NAMES.lock();
    let tags = &mut names.get_or_insert_default().tags;
    if let Some(&tag) = tags.get(name) {
        return Ok(tag);
    }
    let tag = Tag::from_name(&name.to_string())?;
    tags.insert(name.clone(), tag);
    Ok(tag)
}

pub fn tags(names: &PackedStringArray) -> Result<Vec<Tag>> {
    limits::check(names.len(), MAX_LIST, "tags")?;
    names.as_slice().iter().map(|name| tag(&name.into())).collect()
}

/// The tag as it was first spelt, or the empty name for no tag.
pub fn name(tag: Tag) -> StringName {
    let spell = || StringName::from(&tag.name().unwrap_or_default());
    NAMES.lock().get_or_insert_default().names.entry(tag).or_insert_with(spell).clone()
}

/// The name of a signal, a method or a key.
pub fn word(text: &'static str) -> StringName {
    NAMES.lock().get_or_insert_default().words.entry(text).or_insert_with(|| text.into()).clone()
}
