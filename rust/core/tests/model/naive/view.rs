//! What the model expects a host to see.

use super::{Cause, Id, Model};
use crate::generate::ABILITIES;
use crate::tag;
use crate::view::{AbilityView, ActorView, EffectView, Happening, SETS, TagView};
use attune_core::{StackExpiry, TagSet};

impl Model {
    pub fn take_happenings(&mut self) -> Vec<Happening> {
        std::mem::take(&mut self.happenings)
    }

    pub fn view(&self) -> Vec<ActorView> {
        self.living().into_iter().map(|id| self.view_of(id)).collect()
    }

    fn view_of(&self, id: Id) -> ActorView {
        let actor = &self.actors[id];
        let values = actor.stats.iter().map(|(&name, stat)| {
            (name, [self.rules.attribute(name).rounded(stat.base), stat.current, stat.min, stat.max])
        });
        let effects = self.effects_on(id).map(|effect| {
            let later_turns = if effect.expiry() == StackExpiry::OneAtATime { effect.ends.len() as u64 - 1 } else { 0 };
            EffectView {
                definition: effect.definition.name.map(tag).unwrap_or_default(),
                instigator: effect.cause.source,
                level: effect.cause.level,
                stacks: effect.ends.len(),
                end: effect.ends.last().unwrap().saturating_add(later_turns.saturating_mul(effect.duration.max(1))),
                suspended: effect.suspended,
            }
        });
        ActorView {
            id,
            slot: actor.slot,
            values: values.collect(),
            tags: SETS.into_iter().flat_map(|set| self.tags_of(id, set)).collect(),
            effects: effects.collect(),
            abilities: ABILITIES.iter().map(|name| self.ability_of(id, name)).collect(),
        }
    }

    fn tags_of(&self, id: Id, set: TagSet) -> Vec<TagView> {
        let mut held = self.held(id, set);
        held.sort_by_key(|name| tag(name));
        let view = |same: &[&'static str]| TagView {
            set,
            tag: tag(same[0]),
            count: same.len(),
            is_base: self.actors[id].base_tags.contains(&(set, same[0])),
        };
        held.chunk_by(|a, b| a == b).map(view).collect()
    }

    fn ability_of(&self, id: Id, name: &'static str) -> AbilityView {
        let (ability, recharge) = (self.rules.ability(name), self.recharge(id, name));
        AbilityView {
            name,
            on_self: self.ability_refusal(id, &ability, Some(id), Cause::new(Some(id), id)).unwrap_or_default(),
            active: self.casts_of(id).any(|cast| cast.name == name),
            charges: ability.charges.as_ref().map_or(0, |it| it.count - recharge.map_or(0, |(_, spent)| spent)),
            recharge_ticks: recharge.map_or(0, |(place, _)| self.pending[place].due - self.now),
        }
    }
}
