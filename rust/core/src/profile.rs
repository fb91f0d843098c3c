//! Profiles: how an actor starts out, and the clamps and triggers that it keeps.

use crate::attribute::{ActorRule, Assignment, AttributeId, Audience, Need, Shape};
use crate::definition::Frame;
use crate::store::{NONE, reach};
use crate::tag::SetKey;
use crate::{Actor, Result, Tag, World};

/// A profile with its layers flattened.
#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    /// In order of attribute.
    pub rules: Vec<ActorRule>,
    /// Base tags, immunities and abilities.
    pub grants: Vec<SetKey>,
    pub effects: Vec<u32>,
}

impl Profile {
    #[inline]
    pub fn rule(&self, id: AttributeId) -> Option<&ActorRule> {
        self.place_of(id).ok().map(|place| &self.rules[place])
    }

    pub fn rule_mut(&mut self, id: AttributeId) -> &mut ActorRule {
        let place = self.place_of(id).unwrap_or_else(|place| {
            self.rules.insert(place, ActorRule::new(id));
            place
        });
        &mut self.rules[place]
    }

    #[inline]
    fn place_of(&self, id: AttributeId) -> Result<usize, usize> {
        self.rules.binary_search_by_key(&id, |rule| rule.attribute)
    }
}

impl World {
    /// Gives a live actor a profile's values, tags and effects. Its clamps and triggers replace the last profile's.
    ///
    /// The values are put in place together, so their order does not matter, and no trigger fires.
    pub fn apply_profile(&mut self, actor: Actor, profile: Tag) -> Result<()> {
        self.write((), |world| {
            let (slot, number) = (world.slot_of(actor)?, world.catalog.profiles.number_of(profile)?);
            world.check_room(world.catalog.profiles.get(number).effects.len())?;
            world.initialise(slot, Some(number), Audience::NoTriggers);
            Ok(())
        })
    }

    pub(crate) fn initialise(&mut self, slot: usize, number: Option<u32>, audience: Audience) {
        let catalog = &self.catalog;
        let ruled = self
            .state
            .profile_of(slot)
            .into_iter()
            .chain(number)
            .flat_map(|number| &catalog.profiles.get(number).rules);
        for id in ruled.map(|rule| rule.attribute).chain(catalog.with_inputs.iter().copied()) {
            self.scratch.stale.mark(&catalog.attributes, slot, id, Need::Everything);
        }
        let Some(number) = number else { return self.with_audience(audience, Self::refresh_stale) };
        *reach(&mut self.state.profiles, slot, NONE) = number;
        let profile = self.catalog.profiles.share(number);
        let initial =
            |id, shape: &Shape| Some(Assignment { base: shape.store(profile.rule(id)?.initial?), announce: false });
        self.with_audience(audience, |world| world.refresh_assigning(&initial));
        profile.grants.iter().for_each(|&key| self.set_base_tag(slot, key, true));
        let actor = self.actor_in(slot);
        for &effect in &profile.effects {
            // Applying a profile again must not double its passives.
            if !self
                .state
                .effects
                .of(slot)
                .any(|row| self.definition_of(row).is_some() && self.state.effects.details[row].definition == effect)
            {
                self.apply_numbered(slot, effect, &Frame::cast(actor, actor));
            }
        }
    }
}
