//! Tags, conditions and requirements.

use super::reactions::Reaction;
use super::{Id, Model};
use crate::rules::{Condition, Name, Requirement};
use attune_core::{Event, EventKinds, Logic, Match, Occasion, Outcome, TagSet, Test};

pub fn matches(tag: &str, query: &str) -> bool {
    tag.strip_prefix(query).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

pub fn any_match(tags: &[Name], queries: &[Name]) -> bool {
    tags.iter().any(|tag| queries.iter().any(|query| matches(tag, query)))
}

impl Model {
    /// Each tag once for each time that it is held.
    pub(super) fn held(&self, id: Id, set: TagSet) -> Vec<Name> {
        let mut held: Vec<Name> = self.actors[id].base_tags.iter().filter(|it| it.0 == set).map(|it| it.1).collect();
        for effect in self.effects_on(id).filter(|effect| !effect.suspended) {
            held.extend(match set {
                TagSet::Status => &effect.definition.granted_tags,
                TagSet::Cue => &effect.definition.cues,
                TagSet::Immunity => &effect.definition.granted_immunities,
                TagSet::Ability => &effect.definition.granted_abilities,
            });
        }
        if set == TagSet::Status {
            held.extend(self.casts_of(id).flat_map(|ability| &ability.granted_tags));
        }
        held
    }

    pub(super) fn is_immune(&self, id: Id, tags: &[Name]) -> bool {
        any_match(tags, &self.held(id, TagSet::Immunity))
    }

    pub(super) fn set_base_tag(&mut self, id: Id, set: TagSet, tag: Name, on: bool) {
        self.actors[id].base_tags.retain(|&held| held != (set, tag));
        self.actors[id].base_tags.extend(on.then_some((set, tag)));
        self.announce_tags(id);
    }

    /// Raises an event for each tag that came or went since the last time.
    pub(super) fn announce_tags(&mut self, id: Id) {
        let held = |set| self.held(id, set).into_iter().map(move |tag| (set, tag));
        let now: Vec<_> = held(TagSet::Status).chain(held(TagSet::Cue)).collect();
        let before = std::mem::replace(&mut self.actors[id].announced, now.clone());
        let count = |tags: &[(TagSet, Name)], held| tags.iter().filter(|&&it| it == held).count();
        for (kind, occasion, more, fewer) in [
            (EventKinds::TAG_GRANTED, Occasion::TagGranted, &now, &before),
            (EventKinds::TAG_REMOVED, Occasion::TagRemoved, &before, &now),
        ] {
            for (place, &held @ (set, tag)) in more.iter().enumerate() {
                if count(more, held) <= count(fewer, held) || more[place + 1..].contains(&held) {
                    continue;
                }
                if set == TagSet::Status {
                    self.reactions.push_back(Reaction::CheckTags(id));
                }
                if fewer.iter().all(|it| it.1 != tag) {
                    self.tell(id, kind, Some(tag)).flags = if set == TagSet::Cue { Event::CUE_TAG } else { 0 };
                }
                if set == TagSet::Status && !fewer.contains(&held) {
                    self.occasion(id, occasion, None, &[tag], 0.0);
                }
            }
        }
    }

    pub(super) fn meets(&self, id: Id, conditions: &[Condition]) -> bool {
        let held = self.held(id, TagSet::Status);
        let all = |run: &[Condition]| run.iter().all(|condition| holds(condition, &held));
        let any = |run: &&[Condition]| run.split_inclusive(|condition| condition.logic == Logic::Or).any(all);
        conditions.is_empty() || conditions.split_inclusive(|it| it.logic == Logic::Xor).filter(any).count() % 2 == 1
    }

    /// Why the actor fails the requirement, if it does.
    pub(super) fn refusal(&self, id: Id, requirement: &Requirement) -> Option<Outcome> {
        let held = self.held(id, TagSet::Status);
        let has_required = requirement.all.iter().all(|&query| any_match(&held, &[query]))
            && (requirement.any.is_empty() || any_match(&held, &requirement.any))
            && self.meets(id, &requirement.conditions);
        if has_required {
            any_match(&held, &requirement.none).then_some(Outcome::Blocked)
        } else {
            Some(Outcome::MissingTags)
        }
    }

    /// Nobody meets only a requirement that asks nothing.
    pub(super) fn satisfies(&self, id: Option<Id>, requirement: &Requirement) -> bool {
        requirement.is_empty() || id.is_some_and(|id| self.actors[id].alive && self.refusal(id, requirement).is_none())
    }
}

fn holds(condition: &Condition, held: &[Name]) -> bool {
    let is_wanted =
        |tag: Name| tag == condition.tag || condition.matching == Match::Hierarchical && matches(tag, condition.tag);
    let answering = || held.iter().filter(|tag| is_wanted(tag));
    let count_of = |tag: Name| held.iter().filter(|&&it| it == tag).count() as f64;
    let count = answering().map(|tag| count_of(tag)).fold(0.0, f64::max);
    let other_count = condition.compare_tag.map_or(condition.compare_value, count_of);
    let other = condition.compare_tag.unwrap_or_default();
    match condition.test {
        Test::Exists => count > 0.0,
        Test::NotExists => count == 0.0,
        Test::Equal => count == other_count,
        Test::NotEqual => count != other_count,
        Test::Less => count < other_count,
        Test::LessEqual => count <= other_count,
        Test::Greater => count > other_count,
        Test::GreaterEqual => count >= other_count,
        Test::IsMemberOf => answering().any(|&tag| tag != other && matches(tag, other)),
        Test::IsParentOf => answering().any(|&tag| tag != other && matches(other, tag)),
        Test::IsExactly => answering().any(|&tag| tag == other),
    }
}
