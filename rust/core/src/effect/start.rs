//! Starting a defined effect that lasts: its row, its modifiers and what its formulas capture.

use super::{Applied, Detail, Effect, Lifetime, Note, Role, Row, Term};
use crate::definition::{Frame, Input};
use crate::store::NONE;
use crate::{FOREVER, Field, Op, Outcome, Tag, World};
use smallvec::SmallVec;

pub(super) type Terms = SmallVec<[Term; 8]>;

impl World {
    pub(super) fn start_or_stack(&mut self, slot: usize, number: u32, effect: &Effect, frame: &Frame<'_>) -> Applied {
        let ticks = if let Lifetime::Timed(span) = &effect.lifetime { self.ticks_of(span, frame) } else { FOREVER };
        let running = effect
            .stacking
            .as_ref()
            .and_then(|stacking| Some((self.find_stack(slot, stacking, frame.source)?, stacking)));
        let (row, outcome) = match running {
            Some((row, stacking)) => {
                self.restack_defined(row, number, effect, stacking, ticks, frame);
                (row, Outcome::Stacked)
            }
            None => (self.start_effect(slot, number, effect, ticks, frame), Outcome::Applied),
        };
        for &cue in &effect.burst_cues {
            self.cue(slot, cue, frame.source, Tag::NULL, 0.0);
        }
        // A stack that a group shares ticks as the definition that began it does.
        let running = self.state.effects.details[row].definition;
        if self.catalog.effects.get(running).tick_on_application && !self.state.effects.rows[row].suspended {
            self.execute(slot, &self.catalog.effects.share(running), &self.frame_of(row));
        }
        Applied { outcome, effect: self.state.effects.handle(row) }
    }

    /// The hooks run first, so that they see a world that has none of the effect rather than half of it.
    #[inline(never)]
    fn start_effect(&mut self, slot: usize, number: u32, effect: &Effect, ticks: u64, frame: &Frame<'_>) -> usize {
        let suspended = self.unmet(slot, &effect.ongoing).is_some();
        let mut terms = Terms::new();
        self.work_out_terms(effect, frame, &mut terms);
        if !suspended && self.is_hooked(slot) {
            terms.iter_mut().for_each(|term| self.let_hook_adjust(slot, term));
        }
        let stack_key = effect.stacking.as_ref().map_or(NONE, |stacking| stacking.key);
        let row = Row { stack_key, suspended, ..Row::new(Role::Effect, slot, self.state.clock.after(ticks)) };
        let terms = self.state.effects.terms.collect(terms.iter().copied());
        let row = self.insert_detailed(
            row,
            Detail { other: frame.source, level: frame.level, definition: number, terms, ..Detail::BLANK },
        );
        self.capture(row, effect, frame);
        if let Some(stacking) = &effect.stacking {
            self.start_stack_timer(row, stacking.expiry, ticks);
        }
        if let Some(period) = effect.period {
            self.schedule_pulse(row, self.tick(), 1, period);
        }
        if !effect.ongoing.is_empty() {
            self.state.effects.tag_watchers.set(slot, true);
        }
        self.switch_on_new(row);
        row
    }

    #[inline(always)]
    pub(super) fn work_out_terms(&mut self, effect: &Effect, frame: &Frame<'_>, terms: &mut Terms) {
        for modifier in effect.lasting_modifiers() {
            terms.push(effect.term_of(modifier, self.magnitude_of(effect, modifier, frame)));
        }
    }

    /// Shows the pre-change hook the change that a new lasting modifier would make, and bends the modifier to its answer.
    pub(super) fn let_hook_adjust(&mut self, slot: usize, term: &mut Term) {
        let id = term.target.attribute;
        let watched = term.target.field == Field::Current && self.is_hooked(slot);
        let Some(old) = self.current_if_on(slot, id).filter(|_| watched) else { return };
        let multiply = self.state.attributes[id as usize].multiply.get(slot);
        // Each operation moves the value along a line: value = origin + slope * magnitude.
        let (origin, slope) = match term.target.op {
            Op::Add => (old, multiply),
            Op::Multiply => (0.0, old),
            Op::AddPercent => (old, old),
            Op::Override => (0.0, 1.0),
        };
        let attempted = origin + slope * term.magnitude;
        if slope.abs() > 0.0 && attempted.is_finite() {
            let allowed = self.pre_change(slot, id, attempted);
            if allowed != attempted {
                term.magnitude = crate::attribute::saturate((allowed - origin) / slope);
            }
        }
    }

    /// Remembers what the effect's formulas will read later.
    #[inline(always)]
    pub(super) fn capture(&mut self, row: usize, effect: &Effect, frame: &Frame<'_>) {
        if !effect.captures.is_empty() {
            self.capture_inputs(row, effect, frame);
        }
    }

    fn capture_inputs(&mut self, row: usize, effect: &Effect, frame: &Frame<'_>) {
        let values: SmallVec<[(Input, f64); 8]> =
            effect.captures.iter().map(|&input| (input, self.read_input(input, frame))).collect();
        let follows_source = effect.reads_source_live() && self.is_alive(self.state.effects.details[row].other);
        let effects = &mut self.state.effects;
        effects.drop_notes(row, |note| matches!(note, Note::Captured(..)));
        values.into_iter().for_each(|(input, value)| effects.add_note(row, Note::Captured(input, value)));
        effects.unlink_source(row);
        if follows_source {
            effects.link_source(row);
        }
    }

    #[inline(always)]
    pub(crate) fn insert_detailed(&mut self, row: Row, detail: Detail) -> usize {
        self.state.clock.sequence += 1;
        self.state.effects.insert_detailed(row, Detail { sequence: self.state.clock.sequence, ..detail })
    }
}
