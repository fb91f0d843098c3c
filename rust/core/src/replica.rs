//! Feeding a client world from an engine's own property replication. Events fire only for what differs.

use crate::limits::{self, MAX_LIST, MAX_TAGS};
use crate::{Actor, AttributeValue, Event, EventKinds, Result, Tag, TagInfo, TagSet, World};

impl World {
    /// Makes these attributes read as the server's do, declaring and adding any that are missing.
    pub fn replicate_attributes(&mut self, actor: Actor, values: &[AttributeValue]) -> Result<()> {
        let slot = self.replica_slot(actor)?;
        self.admit_values(values)?;
        let mut changes = smallvec::SmallVec::<[_; 32]>::new();
        for entry in values {
            let id = self.catalog.attribute_id(entry.attribute)?;
            let old = self.current_if_on(slot, id).unwrap_or(0.0);
            let attribute = &mut self.state.attributes[id as usize];
            let value = attribute.shape.store(entry.value);
            attribute.present.set(slot, attribute.shape.optional);
            attribute.rebase(slot, value);
            attribute.current.set(slot, value);
            changes.extend((old != value).then_some((id, old, value)));
        }
        changes.into_iter().for_each(|(id, old, value)| self.announce(slot, id, old, value));
        self.conclude()
    }

    /// Makes the actor's status tags and cues exactly these. Of each cue only `tag` and `stacks` are read.
    pub fn replicate_tags(&mut self, actor: Actor, status: &[Tag], cues: &[TagInfo]) -> Result<()> {
        let slot = self.replica_slot(actor)?;
        limits::check(status.len().max(cues.len()), MAX_LIST, "replicated tags")?;
        limits::check(self.tags.len(), MAX_TAGS, "tags in one world")?;
        let wanted =
            || status.iter().map(|&tag| (TagSet::Status, tag)).chain(cues.iter().map(|cue| (TagSet::Cue, cue.tag)));
        wanted().try_for_each(|(_, tag)| tag.required("a replicated tag").map(drop))?;

        // Gains come first, so a tag that moves from one set to the other is never seen to go.
        for (set, tag) in wanted() {
            let key = self.key_of(set, tag);
            self.set_base_tag(slot, key, true);
        }
        for set in [TagSet::Status, TagSet::Cue] {
            for held in self.tags_in(slot, set).into_iter().filter(|held| !wanted().any(|kept| kept == (set, held.tag)))
            {
                let key = self.key_of(set, held.tag);
                self.set_base_tag(slot, key, false);
                if set == TagSet::Cue {
                    self.state.replicated_stacks.remove(&(slot as u32, held.tag));
                }
            }
        }
        for &TagInfo { tag, stacks, .. } in cues {
            let (stacks, key) = (stacks.max(1), (slot as u32, tag));
            let old = self.state.replicated_stacks.insert(key, stacks).unwrap_or(1);
            if old != stacks {
                self.emit(
                    slot,
                    Event {
                        kind: EventKinds::TAG_UPDATED,
                        tag,
                        old_value: old.into(),
                        value: stacks.into(),
                        ..Event::default()
                    },
                );
            }
        }
        self.conclude()
    }

    fn replica_slot(&self, actor: Actor) -> Result<usize> {
        self.check_client().and(self.slot_of(actor))
    }
}
