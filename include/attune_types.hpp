// The constants, enums and structs of attune.h, as C++ types.
// Generated from rust/ffi by `cargo xtask generate`. Do not edit.
// clang-format off

#pragma once

#include <cstddef>
#include <cstdint>
#include "attune.h"

namespace attune {

/// The version of the ABI in this header. It rises only when code built against an older header would break.
constexpr static const uint32_t ABI_VERSION = 1;

/// A number of ticks that never runs out.
constexpr static const uint64_t FOREVER = UINT64_MAX;

/// The most bytes in an acknowledgement.
constexpr static const uint32_t MAX_ACK_BYTES = 150;

/// What a call returns. A failed call leaves its reason in `attune_last_error`.
enum class Status : int32_t {
    /// Success.
    Ok = 0,
    /// A null pointer, an unknown enum value, NaN, bad UTF-8 or another value that the call cannot take.
    InvalidArgument = 1,
    /// The world handle is null, stale or forged.
    InvalidWorld = 2,
    /// The actor handle is null, stale or forged.
    InvalidActor = 3,
    /// The effect handle is null, stale or forged.
    InvalidEffect = 4,
    /// No attribute or definition has this name.
    UnknownName = 5,
    /// The attribute is declared, but this actor does not have it.
    MissingAttribute = 6,
    /// A definition is malformed, or refers to something that does not exist.
    InvalidDefinition = 7,
    /// A stated limit of size or count was passed.
    Limit = 8,
    /// A world of fixed capacity has no free slot.
    WorldFull = 9,
    /// Reactions kept causing reactions. The call itself took effect; the rest of the chain was dropped.
    CascadeLimit = 10,
    /// The call makes no sense for this world as it is.
    InvalidState = 11,
    /// A score slot or an index is out of range.
    OutOfRange = 12,
    /// A save or a packet is damaged, or too new.
    InvalidData = 13,
    /// The call cannot be made from inside a hook of this world.
    InHook = 14,
    /// A fault in Attune ended this world. Only `attune_world_destroy` still works on it.
    Panic = 15,
};

/// What became of an effect, an ability or a hit. A refusal is `ATTUNE_OK` with an outcome that says why.
enum class Outcome : uint32_t {
    /// It took effect.
    Applied = 0,
    /// It refreshed, or added a stack to, an effect that was already active.
    Stacked = 1,
    /// It was asked for inside a hook, and is tried right after the write that called the hook.
    Deferred = 2,
    /// This is a client world, which ignores writes.
    NotAuthority = 3,
    /// A required tag is absent, or the requirement is not met.
    MissingTags = 4,
    /// A blocking tag is present, or a running ability blocks it.
    Blocked = 5,
    /// The actor is immune to the asset tag.
    Immune = 6,
    /// The chance roll failed.
    Chance = 7,
    /// The actor has not been granted the ability.
    NotGranted = 8,
    /// The actor cannot pay the cost.
    CannotAfford = 9,
    /// The ability is cooling down.
    OnCooldown = 10,
    /// The ability has no charge left.
    NoCharges = 11,
    /// The target is missing, or does not meet the ability's target rules.
    BadTarget = 12,
    /// The ability is already being cast.
    Busy = 13,
};

/// The kind of number that an attribute holds.
enum class ValueType : uint32_t {
    /// Whole numbers, rounded half to even and stored at the narrowest width that fits the range.
    Integral = 0,
    /// Single precision.
    F32 = 1,
    /// Double precision.
    F64 = 2,
};

/// The element type of an attribute's column.
enum class Storage : uint32_t {
    /// `uint8_t`.
    U8 = 0,
    /// `uint16_t`.
    U16 = 1,
    /// `uint32_t`.
    U32 = 2,
    /// `float`.
    F32 = 3,
    /// `double`.
    F64 = 4,
};

/// One of the four values of an attribute.
enum class Field : uint32_t {
    /// The value with every modifier and cap applied.
    Current = 0,
    /// The lower cap.
    Min = 1,
    /// The upper cap.
    Max = 2,
    /// The value before lasting modifiers.
    Base = 3,
};

/// How a magnitude combines with a value.
enum class Op : uint32_t {
    /// Adds the magnitude.
    Add = 0,
    /// Multiplies by the magnitude. Lasting ones compound.
    Multiply = 1,
    /// Replaces the value. Of the lasting ones, the newest wins.
    Override = 2,
    /// Adds a fraction of the value: 0.25 is +25%. Lasting ones are summed before they multiply.
    AddPercent = 3,
};

/// What a new stack does to the timer of an ad hoc effect.
enum class Refresh : uint32_t {
    /// Restarts it with the new duration.
    Duration = 0,
    /// Keeps whichever ends later.
    KeepLongest = 1,
    /// Leaves it alone.
    KeepExisting = 2,
};

/// How long a defined effect lasts.
enum class DurationType : uint32_t {
    /// It changes its attributes once and leaves nothing behind.
    Instant = 0,
    /// It ends after its duration.
    Timed = 1,
    /// It stays until it is removed.
    Infinite = 2,
};

/// What applying a defined effect does when it is already active.
enum class Stacking : uint32_t {
    /// Adds a separate effect.
    None = 0,
    /// Restarts the active one's timer.
    Refresh = 1,
    /// Adds a stack, up to the limit, and restarts the timer.
    AddStack = 2,
};

/// How a value follows a change of its maximum.
enum class Adjust : uint32_t {
    /// It keeps its share of the maximum.
    Proportional = 0,
    /// It moves as far as the maximum does.
    Delta = 1,
};

/// When a trigger's condition is met.
enum class Threshold : uint32_t {
    /// The value is at or below the threshold.
    AtMost = 0,
    /// The value is at or above the threshold.
    AtLeast = 1,
    /// The value equals the threshold: exactly for an integral, else within a millionth.
    Equal = 2,
};

/// Which held tags answer a query.
enum class Match : uint32_t {
    /// Only the tag itself.
    Exact = 0,
    /// The tag and any below it: `State.Stunned.Hard` answers `State.Stunned`.
    Hierarchical = 1,
};

/// How a condition joins its neighbour in a list.
enum class Logic : uint32_t {
    /// Both hold.
    And = 0,
    /// At least one holds.
    Or = 1,
    /// Exactly one holds.
    Xor = 2,
};

/// What a condition asks about its tag. The numeric tests compare how many times it is held with `compare_value`, or
/// with the count of `compare_tag` if that is not 0.
enum class Test : uint32_t {
    /// The actor has the tag.
    Exists = 0,
    /// The actor lacks the tag.
    NotExists = 1,
    /// The count is equal.
    Equal = 2,
    /// The count differs.
    NotEqual = 3,
    /// The count is lower.
    Less = 4,
    /// The count is not higher.
    LessEqual = 5,
    /// The count is higher.
    Greater = 6,
    /// The count is not lower.
    GreaterEqual = 7,
    /// A held tag that matches is below `compare_tag`.
    IsMemberOf = 8,
    /// A held tag that matches is above `compare_tag`.
    IsParentOf = 9,
    /// A held tag that matches is `compare_tag`.
    IsExactly = 10,
};

/// One of an actor's four counted sets of tags.
enum class TagSet : uint32_t {
    /// Its active tags, which conditions and requirements test.
    Status = 0,
    /// The cues that its lasting effects show.
    Cue = 1,
    /// The asset tags that it is immune to.
    Immunity = 2,
    /// The abilities that it has been granted.
    Ability = 3,
};

/// How considerations combine into one score.
enum class Aggregate : uint32_t {
    /// Their product.
    Product = 0,
    /// Their sum, each times its weight.
    WeightedSum = 1,
};

/// The shape of a response curve. Its input `t` is the value scaled from `min` and `max` to 0 and 1.
enum class CurveKind : uint32_t {
    /// A line of slope `p0` and intercept `p1`.
    Linear = 0,
    /// `t` to the whole power `p0`, from 0 to 16.
    Power = 1,
    /// An S from 0 to 1.
    Smoothstep = 2,
    /// 1 from `p0` on, and 0 below it.
    Threshold = 3,
};

/// A set of vector instructions. All of them give the same bits.
enum class Isa : uint32_t {
    /// The best that the processor has.
    Auto = 0,
    /// None.
    Scalar = 1,
    /// x86 SSE2.
    Sse2 = 2,
    /// x86 AVX2.
    Avx2 = 3,
    /// Arm NEON.
    Neon = 4,
};

/// A kind of definition. Each kind has its own names.
enum class DefinitionKind : uint32_t {
    /// Attributes.
    Attribute = 0,
    /// Effects.
    Effect = 1,
    /// Abilities.
    Ability = 2,
    /// Profiles.
    Profile = 3,
};

/// The kinds of event, as bits. Each lists the fields that it sets besides `actor` and `tick`.
enum class EventKind : uint32_t {
    /// Current moved: `attribute`, `old_value` and `value`.
    AttributeChanged = 1,
    /// A trigger fired or an event was sent: `tag`, `attribute`, `other` and `value`.
    Gameplay = 2,
    /// The count of `tag` rose from 0.
    TagGranted = 4,
    /// The count of `tag` fell to 0.
    TagRemoved = 8,
    /// The effect behind the cue `tag` was applied again or lost stacks, and now has `value` of them.
    TagUpdated = 16,
    /// A one-shot cue: `tag`, `attribute` and its magnitude in `value`.
    Cue = 32,
    /// A clamp rule that logs held `attribute` to `value`; `old_value` was attempted.
    Clamped = 64,
    /// `effect`, of definition `tag`, went from `old_value` stacks to `value`; 0 is absent.
    EffectChanged = 128,
    /// A hit by `other`: `tag`, the incoming amount in `old_value`, and in `value` what `attribute` lost.
    Damage = 256,
    /// The ability `tag` started, aimed at `other`.
    AbilityStarted = 512,
    /// The ability `tag` ended.
    AbilityEnded = 1024,
};

/// The bits of an event's `flags`.
enum class EventFlag : uint32_t {
    /// A tag event for a tag that is only a cue.
    CueTag = 1,
    /// The hit killed.
    Killed = 2,
    /// The hit is reflected damage.
    Reflected = 4,
    /// The ability was cancelled.
    Cancelled = 8,
    /// It only reports what a restore or a load changed. Show it, but run no game logic for it.
    Restored = 16,
    /// It was raised before a rollback, and now again by the replay. Run its game logic, but do not show it.
    Replayed = 32,
};

/// The bits of an attribute's `flags`.
enum class AttributeFlag : uint32_t {
    /// It is written as it is seen, like health: a falling cap takes the excess for good.
    Pool = 1,
    /// Only the actors that are given it have it.
    Optional = 2,
    /// `initial` is set. Otherwise actors start at `min`, or at 0 when that is unbounded.
    HasInitial = 4,
    /// It is sent to clients.
    Replicated = 8,
};

/// The bits of a peer's `flags`.
enum class PeerFlag : uint32_t {
    /// It is sent running effects, cooldowns, charges and casts too.
    Timers = 1,
    /// It sees every actor that is not hidden from it, rather than only those that are shown to it.
    SeesAll = 2,
};

/// The bits of an effect's `flags`.
enum class EffectFlag : uint32_t {
    /// The world's magnitude hook computes its magnitudes.
    MagnitudeHook = 1,
    /// Its lasting modifiers count once for each stack.
    ScaleWithStacks = 2,
    /// `chance` is set. Otherwise it always applies.
    HasChance = 4,
};

/// The bits of an application's `flags`.
enum class ApplicationFlag : uint32_t {
    /// `level` is taken as given, even if it is 0.
    HasLevel = 1,
};

/// The bits of a clamp rule's `flags`.
enum class ClampFlag : uint32_t {
    /// `min` is set.
    HasMin = 1,
    /// `max` is set.
    HasMax = 2,
    /// A write that the rule holds back raises a clamped event, and so a line in the log.
    Log = 4,
};

/// What a line of an explanation stands for.
enum class ExplainKind : uint32_t {
    /// The base value.
    Base = 0,
    /// One lasting modifier.
    Modifier = 1,
    /// The lower cap.
    Min = 2,
    /// The upper cap.
    Max = 3,
    /// The current value.
    Result = 4,
};

/// Whether an explained modifier counts.
enum class ExplainState : uint32_t {
    /// It counts.
    Counted = 0,
    /// Its effect's ongoing requirement is not met.
    Suspended = 1,
    /// A newer or stronger modifier hides it.
    Outranked = 2,
};

/// How to create a world. Zeroed, with `size` set, it gives the defaults.
struct WorldOptions {
    /// The size of this struct, in bytes.
    uint32_t size;
    /// The most actors that the world can hold, all reserved at once; 0 lets it grow.
    uint32_t capacity;
    /// How many AI scores each actor has.
    uint32_t score_slots;
    /// Turns seconds into ticks; 0 means 60.
    uint32_t ticks_per_second;
    /// Seeds every chance roll.
    uint64_t seed;
    /// 1 for a client world, which ignores writes and takes replicated state.
    uint32_t client;
    /// The most threads that a bulk call uses, the caller's included; 0 chooses.
    uint32_t threads;
    /// An `ATTUNE_ISA_` constant.
    uint32_t instruction_set;
    /// Always 0.
    uint32_t reserved;
};

/// A test of an actor's status tags. An empty list of conditions holds for everyone.
struct Condition {
    /// The tag to test.
    uint64_t tag;
    /// The tag to compare it with, or 0.
    uint64_t compare_tag;
    /// The number that the numeric tests compare the tag's count with.
    double compare_value;
    /// An `ATTUNE_TEST_` constant.
    uint32_t test;
    /// An `ATTUNE_MATCH_` constant.
    uint32_t match;
    /// An `ATTUNE_LOGIC_` constant, which joins this condition to the next.
    uint32_t logic;
    /// Always 0.
    uint32_t reserved;
};

/// An attribute with a value.
struct AttributeValue {
    /// The attribute's tag.
    uint64_t attribute;
    /// Its value.
    double value;
};

/// The declaration of an attribute.
struct AttributeDesc {
    /// The size of this struct, in bytes.
    uint32_t size;
    /// An `ATTUNE_VALUE_TYPE_` constant.
    uint32_t value_type;
    /// The attribute's tag.
    uint64_t name;
    /// The low end of its range; minus infinity for none.
    double min;
    /// The high end of its range; infinity for none.
    double max;
    /// What actors start with, given `ATTUNE_ATTRIBUTE_HAS_INITIAL`.
    double initial;
    /// `ATTUNE_ATTRIBUTE_` bits.
    uint32_t flags;
    /// An `ATTUNE_STORAGE_` constant. Only `attune_attribute_describe` sets it; nothing reads it.
    uint32_t storage;
};

/// One change that a defined effect makes.
struct Modifier {
    /// The attribute to change.
    uint64_t attribute;
    /// By how much.
    double magnitude;
    /// An `ATTUNE_OP_` constant.
    uint32_t op;
    /// `ATTUNE_FIELD_CURRENT`, or the cap to change.
    uint32_t field;
};

/// The definition of an effect. JSON definitions can say more.
struct EffectDesc {
    /// The size of this struct, in bytes.
    uint32_t size;
    /// An `ATTUNE_DURATION_` constant.
    uint32_t duration_type;
    /// The definition's tag.
    uint64_t name;
    /// A definition whose removal takes this one too, or 0.
    uint64_t parent;
    /// What the effect is, for immunity, stacking and removal by tag; or 0.
    uint64_t asset_tag;
    /// The cue to emit when immunity stops it, or 0.
    uint64_t blocked_cue;
    /// How long a timed effect lasts.
    double duration_seconds;
    /// Above 0, the modifiers apply as instants at this interval.
    double period_seconds;
    /// The chance that it applies, from 0 to 1, given `ATTUNE_EFFECT_HAS_CHANCE`.
    double chance;
    /// An `ATTUNE_STACKING_` constant.
    uint32_t stacking;
    /// The most stacks; 0 for no limit.
    uint32_t max_stacks;
    /// `ATTUNE_EFFECT_` bits.
    uint32_t flags;
    /// The length of `modifiers`.
    uint32_t modifier_count;
    /// The changes that it makes.
    const Modifier *modifiers;
    /// Status tags that the target has while it lasts.
    const uint64_t *granted_tags;
    /// Its cues: emitted by an instant effect, held by a lasting one.
    const uint64_t *cues;
    /// The target needs all of these.
    const uint64_t *required_tags;
    /// The target may have none of these.
    const uint64_t *blocking_tags;
    /// Applying it removes the other effects with these tags.
    const uint64_t *removes;
    /// The length of `granted_tags`.
    uint32_t granted_tag_count;
    /// The length of `cues`.
    uint32_t cue_count;
    /// The length of `required_tags`.
    uint32_t required_tag_count;
    /// The length of `blocking_tags`.
    uint32_t blocking_tag_count;
    /// The length of `removes`.
    uint32_t remove_count;
    /// Always 0.
    uint32_t reserved;
};

/// The caps that a profile puts on an attribute.
struct ClampRule {
    /// The attribute to cap.
    uint64_t attribute;
    /// An attribute whose value is the upper cap, or 0. It wins over `max`.
    uint64_t max_attribute;
    /// The lower cap, given `ATTUNE_CLAMP_HAS_MIN`.
    double min;
    /// The upper cap, given `ATTUNE_CLAMP_HAS_MAX`.
    double max;
    /// `ATTUNE_CLAMP_` bits.
    uint32_t flags;
    /// Always 0.
    uint32_t reserved;
};

/// Raises a gameplay event each time that a condition on an attribute goes from unmet to met.
struct TriggerRule {
    /// The attribute to watch.
    uint64_t attribute;
    /// The tag of the event.
    uint64_t event;
    /// The value to compare it with.
    double threshold;
    /// An `ATTUNE_THRESHOLD_` constant.
    uint32_t comparison;
    /// Always 0.
    uint32_t reserved;
};

/// The definition of a profile: what a kind of actor starts with.
struct ProfileDesc {
    /// The size of this struct, in bytes.
    uint32_t size;
    /// Always 0.
    uint32_t reserved;
    /// The profile's tag.
    uint64_t name;
    /// Initial values. Of two for one attribute, the later wins.
    const AttributeValue *values;
    /// Clamp rules.
    const ClampRule *clamps;
    /// Triggers.
    const TriggerRule *triggers;
    /// Status tags that the actor starts with.
    const uint64_t *base_tags;
    /// The length of `values`.
    uint32_t value_count;
    /// The length of `clamps`.
    uint32_t clamp_count;
    /// The length of `triggers`.
    uint32_t trigger_count;
    /// The length of `base_tags`.
    uint32_t base_tag_count;
};

/// The definition of an ability that acts on its user. JSON definitions can say more.
struct AbilityDesc {
    /// The size of this struct, in bytes.
    uint32_t size;
    /// An `ATTUNE_OP_` constant for the payload.
    uint32_t payload_op;
    /// The ability's tag. An inline ability needs none.
    uint64_t name;
    /// The attribute that pays the cost; 0 if it is free.
    uint64_t cost_attribute;
    /// The status tag held during the cooldown, which blocks activation; or 0.
    uint64_t cooldown_tag;
    /// The cue to emit on activation, or 0.
    uint64_t activate_cue;
    /// The attribute that the payload changes; 0 for no payload.
    uint64_t payload_attribute;
    /// The cue to emit when the payload lands, or 0.
    uint64_t payload_cue;
    /// What an activation costs.
    double cost;
    /// The payload's magnitude.
    double payload_magnitude;
    /// The length of the cooldown.
    uint64_t cooldown_ticks;
    /// The time from activation to the payload.
    uint64_t payload_delay_ticks;
    /// Conditions that the user must meet.
    const Condition *requirement;
    /// The length of `requirement`.
    uint32_t requirement_count;
    /// Always 0.
    uint32_t reserved;
};

/// An ad hoc lasting effect: at most one modifier and one granted tag, with no definition behind it.
struct LastingDesc {
    /// The size of this struct, in bytes.
    uint32_t size;
    /// An `ATTUNE_OP_` constant.
    uint32_t op;
    /// The attribute to modify; 0 for no modifier.
    uint64_t attribute;
    /// The magnitude of one stack.
    double magnitude;
    /// How long it lasts, or `ATTUNE_FOREVER`.
    uint64_t ticks;
    /// `ATTUNE_FIELD_CURRENT`, or the cap to modify.
    uint32_t field;
    /// The `ATTUNE_SET_` that `grant` goes into.
    uint32_t grant_set;
    /// A tag that the actor holds while it lasts, or 0.
    uint64_t grant;
    /// An actor that is immune to this tag refuses the effect; or 0.
    uint64_t asset_tag;
    /// The cue to emit when immunity stops it, or 0.
    uint64_t blocked_cue;
    /// Effects on one actor with the same id stack. It must be below 2^31.
    uint32_t stack_id;
    /// The most stacks; 0 if the effect does not stack.
    uint32_t stack_limit;
    /// An `ATTUNE_REFRESH_` constant.
    uint32_t refresh;
    /// The length of `ongoing`.
    uint32_t ongoing_count;
    /// The effect is suspended while these conditions are not met.
    const Condition *ongoing;
};

/// A number that the caller hands to a definition's formulas.
struct NamedValue {
    /// The tag of `Name`, for formulas that read `value.Name`.
    uint64_t name;
    /// The number.
    double value;
};

/// Who applies an effect or activates an ability, and how strongly.
///
/// A null one, or a zeroed one with `size` set, means no instigator and level 1.
struct Application {
    /// The size of this struct, in bytes.
    uint32_t size;
    /// The length of `values`.
    uint32_t value_count;
    /// The actor that causes it, or 0.
    uint64_t instigator;
    /// The level. 0 means 1, unless `ATTUNE_APPLICATION_HAS_LEVEL` is set.
    double level;
    /// Numbers for the definition's formulas.
    const NamedValue *values;
    /// `ATTUNE_APPLICATION_` bits.
    uint32_t flags;
    /// Always 0.
    uint32_t reserved;
};

/// A response curve, from an attribute's value to a score between 0 and 1.
struct Curve {
    /// An `ATTUNE_CURVE_` constant.
    uint32_t kind;
    /// 1 to take the result from 1.
    uint32_t invert;
    /// The value that maps to 0.
    float min;
    /// The value that maps to 1.
    float max;
    /// The slope, exponent or threshold.
    float p0;
    /// The intercept of a line.
    float p1;
};

/// One input to an AI score.
struct Consideration {
    /// The attribute to read.
    uint64_t attribute;
    /// Turns its current value into a score.
    Curve curve;
    /// Its weight in a weighted sum.
    float weight;
    /// Always 0.
    uint32_t reserved;
};

/// Which events a subscription receives.
struct Filter {
    /// The size of this struct, in bytes.
    uint32_t size;
    /// `ATTUNE_EVENT_` bits; at least one.
    uint32_t kinds;
    /// Only this actor's events; 0 for everyone's.
    uint64_t actor;
    /// Only this attribute (changed and clamped events) or exactly this tag (the rest); 0 for any.
    uint64_t subject;
};

/// Something that happened. `ATTUNE_EVENT_` says which fields each kind sets; the rest are 0.
struct Event {
    /// One `ATTUNE_EVENT_` bit.
    uint32_t kind;
    /// `ATTUNE_EVENT_FLAG_` bits.
    uint32_t flags;
    /// The actor that it happened to.
    uint64_t actor;
    /// The instigator, the attacker or an ability's target; or 0.
    uint64_t other;
    /// The tag, cue, definition or ability.
    uint64_t tag;
    /// The attribute.
    uint64_t attribute;
    /// The effect.
    uint64_t effect;
    /// The value before.
    double old_value;
    /// The value after, or the magnitude.
    double value;
    /// When it happened.
    uint64_t tick;
};

/// A world's settings and size. Set `size` before asking for it.
struct WorldInfo {
    /// The size of this struct, in bytes.
    uint32_t size;
    /// How many actors are alive.
    uint32_t actors;
    /// One more than the highest slot that has been used.
    uint32_t slots;
    /// The fixed capacity; 0 if the world grows.
    uint32_t capacity;
    /// How many lasting effects are active.
    uint32_t effects;
    /// How many ability payloads are waiting.
    uint32_t payloads;
    /// How many AI scores each actor has.
    uint32_t score_slots;
    /// The tick rate.
    uint32_t ticks_per_second;
    /// The most threads that a bulk call uses.
    uint32_t threads;
    /// The `ATTUNE_ISA_` in use.
    uint32_t instruction_set;
    /// 1 for a client world.
    uint32_t client;
    /// Always 0.
    uint32_t reserved;
    /// The present time.
    uint64_t tick;
    /// The memory that the world holds.
    uint64_t memory_bytes;
};

/// What a step did.
struct StepResult {
    /// How many ticks passed.
    uint64_t ticks;
    /// How many ability payloads landed.
    uint64_t payloads_fired;
    /// How many effects ran out.
    uint64_t effects_expired;
};

/// An active effect.
struct EffectInfo {
    /// Its handle.
    uint64_t effect;
    /// The actor that it is on.
    uint64_t actor;
    /// The actor that caused it, or 0.
    uint64_t instigator;
    /// Its definition; 0 if it is ad hoc.
    uint64_t definition;
    /// The attribute of its first lasting modifier, or 0.
    uint64_t attribute;
    /// The first tag that it grants, or 0.
    uint64_t grant;
    /// The magnitude of its first modifier, for one stack.
    double magnitude;
    /// The level that it was applied at.
    double level;
    /// When it expires, or `ATTUNE_FOREVER`.
    uint64_t end_tick;
    /// The time until then; infinite if it never expires.
    double seconds_left;
    /// The `ATTUNE_OP_` of its first modifier.
    uint32_t op;
    /// The `ATTUNE_FIELD_` of its first modifier.
    uint32_t field;
    /// How many stacks it has.
    uint32_t stacks;
    /// 1 while its ongoing requirement is not met.
    uint32_t suspended;
    /// The `ATTUNE_SET_` that `grant` is in.
    uint32_t grant_set;
    /// The stack id of an ad hoc effect that stacks, or -1.
    int32_t stack_id;
};

/// A tag that an actor holds.
struct TagInfo {
    /// The tag.
    uint64_t tag;
    /// How many effects grant it, plus 1 if it is a base tag.
    uint32_t count;
    /// 1 if it was added directly, and so outlasts every effect.
    uint32_t is_base;
    /// For a cue, the highest stack count among the effects behind it.
    uint32_t stacks;
    /// Always 0.
    uint32_t reserved;
};

/// The values of one attribute, in place, indexed by slot. An actor's slot is its handle's low 32 bits.
struct ColumnView {
    /// `slots` elements of the type that `storage` names.
    const void *values;
    /// For each slot, the high 32 bits of its actor's handle. It is odd while the actor lives.
    const uint32_t *generations;
    /// One bit for each slot, lowest first, set if its actor has the attribute. Null if all do.
    const uint64_t *present;
    /// Add this to a stored number to get the value.
    double offset;
    /// An `ATTUNE_STORAGE_` constant.
    uint32_t storage;
    /// How many slots may be read.
    uint32_t slots;
};

/// Any one of an attribute's four values, in place.
struct FieldView {
    /// The values.
    ColumnView column;
    /// A bit for each slot, lowest first, set while only `attune_attribute_get` has its value: the base of a pool with
    /// modifiers. Null if the column holds them all.
    const uint64_t *elsewhere;
};

/// What the magnitude hook is asked.
struct MagnitudeQuery {
    /// The actor that the effect is on.
    uint64_t target;
    /// The actor that caused it, or 0.
    uint64_t instigator;
    /// The effect's definition.
    uint64_t definition;
    /// The attribute that the modifier changes.
    uint64_t attribute;
    /// The level that the effect was applied at.
    double level;
    /// The magnitude that the definition gives.
    double magnitude;
};

/// What a hit did.
struct DamageResult {
    /// How much shields took.
    double absorbed;
    /// How much health was lost.
    double dealt;
    /// 1 if the hit killed.
    uint32_t killed;
    /// An `ATTUNE_OUTCOME_` constant.
    uint32_t outcome;
};

/// Where an actor stands with one ability.
struct AbilityState {
    /// 1 if the actor has been granted it.
    uint32_t granted;
    /// 1 while it is being cast or channelled.
    uint32_t active;
    /// How many charges are ready.
    uint32_t charges;
    /// The most charges that it holds; 0 if it uses none.
    uint32_t max_charges;
    /// The time until the cooldown ends.
    double cooldown_seconds;
    /// The time until the next charge returns.
    double recharge_seconds;
    /// The time until the cast or channel ends.
    double active_seconds;
};

/// One step on the way from an attribute's base value to its current one.
struct ExplainLine {
    /// `ATTUNE_EXPLAIN_BASE`, `_MODIFIER`, `_MIN`, `_MAX` or `_RESULT`.
    uint32_t kind;
    /// A modifier's `ATTUNE_OP_`.
    uint32_t op;
    /// The `ATTUNE_FIELD_` that a modifier changes.
    uint32_t field;
    /// A modifier's stacks.
    uint32_t stacks;
    /// The value, or a modifier's magnitude with its stacks counted.
    double value;
    /// The effect behind a modifier.
    uint64_t effect;
    /// That effect's definition, or the attribute that a cap follows; or 0.
    uint64_t name;
    /// That effect's instigator, or 0.
    uint64_t source;
    /// `ATTUNE_EXPLAIN_COUNTED`, `_SUSPENDED` or `_OUTRANKED`.
    uint32_t state;
    /// Always 0.
    uint32_t reserved;
};

// Each struct has the layout of its C twin. `to_c` and `from_c` convert a pointer for a call, or in a callback.

static_assert(sizeof(WorldOptions) == sizeof(attune_world_options_t), "layout");
static_assert(offsetof(WorldOptions, size) == offsetof(attune_world_options_t, size), "layout");
static_assert(offsetof(WorldOptions, capacity) == offsetof(attune_world_options_t, capacity), "layout");
static_assert(offsetof(WorldOptions, score_slots) == offsetof(attune_world_options_t, score_slots), "layout");
static_assert(offsetof(WorldOptions, ticks_per_second) == offsetof(attune_world_options_t, ticks_per_second), "layout");
static_assert(offsetof(WorldOptions, seed) == offsetof(attune_world_options_t, seed), "layout");
static_assert(offsetof(WorldOptions, client) == offsetof(attune_world_options_t, client), "layout");
static_assert(offsetof(WorldOptions, threads) == offsetof(attune_world_options_t, threads), "layout");
static_assert(offsetof(WorldOptions, instruction_set) == offsetof(attune_world_options_t, instruction_set), "layout");
static_assert(offsetof(WorldOptions, reserved) == offsetof(attune_world_options_t, reserved), "layout");
inline attune_world_options_t *to_c(WorldOptions *p) { return reinterpret_cast<attune_world_options_t *>(p); }
inline const attune_world_options_t *to_c(const WorldOptions *p) { return reinterpret_cast<const attune_world_options_t *>(p); }
inline WorldOptions *from_c(attune_world_options_t *p) { return reinterpret_cast<WorldOptions *>(p); }
inline const WorldOptions *from_c(const attune_world_options_t *p) { return reinterpret_cast<const WorldOptions *>(p); }

static_assert(sizeof(Condition) == sizeof(attune_condition_t), "layout");
static_assert(offsetof(Condition, tag) == offsetof(attune_condition_t, tag), "layout");
static_assert(offsetof(Condition, compare_tag) == offsetof(attune_condition_t, compare_tag), "layout");
static_assert(offsetof(Condition, compare_value) == offsetof(attune_condition_t, compare_value), "layout");
static_assert(offsetof(Condition, test) == offsetof(attune_condition_t, test), "layout");
static_assert(offsetof(Condition, match) == offsetof(attune_condition_t, match), "layout");
static_assert(offsetof(Condition, logic) == offsetof(attune_condition_t, logic), "layout");
static_assert(offsetof(Condition, reserved) == offsetof(attune_condition_t, reserved), "layout");
inline attune_condition_t *to_c(Condition *p) { return reinterpret_cast<attune_condition_t *>(p); }
inline const attune_condition_t *to_c(const Condition *p) { return reinterpret_cast<const attune_condition_t *>(p); }
inline Condition *from_c(attune_condition_t *p) { return reinterpret_cast<Condition *>(p); }
inline const Condition *from_c(const attune_condition_t *p) { return reinterpret_cast<const Condition *>(p); }

static_assert(sizeof(AttributeValue) == sizeof(attune_attribute_value_t), "layout");
static_assert(offsetof(AttributeValue, attribute) == offsetof(attune_attribute_value_t, attribute), "layout");
static_assert(offsetof(AttributeValue, value) == offsetof(attune_attribute_value_t, value), "layout");
inline attune_attribute_value_t *to_c(AttributeValue *p) { return reinterpret_cast<attune_attribute_value_t *>(p); }
inline const attune_attribute_value_t *to_c(const AttributeValue *p) { return reinterpret_cast<const attune_attribute_value_t *>(p); }
inline AttributeValue *from_c(attune_attribute_value_t *p) { return reinterpret_cast<AttributeValue *>(p); }
inline const AttributeValue *from_c(const attune_attribute_value_t *p) { return reinterpret_cast<const AttributeValue *>(p); }

static_assert(sizeof(AttributeDesc) == sizeof(attune_attribute_desc_t), "layout");
static_assert(offsetof(AttributeDesc, size) == offsetof(attune_attribute_desc_t, size), "layout");
static_assert(offsetof(AttributeDesc, value_type) == offsetof(attune_attribute_desc_t, value_type), "layout");
static_assert(offsetof(AttributeDesc, name) == offsetof(attune_attribute_desc_t, name), "layout");
static_assert(offsetof(AttributeDesc, min) == offsetof(attune_attribute_desc_t, min), "layout");
static_assert(offsetof(AttributeDesc, max) == offsetof(attune_attribute_desc_t, max), "layout");
static_assert(offsetof(AttributeDesc, initial) == offsetof(attune_attribute_desc_t, initial), "layout");
static_assert(offsetof(AttributeDesc, flags) == offsetof(attune_attribute_desc_t, flags), "layout");
static_assert(offsetof(AttributeDesc, storage) == offsetof(attune_attribute_desc_t, storage), "layout");
inline attune_attribute_desc_t *to_c(AttributeDesc *p) { return reinterpret_cast<attune_attribute_desc_t *>(p); }
inline const attune_attribute_desc_t *to_c(const AttributeDesc *p) { return reinterpret_cast<const attune_attribute_desc_t *>(p); }
inline AttributeDesc *from_c(attune_attribute_desc_t *p) { return reinterpret_cast<AttributeDesc *>(p); }
inline const AttributeDesc *from_c(const attune_attribute_desc_t *p) { return reinterpret_cast<const AttributeDesc *>(p); }

static_assert(sizeof(Modifier) == sizeof(attune_modifier_t), "layout");
static_assert(offsetof(Modifier, attribute) == offsetof(attune_modifier_t, attribute), "layout");
static_assert(offsetof(Modifier, magnitude) == offsetof(attune_modifier_t, magnitude), "layout");
static_assert(offsetof(Modifier, op) == offsetof(attune_modifier_t, op), "layout");
static_assert(offsetof(Modifier, field) == offsetof(attune_modifier_t, field), "layout");
inline attune_modifier_t *to_c(Modifier *p) { return reinterpret_cast<attune_modifier_t *>(p); }
inline const attune_modifier_t *to_c(const Modifier *p) { return reinterpret_cast<const attune_modifier_t *>(p); }
inline Modifier *from_c(attune_modifier_t *p) { return reinterpret_cast<Modifier *>(p); }
inline const Modifier *from_c(const attune_modifier_t *p) { return reinterpret_cast<const Modifier *>(p); }

static_assert(sizeof(EffectDesc) == sizeof(attune_effect_desc_t), "layout");
static_assert(offsetof(EffectDesc, size) == offsetof(attune_effect_desc_t, size), "layout");
static_assert(offsetof(EffectDesc, duration_type) == offsetof(attune_effect_desc_t, duration_type), "layout");
static_assert(offsetof(EffectDesc, name) == offsetof(attune_effect_desc_t, name), "layout");
static_assert(offsetof(EffectDesc, parent) == offsetof(attune_effect_desc_t, parent), "layout");
static_assert(offsetof(EffectDesc, asset_tag) == offsetof(attune_effect_desc_t, asset_tag), "layout");
static_assert(offsetof(EffectDesc, blocked_cue) == offsetof(attune_effect_desc_t, blocked_cue), "layout");
static_assert(offsetof(EffectDesc, duration_seconds) == offsetof(attune_effect_desc_t, duration_seconds), "layout");
static_assert(offsetof(EffectDesc, period_seconds) == offsetof(attune_effect_desc_t, period_seconds), "layout");
static_assert(offsetof(EffectDesc, chance) == offsetof(attune_effect_desc_t, chance), "layout");
static_assert(offsetof(EffectDesc, stacking) == offsetof(attune_effect_desc_t, stacking), "layout");
static_assert(offsetof(EffectDesc, max_stacks) == offsetof(attune_effect_desc_t, max_stacks), "layout");
static_assert(offsetof(EffectDesc, flags) == offsetof(attune_effect_desc_t, flags), "layout");
static_assert(offsetof(EffectDesc, modifier_count) == offsetof(attune_effect_desc_t, modifier_count), "layout");
static_assert(offsetof(EffectDesc, modifiers) == offsetof(attune_effect_desc_t, modifiers), "layout");
static_assert(offsetof(EffectDesc, granted_tags) == offsetof(attune_effect_desc_t, granted_tags), "layout");
static_assert(offsetof(EffectDesc, cues) == offsetof(attune_effect_desc_t, cues), "layout");
static_assert(offsetof(EffectDesc, required_tags) == offsetof(attune_effect_desc_t, required_tags), "layout");
static_assert(offsetof(EffectDesc, blocking_tags) == offsetof(attune_effect_desc_t, blocking_tags), "layout");
static_assert(offsetof(EffectDesc, removes) == offsetof(attune_effect_desc_t, removes), "layout");
static_assert(offsetof(EffectDesc, granted_tag_count) == offsetof(attune_effect_desc_t, granted_tag_count), "layout");
static_assert(offsetof(EffectDesc, cue_count) == offsetof(attune_effect_desc_t, cue_count), "layout");
static_assert(offsetof(EffectDesc, required_tag_count) == offsetof(attune_effect_desc_t, required_tag_count), "layout");
static_assert(offsetof(EffectDesc, blocking_tag_count) == offsetof(attune_effect_desc_t, blocking_tag_count), "layout");
static_assert(offsetof(EffectDesc, remove_count) == offsetof(attune_effect_desc_t, remove_count), "layout");
static_assert(offsetof(EffectDesc, reserved) == offsetof(attune_effect_desc_t, reserved), "layout");
inline attune_effect_desc_t *to_c(EffectDesc *p) { return reinterpret_cast<attune_effect_desc_t *>(p); }
inline const attune_effect_desc_t *to_c(const EffectDesc *p) { return reinterpret_cast<const attune_effect_desc_t *>(p); }
inline EffectDesc *from_c(attune_effect_desc_t *p) { return reinterpret_cast<EffectDesc *>(p); }
inline const EffectDesc *from_c(const attune_effect_desc_t *p) { return reinterpret_cast<const EffectDesc *>(p); }

static_assert(sizeof(ClampRule) == sizeof(attune_clamp_rule_t), "layout");
static_assert(offsetof(ClampRule, attribute) == offsetof(attune_clamp_rule_t, attribute), "layout");
static_assert(offsetof(ClampRule, max_attribute) == offsetof(attune_clamp_rule_t, max_attribute), "layout");
static_assert(offsetof(ClampRule, min) == offsetof(attune_clamp_rule_t, min), "layout");
static_assert(offsetof(ClampRule, max) == offsetof(attune_clamp_rule_t, max), "layout");
static_assert(offsetof(ClampRule, flags) == offsetof(attune_clamp_rule_t, flags), "layout");
static_assert(offsetof(ClampRule, reserved) == offsetof(attune_clamp_rule_t, reserved), "layout");
inline attune_clamp_rule_t *to_c(ClampRule *p) { return reinterpret_cast<attune_clamp_rule_t *>(p); }
inline const attune_clamp_rule_t *to_c(const ClampRule *p) { return reinterpret_cast<const attune_clamp_rule_t *>(p); }
inline ClampRule *from_c(attune_clamp_rule_t *p) { return reinterpret_cast<ClampRule *>(p); }
inline const ClampRule *from_c(const attune_clamp_rule_t *p) { return reinterpret_cast<const ClampRule *>(p); }

static_assert(sizeof(TriggerRule) == sizeof(attune_trigger_rule_t), "layout");
static_assert(offsetof(TriggerRule, attribute) == offsetof(attune_trigger_rule_t, attribute), "layout");
static_assert(offsetof(TriggerRule, event) == offsetof(attune_trigger_rule_t, event), "layout");
static_assert(offsetof(TriggerRule, threshold) == offsetof(attune_trigger_rule_t, threshold), "layout");
static_assert(offsetof(TriggerRule, comparison) == offsetof(attune_trigger_rule_t, comparison), "layout");
static_assert(offsetof(TriggerRule, reserved) == offsetof(attune_trigger_rule_t, reserved), "layout");
inline attune_trigger_rule_t *to_c(TriggerRule *p) { return reinterpret_cast<attune_trigger_rule_t *>(p); }
inline const attune_trigger_rule_t *to_c(const TriggerRule *p) { return reinterpret_cast<const attune_trigger_rule_t *>(p); }
inline TriggerRule *from_c(attune_trigger_rule_t *p) { return reinterpret_cast<TriggerRule *>(p); }
inline const TriggerRule *from_c(const attune_trigger_rule_t *p) { return reinterpret_cast<const TriggerRule *>(p); }

static_assert(sizeof(ProfileDesc) == sizeof(attune_profile_desc_t), "layout");
static_assert(offsetof(ProfileDesc, size) == offsetof(attune_profile_desc_t, size), "layout");
static_assert(offsetof(ProfileDesc, reserved) == offsetof(attune_profile_desc_t, reserved), "layout");
static_assert(offsetof(ProfileDesc, name) == offsetof(attune_profile_desc_t, name), "layout");
static_assert(offsetof(ProfileDesc, values) == offsetof(attune_profile_desc_t, values), "layout");
static_assert(offsetof(ProfileDesc, clamps) == offsetof(attune_profile_desc_t, clamps), "layout");
static_assert(offsetof(ProfileDesc, triggers) == offsetof(attune_profile_desc_t, triggers), "layout");
static_assert(offsetof(ProfileDesc, base_tags) == offsetof(attune_profile_desc_t, base_tags), "layout");
static_assert(offsetof(ProfileDesc, value_count) == offsetof(attune_profile_desc_t, value_count), "layout");
static_assert(offsetof(ProfileDesc, clamp_count) == offsetof(attune_profile_desc_t, clamp_count), "layout");
static_assert(offsetof(ProfileDesc, trigger_count) == offsetof(attune_profile_desc_t, trigger_count), "layout");
static_assert(offsetof(ProfileDesc, base_tag_count) == offsetof(attune_profile_desc_t, base_tag_count), "layout");
inline attune_profile_desc_t *to_c(ProfileDesc *p) { return reinterpret_cast<attune_profile_desc_t *>(p); }
inline const attune_profile_desc_t *to_c(const ProfileDesc *p) { return reinterpret_cast<const attune_profile_desc_t *>(p); }
inline ProfileDesc *from_c(attune_profile_desc_t *p) { return reinterpret_cast<ProfileDesc *>(p); }
inline const ProfileDesc *from_c(const attune_profile_desc_t *p) { return reinterpret_cast<const ProfileDesc *>(p); }

static_assert(sizeof(AbilityDesc) == sizeof(attune_ability_desc_t), "layout");
static_assert(offsetof(AbilityDesc, size) == offsetof(attune_ability_desc_t, size), "layout");
static_assert(offsetof(AbilityDesc, payload_op) == offsetof(attune_ability_desc_t, payload_op), "layout");
static_assert(offsetof(AbilityDesc, name) == offsetof(attune_ability_desc_t, name), "layout");
static_assert(offsetof(AbilityDesc, cost_attribute) == offsetof(attune_ability_desc_t, cost_attribute), "layout");
static_assert(offsetof(AbilityDesc, cooldown_tag) == offsetof(attune_ability_desc_t, cooldown_tag), "layout");
static_assert(offsetof(AbilityDesc, activate_cue) == offsetof(attune_ability_desc_t, activate_cue), "layout");
static_assert(offsetof(AbilityDesc, payload_attribute) == offsetof(attune_ability_desc_t, payload_attribute), "layout");
static_assert(offsetof(AbilityDesc, payload_cue) == offsetof(attune_ability_desc_t, payload_cue), "layout");
static_assert(offsetof(AbilityDesc, cost) == offsetof(attune_ability_desc_t, cost), "layout");
static_assert(offsetof(AbilityDesc, payload_magnitude) == offsetof(attune_ability_desc_t, payload_magnitude), "layout");
static_assert(offsetof(AbilityDesc, cooldown_ticks) == offsetof(attune_ability_desc_t, cooldown_ticks), "layout");
static_assert(offsetof(AbilityDesc, payload_delay_ticks) == offsetof(attune_ability_desc_t, payload_delay_ticks), "layout");
static_assert(offsetof(AbilityDesc, requirement) == offsetof(attune_ability_desc_t, requirement), "layout");
static_assert(offsetof(AbilityDesc, requirement_count) == offsetof(attune_ability_desc_t, requirement_count), "layout");
static_assert(offsetof(AbilityDesc, reserved) == offsetof(attune_ability_desc_t, reserved), "layout");
inline attune_ability_desc_t *to_c(AbilityDesc *p) { return reinterpret_cast<attune_ability_desc_t *>(p); }
inline const attune_ability_desc_t *to_c(const AbilityDesc *p) { return reinterpret_cast<const attune_ability_desc_t *>(p); }
inline AbilityDesc *from_c(attune_ability_desc_t *p) { return reinterpret_cast<AbilityDesc *>(p); }
inline const AbilityDesc *from_c(const attune_ability_desc_t *p) { return reinterpret_cast<const AbilityDesc *>(p); }

static_assert(sizeof(LastingDesc) == sizeof(attune_lasting_desc_t), "layout");
static_assert(offsetof(LastingDesc, size) == offsetof(attune_lasting_desc_t, size), "layout");
static_assert(offsetof(LastingDesc, op) == offsetof(attune_lasting_desc_t, op), "layout");
static_assert(offsetof(LastingDesc, attribute) == offsetof(attune_lasting_desc_t, attribute), "layout");
static_assert(offsetof(LastingDesc, magnitude) == offsetof(attune_lasting_desc_t, magnitude), "layout");
static_assert(offsetof(LastingDesc, ticks) == offsetof(attune_lasting_desc_t, ticks), "layout");
static_assert(offsetof(LastingDesc, field) == offsetof(attune_lasting_desc_t, field), "layout");
static_assert(offsetof(LastingDesc, grant_set) == offsetof(attune_lasting_desc_t, grant_set), "layout");
static_assert(offsetof(LastingDesc, grant) == offsetof(attune_lasting_desc_t, grant), "layout");
static_assert(offsetof(LastingDesc, asset_tag) == offsetof(attune_lasting_desc_t, asset_tag), "layout");
static_assert(offsetof(LastingDesc, blocked_cue) == offsetof(attune_lasting_desc_t, blocked_cue), "layout");
static_assert(offsetof(LastingDesc, stack_id) == offsetof(attune_lasting_desc_t, stack_id), "layout");
static_assert(offsetof(LastingDesc, stack_limit) == offsetof(attune_lasting_desc_t, stack_limit), "layout");
static_assert(offsetof(LastingDesc, refresh) == offsetof(attune_lasting_desc_t, refresh), "layout");
static_assert(offsetof(LastingDesc, ongoing_count) == offsetof(attune_lasting_desc_t, ongoing_count), "layout");
static_assert(offsetof(LastingDesc, ongoing) == offsetof(attune_lasting_desc_t, ongoing), "layout");
inline attune_lasting_desc_t *to_c(LastingDesc *p) { return reinterpret_cast<attune_lasting_desc_t *>(p); }
inline const attune_lasting_desc_t *to_c(const LastingDesc *p) { return reinterpret_cast<const attune_lasting_desc_t *>(p); }
inline LastingDesc *from_c(attune_lasting_desc_t *p) { return reinterpret_cast<LastingDesc *>(p); }
inline const LastingDesc *from_c(const attune_lasting_desc_t *p) { return reinterpret_cast<const LastingDesc *>(p); }

static_assert(sizeof(NamedValue) == sizeof(attune_named_value_t), "layout");
static_assert(offsetof(NamedValue, name) == offsetof(attune_named_value_t, name), "layout");
static_assert(offsetof(NamedValue, value) == offsetof(attune_named_value_t, value), "layout");
inline attune_named_value_t *to_c(NamedValue *p) { return reinterpret_cast<attune_named_value_t *>(p); }
inline const attune_named_value_t *to_c(const NamedValue *p) { return reinterpret_cast<const attune_named_value_t *>(p); }
inline NamedValue *from_c(attune_named_value_t *p) { return reinterpret_cast<NamedValue *>(p); }
inline const NamedValue *from_c(const attune_named_value_t *p) { return reinterpret_cast<const NamedValue *>(p); }

static_assert(sizeof(Application) == sizeof(attune_application_t), "layout");
static_assert(offsetof(Application, size) == offsetof(attune_application_t, size), "layout");
static_assert(offsetof(Application, value_count) == offsetof(attune_application_t, value_count), "layout");
static_assert(offsetof(Application, instigator) == offsetof(attune_application_t, instigator), "layout");
static_assert(offsetof(Application, level) == offsetof(attune_application_t, level), "layout");
static_assert(offsetof(Application, values) == offsetof(attune_application_t, values), "layout");
static_assert(offsetof(Application, flags) == offsetof(attune_application_t, flags), "layout");
static_assert(offsetof(Application, reserved) == offsetof(attune_application_t, reserved), "layout");
inline attune_application_t *to_c(Application *p) { return reinterpret_cast<attune_application_t *>(p); }
inline const attune_application_t *to_c(const Application *p) { return reinterpret_cast<const attune_application_t *>(p); }
inline Application *from_c(attune_application_t *p) { return reinterpret_cast<Application *>(p); }
inline const Application *from_c(const attune_application_t *p) { return reinterpret_cast<const Application *>(p); }

static_assert(sizeof(Curve) == sizeof(attune_curve_t), "layout");
static_assert(offsetof(Curve, kind) == offsetof(attune_curve_t, kind), "layout");
static_assert(offsetof(Curve, invert) == offsetof(attune_curve_t, invert), "layout");
static_assert(offsetof(Curve, min) == offsetof(attune_curve_t, min), "layout");
static_assert(offsetof(Curve, max) == offsetof(attune_curve_t, max), "layout");
static_assert(offsetof(Curve, p0) == offsetof(attune_curve_t, p0), "layout");
static_assert(offsetof(Curve, p1) == offsetof(attune_curve_t, p1), "layout");
inline attune_curve_t *to_c(Curve *p) { return reinterpret_cast<attune_curve_t *>(p); }
inline const attune_curve_t *to_c(const Curve *p) { return reinterpret_cast<const attune_curve_t *>(p); }
inline Curve *from_c(attune_curve_t *p) { return reinterpret_cast<Curve *>(p); }
inline const Curve *from_c(const attune_curve_t *p) { return reinterpret_cast<const Curve *>(p); }

static_assert(sizeof(Consideration) == sizeof(attune_consideration_t), "layout");
static_assert(offsetof(Consideration, attribute) == offsetof(attune_consideration_t, attribute), "layout");
static_assert(offsetof(Consideration, curve) == offsetof(attune_consideration_t, curve), "layout");
static_assert(offsetof(Consideration, weight) == offsetof(attune_consideration_t, weight), "layout");
static_assert(offsetof(Consideration, reserved) == offsetof(attune_consideration_t, reserved), "layout");
inline attune_consideration_t *to_c(Consideration *p) { return reinterpret_cast<attune_consideration_t *>(p); }
inline const attune_consideration_t *to_c(const Consideration *p) { return reinterpret_cast<const attune_consideration_t *>(p); }
inline Consideration *from_c(attune_consideration_t *p) { return reinterpret_cast<Consideration *>(p); }
inline const Consideration *from_c(const attune_consideration_t *p) { return reinterpret_cast<const Consideration *>(p); }

static_assert(sizeof(Filter) == sizeof(attune_filter_t), "layout");
static_assert(offsetof(Filter, size) == offsetof(attune_filter_t, size), "layout");
static_assert(offsetof(Filter, kinds) == offsetof(attune_filter_t, kinds), "layout");
static_assert(offsetof(Filter, actor) == offsetof(attune_filter_t, actor), "layout");
static_assert(offsetof(Filter, subject) == offsetof(attune_filter_t, subject), "layout");
inline attune_filter_t *to_c(Filter *p) { return reinterpret_cast<attune_filter_t *>(p); }
inline const attune_filter_t *to_c(const Filter *p) { return reinterpret_cast<const attune_filter_t *>(p); }
inline Filter *from_c(attune_filter_t *p) { return reinterpret_cast<Filter *>(p); }
inline const Filter *from_c(const attune_filter_t *p) { return reinterpret_cast<const Filter *>(p); }

static_assert(sizeof(Event) == sizeof(attune_event_t), "layout");
static_assert(offsetof(Event, kind) == offsetof(attune_event_t, kind), "layout");
static_assert(offsetof(Event, flags) == offsetof(attune_event_t, flags), "layout");
static_assert(offsetof(Event, actor) == offsetof(attune_event_t, actor), "layout");
static_assert(offsetof(Event, other) == offsetof(attune_event_t, other), "layout");
static_assert(offsetof(Event, tag) == offsetof(attune_event_t, tag), "layout");
static_assert(offsetof(Event, attribute) == offsetof(attune_event_t, attribute), "layout");
static_assert(offsetof(Event, effect) == offsetof(attune_event_t, effect), "layout");
static_assert(offsetof(Event, old_value) == offsetof(attune_event_t, old_value), "layout");
static_assert(offsetof(Event, value) == offsetof(attune_event_t, value), "layout");
static_assert(offsetof(Event, tick) == offsetof(attune_event_t, tick), "layout");
inline attune_event_t *to_c(Event *p) { return reinterpret_cast<attune_event_t *>(p); }
inline const attune_event_t *to_c(const Event *p) { return reinterpret_cast<const attune_event_t *>(p); }
inline Event *from_c(attune_event_t *p) { return reinterpret_cast<Event *>(p); }
inline const Event *from_c(const attune_event_t *p) { return reinterpret_cast<const Event *>(p); }

static_assert(sizeof(WorldInfo) == sizeof(attune_world_info_t), "layout");
static_assert(offsetof(WorldInfo, size) == offsetof(attune_world_info_t, size), "layout");
static_assert(offsetof(WorldInfo, actors) == offsetof(attune_world_info_t, actors), "layout");
static_assert(offsetof(WorldInfo, slots) == offsetof(attune_world_info_t, slots), "layout");
static_assert(offsetof(WorldInfo, capacity) == offsetof(attune_world_info_t, capacity), "layout");
static_assert(offsetof(WorldInfo, effects) == offsetof(attune_world_info_t, effects), "layout");
static_assert(offsetof(WorldInfo, payloads) == offsetof(attune_world_info_t, payloads), "layout");
static_assert(offsetof(WorldInfo, score_slots) == offsetof(attune_world_info_t, score_slots), "layout");
static_assert(offsetof(WorldInfo, ticks_per_second) == offsetof(attune_world_info_t, ticks_per_second), "layout");
static_assert(offsetof(WorldInfo, threads) == offsetof(attune_world_info_t, threads), "layout");
static_assert(offsetof(WorldInfo, instruction_set) == offsetof(attune_world_info_t, instruction_set), "layout");
static_assert(offsetof(WorldInfo, client) == offsetof(attune_world_info_t, client), "layout");
static_assert(offsetof(WorldInfo, reserved) == offsetof(attune_world_info_t, reserved), "layout");
static_assert(offsetof(WorldInfo, tick) == offsetof(attune_world_info_t, tick), "layout");
static_assert(offsetof(WorldInfo, memory_bytes) == offsetof(attune_world_info_t, memory_bytes), "layout");
inline attune_world_info_t *to_c(WorldInfo *p) { return reinterpret_cast<attune_world_info_t *>(p); }
inline const attune_world_info_t *to_c(const WorldInfo *p) { return reinterpret_cast<const attune_world_info_t *>(p); }
inline WorldInfo *from_c(attune_world_info_t *p) { return reinterpret_cast<WorldInfo *>(p); }
inline const WorldInfo *from_c(const attune_world_info_t *p) { return reinterpret_cast<const WorldInfo *>(p); }

static_assert(sizeof(StepResult) == sizeof(attune_step_result_t), "layout");
static_assert(offsetof(StepResult, ticks) == offsetof(attune_step_result_t, ticks), "layout");
static_assert(offsetof(StepResult, payloads_fired) == offsetof(attune_step_result_t, payloads_fired), "layout");
static_assert(offsetof(StepResult, effects_expired) == offsetof(attune_step_result_t, effects_expired), "layout");
inline attune_step_result_t *to_c(StepResult *p) { return reinterpret_cast<attune_step_result_t *>(p); }
inline const attune_step_result_t *to_c(const StepResult *p) { return reinterpret_cast<const attune_step_result_t *>(p); }
inline StepResult *from_c(attune_step_result_t *p) { return reinterpret_cast<StepResult *>(p); }
inline const StepResult *from_c(const attune_step_result_t *p) { return reinterpret_cast<const StepResult *>(p); }

static_assert(sizeof(EffectInfo) == sizeof(attune_effect_info_t), "layout");
static_assert(offsetof(EffectInfo, effect) == offsetof(attune_effect_info_t, effect), "layout");
static_assert(offsetof(EffectInfo, actor) == offsetof(attune_effect_info_t, actor), "layout");
static_assert(offsetof(EffectInfo, instigator) == offsetof(attune_effect_info_t, instigator), "layout");
static_assert(offsetof(EffectInfo, definition) == offsetof(attune_effect_info_t, definition), "layout");
static_assert(offsetof(EffectInfo, attribute) == offsetof(attune_effect_info_t, attribute), "layout");
static_assert(offsetof(EffectInfo, grant) == offsetof(attune_effect_info_t, grant), "layout");
static_assert(offsetof(EffectInfo, magnitude) == offsetof(attune_effect_info_t, magnitude), "layout");
static_assert(offsetof(EffectInfo, level) == offsetof(attune_effect_info_t, level), "layout");
static_assert(offsetof(EffectInfo, end_tick) == offsetof(attune_effect_info_t, end_tick), "layout");
static_assert(offsetof(EffectInfo, seconds_left) == offsetof(attune_effect_info_t, seconds_left), "layout");
static_assert(offsetof(EffectInfo, op) == offsetof(attune_effect_info_t, op), "layout");
static_assert(offsetof(EffectInfo, field) == offsetof(attune_effect_info_t, field), "layout");
static_assert(offsetof(EffectInfo, stacks) == offsetof(attune_effect_info_t, stacks), "layout");
static_assert(offsetof(EffectInfo, suspended) == offsetof(attune_effect_info_t, suspended), "layout");
static_assert(offsetof(EffectInfo, grant_set) == offsetof(attune_effect_info_t, grant_set), "layout");
static_assert(offsetof(EffectInfo, stack_id) == offsetof(attune_effect_info_t, stack_id), "layout");
inline attune_effect_info_t *to_c(EffectInfo *p) { return reinterpret_cast<attune_effect_info_t *>(p); }
inline const attune_effect_info_t *to_c(const EffectInfo *p) { return reinterpret_cast<const attune_effect_info_t *>(p); }
inline EffectInfo *from_c(attune_effect_info_t *p) { return reinterpret_cast<EffectInfo *>(p); }
inline const EffectInfo *from_c(const attune_effect_info_t *p) { return reinterpret_cast<const EffectInfo *>(p); }

static_assert(sizeof(TagInfo) == sizeof(attune_tag_info_t), "layout");
static_assert(offsetof(TagInfo, tag) == offsetof(attune_tag_info_t, tag), "layout");
static_assert(offsetof(TagInfo, count) == offsetof(attune_tag_info_t, count), "layout");
static_assert(offsetof(TagInfo, is_base) == offsetof(attune_tag_info_t, is_base), "layout");
static_assert(offsetof(TagInfo, stacks) == offsetof(attune_tag_info_t, stacks), "layout");
static_assert(offsetof(TagInfo, reserved) == offsetof(attune_tag_info_t, reserved), "layout");
inline attune_tag_info_t *to_c(TagInfo *p) { return reinterpret_cast<attune_tag_info_t *>(p); }
inline const attune_tag_info_t *to_c(const TagInfo *p) { return reinterpret_cast<const attune_tag_info_t *>(p); }
inline TagInfo *from_c(attune_tag_info_t *p) { return reinterpret_cast<TagInfo *>(p); }
inline const TagInfo *from_c(const attune_tag_info_t *p) { return reinterpret_cast<const TagInfo *>(p); }

static_assert(sizeof(ColumnView) == sizeof(attune_column_view_t), "layout");
static_assert(offsetof(ColumnView, values) == offsetof(attune_column_view_t, values), "layout");
static_assert(offsetof(ColumnView, generations) == offsetof(attune_column_view_t, generations), "layout");
static_assert(offsetof(ColumnView, present) == offsetof(attune_column_view_t, present), "layout");
static_assert(offsetof(ColumnView, offset) == offsetof(attune_column_view_t, offset), "layout");
static_assert(offsetof(ColumnView, storage) == offsetof(attune_column_view_t, storage), "layout");
static_assert(offsetof(ColumnView, slots) == offsetof(attune_column_view_t, slots), "layout");
inline attune_column_view_t *to_c(ColumnView *p) { return reinterpret_cast<attune_column_view_t *>(p); }
inline const attune_column_view_t *to_c(const ColumnView *p) { return reinterpret_cast<const attune_column_view_t *>(p); }
inline ColumnView *from_c(attune_column_view_t *p) { return reinterpret_cast<ColumnView *>(p); }
inline const ColumnView *from_c(const attune_column_view_t *p) { return reinterpret_cast<const ColumnView *>(p); }

static_assert(sizeof(FieldView) == sizeof(attune_field_view_t), "layout");
static_assert(offsetof(FieldView, column) == offsetof(attune_field_view_t, column), "layout");
static_assert(offsetof(FieldView, elsewhere) == offsetof(attune_field_view_t, elsewhere), "layout");
inline attune_field_view_t *to_c(FieldView *p) { return reinterpret_cast<attune_field_view_t *>(p); }
inline const attune_field_view_t *to_c(const FieldView *p) { return reinterpret_cast<const attune_field_view_t *>(p); }
inline FieldView *from_c(attune_field_view_t *p) { return reinterpret_cast<FieldView *>(p); }
inline const FieldView *from_c(const attune_field_view_t *p) { return reinterpret_cast<const FieldView *>(p); }

static_assert(sizeof(MagnitudeQuery) == sizeof(attune_magnitude_query_t), "layout");
static_assert(offsetof(MagnitudeQuery, target) == offsetof(attune_magnitude_query_t, target), "layout");
static_assert(offsetof(MagnitudeQuery, instigator) == offsetof(attune_magnitude_query_t, instigator), "layout");
static_assert(offsetof(MagnitudeQuery, definition) == offsetof(attune_magnitude_query_t, definition), "layout");
static_assert(offsetof(MagnitudeQuery, attribute) == offsetof(attune_magnitude_query_t, attribute), "layout");
static_assert(offsetof(MagnitudeQuery, level) == offsetof(attune_magnitude_query_t, level), "layout");
static_assert(offsetof(MagnitudeQuery, magnitude) == offsetof(attune_magnitude_query_t, magnitude), "layout");
inline attune_magnitude_query_t *to_c(MagnitudeQuery *p) { return reinterpret_cast<attune_magnitude_query_t *>(p); }
inline const attune_magnitude_query_t *to_c(const MagnitudeQuery *p) { return reinterpret_cast<const attune_magnitude_query_t *>(p); }
inline MagnitudeQuery *from_c(attune_magnitude_query_t *p) { return reinterpret_cast<MagnitudeQuery *>(p); }
inline const MagnitudeQuery *from_c(const attune_magnitude_query_t *p) { return reinterpret_cast<const MagnitudeQuery *>(p); }

static_assert(sizeof(DamageResult) == sizeof(attune_damage_result_t), "layout");
static_assert(offsetof(DamageResult, absorbed) == offsetof(attune_damage_result_t, absorbed), "layout");
static_assert(offsetof(DamageResult, dealt) == offsetof(attune_damage_result_t, dealt), "layout");
static_assert(offsetof(DamageResult, killed) == offsetof(attune_damage_result_t, killed), "layout");
static_assert(offsetof(DamageResult, outcome) == offsetof(attune_damage_result_t, outcome), "layout");
inline attune_damage_result_t *to_c(DamageResult *p) { return reinterpret_cast<attune_damage_result_t *>(p); }
inline const attune_damage_result_t *to_c(const DamageResult *p) { return reinterpret_cast<const attune_damage_result_t *>(p); }
inline DamageResult *from_c(attune_damage_result_t *p) { return reinterpret_cast<DamageResult *>(p); }
inline const DamageResult *from_c(const attune_damage_result_t *p) { return reinterpret_cast<const DamageResult *>(p); }

static_assert(sizeof(AbilityState) == sizeof(attune_ability_state_t), "layout");
static_assert(offsetof(AbilityState, granted) == offsetof(attune_ability_state_t, granted), "layout");
static_assert(offsetof(AbilityState, active) == offsetof(attune_ability_state_t, active), "layout");
static_assert(offsetof(AbilityState, charges) == offsetof(attune_ability_state_t, charges), "layout");
static_assert(offsetof(AbilityState, max_charges) == offsetof(attune_ability_state_t, max_charges), "layout");
static_assert(offsetof(AbilityState, cooldown_seconds) == offsetof(attune_ability_state_t, cooldown_seconds), "layout");
static_assert(offsetof(AbilityState, recharge_seconds) == offsetof(attune_ability_state_t, recharge_seconds), "layout");
static_assert(offsetof(AbilityState, active_seconds) == offsetof(attune_ability_state_t, active_seconds), "layout");
inline attune_ability_state_t *to_c(AbilityState *p) { return reinterpret_cast<attune_ability_state_t *>(p); }
inline const attune_ability_state_t *to_c(const AbilityState *p) { return reinterpret_cast<const attune_ability_state_t *>(p); }
inline AbilityState *from_c(attune_ability_state_t *p) { return reinterpret_cast<AbilityState *>(p); }
inline const AbilityState *from_c(const attune_ability_state_t *p) { return reinterpret_cast<const AbilityState *>(p); }

static_assert(sizeof(ExplainLine) == sizeof(attune_explain_line_t), "layout");
static_assert(offsetof(ExplainLine, kind) == offsetof(attune_explain_line_t, kind), "layout");
static_assert(offsetof(ExplainLine, op) == offsetof(attune_explain_line_t, op), "layout");
static_assert(offsetof(ExplainLine, field) == offsetof(attune_explain_line_t, field), "layout");
static_assert(offsetof(ExplainLine, stacks) == offsetof(attune_explain_line_t, stacks), "layout");
static_assert(offsetof(ExplainLine, value) == offsetof(attune_explain_line_t, value), "layout");
static_assert(offsetof(ExplainLine, effect) == offsetof(attune_explain_line_t, effect), "layout");
static_assert(offsetof(ExplainLine, name) == offsetof(attune_explain_line_t, name), "layout");
static_assert(offsetof(ExplainLine, source) == offsetof(attune_explain_line_t, source), "layout");
static_assert(offsetof(ExplainLine, state) == offsetof(attune_explain_line_t, state), "layout");
static_assert(offsetof(ExplainLine, reserved) == offsetof(attune_explain_line_t, reserved), "layout");
inline attune_explain_line_t *to_c(ExplainLine *p) { return reinterpret_cast<attune_explain_line_t *>(p); }
inline const attune_explain_line_t *to_c(const ExplainLine *p) { return reinterpret_cast<const attune_explain_line_t *>(p); }
inline ExplainLine *from_c(attune_explain_line_t *p) { return reinterpret_cast<ExplainLine *>(p); }
inline const ExplainLine *from_c(const attune_explain_line_t *p) { return reinterpret_cast<const ExplainLine *>(p); }

}  // namespace attune
