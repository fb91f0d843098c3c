//! Testing conditions, on one actor or on all.

use super::condition::narrow;
use super::{Condition, Requirement, SetKey, Tag};
use crate::store::{WORD, set_bits};
use crate::{Actor, Match, Outcome, Result, TagSet, Test, World};

impl World {
    /// Whether the actor meets the conditions.
    pub fn test_conditions(&self, actor: Actor, conditions: &[Condition]) -> Result<bool> {
        let slot = self.slot_of(actor)?;
        Condition::check(conditions)?;
        Ok(self.meets(slot, conditions))
    }

    /// How many live actors meet the conditions.
    pub fn count_matching(&self, conditions: &[Condition]) -> Result<usize> {
        let mask = &mut *self.scratch.matches.borrow_mut();
        self.fill_matching(conditions, mask)?;
        Ok(self.count_bits(mask))
    }

    /// Visits the live actors that meet the conditions, in slot order.
    pub fn for_each_matching(&self, conditions: &[Condition], visit: impl FnMut(Actor)) -> Result<()> {
        let mut mask = self.scratch.matches.take();
        let result = self.fill_matching(conditions, &mut mask);
        set_bits(&mask).map(|slot| self.actor_in(slot)).for_each(visit);
        self.scratch.matches.replace(mask);
        result
    }

    pub(crate) fn count_bits(&self, mask: &[u64]) -> usize {
        self.executor.vectorised(
            #[inline(always)]
            || mask.iter().map(|word| word.count_ones() as usize).sum(),
        )
    }

    /// Sets one bit for each live actor that meets the conditions.
    pub(crate) fn fill_matching(&self, conditions: &[Condition], mask: &mut Vec<u64>) -> Result<()> {
        mask.clear();
        Condition::check(conditions)?;
        mask.extend_from_slice(self.state.actors.words());
        self.keep_meeting(conditions, mask);
        Ok(())
    }

    pub(crate) fn keep_meeting(&self, conditions: &[Condition], mask: &mut [u64]) {
        let spare = &mut *self.scratch.condition_masks.borrow_mut();
        spare.iter_mut().for_each(|words| words.resize(mask.len(), 0));
        narrow(conditions, mask, spare.each_mut().map(Vec::as_mut_slice), |condition, mask| match condition.test {
            Test::Exists | Test::NotExists => {
                let invert = condition.test == Test::NotExists;
                self.keep_holding(mask, TagSet::Status, condition.tag, condition.matching, invert);
            }
            _ => keep_where(mask, |slot| self.passes(slot, condition)),
        });
    }

    pub(crate) fn keep_holding(&self, mask: &mut [u64], set: TagSet, tag: Tag, matching: Match, invert: bool) {
        match self.tags.find(tag) {
            Some(index) => self.state.tags.intersect(mask, (SetKey::new(set, index), matching), invert, &self.tags),
            None if invert => {}
            None => mask.fill(0),
        }
    }

    #[inline(always)]
    pub(crate) fn holds(&self, slot: usize, set: TagSet, tag: Tag, matching: Match) -> bool {
        self.tags
            .find(tag)
            .is_some_and(|index| self.state.tags.has(slot, SetKey::new(set, index), matching, &self.tags))
    }

    #[inline(always)]
    pub(crate) fn meets(&self, slot: usize, conditions: &[Condition]) -> bool {
        conditions.is_empty() || self.meets_some(slot, conditions)
    }

    fn meets_some(&self, slot: usize, conditions: &[Condition]) -> bool {
        if let [only] = conditions {
            return self.passes(slot, only);
        }
        let mut met = [1];
        narrow(conditions, &mut met, [&mut [0], &mut [0], &mut [0]], |condition, met| {
            met[0] = u64::from(met[0] == 1 && self.passes(slot, condition));
        });
        met == [1]
    }

    /// Why the actor fails the requirement, if it does.
    #[inline]
    pub(crate) fn unmet(&self, slot: usize, requirement: &Requirement) -> Option<Outcome> {
        if !(self.meets(slot, &requirement.all)
            && self.meets(slot, &requirement.any)
            && self.meets(slot, &requirement.conditions))
        {
            return Some(Outcome::MissingTags);
        }
        (!self.meets(slot, &requirement.none)).then_some(Outcome::Blocked)
    }

    /// Whether an actor that may be absent meets the requirement. An absent one meets only an empty requirement.
    #[inline(always)]
    pub(crate) fn optional_meets(&self, slot: Option<usize>, requirement: &Requirement) -> bool {
        requirement.is_empty() || slot.is_some_and(|slot| self.unmet(slot, requirement).is_none())
    }

    /// Whether one of `tags` is one of `queries` or lies under one.
    #[inline(always)]
    pub(crate) fn any_falls_under(&self, tags: &[Tag], queries: &[Tag]) -> bool {
        queries.iter().any(|&query| tags.iter().any(|&tag| self.tags.falls_under(tag, query)))
    }

    #[inline(always)]
    fn passes(&self, slot: usize, condition: &Condition) -> bool {
        match condition.test {
            Test::Exists => self.holds(slot, TagSet::Status, condition.tag, condition.matching),
            Test::NotExists => !self.holds(slot, TagSet::Status, condition.tag, condition.matching),
            _ => self.compares(slot, condition),
        }
    }

    #[inline(never)]
    fn compares(&self, slot: usize, condition: &Condition) -> bool {
        let matches = |tag, matching| {
            let query = self.tags.find(tag).map(|index| SetKey::new(TagSet::Status, index));
            let held = self.state.tags.held(slot);
            held.filter(move |held| query.is_some_and(|query| held.key.answers(query, matching, &self.tags)))
        };
        let count = |tag, matching| f64::from(matches(tag, matching).map(|held| held.count()).max().unwrap_or(0));
        let other = condition.compare_tag;
        let left = count(condition.tag, condition.matching);
        let right = other.non_null().map_or(condition.compare_value, |tag| count(tag, Match::Exact));
        let mut held = matches(condition.tag, condition.matching).map(|held| self.tags.tag(held.key.index()));
        match condition.test {
            Test::Exists => left > 0.0,
            Test::NotExists => left == 0.0,
            Test::Equal => left == right,
            Test::NotEqual => left != right,
            Test::Less => left < right,
            Test::LessEqual => left <= right,
            Test::Greater => left > right,
            Test::GreaterEqual => left >= right,
            Test::IsMemberOf => held.any(|tag| tag != other && self.tags.falls_under(tag, other)),
            Test::IsParentOf => held.any(|tag| tag != other && self.tags.falls_under(other, tag)),
            Test::IsExactly => held.any(|tag| tag == other),
        }
    }
}

/// Narrows `mask` one actor at a time, for what has no plane.
pub(crate) fn keep_where(mask: &mut [u64], mut keep: impl FnMut(usize) -> bool) {
    for (index, word) in mask.iter_mut().enumerate() {
        *word = set_bits(&[*word]).filter(|bit| keep(index * WORD + bit)).fold(0, |kept, bit| kept | 1 << bit);
    }
}
