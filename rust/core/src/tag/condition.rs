//! Conditions on an actor's status tags.

use super::Tag;
use crate::limits::{self, MAX_LIST};
use crate::{Logic, Match, Result, Test};
use smallvec::SmallVec;

/// One test of a tag. A list of them is joined by each one's `logic`; an empty list is true.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    /// The tag to test.
    pub tag: Tag,
    /// What to ask about it.
    #[serde(default)]
    pub test: Test,
    /// Whether tags under it count.
    #[serde(default, rename = "match")]
    pub matching: Match,
    /// How it joins the next condition.
    #[serde(default)]
    pub logic: Logic,
    /// For a numeric test, the tag whose count is the other side. For the other tests, the tag to relate it to.
    #[serde(default = "Tag::default")]
    #[schemars(with = "Option<Tag>", !default)]
    pub compare_tag: Tag,
    /// The other side of a numeric test that has no compare tag.
    #[serde(default)]
    pub compare_value: f64,
}

impl Condition {
    /// The actor holds exactly this tag.
    pub fn has(tag: Tag) -> Self {
        Self { tag, ..Self::default() }
    }

    /// The actor does not hold exactly this tag.
    pub fn lacks(tag: Tag) -> Self {
        Self { tag, test: Test::NotExists, ..Self::default() }
    }

    #[inline(always)]
    pub(crate) fn check(conditions: &[Self]) -> Result<()> {
        limits::check(conditions.len(), MAX_LIST, "conditions")?;
        conditions.iter().try_for_each(|condition| limits::finite(condition.compare_value, "a compare value").map(drop))
    }
}

/// What an effect, ability, proc or damage step asks of an actor. All four lists must hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Requirement {
    pub all: Vec<Condition>,
    pub any: Vec<Condition>,
    pub conditions: SmallVec<[Condition; 4]>,
    /// Failing these is reported as being blocked.
    pub none: Vec<Condition>,
}

impl Requirement {
    pub fn lists(&self) -> [&[Condition]; 4] {
        [&self.all, &self.any, &self.conditions, &self.none]
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.lists().iter().all(|list| list.is_empty())
    }
}

/// Narrows `mask` to the actors that meet the conditions. `keep` narrows a mask by one condition.
///
/// One actor is a mask of one word, so single and bulk queries share this.
#[inline(always)]
pub(super) fn narrow(
    conditions: &[Condition],
    mask: &mut [u64],
    [all, any, odd]: [&mut [u64]; 3],
    mut keep: impl FnMut(&Condition, &mut [u64]),
) {
    if conditions.iter().rev().skip(1).all(|condition| condition.logic == Logic::And) {
        return conditions.iter().for_each(|condition| keep(condition, mask));
    }
    odd.fill(0);
    for alternatives in conditions.split_inclusive(|condition| condition.logic == Logic::Xor) {
        any.fill(0);
        for group in alternatives.split_inclusive(|condition| condition.logic == Logic::Or) {
            all.copy_from_slice(mask);
            group.iter().for_each(|condition| keep(condition, all));
            any.iter_mut().zip(&*all).for_each(|(any, all)| *any |= all);
        }
        odd.iter_mut().zip(&*any).for_each(|(odd, any)| *odd ^= any);
    }
    mask.copy_from_slice(odd);
}
