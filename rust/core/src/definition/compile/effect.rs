//! Compiling effects.

use super::scope::Place;
use super::{Compiler, each, optional, parts};
use crate::definition::Input;
use crate::definition::fault::{At, Checked, fault, require};
use crate::definition::spec::{DamageSpec, DurationSpec, EffectSpec, ModifierSpec, ProcSpec, StackingSpec, Time};
use crate::effect::{Effect, Hit, Lifetime, Modifier, Proc, Row, Stacking, Target};
use crate::limits::{MAX_LIST, MAX_TAG_DEPTH};
use crate::store::NONE;
use crate::{Field, StackExpiry, Tag, TagSet};
use rustc_hash::FxHashSet;

impl Compiler<'_> {
    pub(super) fn effect(&mut self, spec: &EffectSpec) -> Checked<Effect> {
        parts::check_effect(spec)?;
        let lasting = spec.duration != DurationSpec::Instant && spec.period.is_none();
        let modifiers = each(&spec.modifiers, |modifier| self.modifier(modifier, lasting)).at("modifiers")?;
        let hits = each(&spec.damage, |hit| self.hit(hit)).at("damage")?;
        let (mut captures, mut seen) = (Vec::new(), FxHashSet::default());
        let inputs = modifiers.iter().map(|modifier| &modifier.magnitude).chain(hits.iter().map(|hit| &hit.amount));
        for &input in inputs.flat_map(|expression| &expression.inputs) {
            if !matches!(input, Input::Level | Input::Stacks) && seen.insert(input) {
                captures.push(input);
                crate::limits::check(captures.len(), MAX_LIST, "different inputs in one effect's formulas")?;
            }
        }
        let grants = [
            self.keys(TagSet::Status, &spec.granted_tags).at("granted_tags")?,
            self.keys(TagSet::Ability, &spec.granted_abilities).at("granted_abilities")?,
            self.keys(TagSet::Immunity, &spec.granted_immunities).at("granted_immunities")?,
            self.keys(TagSet::Cue, &spec.cues).at("cues")?,
        ];
        Ok(Effect {
            name: spec.name,
            parent: self.parent_of(spec).at("parent")?,
            tags: self.tag_list(&spec.tags).at("tags")?,
            lifetime: self.lifetime(&spec.duration).at("duration")?,
            period: optional(&spec.period, |period| self.period(period)).at("period")?,
            tick_on_application: spec.tick_on_application,
            modifiers,
            hits,
            chance: self.chance(&spec.chance, Place::Application).at("chance")?,
            requires: self.requirement(&spec.requires).at("requires")?,
            ongoing: self.requirement(&spec.ongoing).at("ongoing")?,
            grants: grants.concat(),
            cues: spec.cues.clone(),
            burst_cues: self.tag_list(&spec.burst_cues).at("burst_cues")?,
            blocked_cue: spec.blocked_cue.unwrap_or_default(),
            removes: self.tag_list(&spec.removes).at("removes")?,
            stacking: optional(&spec.stacking, |stacking| self.stacking(stacking, spec.name)).at("stacking")?,
            on_expiry: self.effects.optional(spec.on_expiry).at("on_expiry")?,
            procs: each(&spec.procs, |proc| self.proc(proc)).at("procs")?,
            magnitude_hook: spec.magnitude_hook,
            captures,
            sole_change: None,
            is_bare: false,
            bare_stack: None,
        }
        .summarised())
    }

    fn parent_of(&self, spec: &EffectSpec) -> Checked<Option<u32>> {
        let parent = |&name: &Tag| match self.effects.place(name) {
            Some(place) => self.batch.effects[place].parent,
            None => self.catalog.effects.spec(name)?.parent,
        };
        if std::iter::successors(spec.parent, parent).nth(MAX_TAG_DEPTH).is_some() {
            return fault(format_args!(
                "the parents of {} form a cycle, or are more than {MAX_TAG_DEPTH} deep",
                spec.name
            ));
        }
        self.effects.optional(spec.parent)
    }

    fn lifetime(&self, duration: &DurationSpec) -> Checked<Lifetime> {
        let time = match duration.clone() {
            DurationSpec::Instant => return Ok(Lifetime::Instant),
            DurationSpec::Infinite => return Ok(Lifetime::Infinite),
            DurationSpec::Seconds(length) => Time::Seconds(length),
            DurationSpec::Ticks(length) => Time::Ticks(length),
        };
        self.span(&time, Place::Application).map(Lifetime::Timed)
    }

    fn modifier(&mut self, spec: &ModifierSpec, lasting: bool) -> Checked<Modifier> {
        require(spec.field != Field::Base, "field", "a modifier aims at current, min or max")?;
        require(lasting || spec.field == Field::Current, "field", "only a lasting modifier can aim at a cap")?;
        require(lasting || spec.group.is_none(), "group", "only a lasting modifier can be in a group")?;
        let attribute = if lasting { self.attribute_id(spec.attribute) } else { self.writable_id(spec.attribute) };
        Ok(Modifier {
            target: Target { attribute: attribute.at("attribute")?, op: spec.op, field: spec.field },
            group: spec.group.map_or(NONE, |group| self.tags.intern(group)),
            magnitude: self.number(&spec.magnitude, Place::Effect).at("magnitude")?,
        })
    }

    fn hit(&mut self, spec: &DamageSpec) -> Checked<Hit> {
        if self.done.pipeline.as_deref().unwrap_or(&self.catalog.pipeline).is_empty() {
            return fault("an effect can deal damage only in a world with a damage_pipeline");
        }
        Ok(Hit {
            amount: self.number(&spec.amount, Place::Effect).at("amount")?,
            tags: self.tag_list(&spec.tags).at("tags")?,
        })
    }

    fn stacking(&mut self, spec: &StackingSpec, name: Tag) -> Checked<Stacking> {
        let limit = spec.limit.unwrap_or(1);
        require(limit > 0, "limit", "the limit is at least 1")?;
        if spec.expiry == StackExpiry::OwnTimers {
            crate::limits::check(limit as usize, MAX_LIST, "stacks with their own timers").at("limit")?;
        }
        Ok(Stacking {
            key: Row::GROUP_MARK | self.tags.intern(spec.group.unwrap_or(name)),
            limit,
            refresh: spec.refresh,
            per: spec.per,
            expiry: spec.expiry,
            scale_modifiers: spec.scale_modifiers.unwrap_or(true),
            reset_period: spec.reset_period,
            on_overflow: self.effects.optional(spec.on_overflow).at("on_overflow")?,
        })
    }

    fn proc(&mut self, spec: &ProcSpec) -> Checked<Proc> {
        parts::check_proc(spec)?;
        Ok(Proc {
            on: spec.on,
            effect: self.effects.number(spec.effect).at("effect")?,
            to: spec.to,
            tags: self.tag_list(&spec.tags).at("tags")?,
            requires: self.requirement(&spec.requires).at("requires")?,
            other_requires: self.requirement(&spec.other_requires).at("other_requires")?,
            chance: self.chance(&spec.chance, Place::Proc).at("chance")?,
            cooldown: optional(&spec.cooldown, |time| self.span(time, Place::Proc)).at("cooldown")?,
        })
    }
}
