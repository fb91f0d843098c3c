//! Giving, taking and reading an actor's tags.

use super::{SetKey, Tag};
use crate::limits::{self, MAX_TAGS};
use crate::reaction::Reaction;
use crate::{Actor, Event, EventKinds, Match, Occasion, Result, TagSet, World};
use smallvec::SmallVec;

/// A tag that an actor holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TagInfo {
    /// The tag.
    pub tag: Tag,
    /// The effects that grant it, plus one if it is a base tag.
    pub count: u32,
    /// Whether it was given directly, and so outlasts every effect.
    pub is_base: bool,
    /// For a cue, the highest stack count among the effects that show it.
    pub stacks: u32,
}

impl World {
    /// Gives a base tag, a base immunity or an ability. Giving it twice is the same as once.
    pub fn add_tag(&mut self, actor: Actor, set: TagSet, tag: Tag) -> Result<()> {
        self.write_base_tag(actor, set, tag, true)
    }

    /// Takes back what [`World::add_tag`] gave. The tag stays while an effect grants it.
    pub fn remove_tag(&mut self, actor: Actor, set: TagSet, tag: Tag) -> Result<()> {
        self.write_base_tag(actor, set, tag, false)
    }

    /// Takes back every base tag of one set.
    pub fn clear_tags(&mut self, actor: Actor, set: TagSet) -> Result<()> {
        self.write((), |world| {
            let slot = world.slot_of(actor)?;
            for info in world.tags_in(slot, set) {
                let key = world.key_of(set, info.tag);
                world.set_base_tag(slot, key, false);
            }
            Ok(())
        })
    }

    /// [`World::add_tag`] on every live actor. Gives their number.
    pub fn add_tag_all(&mut self, set: TagSet, tag: Tag) -> Result<usize> {
        self.write_base_tag_all(set, tag, true)
    }

    /// [`World::remove_tag`] on every live actor. Gives their number.
    pub fn remove_tag_all(&mut self, set: TagSet, tag: Tag) -> Result<usize> {
        self.write_base_tag_all(set, tag, false)
    }

    /// Whether the actor holds the tag, directly or from an effect.
    #[inline]
    pub fn has_tag(&self, actor: Actor, set: TagSet, tag: Tag, matching: Match) -> Result<bool> {
        let slot = self.slot_of(actor)?;
        if set == TagSet::Ability && matching == Match::Exact {
            self.catalog.abilities.number_of(tag)?;
        }
        Ok(self.holds(slot, set, tag, matching))
    }

    /// The tags in one of the actor's sets, in order of id.
    pub fn list_tags(&self, actor: Actor, set: TagSet) -> Result<impl Iterator<Item = TagInfo> + use<>> {
        Ok(self.tags_in(self.slot_of(actor)?, set).into_iter())
    }

    /// Whether the actor is immune to this effect tag or to one of its parents.
    pub fn is_immune(&self, actor: Actor, asset_tag: Tag) -> Result<bool> {
        Ok(self.immune(self.slot_of(actor)?, asset_tag))
    }

    #[inline]
    pub(crate) fn immune(&self, slot: usize, asset_tag: Tag) -> bool {
        let mut immunities = self.state.tags.held(slot).filter(|held| held.key.set() == TagSet::Immunity);
        immunities.any(|held| self.tags.falls_under(asset_tag, self.tags.tag(held.key.index())))
    }

    pub(crate) fn tags_in(&self, slot: usize, set: TagSet) -> SmallVec<[TagInfo; 16]> {
        let held = self.state.tags.held(slot).filter(|held| held.key.set() == set);
        let mut tags: SmallVec<[TagInfo; 16]> = held
            .map(|held| {
                let tag = self.tags.tag(held.key.index());
                let stacks = if set == TagSet::Cue { self.cue_stacks(slot, tag) } else { 0 };
                TagInfo { tag, count: held.count(), is_base: held.is_base(), stacks }
            })
            .collect();
        tags.sort_unstable_by_key(|info| info.tag);
        tags
    }

    fn write_base_tag(&mut self, actor: Actor, set: TagSet, tag: Tag, on: bool) -> Result<()> {
        self.write((), |world| {
            let (slot, key) = (world.slot_of(actor)?, world.checked_key(set, tag)?);
            world.set_base_tag(slot, key, on);
            Ok(())
        })
    }

    fn write_base_tag_all(&mut self, set: TagSet, tag: Tag, on: bool) -> Result<usize> {
        self.write(0, |world| {
            let key = world.checked_key(set, tag)?;
            world.visit_matching(&[], |world, slot| world.set_base_tag(slot, key, on))
        })
    }

    /// The key of a tag that a caller wants held.
    #[inline]
    pub(crate) fn checked_key(&mut self, set: TagSet, tag: Tag) -> Result<SetKey> {
        if set == TagSet::Ability {
            self.catalog.abilities.number_of(tag)?;
        }
        limits::check(self.tags.len(), MAX_TAGS, "tags in one world")?;
        Ok(self.key_of(set, tag.required("the tag")?))
    }

    #[inline(always)]
    pub(crate) fn key_of(&mut self, set: TagSet, tag: Tag) -> SetKey {
        SetKey::new(set, self.tags.intern(tag))
    }

    pub(crate) fn set_base_tag(&mut self, slot: usize, key: SetKey, on: bool) {
        self.touch(slot);
        let came_or_went = self.state.tags.set_base(slot, key, on, &self.tags);
        self.recounted(slot, key, on, came_or_went);
    }

    #[inline(never)]
    pub(crate) fn count_grant(&mut self, slot: usize, key: SetKey, on: bool) {
        let came_or_went = self.state.tags.count_grant(slot, key, on, &self.tags);
        self.recounted(slot, key, on, came_or_went);
    }

    /// An ongoing requirement may test how many times a tag is held, so every change of the count matters to it.
    #[inline(always)]
    fn recounted(&mut self, slot: usize, key: SetKey, on: bool, came_or_went: bool) {
        if key.set() == TagSet::Status && self.state.effects.watches_tags(slot) {
            self.reactions.push(Reaction::TagsChanged(self.actor_in(slot)));
        }
        if came_or_went {
            self.tag_changed(slot, key, on);
        }
    }

    #[inline(always)]
    fn tag_changed(&mut self, slot: usize, key: SetKey, gained: bool) {
        // Listeners see status and cue tags as one set, so a tag that is both is announced once.
        let (twin, flags) = match key.set() {
            TagSet::Status => (TagSet::Cue, 0),
            TagSet::Cue => (TagSet::Status, Event::CUE_TAG),
            TagSet::Immunity | TagSet::Ability => return,
        };
        let tag = self.tags.tag(key.index());
        let kind = if gained { EventKinds::TAG_GRANTED } else { EventKinds::TAG_REMOVED };
        if self.events.wants(kind) && !self.holds(slot, twin, tag, Match::Exact) {
            self.emit(slot, Event { kind, flags, tag, ..Event::default() });
        }
        if key.set() == TagSet::Status {
            self.occur(
                if gained { Occasion::TagGranted } else { Occasion::TagRemoved },
                slot,
                Actor::NULL,
                &[tag],
                0.0,
            );
        }
    }
}
