//! Putting a checked save into a world. Counts, timers and values that follow from the rest are worked out again.

use super::check::CheckedActor;
use super::check_row::CheckedRow;
use super::image::WorldImage;
use crate::attribute::{Attribute, Audience};
use crate::effect::{Detail, Effects, Role, Row};
use crate::reaction::Reaction;
use crate::schedule::Clock;
use crate::store::{NONE, Slots};
use crate::world::State;
use crate::{Event, Result, World};

impl World {
    pub(super) fn install_world(
        &mut self,
        image: &WorldImage,
        now: u64,
        slots: usize,
        mut actors: Vec<CheckedActor<'_>>,
    ) -> Result<()> {
        let &WorldImage { sequence, seed, rolls, unreported_payloads, unreported_expiries, .. } = image;
        let remainder = image.remainder.read()?;
        let mut state = State {
            clock: Clock { now, remainder, sequence, seed, rolls, unreported_payloads, unreported_expiries },
            actors: Slots::with_generations(&image.actor_generations),
            attributes: self.state.attributes.iter().map(|column| Attribute::new(column.shape, slots)).collect(),
            effects: Effects::with_slots(Slots::with_generations(&image.row_generations)),
            ..State::new(self.state.ai.score_slots())?
        };
        state.actors.grow(slots);
        state.ai.grow(slots);
        for actor in self.actors().filter(|actor| state.actors.holds(actor.slot(), actor.generation())) {
            state.hooked.set(actor.slot(), self.state.hooked.get(actor.slot()));
        }

        self.end_replay();
        let before = self.note_everyone();
        self.state = state;
        let taken: Vec<_> = self.state.actors.iter().collect();
        self.unheard(|world| {
            taken.iter().zip(&mut actors).for_each(|(&slot, actor)| world.fill_slot(slot, actor, true));
            world.reactions.discard();
            taken.iter().zip(&actors).for_each(|(&slot, actor)| world.follow_edits(slot, actor));
        });
        self.follow_jump(before);
        self.conclude()
    }

    pub(super) fn install_actor(&mut self, slot: usize, mut actor: CheckedActor<'_>) -> Result<()> {
        let before = self.note_appearances([slot].into_iter());
        self.unheard(|world| {
            world.strip(slot);
            let effects = &world.state.effects;
            let mut readers: Vec<_> = effects.reading(slot).map(|row| effects.handle(row)).collect();
            readers.sort_unstable_by_key(|reader| effects.details[reader.slot()].sequence);
            world.fill_slot(slot, &mut actor, false);
            world.reactions.discard();
            world.follow_edits(slot, &actor);
            readers.into_iter().for_each(|reader| world.reactions.push(Reaction::Rework(reader)));
        });
        self.announce_differences(before, [slot].into_iter(), Event::RESTORED);
        self.conclude()
    }

    /// Runs `work` with no events and no triggers.
    pub(crate) fn unheard(&mut self, work: impl FnOnce(&mut Self)) {
        self.events.mute();
        self.with_audience(Audience::Nobody, work);
        self.events.unmute();
    }

    /// With `in_place`, the rows take the slots and the places in the order of application that they were saved with.
    fn fill_slot(&mut self, slot: usize, actor: &mut CheckedActor<'_>, in_place: bool) {
        if let Some(number) = actor.profile {
            self.state.profiles.resize(self.state.profiles.len().max(slot + 1), NONE);
            self.state.profiles[slot] = number;
        }
        actor.base_tags.iter().for_each(|&key| self.set_base_tag(slot, key, true));
        actor.rows.iter_mut().for_each(|row| self.place_row(slot, row, in_place));
        self.state.effects.tag_watchers.set(slot, actor.watches_tags);
        actor.values.iter().for_each(|value| self.put_saved_value(slot, value));
        actor.ai.inspect(|image| self.state.ai.put_image(slot, image));
    }

    fn place_row(&mut self, slot: usize, checked: &mut CheckedRow, in_place: bool) {
        let (row, effects) = (Row { actor: slot as u32, ..checked.row }, &mut self.state.effects);
        if !in_place {
            checked.index = effects.slots.take_lowest();
            self.state.clock.sequence += u64::from(row.role != Role::Simple);
            checked.detail.sequence = self.state.clock.sequence;
        }
        let index = checked.index;
        effects.place(index, row);
        if row.role != Role::Simple {
            let terms = effects.terms.collect(checked.terms.iter().map(|&(term, _)| term));
            let notes = effects.notes.collect(checked.notes.iter().copied());
            effects.set_detail(index, Detail { terms, notes, ..checked.detail });
            effects.set_next_pulse(index, checked.detail.next_pulse);
        }
        if self.definition_of(index).is_some_and(|effect| effect.reads_source_live())
            && self.is_alive(checked.detail.other)
        {
            self.state.effects.link_source(index);
        }
        if !row.suspended {
            self.count_grants(index, true);
        }
    }

    /// Brings running effects in line with definitions that were edited since the save, as a reload would.
    fn follow_edits(&mut self, slot: usize, actor: &CheckedActor<'_>) {
        let mut watches_tags = actor.watches_tags;
        for checked in &actor.rows {
            let (row, number) = (checked.index, checked.detail.definition);
            if checked.row.role == Role::Cast {
                watches_tags |= !self.catalog.abilities.get(number).cancelled_by.is_empty();
            }
            let Some(effect) = self.definition_of(row) else { continue };
            watches_tags |= !effect.ongoing.is_empty();
            let defined = effect.lasting_modifiers().iter().map(|modifier| effect.term_of(modifier, 0.0));
            let saved = checked.terms.iter().map(|&(term, nominal)| ((term.target, term.group, term.scales), nominal));
            if !defined.map(|term| (term.target, term.group, term.scales)).zip(self.nominal_magnitudes(row)).eq(saved) {
                self.adopt_definition(row, &self.catalog.effects.share(number));
            }
        }
        self.state.effects.tag_watchers.set(slot, watches_tags);
        self.follow_tags(slot);
    }

    /// What the formulas of a running effect's lasting modifiers give now, before any hook.
    pub(super) fn nominal_magnitudes(&self, row: usize) -> impl Iterator<Item = f64> {
        let modifiers = self.definition_of(row).map_or(&[][..], |effect| effect.lasting_modifiers());
        modifiers.iter().map(move |modifier| self.evaluate(&modifier.magnitude, &self.frame_of(row)))
    }
}
