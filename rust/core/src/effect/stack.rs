//! Stacks: gaining them, losing them, and their timers.

use super::{Effect, Lifetime, Note, Role, Stacking, Term};
use crate::definition::{Expression, Frame};
use crate::reaction::Reaction;
use crate::schedule::later;
use crate::{Actor, Event, EventKinds, FOREVER, Op, Refresh, StackExpiry, StackOwner, World};

impl World {
    #[inline(always)]
    pub(super) fn find_stack(&self, slot: usize, stacking: &Stacking, source: Actor) -> Option<usize> {
        let effects = &self.state.effects;
        let owned = |row: usize| stacking.per == StackOwner::Target || effects.details[row].other == source;
        effects.of(slot).find(|&row| effects.rows[row].stack_key == stacking.key && owned(row))
    }

    #[inline(never)]
    pub(super) fn restack_ad_hoc(&mut self, row: usize, limit: u32, refresh: Refresh, end: u64) {
        self.refresh_timer(row, refresh, end);
        self.gain_stack(row, limit);
        self.refresh_stale();
    }

    /// The newest application's instigator, level and captures replace the old ones.
    #[inline(always)]
    pub(super) fn restack_defined(
        &mut self,
        row: usize,
        number: u32,
        effect: &Effect,
        stacking: &Stacking,
        ticks: u64,
        frame: &Frame<'_>,
    ) {
        let running = self.state.effects.details[row].definition;
        // Definitions in one group share a row, which keeps the definition that began it.
        let other_definition = (running != number).then(|| self.catalog.effects.share(running));
        let effect = other_definition.as_deref().unwrap_or(effect);
        let old = self.state.effects.rows[row].stacks;
        let stacks = old.saturating_add(1).min(stacking.limit);
        let varies = |magnitude: &Expression| magnitude.as_constant().is_none();
        if effect.lasting_modifiers().iter().any(|modifier| varies(&modifier.magnitude)) {
            let magnitudes = self.rework_magnitudes(effect, &Frame { stacks, ..*frame }, varies);
            self.gain_stack(row, stacking.limit);
            self.store_magnitudes(row, &magnitudes);
        } else {
            self.gain_stack(row, stacking.limit);
        }

        self.hand_over(row, frame.source, frame.level);
        self.capture(row, effect, frame);
        let expiry = effect.stack_expiry();
        if expiry != StackExpiry::Together {
            self.start_stack_timer(row, expiry, ticks);
        }
        if expiry == StackExpiry::OwnTimers {
            self.trim_stack_timers(row);
        } else {
            self.refresh_timer(row, stacking.refresh, self.state.clock.after(ticks));
        }
        if let Some(period) = effect.period.filter(|_| stacking.reset_period) {
            self.schedule_pulse(row, self.tick(), 1, period);
        }
        self.refresh_stale();
        if let Some(overflow) = stacking.on_overflow.filter(|_| old >= stacking.limit) {
            self.reactions.push(Reaction::follow_up(overflow, frame));
        }
    }

    /// [`World::restack_defined`] for an effect with an [`Effect::bare_stack`], which needs no formula worked out. Gives
    /// the row, or does nothing if the effect is refused or is not already running.
    #[inline(never)]
    pub(super) fn restack_bare(
        &mut self,
        slot: usize,
        number: u32,
        ticks: u64,
        source: Actor,
        level: f64,
    ) -> Option<usize> {
        let effect = self.catalog.effects.get(number);
        let stacking @ &Stacking { limit, refresh, .. } = effect.stacking.as_ref()?;
        let row = self.find_stack(slot, stacking, source)?;
        if self.state.effects.details[row].definition != number
            || effect.is_gated() && self.refusal_by_tags(slot, effect).is_some()
        {
            return None;
        }
        self.gain_stack(row, limit);
        self.hand_over(row, source, level);
        self.refresh_timer(row, refresh, self.state.clock.after(ticks));
        self.refresh_stale();
        Some(row)
    }

    #[inline(always)]
    fn hand_over(&mut self, row: usize, source: Actor, level: f64) {
        self.state.effects.unlink_source(row);
        let detail = &mut self.state.effects.details[row];
        (detail.other, detail.level) = (source, level);
    }

    #[inline(always)]
    fn refresh_timer(&mut self, row: usize, refresh: Refresh, end: u64) {
        let effects = &mut self.state.effects;
        match refresh {
            Refresh::Duration => effects.set_end(row, end),
            Refresh::KeepLongest => effects.set_end(row, end.max(effects.rows[row].end)),
            Refresh::KeepExisting => {}
        }
    }

    /// It announces the count even at the limit, since the timer may have been refreshed.
    #[inline(always)]
    fn gain_stack(&mut self, row: usize, limit: u32) {
        let old = self.state.effects.rows[row].stacks;
        let stacks = old.saturating_add(1).min(limit);
        if stacks > old && self.is_hooked(self.state.effects.rows[row].actor as usize) {
            self.let_hook_adjust_stack(row);
        }
        self.set_stacks(row, stacks);
    }

    /// What the hook takes off a new stack of a flat modifier is forfeited.
    #[inline(never)]
    fn let_hook_adjust_stack(&mut self, row: usize) {
        let slot = self.state.effects.rows[row].actor as usize;
        if self.state.effects.rows[row].role == Role::Simple || self.state.effects.rows[row].suspended {
            return;
        }
        let mut terms: super::start::Terms = self.state.effects.terms_of(row).collect();
        for term in terms.iter_mut().filter(|term| term.scales && term.target.op == Op::Add) {
            let mut allowed = *term;
            self.let_hook_adjust(slot, &mut allowed);
            term.forfeit(term.magnitude - allowed.magnitude);
        }
        let mut adjusted = terms.into_iter();
        self.state
            .effects
            .terms
            .update(self.state.effects.details[row].terms, |term: &mut Term| *term = adjusted.next().unwrap_or(*term));
    }

    /// The caller refreshes what this leaves stale.
    #[inline(always)]
    fn set_stacks(&mut self, row: usize, stacks: u32) {
        let old = std::mem::replace(&mut self.state.effects.rows[row].stacks, stacks);
        if old != stacks {
            self.mark_row_stale(row);
        }
        self.announce_stacks(row, old, stacks);
    }

    /// Takes some stacks off, but not all. The caller refreshes what this leaves stale.
    pub(super) fn lose_stacks(&mut self, row: usize, lost: u32) {
        self.set_stacks(row, self.state.effects.rows[row].stacks - lost);
        self.trim_stack_timers(row);
        let reads_stacks = |modifier: &super::Modifier| modifier.magnitude.reads_stacks();
        match self.definition_of(row).filter(|effect| effect.lasting_modifiers().iter().any(reads_stacks)) {
            // A hook must not see the world in the middle of a removal.
            Some(effect) if effect.magnitude_hook => {
                self.reactions.push(Reaction::Rework(self.state.effects.handle(row)))
            }
            Some(_) => {
                let effect = self.catalog.effects.share(self.state.effects.details[row].definition);
                let magnitudes = self.rework_magnitudes(&effect, &self.frame_of(row), |it| it.reads_stacks());
                self.store_magnitudes(row, &magnitudes);
            }
            None => {}
        }
    }

    /// Notes the timer of a stack that was just added.
    pub(crate) fn start_stack_timer(&mut self, row: usize, expiry: StackExpiry, ticks: u64) {
        let effects = &mut self.state.effects;
        match expiry {
            StackExpiry::Together => {}
            StackExpiry::OwnTimers => effects.add_note(row, Note::StackEnd(self.state.clock.after(ticks))),
            StackExpiry::OneAtATime => {
                effects.drop_notes(row, |note| matches!(note, Note::StackDuration(_)));
                effects.add_note(row, Note::StackDuration(ticks.max(1)));
            }
        }
    }

    /// Recasts a defined effect's timers if its stacks are now meant to end in another way than they were noted for.
    pub(super) fn adopt_stack_expiry(&mut self, row: usize) {
        let effect = self.catalog.effects.share(self.state.effects.details[row].definition);
        let (expiry, limit) = (effect.stack_expiry(), effect.stacking.as_ref().map_or(1, |stacking| stacking.limit));
        // A client's timers are the server's to work out.
        if self.client || expiry == self.noted_expiry(row) {
            return;
        }
        let super::Row { end, stacks, .. } = self.state.effects.rows[row];
        let (last_end, gap) = (self.final_end(row), self.stack_duration(row).unwrap_or(0));
        self.state.effects.drop_notes(row, |note| matches!(note, Note::StackEnd(_) | Note::StackDuration(_)));
        match expiry {
            StackExpiry::Together => self.state.effects.set_end(row, last_end),
            // Stacks beyond the limit get no timer, and go when the first does.
            StackExpiry::OwnTimers => (stacks.saturating_sub(limit)..stacks).for_each(|place| {
                self.state.effects.add_note(row, Note::StackEnd(later(end, gap.saturating_mul(place.into()))));
            }),
            StackExpiry::OneAtATime => {
                let frame = self.frame_of(row);
                let ticks =
                    if let Lifetime::Timed(span) = &effect.lifetime { self.ticks_of(span, &frame) } else { FOREVER };
                // A duration that came from a passed value is no longer known, so the time left stands in for it.
                self.start_stack_timer(row, expiry, if ticks > 0 { ticks } else { end.saturating_sub(self.tick()) });
            }
        }
    }

    /// How the row's stacks end, going by its timers.
    pub(crate) fn noted_expiry(&self, row: usize) -> StackExpiry {
        match (self.stack_duration(row), self.stack_ends(row).next()) {
            (Some(_), _) => StackExpiry::OneAtATime,
            (None, Some(_)) => StackExpiry::OwnTimers,
            (None, None) => StackExpiry::Together,
        }
    }

    fn stack_ends(&self, row: usize) -> impl Iterator<Item = u64> + Clone {
        self.state
            .effects
            .notes_of(row)
            .filter_map(|note| if let Note::StackEnd(end) = note { Some(*end) } else { None })
    }

    fn stack_duration(&self, row: usize) -> Option<u64> {
        self.state
            .effects
            .notes_of(row)
            .find_map(|note| if let Note::StackDuration(ticks) = note { Some(*ticks) } else { None })
    }

    /// Drops the earliest of the stacks' own timers until there is one a stack, and files the row under the next.
    fn trim_stack_timers(&mut self, row: usize) {
        let mut surplus = self.stack_ends(row).count().saturating_sub(self.state.effects.rows[row].stacks as usize);
        while let Some(earliest) = self.stack_ends(row).min() {
            if surplus == 0 {
                return self.state.effects.set_end(row, earliest);
            }
            self.state.effects.drop_notes(row, |note| {
                let dropped = surplus > 0 && *note == Note::StackEnd(earliest);
                surplus -= usize::from(dropped);
                dropped
            });
        }
    }

    /// Ends the stacks whose time is up, if that leaves some.
    pub(super) fn expire_some_stacks(&mut self, row: usize) -> bool {
        let super::Row { end, stacks, .. } = self.state.effects.rows[row];
        if let Some(ticks) = self.stack_duration(row) {
            self.state.effects.set_end(row, later(end, ticks));
            self.lose_stacks(row, 1);
            return true;
        }
        let running = self.stack_ends(row).filter(|&stack_end| stack_end > end).count() as u32;
        if running > 0 {
            self.lose_stacks(row, stacks.saturating_sub(running));
        }
        running > 0
    }

    /// When the last stack ends.
    pub(crate) fn final_end(&self, row: usize) -> u64 {
        let super::Row { end, stacks, .. } = self.state.effects.rows[row];
        let queued = self.stack_duration(row).map_or(0, |ticks| ticks.saturating_mul(u64::from(stacks - 1)));
        self.stack_ends(row).max().unwrap_or(later(end, queued))
    }

    /// A count of 0 means that the effect is absent.
    #[inline(always)]
    pub(super) fn announce_stacks(&mut self, row: usize, old: u32, new: u32) {
        self.touch(self.state.effects.rows[row].actor as usize);
        if self.events.wants(EventKinds::EFFECT_CHANGED | EventKinds::TAG_UPDATED)
            && self.state.effects.rows[row].is_effect()
        {
            self.emit_stacks(row, old, new);
        }
    }

    #[inline(never)]
    fn emit_stacks(&mut self, row: usize, old: u32, new: u32) {
        let (info, slot) = (self.describe_row(row), self.state.effects.rows[row].actor as usize);
        let event = Event {
            effect: info.effect,
            other: info.instigator,
            old_value: old.into(),
            value: new.into(),
            ..Event::default()
        };
        self.emit(slot, Event { kind: EventKinds::EFFECT_CHANGED, tag: info.definition, ..event });
        for place in 0.. {
            let cue = self.definition_of(row).and_then(|effect| effect.cues.get(place));
            let Some(&tag) = cue.filter(|_| old != 0 && new != 0 && !info.suspended) else { break };
            self.emit(slot, Event { kind: EventKinds::TAG_UPDATED, tag, ..event });
        }
    }
}
