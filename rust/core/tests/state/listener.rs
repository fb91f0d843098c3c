//! What a game would believe if it knew of a world only through its events.

use attune_core::*;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Listener {
    values: BTreeMap<(Actor, Tag), f64>,
    tags: BTreeSet<(Actor, Tag)>,
    stacks: BTreeMap<(Actor, EffectHandle, Tag), u32>,
    /// The one-off events that it would have shown.
    pub shown: Vec<Event>,
}

impl Listener {
    pub fn of(world: &mut World) -> Self {
        world.subscribe(Filter { kinds: EventKinds::ALL, ..Filter::default() }, None).unwrap();
        Self::default()
    }

    pub fn hear(&mut self, world: &mut World) {
        world.drain_events(usize::MAX).for_each(|event| self.note(event));
        // Spawns and despawns raise no events of their own.
        self.values.retain(|&(actor, attribute), _| world.has_attribute(actor, attribute) == Ok(true));
        self.tags.retain(|&(actor, _)| world.is_alive(actor));
        self.stacks.retain(|&(actor, ..), stacks| world.is_alive(actor) && *stacks != 0);
        for actor in world.actors() {
            for AttributeValue { attribute, value } in world.list_attributes(actor).unwrap() {
                self.values.entry((actor, attribute)).or_insert(value);
            }
        }
    }

    fn note(&mut self, event: Event) {
        let Event { actor, tag, value, .. } = event;
        match event.kind {
            EventKinds::ATTRIBUTE_CHANGED => _ = self.values.insert((actor, event.attribute), value),
            EventKinds::TAG_GRANTED => assert!(self.tags.insert((actor, tag)), "granted twice: {event:?}"),
            EventKinds::TAG_REMOVED => assert!(self.tags.remove(&(actor, tag)), "never granted: {event:?}"),
            EventKinds::TAG_UPDATED => {}
            EventKinds::EFFECT_CHANGED => _ = self.stacks.insert((actor, event.effect, tag), value as u32),
            _ => self.shown.extend((event.flags & Event::REPLAYED == 0).then_some(event)),
        }
    }

    #[track_caller]
    pub fn assert_agrees_with(&self, world: &World, context: &str) {
        let mut truth = Self::default();
        for actor in world.actors() {
            truth.values.extend(world.list_attributes(actor).unwrap().map(|it| ((actor, it.attribute), it.value)));
            for set in [TagSet::Status, TagSet::Cue] {
                truth.tags.extend(world.list_tags(actor, set).unwrap().map(|info| (actor, info.tag)));
            }
            let effects = world.list_effects(actor).unwrap();
            truth.stacks.extend(effects.map(|info| ((actor, info.effect, info.definition), info.stacks)));
        }
        assert_eq!((&self.values, &self.tags, &self.stacks), (&truth.values, &truth.tags, &truth.stacks), "{context}");
    }
}
