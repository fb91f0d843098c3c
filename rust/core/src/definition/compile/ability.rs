//! Compiling abilities.

use super::scope::Place;
use super::{Compiler, each, optional, parts};
use crate::ability::{Ability, Channel, Payload};
use crate::attribute::AttributeId;
use crate::definition::fault::{At, Checked, require};
use crate::definition::spec::{
    AbilitySpec, ChannelSpec, ChargesSpec, CooldownSpec, CostSpec, PayloadSpec, RequirementSpec,
};
use crate::definition::{Expression, Span};
use crate::effect::Target;
use crate::store::NONE;
use crate::{Side, Tag, TagSet};

impl Compiler<'_> {
    pub(super) fn ability(&mut self, spec: &AbilitySpec) -> Checked<Ability> {
        parts::check_ability(spec)?;
        let cancelled_by = self.tag_list(&spec.cancelled_by).at("cancelled_by")?;
        // What would cancel it at once also keeps it from starting.
        let requires =
            RequirementSpec { none: [&spec.requires.none[..], &cancelled_by].concat(), ..spec.requires.clone() };
        let channelled = spec.channel.iter().flat_map(|channel| &channel.payloads);
        let aimed = spec.payloads.iter().chain(channelled).any(|payload| payload.to == Side::Other);
        Ok(Ability {
            name: spec.name,
            tags: self.tag_list(&[spec.name])?.into_iter().chain(self.tag_list(&spec.tags).at("tags")?).collect(),
            costs: each(&spec.costs, |cost| self.cost(cost, Place::Ability)).at("costs")?.into(),
            cooldown: optional(&spec.cooldown, |cooldown| self.cooldown(cooldown, spec.name)).at("cooldown")?,
            charges: optional(&spec.charges, |charges| self.charges(charges)).at("charges")?,
            requires: self.requirement(&requires).at("requires")?,
            target_requires: self.requirement(&spec.target_requires).at("target_requires")?,
            needs_target: aimed || spec.target_requires != RequirementSpec::default(),
            cast_time: optional(&spec.cast_time, |time| self.span(time, Place::Ability)).at("cast_time")?,
            payloads: each(&spec.payloads, |payload| self.payload(payload)).at("payloads")?.into(),
            channel: optional(&spec.channel, |channel| self.channel(channel).map(Box::new)).at("channel")?,
            grants: self.keys(TagSet::Status, &spec.granted_tags).at("granted_tags")?,
            cancelled_by,
            cancels: self.tag_list(&spec.cancels).at("cancels")?,
            blocks: self.tag_list(&spec.blocks).at("blocks")?,
            cue: spec.cue.unwrap_or_default(),
        })
    }

    pub(super) fn cost(&self, spec: &CostSpec, place: Place) -> Checked<(AttributeId, Expression)> {
        Ok((self.writable_id(spec.attribute).at("attribute")?, self.number(&spec.amount, place).at("amount")?))
    }

    fn cooldown(&self, spec: &CooldownSpec, ability: Tag) -> Checked<(Tag, Span)> {
        let tag = spec.tag.map_or_else(|| Tag::from_name(&format!("Cooldown.{ability}")), Ok)?;
        Ok((tag, self.span(&spec.duration, Place::Ability).at("duration")?))
    }

    fn charges(&self, spec: &ChargesSpec) -> Checked<(u32, Span)> {
        require(spec.count > 0, "count", "an ability with charges has at least 1")?;
        Ok((spec.count, self.span(&spec.recharge, Place::Ability).at("recharge")?))
    }

    fn channel(&self, spec: &ChannelSpec) -> Checked<Channel> {
        Ok(Channel {
            duration: self.span(&spec.duration, Place::Ability).at("duration")?,
            period: self.period(&spec.period).at("period")?,
            payloads: each(&spec.payloads, |payload| self.payload(payload)).at("payloads")?,
        })
    }

    fn payload(&self, spec: &PayloadSpec) -> Checked<Payload> {
        parts::check_payload(spec)?;
        Ok(Payload {
            effect: self.effects.optional(spec.effect).at("effect")?.unwrap_or(NONE),
            target: Target::NONE,
            magnitude: 0.0,
            cue: spec.cue.unwrap_or_default(),
            to: spec.to,
            delay: optional(&spec.delay, |time| self.span(time, Place::Ability)).at("delay")?,
        })
    }
}
