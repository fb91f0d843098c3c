//! The tags that one world has seen, numbered, with their ancestry copied so that no query takes the registry's lock.

use super::Tag;
use crate::store::NONE;
use rustc_hash::FxHashMap;

struct Node {
    tag: Tag,
    parent: u32,
}

/// It only grows, so its numbers stay valid across a restore. They differ between worlds: saves and hashes use ids.
#[derive(Default)]
pub(crate) struct TagTable {
    indices: FxHashMap<Tag, u32>,
    nodes: Vec<Node>,
}

impl TagTable {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn find(&self, tag: Tag) -> Option<u32> {
        self.indices.get(&tag).copied()
    }

    #[inline]
    pub fn tag(&self, index: u32) -> Tag {
        self.nodes[index as usize].tag
    }

    #[inline]
    pub fn intern(&mut self, tag: Tag) -> u32 {
        self.find(tag).unwrap_or_else(|| self.add(tag))
    }

    #[cold]
    fn add(&mut self, tag: Tag) -> u32 {
        let parent = tag.parent().non_null().map_or(NONE, |parent| self.intern(parent));
        let index = self.nodes.len() as u32;
        self.nodes.push(Node { tag, parent });
        self.indices.insert(tag, index);
        index
    }

    /// The index, then those of its parents.
    #[inline]
    pub fn lineage(&self, index: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(index), |&at| Some(self.nodes[at as usize].parent).filter(|&parent| parent != NONE))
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
