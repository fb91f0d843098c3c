//! The library, and the names of tags. None of these needs a world.

use attune_core::{Error, ErrorKind, Result, Tag};
use macro_rules_attribute::apply;
use safer_ffi::c_char;

use crate::abi;
use crate::boundary::{Buffer, In, Out, export, last_error};

/// The `ATTUNE_ABI_VERSION` that the library was built with. Compare it with the header's at start-up.
#[apply(export)]
fn attune_abi_version() -> u32 {
    abi::constants::ABI_VERSION
}

/// Why this thread's last failed call failed, as UTF-8 with a NUL after it. Never null; empty before any failure. It
/// stays until the thread's next failure, and is cut at 2047 bytes.
#[apply(export)]
fn attune_last_error() -> *const c_char {
    last_error()
}

/// Gives the tag of a dotted name, and registers it and its parents for the whole process. ASCII case and surrounding
/// spaces do not matter. An empty name gives 0.
#[apply(export)]
fn attune_tag_from_name(name: In<c_char>, name_len: u32, tag: Out<Tag>) -> Result<()> {
    tag.set(Tag::from_name(name.text(name_len, "name")?)?);
    Ok(())
}

/// Gives a registered tag's name as it was first spelt. The name of 0 is empty.
#[apply(export)]
fn attune_tag_get_name(tag: Tag, text: Buffer<c_char>, capacity: u32, len: Out<u32>) -> Result<()> {
    let text = text.list(capacity, len)?;
    let unknown = || Error::new(ErrorKind::UnknownName, format_args!("the tag {tag} has no registered name"));
    text.fill_text(&if tag.is_null() { String::new() } else { tag.name().ok_or_else(unknown)? })
}

/// Gives the tag one segment up, or 0 if there is none.
#[apply(export)]
fn attune_tag_get_parent(tag: Tag, parent: Out<Tag>) -> Result<()> {
    parent.set(tag.parent());
    Ok(())
}

/// Gives `tag` if it is among `candidates`, else its nearest parent that is, else 0. A cue finds its visuals so.
#[apply(export)]
fn attune_tag_find_nearest(tag: Tag, candidates: In<Tag>, count: u32, nearest: Out<Tag>) -> Result<()> {
    nearest.set(tag.nearest_in(candidates.slice(count, "candidates")?));
    Ok(())
}

/// Whether `tag` lies below `ancestor`. No tag is under itself.
#[apply(export)]
fn attune_tag_is_under(tag: Tag, ancestor: Tag, under: Out<u32>) -> Result<()> {
    under.set(tag.is_under(ancestor).into());
    Ok(())
}

/// Evaluates a response curve, as an AI score would.
#[apply(export)]
fn attune_curve_evaluate(curve: In<abi::Curve>, input: f32, output: Out<f32>) -> Result<()> {
    output.set(curve.read("curve")?.to_core()?.evaluate(input)?);
    Ok(())
}
