//! Running effects that follow the world: suspended by tags, fed by live inputs, or redefined.

use super::{Effect, Note, Role};
use crate::attribute::AttributeId;
use crate::definition::{Expression, Frame};
use crate::store::NONE;
use crate::{Condition, World};
use smallvec::SmallVec;

/// For each lasting modifier, its new magnitude if it was worked out again.
type Magnitudes = SmallVec<[Option<f64>; 8]>;

impl World {
    /// Suspends, resumes and cancels whatever the actor's status tags now call for.
    pub(crate) fn follow_tags(&mut self, slot: usize) {
        self.visit_rows(
            slot,
            |world, row| world.state.effects.rows[row].role != Role::Simple,
            |world, row| match world.state.effects.rows[row].role {
                Role::Cast => world.cancel_if_interrupted(row),
                Role::Effect => world.follow_ongoing(slot, row),
                _ => {}
            },
        );
        self.refresh_stale();
    }

    fn follow_ongoing(&mut self, slot: usize, row: usize) {
        let suspended = match self.definition_of(row) {
            Some(effect) => self.unmet(slot, &effect.ongoing).is_some(),
            None => {
                let notes = self.state.effects.notes_of(row);
                let ongoing =
                    notes.filter_map(|note| if let Note::Ongoing(condition) = note { Some(*condition) } else { None });
                !self.meets(slot, &ongoing.collect::<SmallVec<[Condition; 8]>>())
            }
        };
        if std::mem::replace(&mut self.state.effects.rows[row].suspended, suspended) != suspended {
            self.touch(slot);
            self.mark_row_stale(row);
            self.count_grants(row, !suspended);
        }
    }

    /// The rows whose lasting modifiers read this actor's attribute live. One may come twice.
    #[inline]
    pub(crate) fn live_readers(&self, slot: usize, id: AttributeId) -> impl Iterator<Item = usize> {
        let reads_it = move |effect: &Effect| effect.live_links().any(|(input, _)| input.attribute() == Some(id));
        let rows = self.state.effects.of(slot).chain(self.state.effects.reading(slot));
        rows.filter(move |&row| {
            self.definition_of(row).is_some_and(|effect| !effect.captures.is_empty() && reads_it(effect))
        })
    }

    /// Works out again the lasting modifiers that read this actor's attribute live.
    pub(crate) fn follow_input(&mut self, slot: usize, id: AttributeId) {
        let mut handles = std::mem::take(&mut self.scratch.handles);
        let effects = &self.state.effects;
        handles.extend(self.live_readers(slot, id).map(|row| effects.handle(row)));
        handles.sort_unstable_by_key(|handle| effects.details[handle.slot()].sequence);
        handles.dedup();
        self.visit_handles(handles, Self::rework);
    }

    /// Works out again the row's lasting modifiers that depend on something that moves.
    pub(crate) fn rework(&mut self, row: usize) {
        let effect = self.catalog.effects.share(self.state.effects.details[row].definition);
        let moves =
            |magnitude: &Expression| magnitude.reads_stacks() || magnitude.inputs.iter().any(|input| input.is_live());
        let magnitudes = self.rework_magnitudes(&effect, &self.frame_of(row), moves);
        self.store_magnitudes(row, &magnitudes);
        self.refresh_stale();
    }

    #[inline(never)]
    pub(super) fn rework_magnitudes(
        &mut self,
        effect: &Effect,
        frame: &Frame<'_>,
        chosen: impl Fn(&Expression) -> bool,
    ) -> Magnitudes {
        let mut magnitudes = Magnitudes::new();
        for (place, modifier) in
            effect.lasting_modifiers().iter().enumerate().filter(|(_, modifier)| chosen(&modifier.magnitude))
        {
            magnitudes.resize(place, None);
            magnitudes.push(Some(self.magnitude_of(effect, modifier, frame)));
        }
        magnitudes
    }

    /// The caller refreshes what this leaves stale.
    #[inline]
    pub(super) fn store_magnitudes(&mut self, row: usize, magnitudes: &[Option<f64>]) {
        if !magnitudes.is_empty() {
            let (effects, mut magnitudes) = (&mut self.state.effects, magnitudes.iter().copied());
            effects.terms.update(effects.details[row].terms, |term| {
                magnitudes.next().flatten().into_iter().for_each(|magnitude| term.set_magnitude(magnitude))
            });
            self.mark_row_stale(row);
        }
    }

    /// Lets the effects that read this actor live keep what it has now, since it is about to go.
    pub(crate) fn release_readers(&mut self, slot: usize) {
        while let Some(row) = { self.state.effects.reading(slot).next() } {
            let effect = self.catalog.effects.share(self.state.effects.details[row].definition);
            self.capture(row, &effect, &self.frame_of(row));
            self.state.effects.unlink_source(row);
        }
    }

    /// Makes a running effect follow its new definition. Its timer, stacks and captures stay.
    pub(crate) fn adopt_definition(&mut self, row: usize, old: &Effect) {
        let (slot, now) = (self.state.effects.rows[row].actor as usize, self.tick());
        let effect = self.catalog.effects.share(self.state.effects.details[row].definition);
        if effect.captures.is_empty() {
            self.state.effects.drop_notes(row, |note| matches!(note, Note::Captured(..)));
            self.state.effects.unlink_source(row);
        }
        self.capture(row, &effect, &self.frame_of(row));
        let mut terms = super::start::Terms::new();
        self.work_out_terms(&effect, &self.frame_of(row), &mut terms);
        for (term, old) in
            terms.iter_mut().zip(self.state.effects.terms_of(row)).filter(|(term, old)| term.target == old.target)
        {
            let new =
                std::mem::replace(term, super::Term { magnitude: old.magnitude, forfeited: old.forfeited, ..*term });
            term.set_magnitude(new.magnitude);
        }
        self.mark_row_stale(row);
        let effects = &mut self.state.effects;
        effects.terms.clear(&mut effects.details[row].terms);
        effects.details[row].terms = effects.terms.collect(terms.into_iter());
        effects.rows[row].stack_key = effect.stacking.as_ref().map_or(NONE, |stacking| stacking.key);
        effects.tag_watchers.set(slot, effects.watches_tags(slot) || !effect.ongoing.is_empty());
        self.mark_row_stale(row);
        match effect.period {
            _ if effect.period == old.period => {}
            Some(period) => self.schedule_pulse(row, now, 1, period),
            None => self.state.effects.set_next_pulse(row, crate::FOREVER),
        }
        self.adopt_stack_expiry(row);
        self.adopt_proc_cooldowns(row, &old.procs, &effect.procs);
        self.swap_grants(row, &old.grants);
        self.follow_ongoing(slot, row);
        self.refresh_stale();
    }

    /// The new grants come before the old ones go, so a tag that both have is never lost.
    pub(crate) fn swap_grants(&mut self, row: usize, old: &[crate::tag::SetKey]) {
        if !self.state.effects.rows[row].suspended {
            self.count_grants(row, true);
            old.iter().for_each(|&key| self.count_grant(self.state.effects.rows[row].actor as usize, key, false));
        }
    }
}
