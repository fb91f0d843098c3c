//! The core's structs as the dictionaries that scripts read.

use super::handle;
use super::names::name;
use attune_core::{AbilityState, AttributeValue, DamageResult, EffectInfo, Event, ExplainLine, WorldInfo};
use godot::prelude::*;

macro_rules! record {
    ($($key:ident: $value:expr),* $(,)?) => {{
        let mut record = VarDictionary::new();
        $(record.set($crate::convert::names::word(stringify!($key)), &$value.to_variant());)*
        record
    }};
}
pub(crate) use record;

pub fn values(values: impl Iterator<Item = AttributeValue>) -> VarDictionary {
    let mut record = VarDictionary::new();
    values.for_each(|entry| record.set(name(entry.attribute), entry.value));
    record
}

pub fn effect(info: EffectInfo) -> VarDictionary {
    record! {
        effect: info.effect.to_bits() as i64,
        name: name(info.definition),
        actor: handle(info.actor),
        instigator: handle(info.instigator),
        level: info.level,
        stacks: info.stacks,
        seconds_left: info.seconds_left,
        suspended: info.suspended,
        attribute: name(info.attribute),
        op: info.op as i64,
        magnitude: info.magnitude,
        grant: name(info.grant),
    }
}

pub fn explain_line(line: ExplainLine) -> VarDictionary {
    record! {
        kind: line.kind as i64,
        value: line.value,
        op: line.op as i64,
        field: line.field as i64,
        stacks: line.stacks,
        effect: line.effect.to_bits() as i64,
        name: name(line.name),
        source: handle(line.source),
        state: line.state as i64,
    }
}

pub fn ability(state: AbilityState) -> VarDictionary {
    record! {
        granted: state.granted,
        active: state.active,
        charges: state.charges,
        max_charges: state.max_charges,
        cooldown_seconds: state.cooldown_seconds,
        recharge_seconds: state.recharge_seconds,
        active_seconds: state.active_seconds,
    }
}

pub fn damage(hit: DamageResult) -> VarDictionary {
    record! { outcome: hit.outcome as i64, dealt: hit.dealt, absorbed: hit.absorbed, killed: hit.killed }
}

pub fn event(event: &Event) -> VarDictionary {
    record! {
        kind: event.kind.to_bits(),
        flags: event.flags,
        actor: handle(event.actor),
        other: handle(event.other),
        tag: name(event.tag),
        attribute: name(event.attribute),
        effect: event.effect.to_bits() as i64,
        old_value: event.old_value,
        value: event.value,
        tick: event.tick as i64,
    }
}

pub fn world(info: WorldInfo) -> VarDictionary {
    record! {
        actors: info.actors as i64,
        slots: info.slots as i64,
        effects: info.effects as i64,
        payloads: info.payloads as i64,
        tick: info.tick as i64,
        threads: info.options.threads,
        memory_bytes: info.memory_bytes as i64,
    }
}
