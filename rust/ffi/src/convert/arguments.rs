//! The structs that calls take in every frame. Lists of a usual length are converted without allocating.

use attune_core::ai::{Consideration, Curve};
use attune_core::limits::{self, MAX_LIST};
use attune_core::{
    Actor, Application, Condition, Filter, Gate, Lasting, Result, SimpleAbility, Tag, TagInfo, WorldOptions,
};
use smallvec::SmallVec;

use super::bits::{flags, reserved};
use crate::abi;
use crate::abi::constants::ApplicationFlag;
use crate::boundary::{In, invalid};

/// Room for a converted list. The export lends it, so that it is not copied on return.
type Room<T> = SmallVec<[T; 32]>;

/// Room for converted conditions.
pub type Conditions = Room<Condition>;

#[inline(never)]
fn convert_list<'room, Raw: Copy, T>(
    (list, count, name): (In<Raw>, u32, &str),
    room: &'room mut Room<T>,
    convert: impl Fn(&Raw) -> Result<T>,
) -> Result<&'room [T]> {
    limits::check(count as usize, MAX_LIST, name)?;
    for raw in list.slice(count, name)? {
        room.push(convert(raw)?);
    }
    Ok(room)
}

#[inline(always)]
pub fn conditions(list: In<abi::Condition>, count: u32, room: &mut Conditions) -> Result<&[Condition]> {
    if count == 0 {
        return Ok(&[]);
    }
    convert_list((list, count, "conditions"), room, |raw| {
        reserved(raw.reserved, "a condition")?;
        Ok(Condition {
            tag: Tag::from_bits(raw.tag),
            test: raw.test.try_into()?,
            matching: raw.r#match.try_into()?,
            logic: raw.logic.try_into()?,
            compare_tag: Tag::from_bits(raw.compare_tag),
            compare_value: raw.compare_value,
        })
    })
}

pub fn considerations(
    list: In<abi::Consideration>,
    count: u32,
    room: &mut Room<Consideration>,
) -> Result<&[Consideration]> {
    convert_list((list, count, "considerations"), room, |raw| {
        reserved(raw.reserved, "a consideration")?;
        Ok(Consideration { attribute: Tag::from_bits(raw.attribute), curve: raw.curve.to_core()?, weight: raw.weight })
    })
}

pub fn cues(list: In<abi::TagInfo>, count: u32, room: &mut Room<TagInfo>) -> Result<&[TagInfo]> {
    convert_list((list, count, "cues"), room, |raw| {
        Ok(TagInfo { tag: Tag::from_bits(raw.tag), stacks: raw.stacks, ..TagInfo::default() })
    })
}

#[inline(always)]
pub fn application<'call>(application: In<abi::Application>) -> Result<Application<'call>> {
    let Some(application) = application.optional() else { return Ok(Application::default()) };
    let raw = application.read_sized("application")?;
    let values = raw.values.to_core().slice(raw.value_count, "values")?;
    let [has_level] = flags(raw.flags, [ApplicationFlag::HasLevel as u32], "an application")?;
    reserved(raw.reserved, "an application")?;
    let level = if has_level || raw.level != 0.0 { raw.level } else { Application::default().level };
    Ok(Application { instigator: Actor::from_bits(raw.instigator), level, values })
}

/// Runs `body` with the gate that an AI export's two arguments describe.
pub fn with_gate<R>(ability: Tag, inline: In<abi::AbilityDesc>, body: impl FnOnce(Gate) -> Result<R>) -> Result<R> {
    match (ability.non_null(), inline.optional()) {
        (None, None) => body(Gate::Everyone),
        (Some(ability), None) => body(Gate::Registered(ability)),
        (None, Some(desc)) => body(Gate::Inline(&desc.read_sized("inline_ability")?.to_core(&mut Conditions::new())?)),
        (Some(_), Some(_)) => Err(invalid("give `ability` or `inline_ability`, not both")),
    }
}

impl abi::WorldOptions {
    pub(crate) fn to_core(self) -> Result<WorldOptions> {
        reserved(self.reserved, "the options")?;
        Ok(WorldOptions {
            capacity: self.capacity,
            score_slots: self.score_slots,
            ticks_per_second: self.ticks_per_second,
            seed: self.seed,
            client: self.client != 0,
            threads: self.threads,
            instruction_set: self.instruction_set.try_into()?,
        })
    }
}

impl abi::Filter {
    pub(crate) fn to_core(self) -> Result<Filter> {
        let (actor, subject) = (Actor::from_bits(self.actor), Tag::from_bits(self.subject));
        Ok(Filter { kinds: self.kinds.try_into()?, actor, subject })
    }
}

impl abi::Curve {
    pub(crate) fn to_core(self) -> Result<Curve> {
        let Self { kind, invert, min, max, p0, p1 } = self;
        Ok(Curve { kind: kind.try_into()?, invert: invert != 0, min, max, p0, p1 })
    }
}

impl abi::LastingDesc {
    #[inline(always)]
    pub(crate) fn to_core(self, room: &mut Conditions) -> Result<Lasting<'_>> {
        Ok(Lasting {
            attribute: Tag::from_bits(self.attribute),
            field: self.field.try_into()?,
            op: self.op.try_into()?,
            magnitude: self.magnitude,
            ticks: self.ticks,
            grant: Tag::from_bits(self.grant),
            grant_set: self.grant_set.try_into()?,
            asset_tag: Tag::from_bits(self.asset_tag),
            blocked_cue: Tag::from_bits(self.blocked_cue),
            stack_id: self.stack_id,
            stack_limit: self.stack_limit,
            refresh: self.refresh.try_into()?,
            ongoing: conditions(self.ongoing, self.ongoing_count, room)?,
        })
    }
}

impl abi::AbilityDesc {
    #[inline(always)]
    pub(crate) fn to_core(self, room: &mut Conditions) -> Result<SimpleAbility<'_>> {
        reserved(self.reserved, "an ability")?;
        Ok(SimpleAbility {
            name: Tag::from_bits(self.name),
            cost_attribute: Tag::from_bits(self.cost_attribute),
            cost: self.cost,
            cooldown_tag: Tag::from_bits(self.cooldown_tag),
            cooldown_ticks: self.cooldown_ticks,
            requirement: conditions(self.requirement, self.requirement_count, room)?,
            activate_cue: Tag::from_bits(self.activate_cue),
            payload_attribute: Tag::from_bits(self.payload_attribute),
            payload_op: self.payload_op.try_into()?,
            payload_magnitude: self.payload_magnitude,
            payload_delay_ticks: self.payload_delay_ticks,
            payload_cue: Tag::from_bits(self.payload_cue),
        })
    }
}
