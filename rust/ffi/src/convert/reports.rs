//! What the core reports, as the structs of the ABI.

use std::ptr;

use attune_core::{
    AbilityState, AttributeInfo, ColumnView, DamageResult, EffectInfo, ExplainLine, Storage, Tag, TagInfo, Values,
    WorldInfo,
};

use crate::abi;
use crate::abi::constants::AttributeFlag;

/// A count of actors, effects or the like. The core's limits keep each far below 2^32.
#[inline]
pub fn narrow(count: usize) -> u32 {
    count as u32
}

impl From<WorldInfo> for abi::WorldInfo {
    fn from(info: WorldInfo) -> Self {
        Self {
            size: narrow(size_of::<Self>()),
            actors: narrow(info.actors),
            slots: narrow(info.slots),
            capacity: info.options.capacity,
            effects: narrow(info.effects),
            payloads: narrow(info.payloads),
            score_slots: info.options.score_slots,
            ticks_per_second: info.options.ticks_per_second,
            threads: info.options.threads,
            instruction_set: info.options.instruction_set as u32,
            client: info.options.client.into(),
            reserved: 0,
            tick: info.tick,
            memory_bytes: info.memory_bytes as u64,
        }
    }
}

impl abi::AttributeDesc {
    pub(crate) fn describe(name: Tag, info: AttributeInfo) -> Self {
        let flag = |flag: AttributeFlag, on: bool| if on { flag as u32 } else { 0 };
        Self {
            size: narrow(size_of::<Self>()),
            value_type: info.value_type as u32,
            name: name.to_bits(),
            min: info.min,
            max: info.max,
            initial: info.initial,
            flags: AttributeFlag::HasInitial as u32
                | flag(AttributeFlag::Pool, info.pool)
                | flag(AttributeFlag::Optional, info.optional)
                | flag(AttributeFlag::Replicated, info.replicated),
            storage: info.storage as u32,
        }
    }
}

impl From<ColumnView<'_>> for abi::ColumnView {
    fn from(view: ColumnView) -> Self {
        let (values, length, storage) = match view.values {
            Values::U8(values) => (values.as_ptr().cast(), values.len(), Storage::U8),
            Values::U16(values) => (values.as_ptr().cast(), values.len(), Storage::U16),
            Values::U32(values) => (values.as_ptr().cast(), values.len(), Storage::U32),
            Values::F32(values) => (values.as_ptr().cast(), values.len(), Storage::F32),
            Values::F64(values) => (values.as_ptr().cast(), values.len(), Storage::F64),
        };
        Self {
            values,
            generations: view.generations.as_ptr(),
            present: view.present.map_or(ptr::null(), <[u64]>::as_ptr),
            offset: view.offset,
            storage: storage as u32,
            slots: narrow(length.min(view.generations.len())),
        }
    }
}

impl From<ColumnView<'_>> for abi::FieldView {
    fn from(view: ColumnView) -> Self {
        Self { column: view.into(), elsewhere: view.elsewhere.map_or(ptr::null(), <[u64]>::as_ptr) }
    }
}

impl From<EffectInfo> for abi::EffectInfo {
    fn from(info: EffectInfo) -> Self {
        Self {
            effect: info.effect.to_bits(),
            actor: info.actor.to_bits(),
            instigator: info.instigator.to_bits(),
            definition: info.definition.to_bits(),
            attribute: info.attribute.to_bits(),
            grant: info.grant.to_bits(),
            magnitude: info.magnitude,
            level: info.level,
            end_tick: info.end_tick,
            seconds_left: info.seconds_left,
            op: info.op as u32,
            field: info.field as u32,
            stacks: info.stacks,
            suspended: info.suspended.into(),
            grant_set: info.grant_set as u32,
            stack_id: info.stack_id.map_or(-1, u32::cast_signed),
        }
    }
}

impl From<TagInfo> for abi::TagInfo {
    fn from(TagInfo { tag, count, is_base, stacks }: TagInfo) -> Self {
        Self { tag: tag.to_bits(), count, is_base: is_base.into(), stacks, reserved: 0 }
    }
}

impl From<ExplainLine> for abi::ExplainLine {
    fn from(line: ExplainLine) -> Self {
        Self {
            kind: line.kind as u32,
            op: line.op as u32,
            field: line.field as u32,
            stacks: line.stacks,
            value: line.value,
            effect: line.effect.to_bits(),
            name: line.name.to_bits(),
            source: line.source.to_bits(),
            state: line.state as u32,
            reserved: 0,
        }
    }
}

impl From<DamageResult> for abi::DamageResult {
    fn from(DamageResult { absorbed, dealt, killed, outcome }: DamageResult) -> Self {
        Self { absorbed, dealt, killed: killed.into(), outcome: outcome as u32 }
    }
}

impl From<AbilityState> for abi::AbilityState {
    fn from(state: AbilityState) -> Self {
        Self {
            granted: state.granted.into(),
            active: state.active.into(),
            charges: state.charges,
            max_charges: state.max_charges,
            cooldown_seconds: state.cooldown_seconds,
            recharge_seconds: state.recharge_seconds,
            active_seconds: state.active_seconds,
        }
    }
}
