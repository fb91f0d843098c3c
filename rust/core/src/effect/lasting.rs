//! Ad hoc effects: one modifier and one grant for a while, with no definition.

use super::{Applied, Detail, Note, Role, Row, Target, Term};
use crate::attribute::NO_ATTRIBUTE;
use crate::limits::finite;
use crate::store::NONE;
use crate::tag::SetKey;
use crate::{Actor, Condition, Error, ErrorKind, Field, Op, Outcome, Refresh, Result, Tag, TagSet, World};

/// An ad hoc effect. Every part is optional.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lasting<'a> {
    /// The attribute to modify, or no tag.
    pub attribute: Tag,
    /// Current, or one of the caps.
    pub field: Field,
    /// What the modifier does.
    pub op: Op,
    /// How much, for each stack.
    pub magnitude: f64,
    /// How long it lasts, or [`crate::FOREVER`]. At 0 it ends with the next expiry.
    pub ticks: u64,
    /// A tag that it grants, or no tag.
    pub grant: Tag,
    /// The set that `grant` goes in.
    pub grant_set: TagSet,
    /// An actor immune to this tag refuses it.
    pub asset_tag: Tag,
    /// A cue fired when immunity refuses it.
    pub blocked_cue: Tag,
    /// Effects with the same id, below 2^31, stack on an actor. The first one's modifier stays.
    pub stack_id: u32,
    /// The most stacks, or 0 if it does not stack.
    pub stack_limit: u32,
    /// What stacking does to the timer.
    pub refresh: Refresh,
    /// It is suspended while the actor fails these.
    pub ongoing: &'a [Condition],
}

impl World {
    /// Applies an ad hoc effect.
    #[inline(always)]
    pub fn apply_lasting(&mut self, actor: Actor, lasting: &Lasting<'_>) -> Result<Applied> {
        self.write(
            Outcome::NotAuthority.into(),
            #[inline(always)]
            |world| {
                // In a large world each of these is a wait for memory, and asking early makes them one wait.
                world.state.effects.prefetch_chain(actor.slot());
                let slot = world.slot_of(actor)?;
                let row = world.row_for(lasting, &[actor])?;
                if let Some(attribute) = world.state.attributes.get(row.target.attribute as usize) {
                    attribute.prefetch(slot);
                }
                Ok(world.apply_ad_hoc(Row { actor: slot as u32, ..row }, lasting))
            },
        )
    }

    /// [`World::apply_lasting`] on each actor, telling `report` each place in the batch and its result.
    ///
    /// One bad handle fails the call and changes nothing.
    pub fn apply_lasting_batch(
        &mut self,
        actors: &[Actor],
        lasting: &Lasting<'_>,
        mut report: impl FnMut(usize, Applied),
    ) -> Result<()> {
        self.write_each(actors.len(), Outcome::NotAuthority.into(), &mut report, |world, report| {
            world.check_batch(actors, [])?;
            let row = world.row_for(lasting, actors)?;
            world.visit_batch(actors, |world, place, slot| {
                world.prefetch_coming(&actors[place..]);
                report(place, world.apply_ad_hoc(Row { actor: slot as u32, ..row }, lasting))
            });
            Ok(())
        })
    }

    /// Checks the effect for these live actors, and gives its row, as yet on nobody.
    #[inline(always)]
    fn row_for(&mut self, lasting: &Lasting<'_>, actors: &[Actor]) -> Result<Row> {
        let invalid = |cause: &str| Err(Error::new(ErrorKind::InvalidArgument, cause));
        if lasting.field == Field::Base {
            return invalid("a lasting modifier aims at Current, Min or Max, not Base");
        }
        if lasting.stack_id >= Row::GROUP_MARK && lasting.stack_limit != 0 {
            return invalid("a stack id must be below 2^31");
        }
        Condition::check(lasting.ongoing)?;
        self.check_room(actors.len())?;
        let attribute =
            if lasting.attribute.is_null() { NO_ATTRIBUTE } else { self.attribute_on(actors, lasting.attribute)? };
        Ok(Row {
            magnitude: finite(lasting.magnitude, "the magnitude")?,
            target: Target { attribute, op: lasting.op, field: lasting.field },
            stack_key: if lasting.stack_limit == 0 { NONE } else { lasting.stack_id },
            grant: if lasting.grant.is_null() {
                SetKey::NONE
            } else {
                self.checked_key(lasting.grant_set, lasting.grant)?
            },
            ..Row::new(Role::Simple, 0, self.state.clock.after(lasting.ticks))
        })
    }

    #[inline(always)]
    fn apply_ad_hoc(&mut self, row: Row, lasting: &Lasting<'_>) -> Applied {
        let slot = row.actor as usize;
        if !lasting.asset_tag.is_null() && self.immune(slot, lasting.asset_tag) {
            self.cue(slot, lasting.blocked_cue, Actor::NULL, Tag::NULL, 0.0);
            return Outcome::Immune.into();
        }
        let effects = &self.state.effects;
        if row.stack_key != NONE
            && let Some(index) = { effects.of(slot).find(|&index| effects.rows[index].stack_key == row.stack_key) }
        {
            self.restack_ad_hoc(index, lasting.stack_limit, lasting.refresh, row.end);
            return Applied { outcome: Outcome::Stacked, effect: self.state.effects.handle(index) };
        }
        // A pool may forfeit part of a modifier, and only a listed term can record that.
        let on_pool =
            self.state.attributes.get(row.target.attribute as usize).is_some_and(|attribute| attribute.shape.pool);
        let detailed = on_pool || self.is_hooked(slot) || !lasting.ongoing.is_empty();
        let index = if detailed { self.start_detailed(row, lasting.ongoing) } else { self.start_simple(row) };
        Applied { outcome: Outcome::Applied, effect: self.state.effects.handle(index) }
    }

    #[inline(always)]
    pub(crate) fn start_simple(&mut self, row: Row) -> usize {
        let (slot, index) = (row.actor as usize, self.state.effects.insert(row));
        match row.target {
            Target { attribute: NO_ATTRIBUTE, .. } => {}
            Target { attribute, op: Op::Add, field: Field::Current } => {
                self.append_modifier(slot, attribute, Op::Add, row.magnitude)
            }
            _ => self.take_in_newest(index),
        }
        if row.grant != SetKey::NONE {
            self.count_grant(slot, row.grant, true);
        }
        self.announce_stacks(index, 0, 1);
        index
    }

    #[inline(never)]
    fn start_detailed(&mut self, row: Row, ongoing: &[Condition]) -> usize {
        let slot = row.actor as usize;
        let suspended = !self.meets(slot, ongoing);
        let mut term = (row.target.attribute != NO_ATTRIBUTE).then(|| Term::ad_hoc(row.target, row.magnitude));
        if !suspended {
            term.iter_mut().for_each(|term| self.let_hook_adjust(slot, term));
        }
        let effects = &mut self.state.effects;
        let terms = effects.terms.collect(term.into_iter());
        let notes = effects.notes.collect(ongoing.iter().copied().map(Note::Ongoing));
        if !ongoing.is_empty() {
            effects.tag_watchers.set(slot, true);
        }
        let row = Row { role: Role::Effect, suspended, target: Target::NONE, magnitude: 0.0, ..row };
        let index = self.insert_detailed(row, Detail { terms, notes, ..Detail::BLANK });
        self.switch_on_new(index);
        index
    }
}
