//! Applying a defined effect: requirements and immunity, one chance roll, apply or stack, then the removals it names.

use super::{Effect, Lifetime, Modifier, Row, stacked};
use crate::definition::Frame;
use crate::limits::{self, MAX_EFFECTS, MAX_LIST, finite};
use crate::{Actor, Condition, EffectHandle, MagnitudeQuery, Op, Outcome, Result, Tag, World};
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
                world.prefetch_coming(&actors[place..]);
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
        self.state.effects.prefetch_chain(slot);
        for modifier in &effect.modifiers {
            self.state.attributes[modifier.target.attribute as usize].prefetch(slot);
        }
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
