//! What each actor holds: a short list of counted entries, plus a bit plane for each tag that a bulk query has asked for.

use super::TagTable;
use crate::store::{List, Lists, NONE, Plane, bytes, prefetch, reach};
use crate::{Match, TagSet};
use educe::Educe;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// A tag's index in the [`TagTable`], in one of the four sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SetKey(u32);

impl SetKey {
    pub const NONE: Self = Self(NONE);

    #[inline]
    pub fn new(set: TagSet, index: u32) -> Self {
        Self(index << 2 | set as u32)
    }

    #[inline]
    pub fn set(self) -> TagSet {
        [TagSet::Status, TagSet::Cue, TagSet::Immunity, TagSet::Ability][self.0 as usize & 3]
    }

    #[inline]
    pub fn index(self) -> u32 {
        self.0 >> 2
    }

    /// Whether holding this answers a query for `query`.
    #[inline]
    pub fn answers(self, query: Self, matching: Match, table: &TagTable) -> bool {
        self == query
            || matching == Match::Hierarchical
                && self.set() == query.set()
                && table.lineage(self.index()).any(|index| index == query.index())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Held {
    pub key: SetKey,
    /// Twice the number of effects that grant it, plus one if it is a base tag.
    holders: u32,
}

impl Held {
    pub fn is_base(self) -> bool {
        self.holders & 1 == 1
    }

    pub fn count(self) -> u32 {
        self.holders.div_ceil(2)
    }
}

#[derive(Debug, Default, Educe)]
#[educe(Clone)]
struct Index {
    numbers: FxHashMap<(SetKey, Match), usize>,
    planes: Vec<Plane>,
}

#[derive(Debug, Default, Educe)]
#[educe(Clone)]
pub(crate) struct TagSets {
    lists: Vec<List>,
    entries: Lists<Held>,
    /// A cache, filled by queries and kept up to date by writes.
    index: RefCell<Index>,
}

impl TagSets {
    /// In an order that depends on history: sort before showing, saving or hashing.
    #[inline]
    pub fn held(&self, slot: usize) -> impl Iterator<Item = Held> {
        self.entries.iter(self.lists.get(slot).copied().unwrap_or(List::EMPTY)).copied()
    }

    #[inline(always)]
    pub fn prefetch_list(&self, slot: usize) {
        prefetch(&self.lists, slot);
    }

    /// The actor's first tag.
    #[inline(always)]
    pub fn prefetch(&self, slot: usize) {
        self.entries.prefetch(self.lists.get(slot).copied().unwrap_or(List::EMPTY));
    }

    #[inline(always)]
    pub fn has(&self, slot: usize, query: SetKey, matching: Match, table: &TagTable) -> bool {
        match matching {
            Match::Exact => self.held(slot).any(|held| held.key == query),
            Match::Hierarchical => self.held(slot).any(|held| held.key.answers(query, matching, table)),
        }
    }

    /// Makes it a base tag or not. Gives true if the actor gained or lost the tag.
    pub fn set_base(&mut self, slot: usize, key: SetKey, on: bool, table: &TagTable) -> bool {
        self.change(slot, key, table, |holders| holders & !1 | u32::from(on))
    }

    /// Counts one grant more, or one fewer. Gives true if the actor gained or lost the tag.
    #[inline]
    pub fn count_grant(&mut self, slot: usize, key: SetKey, on: bool, table: &TagTable) -> bool {
        self.change(slot, key, table, |holders| if on { holders + 2 } else { holders - 2 })
    }

    #[inline(always)]
    fn change(&mut self, slot: usize, key: SetKey, table: &TagTable, change: impl Fn(u32) -> u32) -> bool {
        let list = reach(&mut self.lists, slot, List::EMPTY);
        let gained = if let Some(held) = self.entries.find_mut(*list, |held| held.key == key) {
            held.holders = change(held.holders);
            if held.holders != 0 {
                return false;
            }
            self.entries.retain(list, |held| held.key != key);
            false
        } else if change(0) != 0 {
            self.entries.push(list, Held { key, holders: change(0) });
            true
        } else {
            return false;
        };
        if !self.index.get_mut().planes.is_empty() {
            self.reindex(slot, key, gained, table);
        }
        true
    }

    #[inline(never)]
    fn reindex(&self, slot: usize, key: SetKey, gained: bool, table: &TagTable) {
        let Index { numbers, planes } = &mut *self.index.borrow_mut();
        let ancestors = table.lineage(key.index()).map(|index| (SetKey::new(key.set(), index), Match::Hierarchical));
        for query in ancestors.chain([(key, Match::Exact)]) {
            if let Some(&number) = numbers.get(&query) {
                planes[number].set(slot, gained || self.has(slot, query.0, query.1, table));
            }
        }
    }

    pub fn clear(&mut self, slot: usize, table: &TagTable) {
        let Some(list) = self.lists.get_mut(slot) else { return };
        let mut list = std::mem::replace(list, List::EMPTY);
        if !self.index.get_mut().planes.is_empty() {
            self.entries.iter(list).for_each(|held| self.reindex(slot, held.key, false, table));
        }
        self.entries.clear(&mut list);
    }

    /// Keeps in `mask` the actors that answer the query, or with `invert` those that do not.
    pub fn intersect(&self, mask: &mut [u64], query: (SetKey, Match), invert: bool, table: &TagTable) {
        let Index { numbers, planes } = &mut *self.index.borrow_mut();
        let number = *numbers.entry(query).or_insert_with(|| {
            let mut plane = Plane::default();
            plane.grow(self.lists.len());
            (0..self.lists.len())
                .filter(|&slot| self.has(slot, query.0, query.1, table))
                .for_each(|slot| plane.set(slot, true));
            planes.push(plane);
            planes.len() - 1
        });
        planes[number].intersect(mask, invert);
    }

    pub fn memory_bytes(&self) -> usize {
        let planes: usize = self.index.borrow().planes.iter().map(|plane| bytes(&plane.words)).sum();
        bytes(&self.lists) + self.entries.memory_bytes() + planes
    }
}
