//! The queue of values that await recomputing.

use super::fold::Fold;
use super::{AttributeId, AttributeRule};

/// One of them, packed so that they sort by actor with inputs first: slot, rank, attribute, and whether only the
/// modifiers of Current changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry(u64);

impl Entry {
    #[inline(always)]
    pub fn slot(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    pub fn id(self) -> AttributeId {
        (self.0 >> 1) as AttributeId
    }

    #[inline(always)]
    pub fn only_modifiers(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline(always)]
    pub fn same_value(self, other: Self) -> bool {
        self.0 >> 1 == other.0 >> 1
    }
}

#[derive(Debug, Default)]
pub(crate) struct Stale {
    pub(super) entries: Vec<Entry>,
    /// Room to fold several of one actor's attributes at once, by attribute.
    pub(super) folds: Vec<Fold>,
}

impl Stale {
    /// Queues the attribute, and all that depend on it.
    #[inline(always)]
    pub fn mark(&mut self, rules: &[AttributeRule], slot: usize, id: AttributeId, only_modifiers: bool) {
        self.push(rules, slot, id, only_modifiers);
        self.mark_downstream(rules, slot, id);
    }

    #[inline(always)]
    pub fn mark_downstream(&mut self, rules: &[AttributeRule], slot: usize, id: AttributeId) {
        for &id in &rules[id as usize].downstream {
            self.push(rules, slot, id, false);
        }
    }

    #[inline(always)]
    fn push(&mut self, rules: &[AttributeRule], slot: usize, id: AttributeId, only_modifiers: bool) {
        let rank = u64::from(rules[id as usize].rank);
        self.entries.push(Entry((slot as u64) << 32 | rank << 17 | u64::from(id) << 1 | u64::from(only_modifiers)));
    }
}
