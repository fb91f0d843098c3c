//! Applying a defined effect: requirements and immunity, one chance roll, apply or stack, then the removals it names.

use super::{Detail, Effect, Lifetime, Modifier, Note, Role, Row, Term, stacked};
use crate::definition::{Frame, Input};
use crate::limits::{self, MAX_EFFECTS, MAX_LIST, finite};
use crate::store::NONE;
use crate::{Actor, Condition, EffectHandle, FOREVER, Field, MagnitudeQuery, Op, Outcome, Result, Tag, World};
use smallvec::SmallVec;

/// A number that formulas read as `value.Name`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct NamedValue {
    /// Its name.
    pub name: Tag,
    /// The number.
    pub value: f64,
}

/// Who applies an effect or activates an ability, and with what.
#[derive(Clone, Copy, Debug)]
pub struct Application<'a> {
    /// A live actor, or null. An ability's instigator is always its caster.
    pub instigator: Actor,
    /// What formulas read as `level`.
    pub level: f64,
    /// What formulas read as `value.Name`. One that is not passed reads 0.
    pub values: &'a [NamedValue],
}

impl Default for Application<'_> {
    fn default() -> Self {
        Self { instigator: Actor::NULL, level: 1.0, values: &[] }
    }
}

/// What came of applying an effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Applied {
    /// Whether it took effect, or which step refused it.
    pub outcome: Outcome,
    /// The running effect. Null for an instant or a refusal.
    pub effect: EffectHandle,
}

impl From<Outcome> for Applied {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, effect: EffectHandle::NULL }
    }
}

pub(super) type Terms = SmallVec<[Term; 8]>;

impl World {
    /// Applies a defined effect.
    #[inline(always)]
    pub fn apply_effect(&mut self, actor: Actor, definition: Tag, application: &Application<'_>) -> Result<Applied> {
        self.write(
            Outcome::NotAuthority.into(),
            #[inline(always)]
            |world| {
                let (slot, number) = (world.slot_of(actor)?, world.catalog.effects.number_of(definition)?);
                let frame = world.frame_for(application, 1)?;
                Ok(world.apply_numbered(slot, number, &frame))
            },
        )
    }

    /// [`World::apply_effect`] on each actor, telling `report` each place in the batch and its result.
    ///
    /// One bad handle fails the call and changes nothing.
    pub fn apply_effect_batch(
        &mut self,
        actors: &[Actor],
        definition: Tag,
        application: &Application<'_>,
        mut report: impl FnMut(usize, Applied),
    ) -> Result<()> {
        self.write_each(actors.len(), Outcome::NotAuthority.into(), &mut report, |world, report| {
            world.check_batch(actors, [])?;
            let number = world.catalog.effects.number_of(definition)?;
            let (frame, effect) = (world.frame_for(application, actors.len())?, world.catalog.effects.share(number));
            if let Some((target, magnitude)) = effect.bare_change() {
                world.change_each(actors, target.attribute, target.op, |_| magnitude);
                (0..actors.len()).for_each(|place| report(place, Outcome::Applied.into()));
                return Ok(());
            }
            world.visit_batch(actors, |world, place, slot| {
                report(place, world.apply_defined(slot, number, &effect, &frame))
            });
            Ok(())
        })
    }

    /// [`World::apply_effect`], in slot order, on the actors that meet the conditions. Gives how many it took effect on.
    pub fn apply_effect_where(
        &mut self,
        definition: Tag,
        application: &Application<'_>,
        conditions: &[Condition],
    ) -> Result<usize> {
        self.write(0, |world| {
            let number = world.catalog.effects.number_of(definition)?;
            let (frame, effect) =
                (world.frame_for(application, world.actor_count())?, world.catalog.effects.share(number));
            let mut applied = 0;
            world.visit_matching(conditions, |world, slot| {
                applied += usize::from(world.apply_defined(slot, number, &effect, &frame).outcome.succeeded());
            })?;
            Ok(applied)
        })
    }

    /// Checks what the caller passed, and that there is room for `rows` more effects.
    #[inline(always)]
    pub(crate) fn frame_for<'a>(&self, application: &Application<'a>, rows: usize) -> Result<Frame<'a>> {
        let &Application { instigator, level, values } = application;
        self.optional_slot_of(instigator)?;
        self.check_room(rows)?;
        limits::check(values.len(), MAX_LIST, "values")?;
        values.iter().try_for_each(|entry| finite(entry.value, "a passed value").map(drop))?;
        Ok(Frame { source: instigator, level: finite(level, "the level")?, values, ..Frame::on(Actor::NULL) })
    }

    #[inline(always)]
    pub(crate) fn check_room(&self, rows: usize) -> Result<()> {
        limits::check(self.state.effects.slots.count() + rows, MAX_EFFECTS, "running effects")
    }

    #[inline(always)]
    pub(crate) fn apply_numbered(&mut self, slot: usize, number: u32, frame: &Frame<'_>) -> Applied {
        let effect = self.catalog.effects.get(number);
        let Some((target, magnitude)) = effect.bare_change() else {
            let stacked =
                effect.bare_stack.and_then(|ticks| self.restack_bare(slot, number, ticks, frame.source, frame.level));
            return match stacked {
                Some(row) => Applied { outcome: Outcome::Stacked, effect: self.state.effects.handle(row) },
                None => self.apply_in_full(slot, number, *frame),
            };
        };
        self.change_if_on(slot, target.attribute, target.op, magnitude);
        Outcome::Applied.into()
    }

    #[inline(never)]
    fn apply_in_full(&mut self, slot: usize, number: u32, frame: Frame<'_>) -> Applied {
        let effect = self.catalog.effects.share(number);
        self.apply_defined(slot, number, &effect, &frame)
    }

    #[inline(always)]
    fn apply_defined(&mut self, slot: usize, number: u32, effect: &Effect, frame: &Frame<'_>) -> Applied {
        let frame = &Frame { target: self.actor_in(slot), ..*frame };
        if effect.is_gated()
            && let Some(refusal) = self.refuse(slot, effect, frame)
        {
            return refusal.into();
        }
        let applied = if let Lifetime::Instant = effect.lifetime {
            let (attribute, magnitude) = self.execute(slot, effect, frame);
            for &cue in effect.cues.iter().chain(&effect.burst_cues) {
                self.cue(slot, cue, frame.source, attribute, magnitude);
            }
            Outcome::Applied.into()
        } else {
            self.start_or_stack(slot, number, effect, frame)
        };
        if !effect.removes.is_empty() {
            self.remove_others(slot, &effect.removes, applied.effect);
        }
        applied
    }

    pub(super) fn refusal_by_tags(&self, slot: usize, effect: &Effect) -> Option<Outcome> {
        let immune = || effect.tags.iter().any(|&tag| self.immune(slot, tag)).then_some(Outcome::Immune);
        self.unmet(slot, &effect.requires).or_else(immune)
    }

    #[inline(never)]
    fn refuse(&mut self, slot: usize, effect: &Effect, frame: &Frame<'_>) -> Option<Outcome> {
        let refusal = self.refusal_by_tags(slot, effect);
        if let Some(Outcome::Blocked | Outcome::Immune) = refusal {
            self.cue(slot, effect.blocked_cue, frame.source, Tag::NULL, 0.0);
        }
        refusal.or_else(|| (!self.roll(effect.chance.as_ref(), frame)).then_some(Outcome::Chance))
    }

    /// Lands the modifiers and hits as instants. Gives the first one's attribute and magnitude, for cues.
    #[inline(always)]
    pub(super) fn execute(&mut self, slot: usize, effect: &Effect, frame: &Frame<'_>) -> (Tag, f64) {
        // Every formula reads the world as it was before any part landed.
        let mut amounts = SmallVec::<[f64; 16]>::new();
        for modifier in &effect.modifiers {
            let stacks = modifier.magnitude.multiplicity(frame.stacks);
            amounts.push(stacked(modifier.target.op, self.magnitude_of(effect, modifier, frame), stacks));
        }
        for hit in &effect.hits {
            amounts.push(stacked(Op::Add, self.evaluate(&hit.amount, frame), hit.amount.multiplicity(frame.stacks)));
        }
        let (mut first, (magnitudes, amounts)) = (None, amounts.split_at(effect.modifiers.len()));
        for (&Modifier { target, .. }, &magnitude) in effect.modifiers.iter().zip(magnitudes) {
            self.change_if_on(slot, target.attribute, target.op, magnitude);
            first.get_or_insert((self.catalog.attributes[target.attribute as usize].name, magnitude));
        }
        for (hit, &amount) in effect.hits.iter().zip(amounts) {
            let dealt = self.strike(frame.source, slot, amount, &hit.tags, frame.level).dealt;
            first.get_or_insert((Tag::NULL, 0.0 - dealt));
        }
        first.unwrap_or_default()
    }

    /// One stack's magnitude, after the hook.
    #[inline(always)]
    pub(super) fn magnitude_of(&mut self, effect: &Effect, modifier: &Modifier, frame: &Frame<'_>) -> f64 {
        let magnitude = self.evaluate(&modifier.magnitude, frame);
        if !effect.magnitude_hook {
            return magnitude;
        }
        self.hooked_magnitude(MagnitudeQuery {
            target: frame.target,
            instigator: frame.source,
            definition: effect.name,
            attribute: self.catalog.attribute_name(modifier.target.attribute),
            level: frame.level,
            magnitude,
        })
    }

    fn start_or_stack(&mut self, slot: usize, number: u32, effect: &Effect, frame: &Frame<'_>) -> Applied {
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

    /// What a running row's formulas are evaluated in.
    #[inline]
    pub(crate) fn frame_of(&self, row: usize) -> Frame<'static> {
        let (Row { actor, stacks, .. }, detail) = (self.state.effects.rows[row], &self.state.effects.details[row]);
        Frame {
            source: detail.other,
            level: detail.level,
            stacks,
            captured: detail.notes,
            ..Frame::on(self.actor_in(actor as usize))
        }
    }
}
