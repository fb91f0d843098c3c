//! Whether an ability may start, for one actor or for all.

use super::{Ability, SimpleAbility};
use crate::attribute::AttributeId;
use crate::definition::Frame;
use crate::effect::Role;
use crate::tag::keep_where;
use crate::{Actor, Application, Match, Outcome, Result, Tag, TagSet, World};

/// Which actors a batch query counts as eligible.
#[derive(Clone, Copy, Debug, Default)]
pub enum Gate<'a> {
    /// Every live actor.
    #[default]
    Everyone,
    /// Those that could activate this registered ability, given a target.
    Registered(Tag),
    /// Those that could activate this ability, which needs no grant.
    Inline(&'a SimpleAbility<'a>),
}

impl World {
    /// What [`World::activate`] would give for the same arguments, without doing it.
    #[inline]
    pub fn check_ability(
        &self,
        actor: Actor,
        ability: Tag,
        target: Actor,
        application: &Application<'_>,
    ) -> Result<Outcome> {
        let (slot, number) = (self.slot_of(actor)?, self.catalog.abilities.number_of(ability)?);
        self.optional_slot_of(target)?;
        let Frame { level, values, .. } = self.frame_for(application, 0)?;
        let frame = Frame { level, values, ..Frame::cast(actor, target) };
        Ok(self.verdict(slot, self.catalog.abilities.get(number), true, &frame, target))
    }

    /// What [`World::activate_inline`] would give, without doing it.
    pub fn check_inline_ability(&self, actor: Actor, ability: &SimpleAbility<'_>) -> Result<Outcome> {
        let frame = Frame::cast(actor, Actor::NULL);
        Ok(self.verdict(self.slot_of(actor)?, &ability.compile(&self.catalog)?, false, &frame, Actor::NULL))
    }

    #[inline(always)]
    pub(super) fn verdict(
        &self,
        slot: usize,
        ability: &Ability,
        registered: bool,
        frame: &Frame<'_>,
        target: Actor,
    ) -> Outcome {
        if registered && !self.holds(slot, TagSet::Ability, ability.name, Match::Exact) {
            return Outcome::NotGranted;
        }
        let aimed = || {
            !ability.needs_target
                || self.find_actor(target).is_some_and(|slot| self.unmet(slot, &ability.target_requires).is_none())
        };
        self.caster_refusal(slot, ability, frame)
            .unwrap_or_else(|| if aimed() { Outcome::Applied } else { Outcome::BadTarget })
    }

    #[inline(always)]
    fn caster_refusal(&self, slot: usize, ability: &Ability, frame: &Frame<'_>) -> Option<Outcome> {
        if !self.can_pay(slot, ability.costs.iter().map(|(id, cost)| (*id, self.evaluate(cost, frame)))) {
            return Some(Outcome::CannotAfford);
        }
        if ability.cooldown.as_ref().is_some_and(|&(tag, _)| self.holds(slot, TagSet::Status, tag, Match::Exact)) {
            return Some(Outcome::OnCooldown);
        }
        self.unmet(slot, &ability.requires).or_else(|| self.refusal_by_rows(slot, ability))
    }

    /// Spent charges, and casts under way.
    #[inline]
    fn refusal_by_rows(&self, slot: usize, ability: &Ability) -> Option<Outcome> {
        if ability.charges.is_none() && self.state.effects.count(Role::Cast) == 0 {
            return None;
        }
        self.ability_rows(slot).find_map(|(row, running)| {
            let (row, same) = (&self.state.effects.rows[row], running.name == ability.name);
            match row.role {
                Role::Recharge if same && ability.charges.as_ref().is_some_and(|&(count, _)| row.stacks >= count) => {
                    Some(Outcome::NoCharges)
                }
                Role::Cast if same => Some(Outcome::Busy),
                Role::Cast if self.any_falls_under(&ability.tags, &running.blocks) => Some(Outcome::Blocked),
                _ => None,
            }
        })
    }

    /// The actor's casts and recharges, each with its ability.
    pub(super) fn ability_rows(&self, slot: usize) -> impl Iterator<Item = (usize, &Ability)> {
        let effects = &self.state.effects;
        let rows = effects.of(slot).filter(|&row| matches!(effects.rows[row].role, Role::Cast | Role::Recharge));
        rows.map(|row| (row, self.catalog.abilities.get(effects.details[row].definition)))
    }

    /// Whether what an instant would start from covers the costs. Costs on one attribute add up.
    #[inline(always)]
    pub(crate) fn can_pay(&self, slot: usize, mut costs: impl Iterator<Item = (AttributeId, f64)>) -> bool {
        if costs.size_hint().1.is_none_or(|most| most > 1) {
            return self.can_pay_several(slot, costs);
        }
        match costs.next() {
            Some((id, cost)) => self.covers(slot, id, cost),
            None => true,
        }
    }

    #[inline(never)]
    fn can_pay_several(&self, slot: usize, costs: impl Iterator<Item = (AttributeId, f64)>) -> bool {
        let mut totals = smallvec::SmallVec::<[(AttributeId, f64); 8]>::new();
        for (id, cost) in costs {
            match totals.iter_mut().find(|(counted, _)| *counted == id) {
                Some((_, total)) => *total += cost,
                None => totals.push((id, cost)),
            }
        }
        totals.iter().all(|&(id, total)| self.covers(slot, id, total))
    }

    #[inline(always)]
    fn covers(&self, slot: usize, id: AttributeId, cost: f64) -> bool {
        let attribute = &self.state.attributes[id as usize];
        attribute.is_on(slot) && attribute.start(slot) >= attribute.shape.comparable(cost)
    }

    /// Sets one bit for each live actor that passes the gate.
    pub(crate) fn fill_eligible(&self, gate: Gate<'_>, mask: &mut Vec<u64>) -> Result<()> {
        let inline;
        let ability = match gate {
            Gate::Everyone => return self.fill_matching(&[], mask),
            Gate::Registered(name) => self.catalog.abilities.get(self.catalog.abilities.number_of(name)?),
            Gate::Inline(ability) => {
                inline = ability.compile(&self.catalog)?;
                &inline
            }
        };
        self.fill_matching(&[], mask)?;
        if let Gate::Registered(name) = gate {
            self.keep_holding(mask, TagSet::Ability, name, Match::Exact, false);
        }
        if let Some((tag, _)) = ability.cooldown {
            self.keep_holding(mask, TagSet::Status, tag, Match::Exact, true);
        }
        ability.requires.lists().into_iter().for_each(|conditions| self.keep_meeting(conditions, mask));
        let costs_are_columns = ability.costs.iter().enumerate().all(|(place, (id, cost))| {
            cost.as_constant().is_some() && ability.costs[..place].iter().all(|(earlier, _)| earlier != id)
        });
        if !costs_are_columns || self.executor.is_scalar() {
            keep_where(mask, |slot| {
                self.caster_refusal(slot, ability, &Frame::cast(self.actor_in(slot), Actor::NULL)).is_none()
            });
            return Ok(());
        }
        for (id, cost) in &ability.costs {
            self.state.attributes[*id as usize].keep_affording(
                cost.as_constant().unwrap_or_default(),
                mask,
                &self.executor,
            );
        }
        if self.state.effects.count(Role::Cast) > 0 || ability.charges.is_some() {
            keep_where(mask, |slot| self.refusal_by_rows(slot, ability).is_none());
        }
        Ok(())
    }
}
