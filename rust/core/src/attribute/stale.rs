//! The queue of values that await recomputing.

use super::fold::Fold;
use super::{AttributeId, AttributeRule};
use crate::Field;

/// How much of a value must be worked out again, most first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Everything,
    /// The caps are as they were.
    Modifiers,
    /// The modifiers have been taken in already.
    Current,
}

impl Need {
    /// When the modifiers that aim at this field have changed.
    #[inline(always)]
    pub fn after_change_to(field: Field) -> Self {
        if field == Field::Current { Self::Modifiers } else { Self::Everything }
    }
}

/// One of them, packed so that they sort by actor with inputs first: slot, rank, attribute and need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry(u64);

impl Entry {
    #[inline(always)]
    pub fn slot(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    pub fn id(self) -> AttributeId {
        (self.0 >> 2) as AttributeId
    }

    #[inline(always)]
    pub fn need(self) -> Need {
        match self.0 & 3 {
            0 => Need::Everything,
            1 => Need::Modifiers,
            _ => Need::Current,
        }
    }

    #[inline(always)]
    pub fn same_value(self, other: Self) -> bool {
        self.0 >> 2 == other.0 >> 2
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
    pub fn mark(&mut self, rules: &[AttributeRule], slot: usize, id: AttributeId, need: Need) {
        self.push(rules, slot, id, need);
        self.mark_downstream(rules, slot, id);
    }

    #[inline(always)]
    pub fn mark_downstream(&mut self, rules: &[AttributeRule], slot: usize, id: AttributeId) {
        for &id in &rules[id as usize].downstream {
            self.push(rules, slot, id, Need::Everything);
        }
    }

    #[inline(always)]
    fn push(&mut self, rules: &[AttributeRule], slot: usize, id: AttributeId, need: Need) {
        let rank = u64::from(rules[id as usize].rank);
        self.entries.push(Entry((slot as u64) << 32 | rank << 18 | u64::from(id) << 2 | need as u64));
    }
}
