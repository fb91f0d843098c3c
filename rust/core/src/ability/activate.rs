//! Starting an ability, all or nothing, and landing its payloads.

use super::{Ability, Payload, SimpleAbility};
use crate::attribute::NO_ATTRIBUTE;
use crate::definition::{Frame, Input};
use crate::effect::{Detail, Note, Role, Row, Target};
use crate::store::NONE;
use crate::{
    Actor, Application, Event, EventKinds, NamedValue, Occasion, Op, Outcome, Result, Side, StackExpiry, Tag, TagSet,
    World,
};
use smallvec::SmallVec;

impl World {
    /// Activates a granted ability. `target` may be null. A refusal changes nothing and says why.
    #[inline(always)]
    pub fn activate(
        &mut self,
        actor: Actor,
        ability: Tag,
        target: Actor,
        application: &Application<'_>,
    ) -> Result<Outcome> {
        self.write(
            Outcome::NotAuthority,
            #[inline(always)]
            |world| {
                let (slot, number) = (world.slot_of(actor)?, world.catalog.abilities.number_of(ability)?);
                world.optional_slot_of(target)?;
                world.prefetch_caster(slot, number);
                let (passed, ability) = (world.frame_for(application, 1)?, world.catalog.abilities.share(number));
                Ok(world.try_start(slot, &ability, number, target, &passed))
            },
        )
    }

    /// [`World::activate`] for each actor, telling `report` each place in the batch and its outcome.
    ///
    /// One bad handle fails the call and changes nothing.
    pub fn activate_batch(
        &mut self,
        actors: &[Actor],
        ability: Tag,
        targets: Option<&[Actor]>,
        application: &Application<'_>,
        mut report: impl FnMut(usize, Outcome),
    ) -> Result<()> {
        self.write_each(actors.len(), Outcome::NotAuthority, &mut report, |world, report| {
            world.check_batch(actors, [targets.map(<[Actor]>::len)])?;
            targets.unwrap_or_default().iter().try_for_each(|&target| world.optional_slot_of(target).map(drop))?;
            let number = world.catalog.abilities.number_of(ability)?;
            let (passed, ability) =
                (world.frame_for(application, actors.len())?, world.catalog.abilities.share(number));
            world.visit_batch(actors, |world, place, slot| {
                world.prefetch_coming(&actors[place..]);
                world.prefetch_coming(targets.map_or(&[], |targets| &targets[place..]));
                actors.get(place + 1).into_iter().for_each(|next| world.prefetch_caster(next.slot(), number));
                report(
                    place,
                    world.try_start(
                        slot,
                        &ability,
                        number,
                        targets.map_or(Actor::NULL, |targets| targets[place]),
                        &passed,
                    ),
                );
            });
            Ok(())
        })
    }

    /// Activates an ability that needs no registration and no grant.
    pub fn activate_inline(&mut self, actor: Actor, ability: &SimpleAbility<'_>) -> Result<Outcome> {
        self.write(Outcome::NotAuthority, |world| {
            let (slot, ability) = (world.slot_of(actor)?, ability.compile(&world.catalog)?);
            let passed = world.frame_for(&Application::default(), 1)?;
            Ok(world.try_start(slot, &ability, NONE, Actor::NULL, &passed))
        })
    }

    #[inline(always)]
    fn prefetch_caster(&self, slot: usize, ability: u32) {
        self.state.tags.prefetch(slot);
        self.state.effects.prefetch_chain(slot);
        for &(id, _) in &self.catalog.abilities.get(ability).costs {
            self.state.attributes[id as usize].prefetch(slot);
        }
    }

    /// Payloads that wait for their tick.
    pub fn payload_count(&self) -> usize {
        self.state.effects.count(Role::Payload)
    }

    #[inline(always)]
    pub(crate) fn try_start(
        &mut self,
        slot: usize,
        ability: &Ability,
        number: u32,
        target: Actor,
        passed: &Frame<'_>,
    ) -> Outcome {
        let frame = &Frame { level: passed.level, values: passed.values, ..Frame::cast(self.actor_in(slot), target) };
        let outcome = self.verdict(slot, ability, number != NONE, frame, target);
        if outcome == Outcome::Applied {
            self.touch(slot);
            self.start_ability(slot, ability, number, target, frame);
        }
        outcome
    }

    #[inline(never)]
    fn start_ability(&mut self, slot: usize, ability: &Ability, number: u32, target: Actor, frame: &Frame<'_>) {
        // Every formula reads the caster as it was checked, before any cost is paid.
        let mut costs = SmallVec::<[_; 8]>::new();
        for (id, cost) in &ability.costs {
            costs.push((*id, self.evaluate(cost, frame)));
        }
        let cooldown = ability.cooldown.as_ref().map(|(tag, span)| (*tag, self.ticks_of(span, frame)));
        let recharge = ability.charges.as_ref().map(|(_, span)| self.ticks_of(span, frame));
        let cast_ticks = ability.cast_time.as_ref().map_or(0, |span| self.ticks_of(span, frame));
        let channel_ticks = ability.channel.as_ref().map_or(0, |channel| self.ticks_of(&channel.duration, frame));

        // From here on, so that even a tag that starting it grants can cancel it.
        if !ability.cancelled_by.is_empty() {
            self.state.effects.tag_watchers.set(slot, true);
        }
        if !ability.cancels.is_empty() {
            self.cancel_casts(slot, |world, running| world.any_falls_under(&running.tags, &ability.cancels));
        }
        for &(id, cost) in &costs {
            self.change_if_on(slot, id, Op::Add, 0.0 - cost);
        }
        if let Some((tag, ticks @ 1..)) = cooldown {
            let grant = self.key_of(TagSet::Status, tag);
            self.start_simple(Row { grant, ..Row::new(Role::Simple, slot, self.state.clock.after(ticks)) });
        }
        if let Some(ticks @ 1..) = recharge {
            self.spend_charge(slot, ability, number, ticks);
        }
        self.emit(
            slot,
            Event { kind: EventKinds::ABILITY_STARTED, tag: ability.name, other: target, ..Event::default() },
        );
        self.occur(Occasion::AbilityStarted, slot, target, &ability.tags, 0.0);
        self.cue(slot, ability.cue, target, Tag::NULL, 0.0);
        if cast_ticks > 0 || channel_ticks > 0 {
            self.begin_cast(slot, ability, number, target, [cast_ticks, channel_ticks], frame);
        }
        if cast_ticks == 0 {
            self.release(slot, &ability.payloads, target, frame);
            if channel_ticks == 0 {
                self.announce_end(slot, ability, target, false);
            }
        }
    }

    #[inline(never)]
    fn spend_charge(&mut self, slot: usize, ability: &Ability, number: u32, ticks: u64) {
        let recharging = |&(row, running): &(usize, &Ability)| {
            self.state.effects.rows[row].role == Role::Recharge && running.name == ability.name
        };
        let found = self.ability_rows(slot).find(recharging).map(|(row, _)| row);
        let row = found.unwrap_or_else(|| {
            let row = Row { stacks: 0, ..Row::new(Role::Recharge, slot, self.state.clock.after(ticks)) };
            self.insert_detailed(row, Detail { definition: number, ..Detail::BLANK })
        });
        self.state.effects.rows[row].stacks += 1;
        self.start_stack_timer(row, StackExpiry::OneAtATime, ticks);
    }

    /// Lands the payloads that have no delay, and queues the rest.
    #[inline]
    pub(super) fn release(&mut self, slot: usize, payloads: &[Payload], target: Actor, frame: &Frame<'_>) {
        for payload in payloads {
            let receiver = if payload.to == Side::Owner { frame.source } else { target };
            let Some(delay) = &payload.delay else {
                self.land(receiver, payload.effect, (payload.target, payload.magnitude), payload.cue, frame);
                continue;
            };
            let end = self.state.clock.after(self.ticks_of(delay, frame));
            let row =
                Row { target: payload.target, magnitude: payload.magnitude, ..Row::new(Role::Payload, slot, end) };
            let row = self.insert_remembering(row, payload.effect, receiver, frame);
            if !payload.cue.is_null() {
                self.state.effects.add_note(row, Note::Cue(payload.cue));
            }
        }
    }

    /// Inserts a row that keeps the level and the values that the caller passed.
    pub(super) fn insert_remembering(&mut self, row: Row, definition: u32, other: Actor, frame: &Frame<'_>) -> usize {
        let notes = self
            .state
            .effects
            .notes
            .collect(frame.values.iter().map(|entry| Note::Captured(Input::Value(entry.name), entry.value)));
        self.insert_detailed(row, Detail { definition, other, level: frame.level, notes, ..Detail::BLANK })
    }

    pub(super) fn remembered_values(&self, row: usize) -> SmallVec<[NamedValue; 8]> {
        let value = |note: &Note| {
            if let Note::Captured(Input::Value(name), value) = *note { Some(NamedValue { name, value }) } else { None }
        };
        self.state.effects.notes_of(row).filter_map(value).collect()
    }

    pub(crate) fn fire_payload(&mut self, index: usize) {
        let (row, detail, values) =
            (self.state.effects.rows[index], self.state.effects.details[index], self.remembered_values(index));
        let cue = self
            .state
            .effects
            .notes_of(index)
            .find_map(|note| if let Note::Cue(cue) = note { Some(*cue) } else { None });
        self.state.effects.remove(index);
        let frame = Frame {
            level: detail.level,
            values: &values,
            ..Frame::cast(self.actor_in(row.actor as usize), Actor::NULL)
        };
        self.land(detail.other, detail.definition, (row.target, row.magnitude), cue.unwrap_or_default(), &frame);
    }

    /// A receiver that is gone gets nothing.
    #[inline(never)]
    fn land(&mut self, receiver: Actor, effect: u32, (target, magnitude): (Target, f64), cue: Tag, frame: &Frame<'_>) {
        let Some(slot) = self.find_actor(receiver) else { return };
        if target.attribute != NO_ATTRIBUTE {
            self.change_if_on(slot, target.attribute, target.op, magnitude);
        }
        if effect != NONE {
            self.apply_numbered(slot, effect, frame);
        }
        self.cue(slot, cue, frame.source, self.catalog.attribute_name(target.attribute), magnitude);
    }
}
