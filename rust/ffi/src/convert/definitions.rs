//! Definition structs become what a JSON file would have said, and so go through the same validation.

use attune_core::definition::spec::{
    AttributeSpec, ClampSpec, DurationSpec, EffectSpec, ModifierSpec, Number, ProfileSpec, RequirementSpec,
    StackingSpec, Time, TriggerSpec,
};
use attune_core::limits::{self, MAX_LIST};
use attune_core::{Result, Tag};

use super::bits::{flags, reserved};
use crate::abi::constants::{AttributeFlag, ClampFlag, DurationType, EffectFlag, Stacking};
use crate::abi::{AttributeDesc, ClampRule, EffectDesc, Modifier, ProfileDesc, TriggerRule};
use crate::boundary::{In, invalid};

fn list<Raw: Copy, T, C: FromIterator<T>>(
    items: In<Raw>,
    count: u32,
    name: &str,
    convert: impl Fn(Raw) -> Result<T>,
) -> Result<C> {
    limits::check(count as usize, MAX_LIST, name)?;
    items.slice(count, name)?.iter().copied().map(convert).collect()
}

fn tags(items: In<u64>, count: u32, name: &str) -> Result<Vec<Tag>> {
    list(items, count, name, |bits| Ok(Tag::from_bits(bits)))
}

fn optional(bits: u64) -> Option<Tag> {
    Tag::from_bits(bits).non_null()
}

impl AttributeDesc {
    pub(crate) fn to_spec(self) -> Result<AttributeSpec> {
        use AttributeFlag::{HasInitial, Optional, Pool, Replicated};
        let known = [Pool as u32, Optional as u32, HasInitial as u32, Replicated as u32];
        let [pool, optional, has_initial, replicated] = flags(self.flags, known, "an attribute")?;
        Ok(AttributeSpec {
            name: Tag::from_bits(self.name),
            value_type: Some(self.value_type.try_into()?),
            min: (self.min != f64::NEG_INFINITY).then_some(self.min),
            max: (self.max != f64::INFINITY).then_some(self.max),
            initial: has_initial.then_some(self.initial),
            pool,
            optional,
            replicated,
            ..AttributeSpec::default()
        })
    }
}

impl EffectDesc {
    pub(crate) fn to_spec(self) -> Result<EffectSpec> {
        use EffectFlag::{HasChance, MagnitudeHook, ScaleWithStacks};
        let known = [MagnitudeHook as u32, ScaleWithStacks as u32, HasChance as u32];
        let [magnitude_hook, scales, has_chance] = flags(self.flags, known, "an effect")?;
        reserved(self.reserved, "an effect")?;
        Ok(EffectSpec {
            name: Tag::from_bits(self.name),
            parent: optional(self.parent),
            tags: optional(self.asset_tag).into_iter().collect(),
            duration: self.duration()?,
            period: (self.period_seconds != 0.0).then_some(Time::Seconds(Number::Constant(self.period_seconds))),
            modifiers: list(self.modifiers, self.modifier_count, "modifiers", Modifier::to_spec)?,
            chance: has_chance.then_some(Number::Constant(self.chance)),
            requires: RequirementSpec {
                all: tags(self.required_tags, self.required_tag_count, "required_tags")?,
                none: tags(self.blocking_tags, self.blocking_tag_count, "blocking_tags")?,
                ..RequirementSpec::default()
            },
            granted_tags: tags(self.granted_tags, self.granted_tag_count, "granted_tags")?,
            cues: tags(self.cues, self.cue_count, "cues")?,
            blocked_cue: optional(self.blocked_cue),
            removes: tags(self.removes, self.remove_count, "removes")?,
            stacking: self.stack_limit()?.map(|limit| StackingSpec {
                limit: Some(limit),
                scale_modifiers: Some(scales),
                group: optional(self.asset_tag),
                ..StackingSpec::default()
            }),
            magnitude_hook,
            ..EffectSpec::default()
        })
    }

    fn duration(&self) -> Result<DurationSpec> {
        match self.duration_type {
            kind if kind == DurationType::Instant as u32 => Ok(DurationSpec::Instant),
            kind if kind == DurationType::Timed as u32 => {
                Ok(DurationSpec::Seconds(Number::Constant(self.duration_seconds)))
            }
            kind if kind == DurationType::Infinite as u32 => Ok(DurationSpec::Infinite),
            kind => Err(invalid(format_args!("{kind} is not a duration type"))),
        }
    }

    fn stack_limit(&self) -> Result<Option<u32>> {
        match self.stacking {
            kind if kind == Stacking::None as u32 => Ok(None),
            kind if kind == Stacking::Refresh as u32 => Ok(Some(1)),
            kind if kind == Stacking::AddStack as u32 => {
                Ok(Some(if self.max_stacks == 0 { u32::MAX } else { self.max_stacks }))
            }
            kind => Err(invalid(format_args!("{kind} is not a stacking type"))),
        }
    }
}

impl Modifier {
    fn to_spec(self) -> Result<ModifierSpec> {
        Ok(ModifierSpec {
            attribute: Tag::from_bits(self.attribute),
            magnitude: Number::Constant(self.magnitude),
            op: self.op.try_into()?,
            field: self.field.try_into()?,
            ..ModifierSpec::default()
        })
    }
}

impl ProfileDesc {
    pub(crate) fn to_spec(self) -> Result<ProfileSpec> {
        reserved(self.reserved, "a profile")?;
        Ok(ProfileSpec {
            name: Tag::from_bits(self.name),
            values: list(self.values, self.value_count, "values", |raw| {
                Ok((Tag::from_bits(raw.attribute), raw.value))
            })?,
            clamps: list(self.clamps, self.clamp_count, "clamps", ClampRule::to_spec)?,
            triggers: list(self.triggers, self.trigger_count, "triggers", TriggerRule::to_spec)?,
            tags: tags(self.base_tags, self.base_tag_count, "base_tags")?,
            ..ProfileSpec::default()
        })
    }
}

impl ClampRule {
    fn to_spec(self) -> Result<ClampSpec> {
        let known = [ClampFlag::HasMin as u32, ClampFlag::HasMax as u32, ClampFlag::Log as u32];
        let [has_min, has_max, log] = flags(self.flags, known, "a clamp rule")?;
        reserved(self.reserved, "a clamp rule")?;
        let max_attribute = optional(self.max_attribute);
        Ok(ClampSpec {
            attribute: Tag::from_bits(self.attribute),
            min: has_min.then_some(self.min),
            max: (has_max && max_attribute.is_none()).then_some(self.max),
            max_attribute,
            log,
            ..ClampSpec::default()
        })
    }
}

impl TriggerRule {
    fn to_spec(self) -> Result<TriggerSpec> {
        reserved(self.reserved, "a trigger rule")?;
        Ok(TriggerSpec {
            attribute: Tag::from_bits(self.attribute),
            when: self.comparison.try_into()?,
            threshold: self.threshold,
            event: Tag::from_bits(self.event),
        })
    }
}
