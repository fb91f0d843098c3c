//! What saves and packets share: how names and numbers are written. The encoding is postcard.

use crate::{Error, ErrorKind, Result, Tag};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::fmt::Display;

#[cold]
pub(crate) fn invalid(cause: impl Display) -> Error {
    Error::new(ErrorKind::InvalidData, cause)
}

/// Refuses data that breaks a rule that everything Attune writes keeps.
pub(crate) fn require(holds: bool, fault: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(invalid(format_args!("the data is malformed: {fault}"))) }
}

pub(crate) fn encode(value: &impl Serialize, bytes: &mut Vec<u8>) {
    *bytes = postcard::to_extend(value, std::mem::take(bytes)).expect("every list has a length, and a vector grows");
}

/// Takes one value off the front of `bytes`.
pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T> {
    let (value, rest) =
        postcard::take_from_bytes(bytes).map_err(|error| invalid(format_args!("the data is malformed: {error}")))?;
    *bytes = rest;
    Ok(value)
}

/// A finite number, in the shortest form that keeps all its bits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Number {
    Whole(i32),
    Single(f32),
    Double(f64),
}

impl From<f64> for Number {
    fn from(value: f64) -> Self {
        if f64::from(value as i32).to_bits() == value.to_bits() {
            Self::Whole(value as i32)
        } else if f64::from(value as f32) == value {
            Self::Single(value as f32)
        } else {
            Self::Double(value)
        }
    }
}

impl Number {
    pub fn read(self) -> Result<f64> {
        let value = match self {
            Self::Whole(value) => value.into(),
            Self::Single(value) => value.into(),
            Self::Double(value) => value,
        };
        require(value.is_finite(), "a number is not finite").map(|()| value)
    }
}

/// A tag's place in a table of names, counted from 1. Zero is no tag.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Name(u32);

impl Name {
    pub fn number(self) -> u32 {
        self.0
    }

    pub fn read(self, table: &[Tag]) -> Result<Tag> {
        require(self.0 as usize <= table.len(), "a name is not in the table")?;
        Ok(self.0.checked_sub(1).map_or(Tag::NULL, |place| table[place as usize]))
    }

    pub fn read_required(self, table: &[Tag]) -> Result<Tag> {
        require(self.0 != 0, "a name is missing")?;
        self.read(table)
    }
}

/// An entry in a table of names.
#[derive(Serialize, Deserialize)]
pub(crate) enum Spelling {
    Text(String),
    /// For a tag that the host only ever gave as a number.
    Id(u64),
}

impl Spelling {
    pub fn of(tag: Tag) -> Self {
        tag.name().map_or(Self::Id(tag.to_bits()), Self::Text)
    }

    pub fn read(&self) -> Result<Tag> {
        let tag = match self {
            Self::Text(name) => Tag::from_name(name).map_err(invalid)?,
            Self::Id(bits) => Tag::from_bits(*bits),
        };
        require(!tag.is_null(), "a name is empty").map(|()| tag)
    }
}

/// Numbers tags in the order that they are first written.
#[derive(Default)]
pub(crate) struct NameTable {
    names: FxHashMap<Tag, Name>,
    pub tags: Vec<Tag>,
}

impl NameTable {
    pub fn name(&mut self, tag: Tag) -> Name {
        if tag.is_null() {
            return Name(0);
        }
        *self.names.entry(tag).or_insert_with(|| {
            self.tags.push(tag);
            Name(self.tags.len() as u32)
        })
    }
}
