//! The tags that one world has seen, numbered, with their ancestry copied so that no query takes the registry's lock.

use super::Tag;
use crate::store::{NONE, Names};

/// It only grows, so its numbers stay valid across a restore. They differ between worlds: saves and hashes use ids.
#[derive(Default)]
pub(crate) struct TagTable {
    names: Names,
    parents: Vec<u32>,
}

impl TagTable {
    pub fn len(&self) -> usize {
        self.parents.len()
    }

    #[inline(always)]
    pub fn find(&self, tag: Tag) -> Option<u32> {
        self.names.find(tag)
    }

    #[inline]
    pub fn tag(&self, index: u32) -> Tag {
        self.names.all()[index as usize]
    }

    #[inline(always)]
    pub fn intern(&mut self, tag: Tag) -> u32 {
        self.find(tag).unwrap_or_else(|| self.add(tag))
    }

    #[cold]
    fn add(&mut self, tag: Tag) -> u32 {
        let parent = tag.parent().non_null().map_or(NONE, |parent| self.intern(parent));
        self.parents.push(parent);
        self.names.add(tag)
    }

    /// The index, then those of its parents.
    #[inline]
    pub fn lineage(&self, index: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(index), |&at| Some(self.parents[at as usize]).filter(|&parent| parent != NONE))
    }

    /// Whether `tag` is `query` or lies under it.
    #[inline]
    pub fn falls_under(&self, tag: Tag, query: Tag) -> bool {
        match self.find(tag) {
            Some(index) => self.lineage(index).any(|at| self.tag(at) == query),
            None => tag.lineage().any(|at| at == query),
        }
    }
}
