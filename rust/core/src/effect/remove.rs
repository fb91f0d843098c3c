//! Switching a row's modifiers and grants on and off, and ending it.

use super::{Role, Row, Term};
use crate::attribute::{NO_ATTRIBUTE, Need};
use crate::reaction::Reaction;
use crate::tag::SetKey;
use crate::{Actor, EffectHandle, Result, Tag, World};

impl World {
    /// Takes `stacks` off an effect, or all of them at 0.
    pub fn remove_effect(&mut self, effect: EffectHandle, stacks: u32) -> Result<()> {
        self.write((), |world| {
            world.remove_stacks(world.row_of(effect)?, stacks);
            world.refresh_stale();
            Ok(())
        })
    }

    /// [`World::remove_effect`] on those whose tags or granted tags match, hierarchically. Gives their number.
    pub fn remove_effects_by_tag(&mut self, actor: Actor, tag: Tag, stacks: u32) -> Result<usize> {
        self.write(0, |world| {
            Ok(world.remove_where(world.slot_of(actor)?, stacks, |world, row| world.answers_to(row, tag)))
        })
    }

    /// [`World::remove_effect`] on those with this definition, or one that has it among its parents. Gives their number.
    pub fn remove_effects_by_definition(&mut self, actor: Actor, definition: Tag, stacks: u32) -> Result<usize> {
        self.write(0, |world| {
            let (slot, ancestor) = (world.slot_of(actor)?, world.catalog.effects.number_of(definition)?);
            Ok(world.remove_where(slot, stacks, |world, row| {
                let own =
                    Some(world.state.effects.detail(row).definition).filter(|_| world.definition_of(row).is_some());
                std::iter::successors(own, |&number| world.catalog.effects.get(number).parent)
                    .any(|number| number == ancestor)
            }))
        })
    }

    /// Removes every effect on the actor, cooldowns included. Gives their number.
    pub fn remove_all_effects(&mut self, actor: Actor) -> Result<usize> {
        self.write(0, |world| Ok(world.remove_where(world.slot_of(actor)?, 0, |_, _| true)))
    }

    pub(super) fn remove_others(&mut self, slot: usize, tags: &[Tag], spared: EffectHandle) {
        self.remove_where(slot, 0, |world, row| {
            world.state.effects.handle(row) != spared && tags.iter().any(|&tag| world.answers_to(row, tag))
        });
    }

    fn remove_where(&mut self, slot: usize, stacks: u32, wanted: impl Fn(&Self, usize) -> bool) -> usize {
        let chosen = |world: &Self, row: usize| world.state.effects.rows[row].is_effect() && wanted(world, row);
        let touched = self.visit_rows(slot, chosen, |world, row| world.remove_stacks(row, stacks));
        self.refresh_stale();
        touched
    }

    /// Visits the actor's chosen rows in order, skipping any that an earlier visit ended. Gives how many were chosen.
    pub(crate) fn visit_rows(
        &mut self,
        slot: usize,
        chosen: impl Fn(&Self, usize) -> bool,
        visit: impl FnMut(&mut Self, usize),
    ) -> usize {
        let mut handles = std::mem::take(&mut self.scratch.handles);
        let effects = &self.state.effects;
        handles.extend(effects.of(slot).filter(|&row| chosen(self, row)).map(|row| effects.handle(row)));
        self.visit_handles(handles, visit)
    }

    pub(super) fn visit_handles(
        &mut self,
        mut handles: Vec<EffectHandle>,
        mut visit: impl FnMut(&mut Self, usize),
    ) -> usize {
        let count = handles.len();
        for handle in handles.drain(..) {
            if let Some(row) = self.state.effects.find(handle) {
                visit(self, row);
            }
        }
        self.scratch.handles = handles;
        count
    }

    fn remove_stacks(&mut self, row: usize, stacks: u32) {
        if stacks != 0 && stacks < self.state.effects.rows[row].stacks {
            self.lose_stacks(row, stacks)
        } else {
            self.end_row(row)
        }
    }

    /// Gives true if an effect ended. The caller refreshes what this leaves stale.
    #[inline(always)]
    pub(crate) fn expire_row(&mut self, row: usize) -> bool {
        if self.state.effects.rows[row].role != Role::Simple {
            return self.expire_detailed(row);
        }
        self.end_row(row);
        true
    }

    #[inline(never)]
    fn expire_detailed(&mut self, row: usize) -> bool {
        let Row { role, stacks, .. } = self.state.effects.rows[row];
        if stacks > 1 && self.expire_some_stacks(row) {
            return false;
        }
        if let Some(follow_up) = self.definition_of(row).and_then(|effect| effect.on_expiry) {
            self.reactions.push(Reaction::follow_up(follow_up, &self.frame_of(row)));
        }
        if role == Role::Cast {
            self.end_cast(row, false)
        } else {
            self.end_row(row)
        }
        role == Role::Effect
    }

    /// The caller refreshes what this leaves stale.
    #[inline(always)]
    pub(crate) fn end_row(&mut self, row: usize) {
        let Row { suspended, stacks, .. } = self.state.effects.rows[row];
        if !suspended {
            self.mark_row_stale(row);
            self.count_grants(row, false);
        }
        self.announce_stacks(row, stacks, 0);
        self.state.effects.remove(row);
    }

    /// Puts a row that was just inserted into force, unless it begins suspended.
    pub(crate) fn switch_on_new(&mut self, row: usize) {
        if !self.state.effects.rows[row].suspended {
            self.take_in_newest(row);
            self.count_grants(row, true);
        }
        self.announce_stacks(row, 0, 1);
    }

    #[inline(always)]
    pub(crate) fn mark_row_stale(&mut self, index: usize) {
        self.state.effects.visit_terms(
            index,
            #[inline(always)]
            |row, Term { target, .. }| {
                if target.attribute != NO_ATTRIBUTE {
                    let need = Need::after_change_to(target.field);
                    self.scratch.stale.mark(&self.catalog.attributes, row.actor as usize, target.attribute, need);
                }
            },
        );
    }

    #[inline(always)]
    pub(crate) fn count_grants(&mut self, index: usize, on: bool) {
        let Row { actor, grant, role, .. } = self.state.effects.rows[index];
        if grant != SetKey::NONE {
            self.count_grant(actor as usize, grant, on);
        }
        if role != Role::Simple {
            for place in 0.. {
                let Some(&key) = self.defined_grants(index).get(place) else { break };
                self.count_grant(actor as usize, key, on);
            }
        }
    }

    /// What the row's definition grants while it runs.
    pub(crate) fn defined_grants(&self, row: usize) -> &[SetKey] {
        match self.state.effects.rows[row].role {
            Role::Cast => &self.catalog.abilities.get(self.state.effects.details[row].definition).grants,
            _ => self.definition_of(row).map_or(&[], |effect| &effect.grants),
        }
    }
}
