//! Checking one saved effect, payload, cast or recharge.

use super::check::{Checker, needed};
use super::image::{AdHoc, DetailImage, InputImage, Kind, NoteImage, Pulse, RowImage, Scope, TargetImage, TermImage};
use crate::ability::period_of;
use crate::attribute::NO_ATTRIBUTE;
use crate::definition::Input;
use crate::effect::{Detail, Note, Role, Row, Target, Term, pulse_tick};
use crate::limits::{self, MAX_LIST, MAX_TICK};
use crate::schedule::later;
use crate::store::NONE;
use crate::tag::SetKey;
use crate::wire::{Name, require};
use crate::{Actor, Condition, FOREVER, Field, Result};

/// A repeating timer that is further behind than this is not made to catch up, which could take any time at all.
const MAX_OVERDUE_TICKS: u64 = 1 << 10;

/// A row that is on no actor yet, with its lists apart.
pub(super) struct CheckedRow {
    pub index: usize,
    pub row: Row,
    pub detail: Detail,
    /// Each with what its formula gave when it was saved.
    pub terms: Vec<(Term, f64)>,
    pub notes: Vec<Note>,
}

impl Checker<'_> {
    pub fn row(&mut self, image: &RowImage) -> Result<CheckedRow> {
        require(image.stacks > 0, "an effect has no stacks")?;
        let mut row = Row { stacks: image.stacks, ..Row::new(Role::Effect, 0, self.time(image.end)?) };
        let (mut detail, mut terms) = (Detail::BLANK, &[][..]);
        let detail_image = match &image.kind {
            Kind::Simple { target, magnitude, ad_hoc } => {
                (row.role, row.target, row.magnitude) = (Role::Simple, self.target(target)?, magnitude.read()?);
                (row.stack_key, row.grant) = self.ad_hoc(ad_hoc)?;
                None
            }
            Kind::AdHoc { ad_hoc, suspended, terms: saved_terms, detail: image } => {
                ((row.stack_key, row.grant), row.suspended, terms) = (self.ad_hoc(ad_hoc)?, *suspended, saved_terms);
                Some(image)
            }
            Kind::Effect { definition, suspended, terms: saved_terms, pulse, detail: image } => {
                let number = self.effect(*definition)?;
                let effect = self.world.catalog.effects.get(number);
                row.stack_key = effect.stacking.as_ref().map_or(NONE, |stacking| stacking.key);
                (row.suspended, terms) = (*suspended, saved_terms);
                detail = Detail { definition: number, ..self.pulse_in(pulse.as_ref(), effect.period)? };
                Some(image)
            }
            Kind::Payload { effect, target, magnitude, detail: image } => {
                (row.role, row.target, row.magnitude) = (Role::Payload, self.target(target)?, magnitude.read()?);
                detail.definition = if effect.read(&self.names)?.is_null() { NONE } else { self.effect(*effect)? };
                Some(image)
            }
            Kind::Cast { ability, pulse, detail: image } => {
                let definition = self.ability(*ability)?;
                let period = period_of(self.world.catalog.abilities.get(definition));
                let timing = self.pulse_in(pulse.as_ref(), Some(period))?;
                (row.role, detail) = (Role::Cast, Detail { definition, ..timing });
                Some(image)
            }
            Kind::Recharge { ability, detail: image } => {
                (row.role, detail.definition) = (Role::Recharge, self.ability(*ability)?);
                Some(image)
            }
        };
        let notes = detail_image.map(|image| self.detail(image, &mut detail)).transpose()?.unwrap_or_default();
        if notes.iter().any(|note| matches!(note, Note::StackDuration(_))) {
            row.end = row.end.max(self.now.saturating_sub(MAX_OVERDUE_TICKS));
        }
        limits::check(terms.len(), MAX_LIST, "modifiers in one effect")?;
        let terms = terms.iter().map(|term| self.term(term)).collect::<Result<_>>()?;
        Ok(CheckedRow { index: image.slot as usize, row, detail, terms, notes })
    }

    fn effect(&self, name: Name) -> Result<u32> {
        self.world.catalog.effects.number_of(name.read_required(&self.names)?).map_err(needed)
    }

    fn ability(&self, name: Name) -> Result<u32> {
        self.world.catalog.abilities.number_of(name.read_required(&self.names)?).map_err(needed)
    }

    fn ad_hoc(&mut self, &AdHoc { stack_id, grant }: &AdHoc) -> Result<(u32, SetKey)> {
        require(stack_id.is_none_or(|id| id < Row::GROUP_MARK), "a stack id is out of range")?;
        Ok((stack_id.unwrap_or(NONE), grant.map_or(Ok(SetKey::NONE), |key| self.key(key))?))
    }

    fn target(&self, &TargetImage { attribute, op, field }: &TargetImage) -> Result<Target> {
        require(field != Field::Base, "a modifier aims at Base")?;
        let attribute = if attribute.read(&self.names)?.is_null() { NO_ATTRIBUTE } else { self.attribute(attribute)? };
        Ok(Target { attribute, op, field })
    }

    fn term(&mut self, image: &TermImage) -> Result<(Term, f64)> {
        let term = Term {
            target: self.target(&image.target)?,
            magnitude: image.magnitude.read()?,
            forfeited: image.forfeited.read()?,
            group: image.group.read(&self.names)?.non_null().map_or(NONE, |group| self.world.tags.intern(group)),
            scales: image.scales,
        };
        Ok((term, image.nominal.read()?))
    }

    /// How far the loading world's clock is ahead of the save's.
    fn shift(&self) -> i64 {
        self.now as i64 - self.save.summary.tick as i64
    }

    fn time(&self, tick: Option<u64>) -> Result<u64> {
        require(tick.is_none_or(|tick| tick <= MAX_TICK), "a time is out of range")?;
        Ok(tick.map_or(FOREVER, |tick| later(0, tick.saturating_add_signed(self.shift()))))
    }

    fn pulse(&self, image: Option<&Pulse>) -> Result<Detail> {
        let Some(&Pulse { origin, number, tick }) = image else { return Ok(Detail::BLANK) };
        require(number <= MAX_TICK, "a counter is out of range")?;
        Ok(Detail {
            origin: origin.saturating_add(self.shift()),
            pulse: number,
            next_pulse: self.time(tick)?,
            ..Detail::BLANK
        })
    }

    /// An effect or a channel keeps its phase unless its period was edited.
    fn pulse_in(&self, image: Option<&Pulse>, period: Option<f64>) -> Result<Detail> {
        let saved = self.pulse(image)?;
        let Some(period) = period else { return Ok(Detail { next_pulse: FOREVER, ..saved }) };
        let fits =
            saved.next_pulse == pulse_tick(saved.origin, saved.pulse, period) && !self.is_far_behind(&saved, period);
        Ok(if fits { saved } else { self.first_pulse(period) })
    }

    fn is_far_behind(&self, detail: &Detail, period: f64) -> bool {
        detail.origin as f64 + (detail.pulse + 1) as f64 * period < self.now as f64 - MAX_OVERDUE_TICKS as f64
    }

    fn first_pulse(&self, period: f64) -> Detail {
        let origin = self.now as i64;
        Detail { origin, pulse: 1, next_pulse: pulse_tick(origin, 1, period), ..Detail::BLANK }
    }

    fn detail(&self, image: &DetailImage, detail: &mut Detail) -> Result<Vec<Note>> {
        (detail.sequence, detail.level) = (image.sequence, image.level.read()?);
        detail.other = match &self.save.summary.scope {
            Scope::World(world) => {
                require((1..=world.sequence).contains(&image.sequence), "an effect is out of order")?;
                Actor::from_bits(image.other)
            }
            Scope::Actor(own) if image.other == *own => self.heir,
            Scope::Actor(_) => Actor::NULL,
        };
        limits::check(image.notes.len(), 4 * MAX_LIST, "captures and timers in one effect")?;
        image.notes.iter().map(|note| self.note(note)).collect()
    }

    fn note(&self, image: &NoteImage) -> Result<Note> {
        Ok(match *image {
            NoteImage::Captured(ref input, value) => Note::Captured(self.input(input)?, value.read()?),
            NoteImage::StackEnd(tick) => Note::StackEnd(self.time(tick)?),
            NoteImage::StackDuration(ticks) => Note::StackDuration(ticks.max(1)),
            NoteImage::ProcReady(place, tick) => Note::ProcReady(place, self.time(tick)?),
            NoteImage::Ongoing { tag, test, matching, logic, compare_tag, compare_value } => {
                let (tag, compare_tag) = (tag.read(&self.names)?, compare_tag.read(&self.names)?);
                Note::Ongoing(Condition {
                    tag,
                    test,
                    matching,
                    logic,
                    compare_tag,
                    compare_value: compare_value.read()?,
                })
            }
            NoteImage::Cue(cue) => Note::Cue(cue.read(&self.names)?),
        })
    }

    fn input(&self, image: &InputImage) -> Result<Input> {
        Ok(match *image {
            InputImage::Level => Input::Level,
            InputImage::Stacks => Input::Stacks,
            InputImage::Amount => Input::Amount,
            InputImage::Dealt => Input::Dealt,
            InputImage::Absorbed => Input::Absorbed,
            InputImage::Value(name) => Input::Value(name.read(&self.names)?),
            InputImage::Source { attribute, live } => Input::Source { id: self.attribute(attribute)?, live },
            InputImage::Target { attribute, live } => Input::Target { id: self.attribute(attribute)?, live },
        })
    }
}
