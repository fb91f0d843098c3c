//! Putting a checked save into a world. Counts, timers and values that follow from the rest are worked out again.

use super::check::{CheckedActor, Checker};
use super::check_row::CheckedRow;
use super::image::WorldImage;
use crate::attribute::Attribute;
use crate::effect::{Detail, Effects, Note, Role, Row, Term};
use crate::reaction::Reaction;
use crate::schedule::Clock;
use crate::store::{NONE, Slots, reach};
use crate::world::State;
use crate::{Event, Result, World};

/// What each saved lasting modifier's formula gave when it was saved, in order of actor, row and modifier.
type Nominals = Vec<f64>;

impl Checker<'_> {
    pub fn install_world(mut self, image: &WorldImage, slots: usize) -> Result<()> {
        let &WorldImage { sequence, seed, rolls, unreported_payloads, unreported_expiries, .. } = image;
        let (now, remainder, world) = (self.now, image.remainder.read()?, &mut *self.world);
        let mut state = State {
            clock: Clock { now, remainder, sequence, seed, rolls, unreported_payloads, unreported_expiries },
            actors: Slots::with_generations(&image.actor_generations),
            attributes: world.state.attributes.iter().map(|column| Attribute::new(column.shape, slots)).collect(),
            effects: Effects::with_slots(Slots::with_generations(&image.row_generations)),
            ..State::new(world.state.ai.score_slots())?
        };
        state.actors.grow(slots);
        state.ai.grow(slots);
        for actor in world.actors().filter(|actor| state.actors.holds(actor.slot(), actor.generation())) {
            state.hooked.set(actor.slot(), world.state.hooked.get(actor.slot()));
        }

        world.end_replay();
        let before = world.note_everyone();
        world.state = state;
        let taken: Vec<_> = world.state.actors.iter().collect();
        self.fill(&taken, true);
        self.world.follow_jump(before);
        self.world.conclude()
    }

    pub fn install_actor(mut self, slot: usize) -> Result<()> {
        let before = self.world.note_appearances([slot].into_iter());
        self.world.strip(slot);
        let effects = &self.world.state.effects;
        let mut readers: Vec<_> = effects.reading(slot).map(|row| effects.handle(row)).collect();
        readers.sort_unstable_by_key(|reader| effects.details[reader.slot()].sequence);
        self.fill(&[slot], false);
        readers.into_iter().for_each(|reader| self.world.reactions.push(Reaction::Rework(reader)));
        self.world.announce_differences(before, [slot].into_iter(), Event::RESTORED);
        self.world.conclude()
    }

    /// Puts the save's actors in these empty slots.
    fn fill(&mut self, slots: &[usize], in_place: bool) {
        let (mut nominals, mut place) = (Nominals::new(), 0);
        let filled = self.save.for_each_actor(|image| {
            let actor = self.actor(image)?;
            nominals.extend(actor.rows.iter().flat_map(|row| &row.terms).map(|&(_, nominal)| nominal));
            self.world.unheard(|world| world.fill_slot(slots[place], &actor, in_place));
            self.world.reactions.discard();
            place += 1;
            Ok(())
        });
        filled.expect("the whole save has been checked");
        self.world.unheard(|world| world.follow_edits(slots, &nominals));
    }
}

impl World {
    /// With `in_place`, the rows take the slots and the places in the order of application that they were saved with.
    fn fill_slot(&mut self, slot: usize, actor: &CheckedActor<'_>, in_place: bool) {
        if let Some(number) = actor.profile {
            *reach(&mut self.state.profiles, slot, NONE) = number;
        }
        actor.base_tags.iter().for_each(|&key| self.set_base_tag(slot, key, true));
        actor.rows.iter().for_each(|row| self.place_row(slot, row, in_place));
        self.state.effects.tag_watchers.set(slot, actor.watches_tags);
        actor.values.iter().for_each(|value| self.put_saved_value(slot, value));
        actor.ai.inspect(|image| self.state.ai.put_image(slot, image));
    }

    fn place_row(&mut self, slot: usize, checked: &CheckedRow, in_place: bool) {
        let (row, effects) = (Row { actor: slot as u32, ..checked.row }, &mut self.state.effects);
        let (index, sequence) = if in_place {
            (checked.index, checked.detail.sequence)
        } else {
            self.state.clock.sequence += u64::from(row.role != Role::Simple);
            (effects.slots.take_lowest(), self.state.clock.sequence)
        };
        effects.place(index, row);
        if row.role != Role::Simple {
            let terms = effects.terms.collect(checked.terms.iter().map(|&(term, _)| term));
            let notes = effects.notes.collect(checked.notes.iter().copied());
            effects.set_detail(index, Detail { sequence, terms, notes, ..checked.detail });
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
    fn follow_edits(&mut self, slots: &[usize], mut nominals: &[f64]) {
        let (effects, mut edited, mut watchers) = (&self.state.effects, Vec::new(), Vec::new());
        for row in slots.iter().flat_map(|&slot| effects.of(slot)) {
            let Row { role, actor, .. } = effects.rows[row];
            let count = if role == Role::Simple { 0 } else { effects.terms_of(row).count() };
            let saved = nominals.split_off(..count).expect("each modifier was saved with one");
            if self.definition_of(row).is_some() && !self.fits_definition(row, saved) {
                edited.push(row);
            }
            if self.depends_on_tags(row) {
                watchers.push(actor as usize);
            }
        }
        for row in edited {
            self.adopt_definition(row, &self.catalog.effects.share(self.state.effects.details[row].definition));
        }
        watchers.into_iter().for_each(|slot| self.state.effects.tag_watchers.set(slot, true));
        slots.iter().for_each(|&slot| self.follow_tags(slot));
    }

    fn fits_definition(&self, row: usize, nominals: &[f64]) -> bool {
        let form = |term: Term| (term.target, term.group, term.scales);
        let effect = self.catalog.effects.get(self.state.effects.details[row].definition);
        let defined = effect.lasting_modifiers().iter().map(|modifier| form(effect.term_of(modifier, 0.0)));
        let is_captured = |input| {
            self.state.effects.notes_of(row).any(|note| matches!(note, Note::Captured(noted, _) if noted == input))
        };
        defined.eq(self.state.effects.terms_of(row).map(form))
            && effect.stack_expiry() == self.noted_expiry(row)
            && effect.captures.iter().all(is_captured)
            && self.nominal_magnitudes(row).eq(nominals.iter().copied())
    }

    /// Whether the row's definition lets a tag suspend or cancel it.
    fn depends_on_tags(&self, row: usize) -> bool {
        match self.state.effects.rows[row].role {
            Role::Cast => {
                !self.catalog.abilities.get(self.state.effects.details[row].definition).cancelled_by.is_empty()
            }
            _ => self.definition_of(row).is_some_and(|effect| !effect.ongoing.is_empty()),
        }
    }

    /// What the formulas of a running effect's lasting modifiers give now, before any hook.
    pub(super) fn nominal_magnitudes(&self, row: usize) -> impl Iterator<Item = f64> {
        let modifiers = self.definition_of(row).map_or(&[][..], |effect| effect.lasting_modifiers());
        modifiers.iter().map(move |modifier| self.evaluate(&modifier.magnitude, &self.frame_of(row)))
    }
}
