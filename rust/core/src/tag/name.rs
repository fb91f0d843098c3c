//! A tag's id, and the process-wide registry that knows its name and its parent.

use crate::limits::{self, MAX_TAG_BYTES, MAX_TAG_DEPTH, MAX_TAGS};
use crate::{Error, ErrorKind, Result};
use parking_lot::RwLock;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::borrow::Cow;
use std::fmt;

/// A dotted name, as the XXH3-64 of its trimmed, ASCII-lower-cased text. Zero is no tag.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Tag(u64);

struct Registered {
    /// As it was first spelt.
    name: Box<str>,
    parent: Tag,
}

static REGISTRY: RwLock<FxHashMap<Tag, Registered>> = RwLock::new(FxHashMap::with_hasher(FxBuildHasher));

impl Tag {
    /// No tag.
    pub const NULL: Self = Self(0);

    /// The tag of this name, which becomes known along with its parents. An empty name gives no tag.
    pub fn from_name(name: &str) -> Result<Self> {
        let name = name.trim_ascii();
        if name.is_empty() {
            return Ok(Self::NULL);
        }
        limits::check(name.len(), MAX_TAG_BYTES, "bytes in a tag name")?;
        let tag = Self::hash(name);
        if !REGISTRY.read().contains_key(&tag) {
            register(name)?;
        }
        Ok(tag)
    }

    fn hash(name: &str) -> Self {
        let lower = &mut [0; MAX_TAG_BYTES][..name.len()];
        lower.copy_from_slice(name.as_bytes());
        lower.make_ascii_lowercase();
        Self(xxhash_rust::xxh3::xxh3_64(lower))
    }

    /// The tag with this id. Until [`Tag::from_name`] has seen its name it has no name and no parent.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The id.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// Whether it is no tag.
    pub const fn is_null(self) -> bool {
        self.0 == 0
    }

    /// `None` for no tag.
    pub fn non_null(self) -> Option<Self> {
        (!self.is_null()).then_some(self)
    }

    /// The name as it was first spelt.
    pub fn name(self) -> Option<String> {
        REGISTRY.read().get(&self).map(|known| known.name.to_string())
    }

    /// The tag one segment shorter, or no tag.
    pub fn parent(self) -> Self {
        REGISTRY.read().get(&self).map_or(Self::NULL, |known| known.parent)
    }

    /// Whether `ancestor` is one of its parents. A tag is not under itself.
    pub fn is_under(self, ancestor: Self) -> bool {
        self.lineage().skip(1).any(|tag| tag == ancestor)
    }

    /// Itself if it is among `candidates`, else its nearest parent that is, else no tag. A cue finds its visuals so.
    pub fn nearest_in(self, candidates: &[Self]) -> Self {
        self.lineage().find(|tag| candidates.contains(tag)).unwrap_or(Self::NULL)
    }

    /// Itself, then its parents.
    pub(crate) fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.non_null(), |tag| tag.parent().non_null())
    }

    /// Refuses the null tag where `what` must be named.
    #[inline]
    pub fn required(self, what: &'static str) -> Result<Self> {
        self.non_null()
            .ok_or_else(move || Error::new(ErrorKind::InvalidArgument, format_args!("{what} is the null tag")))
    }
}

fn register(name: &str) -> Result<()> {
    let refuse = |cause| Err(Error::new(ErrorKind::InvalidArgument, format_args!("the tag name {name:?} {cause}")));
    if name.split('.').any(|segment| segment.trim_ascii().is_empty()) {
        return refuse("has an empty segment");
    }
    if name.chars().any(char::is_control) {
        return refuse("has a control character");
    }
    let depth = name.split('.').count();
    limits::check(depth, MAX_TAG_DEPTH, "segments in a tag name")?;
    let mut registry = REGISTRY.write();
    limits::check(registry.len() + depth, MAX_TAGS, "tag names")?;
    let mut parent = Tag::NULL;
    for end in name.match_indices('.').map(|(dot, _)| dot).chain([name.len()]) {
        let prefix = name[..end].trim_ascii();
        let tag = Tag::hash(prefix);
        registry.entry(tag).or_insert_with(|| Registered { name: prefix.into(), parent });
        parent = tag;
    }
    Ok(())
}

impl fmt::Display for Tag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => formatter.write_str(&name),
            None => write!(formatter, "{:016X}", self.0),
        }
    }
}

impl fmt::Debug for Tag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl<'de> serde::Deserialize<'de> for Tag {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let tag = Self::from_name(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)?;
        tag.non_null().ok_or_else(|| serde::de::Error::custom("a name cannot be empty"))
    }
}

impl schemars::JsonSchema for Tag {
    fn schema_name() -> Cow<'static, str> {
        "Name".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "A dotted name, such as State.Stunned. Letter case does not matter.",
            "type": "string",
            "pattern": r"^[^.]+(\.[^.]+)*$",
            "maxLength": MAX_TAG_BYTES,
        })
    }
}
