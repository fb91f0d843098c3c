//! The structs that Attune fills in.

use std::ffi::c_void;

use safer_ffi::derive_ReprC;

/// Something that happened. `ATTUNE_EVENT_` says which fields each kind sets; the rest are 0.
#[derive_ReprC(rename = "attune_event")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Event {
    /// One `ATTUNE_EVENT_` bit.
    pub kind: u32,
    /// `ATTUNE_EVENT_FLAG_` bits.
    pub flags: u32,
    /// The actor that it happened to.
    pub actor: u64,
    /// The instigator, the attacker or an ability's target; or 0.
    pub other: u64,
    /// The tag, cue, definition or ability.
    pub tag: u64,
    /// The attribute.
    pub attribute: u64,
    /// The effect.
    pub effect: u64,
    /// The value before.
    pub old_value: f64,
    /// The value after, or the magnitude.
    pub value: f64,
    /// When it happened.
    pub tick: u64,
}

/// A world's settings and size. Set `size` before asking for it.
#[derive_ReprC(rename = "attune_world_info")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WorldInfo {
    /// The size of this struct, in bytes.
    pub size: u32,
    /// How many actors are alive.
    pub actors: u32,
    /// One more than the highest slot that has been used.
    pub slots: u32,
    /// The fixed capacity; 0 if the world grows.
    pub capacity: u32,
    /// How many lasting effects are active.
    pub effects: u32,
    /// How many ability payloads are waiting.
    pub payloads: u32,
    /// How many AI scores each actor has.
    pub score_slots: u32,
    /// The tick rate.
    pub ticks_per_second: u32,
    /// The most threads that a bulk call uses.
    pub threads: u32,
    /// The `ATTUNE_ISA_` in use.
    pub instruction_set: u32,
    /// 1 for a client world.
    pub client: u32,
    /// Always 0.
    pub reserved: u32,
    /// The present time.
    pub tick: u64,
    /// The memory that the world holds.
    pub memory_bytes: u64,
}

/// What a step did.
#[derive_ReprC(rename = "attune_step_result")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct StepResult {
    /// How many ticks passed.
    pub ticks: u64,
    /// How many ability payloads landed.
    pub payloads_fired: u64,
    /// How many effects ran out.
    pub effects_expired: u64,
}

/// An active effect.
#[derive_ReprC(rename = "attune_effect_info")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct EffectInfo {
    /// Its handle.
    pub effect: u64,
    /// The actor that it is on.
    pub actor: u64,
    /// The actor that caused it, or 0.
    pub instigator: u64,
    /// Its definition; 0 if it is ad hoc.
    pub definition: u64,
    /// The attribute of its first lasting modifier, or 0.
    pub attribute: u64,
    /// The first tag that it grants, or 0.
    pub grant: u64,
    /// The magnitude of its first modifier, for one stack.
    pub magnitude: f64,
    /// The level that it was applied at.
    pub level: f64,
    /// When it expires, or `ATTUNE_FOREVER`.
    pub end_tick: u64,
    /// The time until then; infinite if it never expires.
    pub seconds_left: f64,
    /// The `ATTUNE_OP_` of its first modifier.
    pub op: u32,
    /// The `ATTUNE_FIELD_` of its first modifier.
    pub field: u32,
    /// How many stacks it has.
    pub stacks: u32,
    /// 1 while its ongoing requirement is not met.
    pub suspended: u32,
    /// The `ATTUNE_SET_` that `grant` is in.
    pub grant_set: u32,
    /// The stack id of an ad hoc effect that stacks, or -1.
    pub stack_id: i32,
}

/// A tag that an actor holds.
#[derive_ReprC(rename = "attune_tag_info")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TagInfo {
    /// The tag.
    pub tag: u64,
    /// How many effects grant it, plus 1 if it is a base tag.
    pub count: u32,
    /// 1 if it was added directly, and so outlasts every effect.
    pub is_base: u32,
    /// For a cue, the highest stack count among the effects behind it.
    pub stacks: u32,
    /// Always 0.
    pub reserved: u32,
}

/// The values of one attribute, in place, indexed by slot. An actor's slot is its handle's low 32 bits.
#[derive_ReprC(rename = "attune_column_view")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ColumnView {
    /// `slots` elements of the type that `storage` names.
    pub values: *const c_void,
    /// For each slot, the high 32 bits of its actor's handle. It is odd while the actor lives.
    pub generations: *const u32,
    /// One bit for each slot, lowest first, set if its actor has the attribute. Null if all do.
    pub present: *const u64,
    /// Add this to a stored number to get the value.
    pub offset: f64,
    /// An `ATTUNE_STORAGE_` constant.
    pub storage: u32,
    /// How many slots may be read.
    pub slots: u32,
}

/// Any one of an attribute's four values, in place.
#[derive_ReprC(rename = "attune_field_view")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FieldView {
    /// The values.
    pub column: ColumnView,
    /// A bit for each slot, lowest first, set while only `attune_attribute_get` has its value: the base of a pool with
    /// modifiers. Null if the column holds them all.
    pub elsewhere: *const u64,
}

/// What the magnitude hook is asked.
#[derive_ReprC(rename = "attune_magnitude_query")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MagnitudeQuery {
    /// The actor that the effect is on.
    pub target: u64,
    /// The actor that caused it, or 0.
    pub instigator: u64,
    /// The effect's definition.
    pub definition: u64,
    /// The attribute that the modifier changes.
    pub attribute: u64,
    /// The level that the effect was applied at.
    pub level: f64,
    /// The magnitude that the definition gives.
    pub magnitude: f64,
}

/// What a hit did.
#[derive_ReprC(rename = "attune_damage_result")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct DamageResult {
    /// How much shields took.
    pub absorbed: f64,
    /// How much health was lost.
    pub dealt: f64,
    /// 1 if the hit killed.
    pub killed: u32,
    /// An `ATTUNE_OUTCOME_` constant.
    pub outcome: u32,
}

/// Where an actor stands with one ability.
#[derive_ReprC(rename = "attune_ability_state")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AbilityState {
    /// 1 if the actor has been granted it.
    pub granted: u32,
    /// 1 while it is being cast or channelled.
    pub active: u32,
    /// How many charges are ready.
    pub charges: u32,
    /// The most charges that it holds; 0 if it uses none.
    pub max_charges: u32,
    /// The time until the cooldown ends.
    pub cooldown_seconds: f64,
    /// The time until the next charge returns.
    pub recharge_seconds: f64,
    /// The time until the cast or channel ends.
    pub active_seconds: f64,
}

/// One step on the way from an attribute's base value to its current one.
#[derive_ReprC(rename = "attune_explain_line")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ExplainLine {
    /// `ATTUNE_EXPLAIN_BASE`, `_MODIFIER`, `_MIN`, `_MAX` or `_RESULT`.
    pub kind: u32,
    /// A modifier's `ATTUNE_OP_`.
    pub op: u32,
    /// The `ATTUNE_FIELD_` that a modifier changes.
    pub field: u32,
    /// A modifier's stacks.
    pub stacks: u32,
    /// The value, or a modifier's magnitude with its stacks counted.
    pub value: f64,
    /// The effect behind a modifier.
    pub effect: u64,
    /// That effect's definition, or the attribute that a cap follows; or 0.
    pub name: u64,
    /// That effect's instigator, or 0.
    pub source: u64,
    /// `ATTUNE_EXPLAIN_COUNTED`, `_SUSPENDED` or `_OUTRANKED`.
    pub state: u32,
    /// Always 0.
    pub reserved: u32,
}
