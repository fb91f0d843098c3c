//! The structs that callers fill in.

use safer_ffi::derive_ReprC;

use crate::boundary::In;

/// How to create a world. Zeroed, with `size` set, it gives the defaults.
#[derive_ReprC(rename = "attune_world_options")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WorldOptions {
    /// The size of this struct, in bytes.
    pub size: u32,
    /// The most actors that the world can hold, all reserved at once; 0 lets it grow.
    pub capacity: u32,
    /// How many AI scores each actor has.
    pub score_slots: u32,
    /// Turns seconds into ticks; 0 means 60.
    pub ticks_per_second: u32,
    /// Seeds every chance roll.
    pub seed: u64,
    /// 1 for a client world, which ignores writes and takes replicated state.
    pub client: u32,
    /// The most threads that a bulk call uses, the caller's included; 0 chooses.
    pub threads: u32,
    /// An `ATTUNE_ISA_` constant.
    pub instruction_set: u32,
    /// Always 0.
    pub reserved: u32,
}

/// A test of an actor's status tags. An empty list of conditions holds for everyone.
#[derive_ReprC(rename = "attune_condition")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Condition {
    /// The tag to test.
    pub tag: u64,
    /// The tag to compare it with, or 0.
    pub compare_tag: u64,
    /// The number that the numeric tests compare the tag's count with.
    pub compare_value: f64,
    /// An `ATTUNE_TEST_` constant.
    pub test: u32,
    /// An `ATTUNE_MATCH_` constant.
    pub r#match: u32,
    /// An `ATTUNE_LOGIC_` constant, which joins this condition to the next.
    pub logic: u32,
    /// Always 0.
    pub reserved: u32,
}

/// An attribute with a value.
#[derive_ReprC(rename = "attune_attribute_value")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AttributeValue {
    /// The attribute's tag.
    pub attribute: u64,
    /// Its value.
    pub value: f64,
}

/// The declaration of an attribute.
#[derive_ReprC(rename = "attune_attribute_desc")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AttributeDesc {
    /// The size of this struct, in bytes.
    pub size: u32,
    /// An `ATTUNE_VALUE_TYPE_` constant.
    pub value_type: u32,
    /// The attribute's tag.
    pub name: u64,
    /// The low end of its range; minus infinity for none.
    pub min: f64,
    /// The high end of its range; infinity for none.
    pub max: f64,
    /// What actors start with, given `ATTUNE_ATTRIBUTE_HAS_INITIAL`.
    pub initial: f64,
    /// `ATTUNE_ATTRIBUTE_` bits.
    pub flags: u32,
    /// An `ATTUNE_STORAGE_` constant. Only `attune_attribute_describe` sets it; nothing reads it.
    pub storage: u32,
}

/// One change that a defined effect makes.
#[derive_ReprC(rename = "attune_modifier")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Modifier {
    /// The attribute to change.
    pub attribute: u64,
    /// By how much.
    pub magnitude: f64,
    /// An `ATTUNE_OP_` constant.
    pub op: u32,
    /// `ATTUNE_FIELD_CURRENT`, or the cap to change.
    pub field: u32,
}

/// The definition of an effect. JSON definitions can say more.
#[derive_ReprC(rename = "attune_effect_desc")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct EffectDesc {
    /// The size of this struct, in bytes.
    pub size: u32,
    /// An `ATTUNE_DURATION_` constant.
    pub duration_type: u32,
    /// The definition's tag.
    pub name: u64,
    /// A definition whose removal takes this one too, or 0.
    pub parent: u64,
    /// What the effect is, for immunity, stacking and removal by tag; or 0.
    pub asset_tag: u64,
    /// The cue to emit when immunity stops it, or 0.
    pub blocked_cue: u64,
    /// How long a timed effect lasts.
    pub duration_seconds: f64,
    /// Above 0, the modifiers apply as instants at this interval.
    pub period_seconds: f64,
    /// The chance that it applies, from 0 to 1, given `ATTUNE_EFFECT_HAS_CHANCE`.
    pub chance: f64,
    /// An `ATTUNE_STACKING_` constant.
    pub stacking: u32,
    /// The most stacks; 0 for no limit.
    pub max_stacks: u32,
    /// `ATTUNE_EFFECT_` bits.
    pub flags: u32,
    /// The length of `modifiers`.
    pub modifier_count: u32,
    /// The changes that it makes.
    pub modifiers: In<Modifier>,
    /// Status tags that the target has while it lasts.
    pub granted_tags: In<u64>,
    /// Its cues: emitted by an instant effect, held by a lasting one.
    pub cues: In<u64>,
    /// The target needs all of these.
    pub required_tags: In<u64>,
    /// The target may have none of these.
    pub blocking_tags: In<u64>,
    /// Applying it removes the other effects with these tags.
    pub removes: In<u64>,
    /// The length of `granted_tags`.
    pub granted_tag_count: u32,
    /// The length of `cues`.
    pub cue_count: u32,
    /// The length of `required_tags`.
    pub required_tag_count: u32,
    /// The length of `blocking_tags`.
    pub blocking_tag_count: u32,
    /// The length of `removes`.
    pub remove_count: u32,
    /// Always 0.
    pub reserved: u32,
}

/// The caps that a profile puts on an attribute.
#[derive_ReprC(rename = "attune_clamp_rule")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ClampRule {
    /// The attribute to cap.
    pub attribute: u64,
    /// An attribute whose value is the upper cap, or 0. It wins over `max`.
    pub max_attribute: u64,
    /// The lower cap, given `ATTUNE_CLAMP_HAS_MIN`.
    pub min: f64,
    /// The upper cap, given `ATTUNE_CLAMP_HAS_MAX`.
    pub max: f64,
    /// `ATTUNE_CLAMP_` bits.
    pub flags: u32,
    /// Always 0.
    pub reserved: u32,
}

/// Raises a gameplay event each time that a condition on an attribute goes from unmet to met.
#[derive_ReprC(rename = "attune_trigger_rule")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TriggerRule {
    /// The attribute to watch.
    pub attribute: u64,
    /// The tag of the event.
    pub event: u64,
    /// The value to compare it with.
    pub threshold: f64,
    /// An `ATTUNE_THRESHOLD_` constant.
    pub comparison: u32,
    /// Always 0.
    pub reserved: u32,
}

/// The definition of a profile: what a kind of actor starts with.
#[derive_ReprC(rename = "attune_profile_desc")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ProfileDesc {
    /// The size of this struct, in bytes.
    pub size: u32,
    /// Always 0.
    pub reserved: u32,
    /// The profile's tag.
    pub name: u64,
    /// Initial values. Of two for one attribute, the later wins.
    pub values: In<AttributeValue>,
    /// Clamp rules.
    pub clamps: In<ClampRule>,
    /// Triggers.
    pub triggers: In<TriggerRule>,
    /// Status tags that the actor starts with.
    pub base_tags: In<u64>,
    /// The length of `values`.
    pub value_count: u32,
    /// The length of `clamps`.
    pub clamp_count: u32,
    /// The length of `triggers`.
    pub trigger_count: u32,
    /// The length of `base_tags`.
    pub base_tag_count: u32,
}

/// The definition of an ability that acts on its user. JSON definitions can say more.
#[derive_ReprC(rename = "attune_ability_desc")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AbilityDesc {
    /// The size of this struct, in bytes.
    pub size: u32,
    /// An `ATTUNE_OP_` constant for the payload.
    pub payload_op: u32,
    /// The ability's tag. An inline ability needs none.
    pub name: u64,
    /// The attribute that pays the cost; 0 if it is free.
    pub cost_attribute: u64,
    /// The status tag held during the cooldown, which blocks activation; or 0.
    pub cooldown_tag: u64,
    /// The cue to emit on activation, or 0.
    pub activate_cue: u64,
    /// The attribute that the payload changes; 0 for no payload.
    pub payload_attribute: u64,
    /// The cue to emit when the payload lands, or 0.
    pub payload_cue: u64,
    /// What an activation costs.
    pub cost: f64,
    /// The payload's magnitude.
    pub payload_magnitude: f64,
    /// The length of the cooldown.
    pub cooldown_ticks: u64,
    /// The time from activation to the payload.
    pub payload_delay_ticks: u64,
    /// Conditions that the user must meet.
    pub requirement: In<Condition>,
    /// The length of `requirement`.
    pub requirement_count: u32,
    /// Always 0.
    pub reserved: u32,
}

/// An ad hoc lasting effect: at most one modifier and one granted tag, with no definition behind it.
#[derive_ReprC(rename = "attune_lasting_desc")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LastingDesc {
    /// The size of this struct, in bytes.
    pub size: u32,
    /// An `ATTUNE_OP_` constant.
    pub op: u32,
    /// The attribute to modify; 0 for no modifier.
    pub attribute: u64,
    /// The magnitude of one stack.
    pub magnitude: f64,
    /// How long it lasts, or `ATTUNE_FOREVER`.
    pub ticks: u64,
    /// `ATTUNE_FIELD_CURRENT`, or the cap to modify.
    pub field: u32,
    /// The `ATTUNE_SET_` that `grant` goes into.
    pub grant_set: u32,
    /// A tag that the actor holds while it lasts, or 0.
    pub grant: u64,
    /// An actor that is immune to this tag refuses the effect; or 0.
    pub asset_tag: u64,
    /// The cue to emit when immunity stops it, or 0.
    pub blocked_cue: u64,
    /// Effects on one actor with the same id stack. It must be below 2^31.
    pub stack_id: u32,
    /// The most stacks; 0 if the effect does not stack.
    pub stack_limit: u32,
    /// An `ATTUNE_REFRESH_` constant.
    pub refresh: u32,
    /// The length of `ongoing`.
    pub ongoing_count: u32,
    /// The effect is suspended while these conditions are not met.
    pub ongoing: In<Condition>,
}

/// A number that the caller hands to a definition's formulas.
#[derive_ReprC(rename = "attune_named_value")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NamedValue {
    /// The tag of `Name`, for formulas that read `value.Name`.
    pub name: u64,
    /// The number.
    pub value: f64,
}

/// Who applies an effect or activates an ability, and how strongly.
///
/// A null one, or a zeroed one with `size` set, means no instigator and level 1.
#[derive_ReprC(rename = "attune_application")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Application {
    /// The size of this struct, in bytes.
    pub size: u32,
    /// The length of `values`.
    pub value_count: u32,
    /// The actor that causes it, or 0.
    pub instigator: u64,
    /// The level. 0 means 1, unless `ATTUNE_APPLICATION_HAS_LEVEL` is set.
    pub level: f64,
    /// Numbers for the definition's formulas.
    pub values: In<NamedValue>,
    /// `ATTUNE_APPLICATION_` bits.
    pub flags: u32,
    /// Always 0.
    pub reserved: u32,
}

/// A response curve, from an attribute's value to a score between 0 and 1.
#[derive_ReprC(rename = "attune_curve")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Curve {
    /// An `ATTUNE_CURVE_` constant.
    pub kind: u32,
    /// 1 to take the result from 1.
    pub invert: u32,
    /// The value that maps to 0.
    pub min: f32,
    /// The value that maps to 1.
    pub max: f32,
    /// The slope, exponent or threshold.
    pub p0: f32,
    /// The intercept of a line.
    pub p1: f32,
}

/// One input to an AI score.
#[derive_ReprC(rename = "attune_consideration")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Consideration {
    /// The attribute to read.
    pub attribute: u64,
    /// Turns its current value into a score.
    pub curve: Curve,
    /// Its weight in a weighted sum.
    pub weight: f32,
    /// Always 0.
    pub reserved: u32,
}

/// Which events a subscription receives.
#[derive_ReprC(rename = "attune_filter")]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Filter {
    /// The size of this struct, in bytes.
    pub size: u32,
    /// `ATTUNE_EVENT_` bits; at least one.
    pub kinds: u32,
    /// Only this actor's events; 0 for everyone's.
    pub actor: u64,
    /// Only this attribute (changed and clamped events) or exactly this tag (the rest); 0 for any.
    pub subject: u64,
}
