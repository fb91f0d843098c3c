/*
 * Attune's C API: attributes, effects, tags, abilities, cues and utility AI. docs/c-api.md explains it at length.
 *
 * Handles    Worlds, actors, effects, tags and subscriptions are `uint64_t`, and 0 is none. A stale handle is an error.
 * Status     A call that can fail returns `ATTUNE_OK` or an `ATTUNE_ERROR_`, and `attune_last_error` says why. A failed
 *            call changes nothing, unless the error is about what it went on to cause: a cascade, a hook or a panic.
 * Pointers   A pointer may be null only where its function says so, or beside a length of 0. It need only be valid
 *            during the call. Outputs must not overlap other arguments.
 * Lists      Of `items, capacity, count`, `count` gets the full length and `items` as many as fit. Null and 0 ask for
 *            the length alone.
 * Text       UTF-8, with a length in bytes. `text, capacity, len` works like a list, and adds a NUL if there is room.
 * Structs    Zero a struct, then set `size`, if it has one, to its `sizeof`. Booleans are 0 or 1.
 * Threads    Any thread may call. Each world has its own lock.
 * Callbacks  They must return normally: no exception and no `longjmp` may leave one.
 * Hooks      In one, reads work and a write to one actor or effect is deferred. The rest give `ATTUNE_ERROR_IN_HOOK`.
 *
 * Generated from rust/ffi by `cargo xtask generate`. Do not edit.
 */

/* clang-format off */

#ifndef ATTUNE_H
#define ATTUNE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* =====================================================================================================================
 * Constants.
 */

/** The version of the ABI in this header. It rises only when code built against an older header would break. */
#define ATTUNE_ABI_VERSION 1u

/** A number of ticks that never runs out. */
#define ATTUNE_FOREVER 0xFFFFFFFFFFFFFFFFull

/** The most bytes in an acknowledgement. */
#define ATTUNE_MAX_ACK_BYTES 150u

/* What a call returns. A failed call leaves its reason in `attune_last_error`. */

/** Success. */
#define ATTUNE_OK 0
/** A null pointer, an unknown enum value, NaN, bad UTF-8 or another value that the call cannot take. */
#define ATTUNE_ERROR_INVALID_ARGUMENT 1
/** The world handle is null, stale or forged. */
#define ATTUNE_ERROR_INVALID_WORLD 2
/** The actor handle is null, stale or forged. */
#define ATTUNE_ERROR_INVALID_ACTOR 3
/** The effect handle is null, stale or forged. */
#define ATTUNE_ERROR_INVALID_EFFECT 4
/** No attribute or definition has this name. */
#define ATTUNE_ERROR_UNKNOWN_NAME 5
/** The attribute is declared, but this actor does not have it. */
#define ATTUNE_ERROR_MISSING_ATTRIBUTE 6
/** A definition is malformed, or refers to something that does not exist. */
#define ATTUNE_ERROR_INVALID_DEFINITION 7
/** A stated limit of size or count was passed. */
#define ATTUNE_ERROR_LIMIT 8
/** A world of fixed capacity has no free slot. */
#define ATTUNE_ERROR_WORLD_FULL 9
/** Reactions kept causing reactions. The call itself took effect; the rest of the chain was dropped. */
#define ATTUNE_ERROR_CASCADE_LIMIT 10
/** The call makes no sense for this world as it is. */
#define ATTUNE_ERROR_INVALID_STATE 11
/** A score slot or an index is out of range. */
#define ATTUNE_ERROR_OUT_OF_RANGE 12
/** A save or a packet is damaged, or too new. */
#define ATTUNE_ERROR_INVALID_DATA 13
/** The call cannot be made from inside a hook of this world. */
#define ATTUNE_ERROR_IN_HOOK 14
/** A fault in Attune ended this world. Only `attune_world_destroy` still works on it. */
#define ATTUNE_ERROR_PANIC 15

/* What became of an effect, an ability or a hit. A refusal is `ATTUNE_OK` with an outcome that says why. */

/** It took effect. */
#define ATTUNE_OUTCOME_APPLIED 0u
/** It refreshed, or added a stack to, an effect that was already active. */
#define ATTUNE_OUTCOME_STACKED 1u
/** It was asked for inside a hook, and is tried right after the write that called the hook. */
#define ATTUNE_OUTCOME_DEFERRED 2u
/** This is a client world, which ignores writes. */
#define ATTUNE_OUTCOME_NOT_AUTHORITY 3u
/** A required tag is absent, or the requirement is not met. */
#define ATTUNE_OUTCOME_MISSING_TAGS 4u
/** A blocking tag is present, or a running ability blocks it. */
#define ATTUNE_OUTCOME_BLOCKED 5u
/** The actor is immune to the asset tag. */
#define ATTUNE_OUTCOME_IMMUNE 6u
/** The chance roll failed. */
#define ATTUNE_OUTCOME_CHANCE 7u
/** The actor has not been granted the ability. */
#define ATTUNE_OUTCOME_NOT_GRANTED 8u
/** The actor cannot pay the cost. */
#define ATTUNE_OUTCOME_CANNOT_AFFORD 9u
/** The ability is cooling down. */
#define ATTUNE_OUTCOME_ON_COOLDOWN 10u
/** The ability has no charge left. */
#define ATTUNE_OUTCOME_NO_CHARGES 11u
/** The target is missing, or does not meet the ability's target rules. */
#define ATTUNE_OUTCOME_BAD_TARGET 12u
/** The ability is already being cast. */
#define ATTUNE_OUTCOME_BUSY 13u

/* The kind of number that an attribute holds. */

/** Whole numbers, rounded half to even and stored at the narrowest width that fits the range. */
#define ATTUNE_VALUE_TYPE_INTEGRAL 0u
/** Single precision. */
#define ATTUNE_VALUE_TYPE_F32 1u
/** Double precision. */
#define ATTUNE_VALUE_TYPE_F64 2u

/* The element type of an attribute's column. */

/** `uint8_t`. */
#define ATTUNE_STORAGE_U8 0u
/** `uint16_t`. */
#define ATTUNE_STORAGE_U16 1u
/** `uint32_t`. */
#define ATTUNE_STORAGE_U32 2u
/** `float`. */
#define ATTUNE_STORAGE_F32 3u
/** `double`. */
#define ATTUNE_STORAGE_F64 4u

/* One of the four values of an attribute. */

/** The value with every modifier and cap applied. */
#define ATTUNE_FIELD_CURRENT 0u
/** The lower cap. */
#define ATTUNE_FIELD_MIN 1u
/** The upper cap. */
#define ATTUNE_FIELD_MAX 2u
/** The value before lasting modifiers. */
#define ATTUNE_FIELD_BASE 3u

/* How a magnitude combines with a value. */

/** Adds the magnitude. */
#define ATTUNE_OP_ADD 0u
/** Multiplies by the magnitude. Lasting ones compound. */
#define ATTUNE_OP_MULTIPLY 1u
/** Replaces the value. Of the lasting ones, the newest wins. */
#define ATTUNE_OP_OVERRIDE 2u
/** Adds a fraction of the value: 0.25 is +25%. Lasting ones are summed before they multiply. */
#define ATTUNE_OP_ADD_PERCENT 3u

/* What a new stack does to the timer of an ad hoc effect. */

/** Restarts it with the new duration. */
#define ATTUNE_REFRESH_DURATION 0u
/** Keeps whichever ends later. */
#define ATTUNE_REFRESH_KEEP_LONGEST 1u
/** Leaves it alone. */
#define ATTUNE_REFRESH_KEEP_EXISTING 2u

/* How long a defined effect lasts. */

/** It changes its attributes once and leaves nothing behind. */
#define ATTUNE_DURATION_INSTANT 0u
/** It ends after its duration. */
#define ATTUNE_DURATION_TIMED 1u
/** It stays until it is removed. */
#define ATTUNE_DURATION_INFINITE 2u

/* What applying a defined effect does when it is already active. */

/** Adds a separate effect. */
#define ATTUNE_STACKING_NONE 0u
/** Restarts the active one's timer. */
#define ATTUNE_STACKING_REFRESH 1u
/** Adds a stack, up to the limit, and restarts the timer. */
#define ATTUNE_STACKING_ADD_STACK 2u

/* How a value follows a change of its maximum. */

/** It keeps its share of the maximum. */
#define ATTUNE_ADJUST_PROPORTIONAL 0u
/** It moves as far as the maximum does. */
#define ATTUNE_ADJUST_DELTA 1u

/* When a trigger's condition is met. */

/** The value is at or below the threshold. */
#define ATTUNE_THRESHOLD_AT_MOST 0u
/** The value is at or above the threshold. */
#define ATTUNE_THRESHOLD_AT_LEAST 1u
/** The value equals the threshold: exactly for an integral, else within a millionth. */
#define ATTUNE_THRESHOLD_EQUAL 2u

/* Which held tags answer a query. */

/** Only the tag itself. */
#define ATTUNE_MATCH_EXACT 0u
/** The tag and any below it: `State.Stunned.Hard` answers `State.Stunned`. */
#define ATTUNE_MATCH_HIERARCHICAL 1u

/* How a condition joins its neighbour in a list. */

/** Both hold. */
#define ATTUNE_LOGIC_AND 0u
/** At least one holds. */
#define ATTUNE_LOGIC_OR 1u
/** Exactly one holds. */
#define ATTUNE_LOGIC_XOR 2u

/*
 * What a condition asks about its tag. The numeric tests compare how many times it is held with `compare_value`, or
 * with the count of `compare_tag` if that is not 0.
 */

/** The actor has the tag. */
#define ATTUNE_TEST_EXISTS 0u
/** The actor lacks the tag. */
#define ATTUNE_TEST_NOT_EXISTS 1u
/** The count is equal. */
#define ATTUNE_TEST_EQUAL 2u
/** The count differs. */
#define ATTUNE_TEST_NOT_EQUAL 3u
/** The count is lower. */
#define ATTUNE_TEST_LESS 4u
/** The count is not higher. */
#define ATTUNE_TEST_LESS_EQUAL 5u
/** The count is higher. */
#define ATTUNE_TEST_GREATER 6u
/** The count is not lower. */
#define ATTUNE_TEST_GREATER_EQUAL 7u
/** A held tag that matches is below `compare_tag`. */
#define ATTUNE_TEST_IS_MEMBER_OF 8u
/** A held tag that matches is above `compare_tag`. */
#define ATTUNE_TEST_IS_PARENT_OF 9u
/** A held tag that matches is `compare_tag`. */
#define ATTUNE_TEST_IS_EXACTLY 10u

/* One of an actor's four counted sets of tags. */

/** Its active tags, which conditions and requirements test. */
#define ATTUNE_SET_STATUS 0u
/** The cues that its lasting effects show. */
#define ATTUNE_SET_CUE 1u
/** The asset tags that it is immune to. */
#define ATTUNE_SET_IMMUNITY 2u
/** The abilities that it has been granted. */
#define ATTUNE_SET_ABILITY 3u

/* How considerations combine into one score. */

/** Their product. */
#define ATTUNE_AGGREGATE_PRODUCT 0u
/** Their sum, each times its weight. */
#define ATTUNE_AGGREGATE_WEIGHTED_SUM 1u

/* The shape of a response curve. Its input `t` is the value scaled from `min` and `max` to 0 and 1. */

/** A line of slope `p0` and intercept `p1`. */
#define ATTUNE_CURVE_LINEAR 0u
/** `t` to the whole power `p0`, from 0 to 16. */
#define ATTUNE_CURVE_POWER 1u
/** An S from 0 to 1. */
#define ATTUNE_CURVE_SMOOTHSTEP 2u
/** 1 from `p0` on, and 0 below it. */
#define ATTUNE_CURVE_THRESHOLD 3u

/* A set of vector instructions. All of them give the same bits. */

/** The best that the processor has. */
#define ATTUNE_ISA_AUTO 0u
/** None. */
#define ATTUNE_ISA_SCALAR 1u
/** x86 SSE2. */
#define ATTUNE_ISA_SSE2 2u
/** x86 AVX2. */
#define ATTUNE_ISA_AVX2 3u
/** Arm NEON. */
#define ATTUNE_ISA_NEON 4u

/* A kind of definition. Each kind has its own names. */

/** Attributes. */
#define ATTUNE_DEFINITION_ATTRIBUTE 0u
/** Effects. */
#define ATTUNE_DEFINITION_EFFECT 1u
/** Abilities. */
#define ATTUNE_DEFINITION_ABILITY 2u
/** Profiles. */
#define ATTUNE_DEFINITION_PROFILE 3u

/* The kinds of event, as bits. Each lists the fields that it sets besides `actor` and `tick`. */

/** Current moved: `attribute`, `old_value` and `value`. */
#define ATTUNE_EVENT_ATTRIBUTE_CHANGED 1u
/** A trigger fired or an event was sent: `tag`, `attribute`, `other` and `value`. */
#define ATTUNE_EVENT_GAMEPLAY 2u
/** The count of `tag` rose from 0. */
#define ATTUNE_EVENT_TAG_GRANTED 4u
/** The count of `tag` fell to 0. */
#define ATTUNE_EVENT_TAG_REMOVED 8u
/** The effect behind the cue `tag` was applied again or lost stacks, and now has `value` of them. */
#define ATTUNE_EVENT_TAG_UPDATED 16u
/** A one-shot cue: `tag`, `attribute` and its magnitude in `value`. */
#define ATTUNE_EVENT_CUE 32u
/** A clamp rule that logs held `attribute` to `value`; `old_value` was attempted. */
#define ATTUNE_EVENT_CLAMPED 64u
/** `effect`, of definition `tag`, went from `old_value` stacks to `value`; 0 is absent. */
#define ATTUNE_EVENT_EFFECT_CHANGED 128u
/** A hit by `other`: `tag`, the incoming amount in `old_value`, and in `value` what `attribute` lost. */
#define ATTUNE_EVENT_DAMAGE 256u
/** The ability `tag` started, aimed at `other`. */
#define ATTUNE_EVENT_ABILITY_STARTED 512u
/** The ability `tag` ended. */
#define ATTUNE_EVENT_ABILITY_ENDED 1024u

/* The bits of an event's `flags`. */

/** A tag event for a tag that is only a cue. */
#define ATTUNE_EVENT_FLAG_CUE_TAG 1u
/** The hit killed. */
#define ATTUNE_EVENT_FLAG_KILLED 2u
/** The hit is reflected damage. */
#define ATTUNE_EVENT_FLAG_REFLECTED 4u
/** The ability was cancelled. */
#define ATTUNE_EVENT_FLAG_CANCELLED 8u
/** It only reports what a restore or a load changed. Show it, but run no game logic for it. */
#define ATTUNE_EVENT_FLAG_RESTORED 16u
/** It was raised before a rollback, and now again by the replay. Run its game logic, but do not show it. */
#define ATTUNE_EVENT_FLAG_REPLAYED 32u

/* The bits of an attribute's `flags`. */

/** It is written as it is seen, like health: a falling cap takes the excess for good. */
#define ATTUNE_ATTRIBUTE_POOL 1u
/** Only the actors that are given it have it. */
#define ATTUNE_ATTRIBUTE_OPTIONAL 2u
/** `initial` is set. Otherwise actors start at `min`, or at 0 when that is unbounded. */
#define ATTUNE_ATTRIBUTE_HAS_INITIAL 4u
/** It is sent to clients. */
#define ATTUNE_ATTRIBUTE_REPLICATED 8u

/* The bits of a peer's `flags`. */

/** It is sent running effects, cooldowns, charges and casts too. */
#define ATTUNE_PEER_TIMERS 1u
/** It sees every actor that is not hidden from it, rather than only those that are shown to it. */
#define ATTUNE_PEER_SEES_ALL 2u

/* The bits of an effect's `flags`. */

/** The world's magnitude hook computes its magnitudes. */
#define ATTUNE_EFFECT_MAGNITUDE_HOOK 1u
/** Its lasting modifiers count once for each stack. */
#define ATTUNE_EFFECT_SCALE_WITH_STACKS 2u
/** `chance` is set. Otherwise it always applies. */
#define ATTUNE_EFFECT_HAS_CHANCE 4u

/* The bits of an application's `flags`. */

/** `level` is taken as given, even if it is 0. */
#define ATTUNE_APPLICATION_HAS_LEVEL 1u

/* The bits of a clamp rule's `flags`. */

/** `min` is set. */
#define ATTUNE_CLAMP_HAS_MIN 1u
/** `max` is set. */
#define ATTUNE_CLAMP_HAS_MAX 2u
/** A write that the rule holds back raises a clamped event, and so a line in the log. */
#define ATTUNE_CLAMP_LOG 4u

/* What a line of an explanation stands for. */

/** The base value. */
#define ATTUNE_EXPLAIN_BASE 0u
/** One lasting modifier. */
#define ATTUNE_EXPLAIN_MODIFIER 1u
/** The lower cap. */
#define ATTUNE_EXPLAIN_MIN 2u
/** The upper cap. */
#define ATTUNE_EXPLAIN_MAX 3u
/** The current value. */
#define ATTUNE_EXPLAIN_RESULT 4u

/* Whether an explained modifier counts. */

/** It counts. */
#define ATTUNE_EXPLAIN_COUNTED 0u
/** Its effect's ongoing requirement is not met. */
#define ATTUNE_EXPLAIN_SUSPENDED 1u
/** A newer or stronger modifier hides it. */
#define ATTUNE_EXPLAIN_OUTRANKED 2u

/* =====================================================================================================================
 * Structs and callbacks.
 */

/** How to create a world. Zeroed, with `size` set, it gives the defaults. */
typedef struct attune_world_options {
    /** The size of this struct, in bytes. */
    uint32_t size;
    /** The most actors that the world can hold, all reserved at once; 0 lets it grow. */
    uint32_t capacity;
    /** How many AI scores each actor has. */
    uint32_t score_slots;
    /** Turns seconds into ticks; 0 means 60. */
    uint32_t ticks_per_second;
    /** Seeds every chance roll. */
    uint64_t seed;
    /** 1 for a client world, which ignores writes and takes replicated state. */
    uint32_t client;
    /** The most threads that a bulk call uses, the caller's included; 0 chooses. */
    uint32_t threads;
    /** An `ATTUNE_ISA_` constant. */
    uint32_t instruction_set;
    /** Always 0. */
    uint32_t reserved;
} attune_world_options_t;

/** A test of an actor's status tags. An empty list of conditions holds for everyone. */
typedef struct attune_condition {
    /** The tag to test. */
    uint64_t tag;
    /** The tag to compare it with, or 0. */
    uint64_t compare_tag;
    /** The number that the numeric tests compare the tag's count with. */
    double compare_value;
    /** An `ATTUNE_TEST_` constant. */
    uint32_t test;
    /** An `ATTUNE_MATCH_` constant. */
    uint32_t match;
    /** An `ATTUNE_LOGIC_` constant, which joins this condition to the next. */
    uint32_t logic;
    /** Always 0. */
    uint32_t reserved;
} attune_condition_t;

/** An attribute with a value. */
typedef struct attune_attribute_value {
    /** The attribute's tag. */
    uint64_t attribute;
    /** Its value. */
    double value;
} attune_attribute_value_t;

/** The declaration of an attribute. */
typedef struct attune_attribute_desc {
    /** The size of this struct, in bytes. */
    uint32_t size;
    /** An `ATTUNE_VALUE_TYPE_` constant. */
    uint32_t value_type;
    /** The attribute's tag. */
    uint64_t name;
    /** The low end of its range; minus infinity for none. */
    double min;
    /** The high end of its range; infinity for none. */
    double max;
    /** What actors start with, given `ATTUNE_ATTRIBUTE_HAS_INITIAL`. */
    double initial;
    /** `ATTUNE_ATTRIBUTE_` bits. */
    uint32_t flags;
    /** An `ATTUNE_STORAGE_` constant. Only `attune_attribute_describe` sets it; nothing reads it. */
    uint32_t storage;
} attune_attribute_desc_t;

/** One change that a defined effect makes. */
typedef struct attune_modifier {
    /** The attribute to change. */
    uint64_t attribute;
    /** By how much. */
    double magnitude;
    /** An `ATTUNE_OP_` constant. */
    uint32_t op;
    /** `ATTUNE_FIELD_CURRENT`, or the cap to change. */
    uint32_t field;
} attune_modifier_t;

/** The definition of an effect. JSON definitions can say more. */
typedef struct attune_effect_desc {
    /** The size of this struct, in bytes. */
    uint32_t size;
    /** An `ATTUNE_DURATION_` constant. */
    uint32_t duration_type;
    /** The definition's tag. */
    uint64_t name;
    /** A definition whose removal takes this one too, or 0. */
    uint64_t parent;
    /** What the effect is, for immunity, stacking and removal by tag; or 0. */
    uint64_t asset_tag;
    /** The cue to emit when immunity stops it, or 0. */
    uint64_t blocked_cue;
    /** How long a timed effect lasts. */
    double duration_seconds;
    /** Above 0, the modifiers apply as instants at this interval. */
    double period_seconds;
    /** The chance that it applies, from 0 to 1, given `ATTUNE_EFFECT_HAS_CHANCE`. */
    double chance;
    /** An `ATTUNE_STACKING_` constant. */
    uint32_t stacking;
    /** The most stacks; 0 for no limit. */
    uint32_t max_stacks;
    /** `ATTUNE_EFFECT_` bits. */
    uint32_t flags;
    /** The length of `modifiers`. */
    uint32_t modifier_count;
    /** The changes that it makes. */
    const attune_modifier_t* modifiers;
    /** Status tags that the target has while it lasts. */
    const uint64_t* granted_tags;
    /** Its cues: emitted by an instant effect, held by a lasting one. */
    const uint64_t* cues;
    /** The target needs all of these. */
    const uint64_t* required_tags;
    /** The target may have none of these. */
    const uint64_t* blocking_tags;
    /** Applying it removes the other effects with these tags. */
    const uint64_t* removes;
    /** The length of `granted_tags`. */
    uint32_t granted_tag_count;
    /** The length of `cues`. */
    uint32_t cue_count;
    /** The length of `required_tags`. */
    uint32_t required_tag_count;
    /** The length of `blocking_tags`. */
    uint32_t blocking_tag_count;
    /** The length of `removes`. */
    uint32_t remove_count;
    /** Always 0. */
    uint32_t reserved;
} attune_effect_desc_t;

/** The caps that a profile puts on an attribute. */
typedef struct attune_clamp_rule {
    /** The attribute to cap. */
    uint64_t attribute;
    /** An attribute whose value is the upper cap, or 0. It wins over `max`. */
    uint64_t max_attribute;
    /** The lower cap, given `ATTUNE_CLAMP_HAS_MIN`. */
    double min;
    /** The upper cap, given `ATTUNE_CLAMP_HAS_MAX`. */
    double max;
    /** `ATTUNE_CLAMP_` bits. */
    uint32_t flags;
    /** Always 0. */
    uint32_t reserved;
} attune_clamp_rule_t;

/** Raises a gameplay event each time that a condition on an attribute goes from unmet to met. */
typedef struct attune_trigger_rule {
    /** The attribute to watch. */
    uint64_t attribute;
    /** The tag of the event. */
    uint64_t event;
    /** The value to compare it with. */
    double threshold;
    /** An `ATTUNE_THRESHOLD_` constant. */
    uint32_t comparison;
    /** Always 0. */
    uint32_t reserved;
} attune_trigger_rule_t;

/** The definition of a profile: what a kind of actor starts with. */
typedef struct attune_profile_desc {
    /** The size of this struct, in bytes. */
    uint32_t size;
    /** Always 0. */
    uint32_t reserved;
    /** The profile's tag. */
    uint64_t name;
    /** Initial values. Of two for one attribute, the later wins. */
    const attune_attribute_value_t* values;
    /** Clamp rules. */
    const attune_clamp_rule_t* clamps;
    /** Triggers. */
    const attune_trigger_rule_t* triggers;
    /** Status tags that the actor starts with. */
    const uint64_t* base_tags;
    /** The length of `values`. */
    uint32_t value_count;
    /** The length of `clamps`. */
    uint32_t clamp_count;
    /** The length of `triggers`. */
    uint32_t trigger_count;
    /** The length of `base_tags`. */
    uint32_t base_tag_count;
} attune_profile_desc_t;

/** The definition of an ability that acts on its user. JSON definitions can say more. */
typedef struct attune_ability_desc {
    /** The size of this struct, in bytes. */
    uint32_t size;
    /** An `ATTUNE_OP_` constant for the payload. */
    uint32_t payload_op;
    /** The ability's tag. An inline ability needs none. */
    uint64_t name;
    /** The attribute that pays the cost; 0 if it is free. */
    uint64_t cost_attribute;
    /** The status tag held during the cooldown, which blocks activation; or 0. */
    uint64_t cooldown_tag;
    /** The cue to emit on activation, or 0. */
    uint64_t activate_cue;
    /** The attribute that the payload changes; 0 for no payload. */
    uint64_t payload_attribute;
    /** The cue to emit when the payload lands, or 0. */
    uint64_t payload_cue;
    /** What an activation costs. */
    double cost;
    /** The payload's magnitude. */
    double payload_magnitude;
    /** The length of the cooldown. */
    uint64_t cooldown_ticks;
    /** The time from activation to the payload. */
    uint64_t payload_delay_ticks;
    /** Conditions that the user must meet. */
    const attune_condition_t* requirement;
    /** The length of `requirement`. */
    uint32_t requirement_count;
    /** Always 0. */
    uint32_t reserved;
} attune_ability_desc_t;

/** An ad hoc lasting effect: at most one modifier and one granted tag, with no definition behind it. */
typedef struct attune_lasting_desc {
    /** The size of this struct, in bytes. */
    uint32_t size;
    /** An `ATTUNE_OP_` constant. */
    uint32_t op;
    /** The attribute to modify; 0 for no modifier. */
    uint64_t attribute;
    /** The magnitude of one stack. */
    double magnitude;
    /** How long it lasts, or `ATTUNE_FOREVER`. */
    uint64_t ticks;
    /** `ATTUNE_FIELD_CURRENT`, or the cap to modify. */
    uint32_t field;
    /** The `ATTUNE_SET_` that `grant` goes into. */
    uint32_t grant_set;
    /** A tag that the actor holds while it lasts, or 0. */
    uint64_t grant;
    /** An actor that is immune to this tag refuses the effect; or 0. */
    uint64_t asset_tag;
    /** The cue to emit when immunity stops it, or 0. */
    uint64_t blocked_cue;
    /** Effects on one actor with the same id stack. It must be below 2^31. */
    uint32_t stack_id;
    /** The most stacks; 0 if the effect does not stack. */
    uint32_t stack_limit;
    /** An `ATTUNE_REFRESH_` constant. */
    uint32_t refresh;
    /** The length of `ongoing`. */
    uint32_t ongoing_count;
    /** The effect is suspended while these conditions are not met. */
    const attune_condition_t* ongoing;
} attune_lasting_desc_t;

/** A number that the caller hands to a definition's formulas. */
typedef struct attune_named_value {
    /** The tag of `Name`, for formulas that read `value.Name`. */
    uint64_t name;
    /** The number. */
    double value;
} attune_named_value_t;

/**
 * Who applies an effect or activates an ability, and how strongly.
 *
 * A null one, or a zeroed one with `size` set, means no instigator and level 1.
 */
typedef struct attune_application {
    /** The size of this struct, in bytes. */
    uint32_t size;
    /** The length of `values`. */
    uint32_t value_count;
    /** The actor that causes it, or 0. */
    uint64_t instigator;
    /** The level. 0 means 1, unless `ATTUNE_APPLICATION_HAS_LEVEL` is set. */
    double level;
    /** Numbers for the definition's formulas. */
    const attune_named_value_t* values;
    /** `ATTUNE_APPLICATION_` bits. */
    uint32_t flags;
    /** Always 0. */
    uint32_t reserved;
} attune_application_t;

/** A response curve, from an attribute's value to a score between 0 and 1. */
typedef struct attune_curve {
    /** An `ATTUNE_CURVE_` constant. */
    uint32_t kind;
    /** 1 to take the result from 1. */
    uint32_t invert;
    /** The value that maps to 0. */
    float min;
    /** The value that maps to 1. */
    float max;
    /** The slope, exponent or threshold. */
    float p0;
    /** The intercept of a line. */
    float p1;
} attune_curve_t;

/** One input to an AI score. */
typedef struct attune_consideration {
    /** The attribute to read. */
    uint64_t attribute;
    /** Turns its current value into a score. */
    attune_curve_t curve;
    /** Its weight in a weighted sum. */
    float weight;
    /** Always 0. */
    uint32_t reserved;
} attune_consideration_t;

/** Which events a subscription receives. */
typedef struct attune_filter {
    /** The size of this struct, in bytes. */
    uint32_t size;
    /** `ATTUNE_EVENT_` bits; at least one. */
    uint32_t kinds;
    /** Only this actor's events; 0 for everyone's. */
    uint64_t actor;
    /** Only this attribute (changed and clamped events) or exactly this tag (the rest); 0 for any. */
    uint64_t subject;
} attune_filter_t;

/** Something that happened. `ATTUNE_EVENT_` says which fields each kind sets; the rest are 0. */
typedef struct attune_event {
    /** One `ATTUNE_EVENT_` bit. */
    uint32_t kind;
    /** `ATTUNE_EVENT_FLAG_` bits. */
    uint32_t flags;
    /** The actor that it happened to. */
    uint64_t actor;
    /** The instigator, the attacker or an ability's target; or 0. */
    uint64_t other;
    /** The tag, cue, definition or ability. */
    uint64_t tag;
    /** The attribute. */
    uint64_t attribute;
    /** The effect. */
    uint64_t effect;
    /** The value before. */
    double old_value;
    /** The value after, or the magnitude. */
    double value;
    /** When it happened. */
    uint64_t tick;
} attune_event_t;

/** A world's settings and size. Set `size` before asking for it. */
typedef struct attune_world_info {
    /** The size of this struct, in bytes. */
    uint32_t size;
    /** How many actors are alive. */
    uint32_t actors;
    /** One more than the highest slot that has been used. */
    uint32_t slots;
    /** The fixed capacity; 0 if the world grows. */
    uint32_t capacity;
    /** How many lasting effects are active. */
    uint32_t effects;
    /** How many ability payloads are waiting. */
    uint32_t payloads;
    /** How many AI scores each actor has. */
    uint32_t score_slots;
    /** The tick rate. */
    uint32_t ticks_per_second;
    /** The most threads that a bulk call uses. */
    uint32_t threads;
    /** The `ATTUNE_ISA_` in use. */
    uint32_t instruction_set;
    /** 1 for a client world. */
    uint32_t client;
    /** Always 0. */
    uint32_t reserved;
    /** The present time. */
    uint64_t tick;
    /** The memory that the world holds. */
    uint64_t memory_bytes;
} attune_world_info_t;

/** What a step did. */
typedef struct attune_step_result {
    /** How many ticks passed. */
    uint64_t ticks;
    /** How many ability payloads landed. */
    uint64_t payloads_fired;
    /** How many effects ran out. */
    uint64_t effects_expired;
} attune_step_result_t;

/** An active effect. */
typedef struct attune_effect_info {
    /** Its handle. */
    uint64_t effect;
    /** The actor that it is on. */
    uint64_t actor;
    /** The actor that caused it, or 0. */
    uint64_t instigator;
    /** Its definition; 0 if it is ad hoc. */
    uint64_t definition;
    /** The attribute of its first lasting modifier, or 0. */
    uint64_t attribute;
    /** The first tag that it grants, or 0. */
    uint64_t grant;
    /** The magnitude of its first modifier, for one stack. */
    double magnitude;
    /** The level that it was applied at. */
    double level;
    /** When it expires, or `ATTUNE_FOREVER`. */
    uint64_t end_tick;
    /** The time until then; infinite if it never expires. */
    double seconds_left;
    /** The `ATTUNE_OP_` of its first modifier. */
    uint32_t op;
    /** The `ATTUNE_FIELD_` of its first modifier. */
    uint32_t field;
    /** How many stacks it has. */
    uint32_t stacks;
    /** 1 while its ongoing requirement is not met. */
    uint32_t suspended;
    /** The `ATTUNE_SET_` that `grant` is in. */
    uint32_t grant_set;
    /** The stack id of an ad hoc effect that stacks, or -1. */
    int32_t stack_id;
} attune_effect_info_t;

/** A tag that an actor holds. */
typedef struct attune_tag_info {
    /** The tag. */
    uint64_t tag;
    /** How many effects grant it, plus 1 if it is a base tag. */
    uint32_t count;
    /** 1 if it was added directly, and so outlasts every effect. */
    uint32_t is_base;
    /** For a cue, the highest stack count among the effects behind it. */
    uint32_t stacks;
    /** Always 0. */
    uint32_t reserved;
} attune_tag_info_t;

/** The values of one attribute, in place, indexed by slot. An actor's slot is its handle's low 32 bits. */
typedef struct attune_column_view {
    /** `slots` elements of the type that `storage` names. */
    const void* values;
    /** For each slot, the high 32 bits of its actor's handle. It is odd while the actor lives. */
    const uint32_t* generations;
    /** One bit for each slot, lowest first, set if its actor has the attribute. Null if all do. */
    const uint64_t* present;
    /** Add this to a stored number to get the value. */
    double offset;
    /** An `ATTUNE_STORAGE_` constant. */
    uint32_t storage;
    /** How many slots may be read. */
    uint32_t slots;
} attune_column_view_t;

/** Any one of an attribute's four values, in place. */
typedef struct attune_field_view {
    /** The values. */
    attune_column_view_t column;
    /**
     * A bit for each slot, lowest first, set while only `attune_attribute_get` has its value: the base of a pool with
     * modifiers. Null if the column holds them all.
     */
    const uint64_t* elsewhere;
} attune_field_view_t;

/** What the magnitude hook is asked. */
typedef struct attune_magnitude_query {
    /** The actor that the effect is on. */
    uint64_t target;
    /** The actor that caused it, or 0. */
    uint64_t instigator;
    /** The effect's definition. */
    uint64_t definition;
    /** The attribute that the modifier changes. */
    uint64_t attribute;
    /** The level that the effect was applied at. */
    double level;
    /** The magnitude that the definition gives. */
    double magnitude;
} attune_magnitude_query_t;

/** What a hit did. */
typedef struct attune_damage_result {
    /** How much shields took. */
    double absorbed;
    /** How much health was lost. */
    double dealt;
    /** 1 if the hit killed. */
    uint32_t killed;
    /** An `ATTUNE_OUTCOME_` constant. */
    uint32_t outcome;
} attune_damage_result_t;

/** Where an actor stands with one ability. */
typedef struct attune_ability_state {
    /** 1 if the actor has been granted it. */
    uint32_t granted;
    /** 1 while it is being cast or channelled. */
    uint32_t active;
    /** How many charges are ready. */
    uint32_t charges;
    /** The most charges that it holds; 0 if it uses none. */
    uint32_t max_charges;
    /** The time until the cooldown ends. */
    double cooldown_seconds;
    /** The time until the next charge returns. */
    double recharge_seconds;
    /** The time until the cast or channel ends. */
    double active_seconds;
} attune_ability_state_t;

/** One step on the way from an attribute's base value to its current one. */
typedef struct attune_explain_line {
    /** `ATTUNE_EXPLAIN_BASE`, `_MODIFIER`, `_MIN`, `_MAX` or `_RESULT`. */
    uint32_t kind;
    /** A modifier's `ATTUNE_OP_`. */
    uint32_t op;
    /** The `ATTUNE_FIELD_` that a modifier changes. */
    uint32_t field;
    /** A modifier's stacks. */
    uint32_t stacks;
    /** The value, or a modifier's magnitude with its stacks counted. */
    double value;
    /** The effect behind a modifier. */
    uint64_t effect;
    /** That effect's definition, or the attribute that a cap follows; or 0. */
    uint64_t name;
    /** That effect's instigator, or 0. */
    uint64_t source;
    /** `ATTUNE_EXPLAIN_COUNTED`, `_SUSPENDED` or `_OUTRANKED`. */
    uint32_t state;
    /** Always 0. */
    uint32_t reserved;
} attune_explain_line_t;

/**
 * Receives an event, on the thread whose call raised it and before that call returns. The world is not locked:
 * the callback may call anything, even destroy the world. `event` is valid until it returns.
 */
typedef void (*attune_event_callback_t)(void* user, uint64_t world, const attune_event_t* event);

/**
 * Returns 0 if nobody cares about this `ATTUNE_EVENT_` kind on the actor just now. It runs inside the write, and a
 * call that it makes on the same world fails.
 */
typedef uint32_t (*attune_interest_callback_t)(void* user, uint64_t actor, uint32_t kind);

/** One share of a bulk call's work. Attune gives it to the host's `attune_parallel_for_t`. */
typedef void (*attune_job_t)(void* context, uint32_t index);

/**
 * Receives a line of the log, as an event callback would. `message` is UTF-8, is followed by a NUL, and is valid
 * until the callback returns.
 */
typedef void (*attune_log_callback_t)(void* user, const char* message, uint32_t message_len);

/**
 * Returns the magnitude of one modifier, when its effect is applied and at each periodic tick. It runs inside the
 * write: it may read the world, and its own writes follow right after.
 */
typedef double (*attune_magnitude_hook_t)(void* user, uint64_t world, const attune_magnitude_query_t* query);

/**
 * Calls `job(context, index)` once for each index below `count`, on any threads, and returns when all have
 * returned. The world is locked meanwhile, so a call into it fails on this thread, and waits on any other.
 */
typedef void (*attune_parallel_for_t)(void* user, uint32_t count, attune_job_t job, void* context);

/**
 * Sees the value that a change is about to give an attribute, before it is clamped, and returns the value to use.
 * It runs inside the write: it may read the world, and its own writes follow right after.
 */
typedef double (*attune_pre_change_hook_t)(void* user, uint64_t world, uint64_t actor, uint64_t attribute,
    double attempted);

/* =====================================================================================================================
 * The library, and the names of tags. None of these needs a world.
 */

/** The `ATTUNE_ABI_VERSION` that the library was built with. Compare it with the header's at start-up. */
uint32_t attune_abi_version(void);

/**
 * Why this thread's last failed call failed, as UTF-8 with a NUL after it. Never null; empty before any failure. It
 * stays until the thread's next failure, and is cut at 2047 bytes.
 */
const char* attune_last_error(void);

/**
 * Gives the tag of a dotted name, and registers it and its parents for the whole process. ASCII case and surrounding
 * spaces do not matter. An empty name gives 0.
 */
int32_t attune_tag_from_name(const char* name, uint32_t name_len, uint64_t* tag);

/** Gives a registered tag's name as it was first spelt. The name of 0 is empty. */
int32_t attune_tag_get_name(uint64_t tag, char* text, uint32_t capacity, uint32_t* len);

/** Gives the tag one segment up, or 0 if there is none. */
int32_t attune_tag_get_parent(uint64_t tag, uint64_t* parent);

/** Gives `tag` if it is among `candidates`, else its nearest parent that is, else 0. A cue finds its visuals so. */
int32_t attune_tag_find_nearest(uint64_t tag, const uint64_t* candidates, uint32_t count, uint64_t* nearest);

/** Whether `tag` lies below `ancestor`. No tag is under itself. */
int32_t attune_tag_is_under(uint64_t tag, uint64_t ancestor, uint32_t* under);

/** Evaluates a response curve, as an AI score would. */
int32_t attune_curve_evaluate(const attune_curve_t* curve, float input, float* output);

/* =====================================================================================================================
 * Worlds and time.
 */

/** Creates a world. `options` may be null for the defaults. */
int32_t attune_world_create(const attune_world_options_t* options, uint64_t* world);

/**
 * Destroys a world and everything in it. It may be called from the world's own callback or hook; no other follows on
 * this thread. A callback that another thread has already begun may still be running.
 */
int32_t attune_world_destroy(uint64_t world);

/** Describes a world. Set `info->size` first. */
int32_t attune_world_get_info(uint64_t world, attune_world_info_t* info);

/** Makes a world a client, which ignores writes and takes replicated state, or the authority again. */
int32_t attune_world_set_client(uint64_t world, uint32_t client);

/**
 * Advances by whole ticks. In each, payloads and periodic effects fire and then effects expire. `result` may be null.
 */
int32_t attune_world_step(uint64_t world, uint64_t ticks, attune_step_result_t* result);

/** Steps by as many ticks as fit in `seconds`, and carries the rest to the next call. `result` may be null. */
int32_t attune_world_advance_seconds(uint64_t world, double seconds, attune_step_result_t* result);

/** Gives the ticks that a definition's duration of `seconds` lasts, for the calls that take ticks. */
int32_t attune_world_ticks_in(uint64_t world, double seconds, uint64_t* ticks);

/**
 * Moves the clock: the first phase of a step, for hosts that run the three apart. Of several ticks, all but the last
 * are run whole.
 */
int32_t attune_world_advance_clock(uint64_t world, uint64_t ticks);

/**
 * Fires the payloads and periodic effects that are due: the second phase. `fired` counts the payloads, and may be
 * null.
 */
int32_t attune_world_fire_due(uint64_t world, uint64_t* fired);

/** Ends the effects that are due: the third phase. `expired` may be null. */
int32_t attune_world_expire_due(uint64_t world, uint64_t* expired);

/* =====================================================================================================================
 * Hooks and the job system: the host's code, run inside a call.
 */

/**
 * Sets the pre-change hook, or clears it with null. It sees every actor if `every_actor` is 1, and otherwise those
 * given to `attune_actor_set_hooked`. It is not called for a set, or for the end of an effect.
 */
int32_t attune_world_set_pre_change_hook(uint64_t world, attune_pre_change_hook_t hook, void* user,
    uint32_t every_actor);

/** Chooses whether the pre-change hook sees an actor. */
int32_t attune_actor_set_hooked(uint64_t world, uint64_t actor, uint32_t hooked);

/** Sets the magnitude hook, or clears it with null. It is called for the definitions that ask for it. */
int32_t attune_world_set_magnitude_hook(uint64_t world, attune_magnitude_hook_t hook, void* user);

/**
 * Runs bulk work on the host's threads, or on Attune's own again if `parallel_for` is null. `threads` is how many
 * jobs the host runs at once, the calling thread's included.
 */
int32_t attune_world_set_job_system(uint64_t world, attune_parallel_for_t parallel_for, void* user, uint32_t threads);

/* =====================================================================================================================
 * Definitions. Each replaces an earlier one of the same kind and name.
 */

/**
 * Loads a JSON file of definitions, given as the bytes that were saved. An error gives the line, the path and the
 * cause, and loads nothing.
 */
int32_t attune_definitions_load(uint64_t world, const uint8_t* json, uint32_t json_len);

/** Lists the names of one `ATTUNE_DEFINITION_` kind, in the order that they were first defined. */
int32_t attune_definitions_list(uint64_t world, uint32_t kind, uint64_t* items, uint32_t capacity, uint32_t* count);

/** Gives a definition's place in `attune_definitions_list`, or -1 if there is none of that name. */
int32_t attune_definitions_find(uint64_t world, uint32_t kind, uint64_t name, int32_t* index);

/** Declares an attribute. */
int32_t attune_attribute_define(uint64_t world, const attune_attribute_desc_t* desc);

/**
 * Gives an attribute's declaration and its storage. An open bound is the type's widest value. Set `desc->size` first.
 */
int32_t attune_attribute_describe(uint64_t world, uint64_t attribute, attune_attribute_desc_t* desc);

/** Defines an effect. */
int32_t attune_effect_define(uint64_t world, const attune_effect_desc_t* desc);

/** Defines a profile. */
int32_t attune_profile_define(uint64_t world, const attune_profile_desc_t* desc);

/** Defines an ability. */
int32_t attune_ability_define(uint64_t world, const attune_ability_desc_t* desc);

/* =====================================================================================================================
 * Actors. A handle's low 32 bits are the actor's slot, and its high 32 the slot's generation.
 */

/**
 * Spawns an actor in the lowest free slot. `profile` may be 0, and a client world leaves it out. The initial values
 * raise no events.
 */
int32_t attune_actor_spawn(uint64_t world, uint64_t profile, uint64_t* actor);

/** Spawns `count` actors, or none if they do not all fit. */
int32_t attune_actor_spawn_batch(uint64_t world, uint64_t profile, uint64_t* actors, uint32_t count);

/** Despawns an actor, with its effects, tags, payloads and subscriptions. It raises no events. */
int32_t attune_actor_despawn(uint64_t world, uint64_t actor);

/** Despawns several actors, or none if any handle is bad. */
int32_t attune_actor_despawn_batch(uint64_t world, const uint64_t* actors, uint32_t count);

/** Whether a handle names a live actor. A stale handle is not an error here. */
int32_t attune_actor_is_alive(uint64_t world, uint64_t actor, uint32_t* alive);

/** Lists the live actors in slot order. */
int32_t attune_actor_list(uint64_t world, uint64_t* items, uint32_t capacity, uint32_t* count);

/** Gives the actor in a slot, or 0 if there is none. */
int32_t attune_actor_at_slot(uint64_t world, uint32_t slot, uint64_t* actor);

/**
 * Gives a live actor a profile's values, tags and effects, and fires no trigger. The profile's clamps and triggers
 * replace the last one's.
 */
int32_t attune_actor_apply_profile(uint64_t world, uint64_t actor, uint64_t profile);

/* =====================================================================================================================
 * Attributes. `field` is an `ATTUNE_FIELD_` constant and `op` an `ATTUNE_OP_`.
 */

/** Reads one value of an attribute. Every read is up to date. */
int32_t attune_attribute_get(uint64_t world, uint64_t actor, uint64_t attribute, uint32_t field, double* value);

/** Sets the base, the visible value or one of the actor's caps. The pre-change hook is not called. */
int32_t attune_attribute_set(uint64_t world, uint64_t actor, uint64_t attribute, uint32_t field, double value);

/** Changes an attribute at once and for good, as damage or healing does. */
int32_t attune_attribute_apply(uint64_t world, uint64_t actor, uint64_t attribute, uint32_t op, double magnitude);

/** As `attune_attribute_apply`, unless the actor is immune to `asset_tag`; then it emits `blocked_cue`, if not 0. */
int32_t attune_attribute_try_apply(uint64_t world, uint64_t actor, uint64_t attribute, uint32_t op, double magnitude,
    uint64_t asset_tag, uint64_t blocked_cue, uint32_t* outcome);

/** Reads one value for each of `count` actors. */
int32_t attune_attribute_get_batch(uint64_t world, const uint64_t* actors, uint32_t count, uint64_t attribute,
    uint32_t field, double* values);

/** Sets one value for each of `count` actors. */
int32_t attune_attribute_set_batch(uint64_t world, const uint64_t* actors, uint32_t count, uint64_t attribute,
    uint32_t field, const double* values);

/** Applies one magnitude to each of `count` actors, in order. */
int32_t attune_attribute_apply_batch(uint64_t world, const uint64_t* actors, uint32_t count, uint64_t attribute,
    uint32_t op, const double* magnitudes);

/** Applies a magnitude to every actor that has the attribute. `count` gets how many, and may be null. */
int32_t attune_attribute_apply_all(uint64_t world, uint64_t attribute, uint32_t op, double magnitude, uint32_t* count);

/** As `attune_attribute_apply_all`, for the actors that meet the conditions. */
int32_t attune_attribute_apply_where(uint64_t world, uint64_t attribute, uint32_t op, double magnitude,
    const attune_condition_t* conditions, uint32_t condition_count, uint32_t* count);

/**
 * Gives one actor an attribute, unless it has it. If the world lacks it, it is declared as an optional single-
 * precision pool.
 */
int32_t attune_attribute_add(uint64_t world, uint64_t actor, uint64_t attribute, double initial);

/** Whether an actor has an attribute. An undeclared one is not an error here. */
int32_t attune_attribute_has(uint64_t world, uint64_t actor, uint64_t attribute, uint32_t* has);

/** Lists an actor's attributes with their current values. */
int32_t attune_attribute_list(uint64_t world, uint64_t actor, attune_attribute_value_t* items, uint32_t capacity,
    uint32_t* count);

/** Lists an actor's attributes with the values to save: without timed modifiers, but with infinite ones. */
int32_t attune_attribute_list_for_save(uint64_t world, uint64_t actor, attune_attribute_value_t* items,
    uint32_t capacity, uint32_t* count);

/**
 * The inverse of `attune_attribute_list_for_save`. It changes or adds only the attributes that it names, announces
 * each, and fires no trigger.
 */
int32_t attune_attribute_restore(uint64_t world, uint64_t actor, const attune_attribute_value_t* values,
    uint32_t count);

/**
 * Sets `max_attribute` to `new_max`, and moves `attribute` with it as the `ATTUNE_ADJUST_` constant says. It may be
 * called from the pre-change hook of `max_attribute`.
 */
int32_t attune_attribute_adjust_for_max_change(uint64_t world, uint64_t actor, uint64_t attribute,
    uint64_t max_attribute, double new_max, uint32_t adjust);

/**
 * Shows an attribute's current values for all actors, without a copy and always up to date. The view is valid until
 * the world grows (never, at a fixed capacity), is loaded or restored, or is destroyed. Reading it takes no lock, so
 * no other thread may be writing to the world.
 */
int32_t attune_attribute_view(uint64_t world, uint64_t attribute, attune_column_view_t* view);

/**
 * `attune_attribute_view` for any field. If no actor has needed the field's column yet this makes it, which changes no
 * value but leaves the attribute's writes more to keep up. A hook may not call it.
 */
int32_t attune_attribute_view_field(uint64_t world, uint64_t attribute, uint32_t field, attune_field_view_t* view);

/** Lists what makes up a value: the base, each modifier, the caps and the result. */
int32_t attune_attribute_explain(uint64_t world, uint64_t actor, uint64_t attribute, attune_explain_line_t* items,
    uint32_t capacity, uint32_t* count);

/** As `attune_attribute_explain`, as text for people. */
int32_t attune_attribute_explain_text(uint64_t world, uint64_t actor, uint64_t attribute, char* text,
    uint32_t capacity, uint32_t* len);

/* =====================================================================================================================
 * An actor's tags, and conditions on them. `set` is an `ATTUNE_SET_` constant.
 */

/** Adds a base tag, a base immunity or an ability grant. Adding one twice is the same as once. */
int32_t attune_tag_add(uint64_t world, uint64_t actor, uint32_t set, uint64_t tag);

/** Undoes `attune_tag_add`. The actor keeps the tag while an effect grants it. */
int32_t attune_tag_remove(uint64_t world, uint64_t actor, uint32_t set, uint64_t tag);

/** Removes everything that `attune_tag_add` put in one set. */
int32_t attune_tag_clear(uint64_t world, uint64_t actor, uint32_t set);

/** As `attune_tag_add`, for every actor. `count` gets how many, and may be null. */
int32_t attune_tag_add_all(uint64_t world, uint32_t set, uint64_t tag, uint32_t* count);

/** As `attune_tag_remove`, for every actor. `count` gets how many, and may be null. */
int32_t attune_tag_remove_all(uint64_t world, uint32_t set, uint64_t tag, uint32_t* count);

/** Whether an actor holds a tag. `matching` is an `ATTUNE_MATCH_` constant. */
int32_t attune_tag_has(uint64_t world, uint64_t actor, uint32_t set, uint64_t tag, uint32_t matching, uint32_t* has);

/** Lists the tags in one of an actor's sets. */
int32_t attune_tag_list(uint64_t world, uint64_t actor, uint32_t set, attune_tag_info_t* items, uint32_t capacity,
    uint32_t* count);

/** Whether an actor has an immunity to `asset_tag` or to a tag above it. */
int32_t attune_actor_is_immune(uint64_t world, uint64_t actor, uint64_t asset_tag, uint32_t* immune);

/** Whether an actor meets the conditions. And binds tightest, then Or, then Xor. */
int32_t attune_condition_test(uint64_t world, uint64_t actor, const attune_condition_t* conditions,
    uint32_t condition_count, uint32_t* met);

/** Counts the actors that meet the conditions. */
int32_t attune_condition_count(uint64_t world, const attune_condition_t* conditions, uint32_t condition_count,
    uint32_t* count);

/** Lists the actors that meet the conditions, in slot order. */
int32_t attune_condition_list(uint64_t world, const attune_condition_t* conditions, uint32_t condition_count,
    uint64_t* items, uint32_t capacity, uint32_t* count);

/* =====================================================================================================================
 * Effects. `outcome` gets an `ATTUNE_OUTCOME_` constant; a refusal is not an error.
 */

/**
 * Applies a defined effect. `effect` gets 0 for an instant, refused or deferred one. All three pointers may be null.
 */
int32_t attune_effect_apply(uint64_t world, uint64_t actor, uint64_t definition,
    const attune_application_t* application, uint64_t* effect, uint32_t* outcome);

/**
 * Applies a defined effect to each of `count` actors, in order. `application`, `effects` and `outcomes` may be null.
 */
int32_t attune_effect_apply_batch(uint64_t world, const uint64_t* actors, uint32_t count, uint64_t definition,
    const attune_application_t* application, uint64_t* effects, uint32_t* outcomes);

/**
 * Applies a defined effect to the actors that meet the conditions, in slot order. `applied` gets how many took it. It
 * and `application` may be null.
 */
int32_t attune_effect_apply_where(uint64_t world, uint64_t definition, const attune_application_t* application,
    const attune_condition_t* conditions, uint32_t condition_count, uint32_t* applied);

/** Applies an ad hoc lasting effect. `effect` gets 0 for a refused or deferred one. It and `outcome` may be null. */
int32_t attune_effect_apply_lasting(uint64_t world, uint64_t actor, const attune_lasting_desc_t* desc,
    uint64_t* effect, uint32_t* outcome);

/** Applies an ad hoc lasting effect to each of `count` actors, in order. `effects` may be null. */
int32_t attune_effect_apply_lasting_batch(uint64_t world, const uint64_t* actors, uint32_t count,
    const attune_lasting_desc_t* desc, uint64_t* effects);

/** Removes some stacks of an effect, or all of it if `stacks` is 0. */
int32_t attune_effect_remove(uint64_t world, uint64_t effect, uint32_t stacks);

/**
 * As `attune_effect_remove`, for each of an actor's effects that has or grants `tag` or a tag below it. `touched`
 * gets how many, and may be null.
 */
int32_t attune_effect_remove_by_tag(uint64_t world, uint64_t actor, uint64_t tag, uint32_t stacks, uint32_t* touched);

/**
 * As `attune_effect_remove`, for each of an actor's effects of `definition` or of a child of it. `touched` gets how
 * many, and may be null.
 */
int32_t attune_effect_remove_by_definition(uint64_t world, uint64_t actor, uint64_t definition, uint32_t stacks,
    uint32_t* touched);

/** Removes all of an actor's effects, cooldowns included. `touched` gets how many, and may be null. */
int32_t attune_effect_remove_all(uint64_t world, uint64_t actor, uint32_t* touched);

/** Whether a handle names an effect that has not ended. A stale handle is not an error here. */
int32_t attune_effect_is_active(uint64_t world, uint64_t effect, uint32_t* active);

/** Describes an active effect. */
int32_t attune_effect_get_info(uint64_t world, uint64_t effect, attune_effect_info_t* info);

/** Lists an actor's active effects, or everyone's if `actor` is 0. */
int32_t attune_effect_list(uint64_t world, uint64_t actor, attune_effect_info_t* items, uint32_t capacity,
    uint32_t* count);

/**
 * Gives the longest time left among an actor's timed effects that have or grant `tag` or a tag below it, or 0 if
 * there is none.
 */
int32_t attune_effect_time_remaining(uint64_t world, uint64_t actor, uint64_t tag, double* seconds);

/** Whether an actor has enough of each attribute that a definition would take from. `application` may be null. */
int32_t attune_effect_can_afford(uint64_t world, uint64_t actor, uint64_t definition,
    const attune_application_t* application, uint32_t* affordable);

/** Gives the magnitude of a definition's first modifier on an attribute, at level 1, or 0 if it has none. */
int32_t attune_effect_get_magnitude(uint64_t world, uint64_t definition, uint64_t attribute, double* magnitude);

/* =====================================================================================================================
 * Abilities and damage. `outcome` gets an `ATTUNE_OUTCOME_` constant; a refusal is not an error.
 */

/**
 * Gives the outcome that `attune_ability_activate` would have for the same arguments, and changes nothing.
 *
 * `target` may be 0, and `application` null.
 */
int32_t attune_ability_check(uint64_t world, uint64_t actor, uint64_t ability, uint64_t target,
    const attune_application_t* application, uint32_t* outcome);

/**
 * Activates an ability, all or nothing. `target` may be 0. `application` gives the level and values, and may be null.
 */
int32_t attune_ability_activate(uint64_t world, uint64_t actor, uint64_t ability, uint64_t target,
    const attune_application_t* application, uint32_t* outcome);

/** Activates an ability for each of `count` actors, in order. `targets`, `application` and `outcomes` may be null. */
int32_t attune_ability_activate_batch(uint64_t world, const uint64_t* actors, uint32_t count, uint64_t ability,
    const uint64_t* targets, const attune_application_t* application, uint32_t* outcomes);

/** As `attune_ability_check`, for an ability that is neither defined nor granted. */
int32_t attune_ability_check_inline(uint64_t world, uint64_t actor, const attune_ability_desc_t* desc,
    uint32_t* outcome);

/** As `attune_ability_activate`, for an ability that is neither defined nor granted. */
int32_t attune_ability_activate_inline(uint64_t world, uint64_t actor, const attune_ability_desc_t* desc,
    uint32_t* outcome);

/** Cancels an actor's casts and channels of that name or tag, or all of them for 0. `cancelled` may be null. */
int32_t attune_ability_cancel(uint64_t world, uint64_t actor, uint64_t ability_or_tag, uint32_t* cancelled);

/** Gives an actor's cooldown, charges and cast for one ability. */
int32_t attune_ability_get_state(uint64_t world, uint64_t actor, uint64_t ability, attune_ability_state_t* state);

/**
 * Sends a hit through the world's damage rules. `tags` say what kind it is, and a target immune to one takes nothing.
 * `source` may be 0 and `result` null.
 */
int32_t attune_damage_deal(uint64_t world, uint64_t source, uint64_t target, double amount, const uint64_t* tags,
    uint32_t tag_count, attune_damage_result_t* result);

/* =====================================================================================================================
 * Utility AI, for all actors at once. A gate says who is eligible: those who could activate the granted `ability`,
 * or those who could activate `inline_ability`, or everyone if the one is 0 and the other null.
 */

/** Marks the actors that pass the gate. `count` gets how many, and may be null. */
int32_t attune_ai_evaluate_eligibility(uint64_t world, uint64_t ability, const attune_ability_desc_t* inline_ability,
    uint32_t* count);

/** Sets each actor's utility to `attribute* slope + offset`, held to 0 to 1; or to 0 if it does not pass the gate. */
int32_t attune_ai_evaluate_utility(uint64_t world, uint64_t ability, const attune_ability_desc_t* inline_ability,
    uint64_t attribute, float slope, float offset);

/** Gives the actor with the highest utility above 0, the lowest slot on a tie; or 0 and 0. */
int32_t attune_ai_best_actor(uint64_t world, uint64_t* actor, float* utility);

/** Fills one score slot for every actor. `aggregate` is an `ATTUNE_AGGREGATE_` constant. */
int32_t attune_ai_score(uint64_t world, uint32_t slot, uint64_t ability, const attune_ability_desc_t* inline_ability,
    const attune_consideration_t* considerations, uint32_t consideration_count, uint32_t aggregate);

/**
 * Adds noise from `low` to `high`, times the actor's variance, to each score. The noise depends only on `seed`,
 * `tick`, the actor's slot and the score slot.
 */
int32_t attune_ai_perturb(uint64_t world, uint64_t seed, uint64_t tick, float low, float high);

/**
 * Has each actor choose its best eligible slot that scores `min_score` or more, unless a command overrides it.
 * `actors` gets the number of live actors, and may be null.
 */
int32_t attune_ai_select(uint64_t world, float min_score, uint32_t* actors);

/** Gives the score slot that an actor chose, or -1. */
int32_t attune_ai_get_choice(uint64_t world, uint64_t actor, int32_t* choice);

/** Gives one of an actor's scores. */
int32_t attune_ai_get_score(uint64_t world, uint64_t actor, uint32_t slot, float* score);

/** Gives an actor's utility. */
int32_t attune_ai_get_utility(uint64_t world, uint64_t actor, float* utility);

/** Whether an actor passed the last gate. */
int32_t attune_ai_is_eligible(uint64_t world, uint64_t actor, uint32_t* eligible);

/** Sets how much noise an actor's scores take. */
int32_t attune_ai_set_variance(uint64_t world, uint64_t actor, float variance);

/** Gives how much noise an actor's scores take. */
int32_t attune_ai_get_variance(uint64_t world, uint64_t actor, float* variance);

/** Sets every actor's variance. `actors` gets how many, and may be null. */
int32_t attune_ai_set_variance_all(uint64_t world, float variance, uint32_t* actors);

/** Makes an actor choose `slot` whatever its scores. A negative slot clears the command. */
int32_t attune_ai_set_command(uint64_t world, uint64_t actor, int32_t slot);

/** Clears every actor's command. `actors` gets the number of live actors, and may be null. */
int32_t attune_ai_clear_commands(uint64_t world, uint32_t* actors);

/** Lists the choices, in the order of `attune_actor_list`. */
int32_t attune_ai_copy_choices(uint64_t world, int32_t* items, uint32_t capacity, uint32_t* count);

/** Lists the utilities, in the order of `attune_actor_list`. */
int32_t attune_ai_copy_utilities(uint64_t world, float* items, uint32_t capacity, uint32_t* count);

/** Lists 1 for each actor that passed the last gate and 0 for the rest, in the order of `attune_actor_list`. */
int32_t attune_ai_copy_eligibility(uint64_t world, int32_t* items, uint32_t capacity, uint32_t* count);

/* =====================================================================================================================
 * Events and cues. Only what someone has subscribed to is raised.
 */

/**
 * Subscribes to the events that pass `filter`. With a null `callback` they are kept for `attune_event_drain`. A
 * subscription to one actor ends with that actor.
 */
int32_t attune_event_subscribe(uint64_t world, const attune_filter_t* filter, attune_event_callback_t callback,
    void* user, uint64_t* subscription);

/**
 * Has a subscription ask `callback` before it takes each event, or with null take them all again. It is for a host that
 * cannot tell when its listeners come and go. A bulk change asks about each actor, whether or not its value moves.
 */
int32_t attune_event_set_interest(uint64_t world, uint64_t subscription, attune_interest_callback_t callback,
    void* user);

/**
 * Ends a subscription. Events that were waiting for its callback are dropped, but a call of it that another thread
 * has already begun may still be running.
 */
int32_t attune_event_unsubscribe(uint64_t world, uint64_t subscription);

/**
 * Whether a subscription has not ended. One that sleeps until a restore brings its actor back has not. A stale handle
 * is not an error here.
 */
int32_t attune_event_is_subscribed(uint64_t world, uint64_t subscription, uint32_t* subscribed);

/** Takes up to `capacity` of the kept events, oldest first. The rest stay for the next call. */
int32_t attune_event_drain(uint64_t world, attune_event_t* events, uint32_t capacity, uint32_t* written);

/** Raises a gameplay event on an actor. `other` may be 0. */
int32_t attune_event_send(uint64_t world, uint64_t actor, uint64_t event, uint64_t other, double value);

/** Raises a one-shot cue on an actor. `attribute` may be 0. */
int32_t attune_cue_emit(uint64_t world, uint64_t actor, uint64_t cue, uint64_t attribute, double magnitude);

/** Sets the callback that gets a line for each write held back by a clamp rule that logs, or clears it with null. */
int32_t attune_world_set_log_callback(uint64_t world, attune_log_callback_t callback, void* user);

/* =====================================================================================================================
 * Saves of a whole world or one actor. They name definitions but do not hold them, so load those first.
 */

/** Writes the whole state. `len` gets the whole size; if that is over `capacity`, call again with more room. */
int32_t attune_world_save(uint64_t world, uint8_t* bytes, uint32_t capacity, uint32_t* len);

/** Replaces the whole state with a save's. The saved world's handles resolve again, and listeners hear what differs. */
int32_t attune_world_load(uint64_t world, const uint8_t* bytes, uint32_t len);

/** Writes one actor, to carry to another world. Its timers stop until it is loaded, and it forgets other actors. */
int32_t attune_actor_save(uint64_t world, uint64_t actor, uint8_t* bytes, uint32_t capacity, uint32_t* len);

/** Replaces a live actor's state with that in an actor's save. Its handle stays; its effects get new ones. */
int32_t attune_actor_load(uint64_t world, uint64_t actor, const uint8_t* bytes, uint32_t len);

/* =====================================================================================================================
 * Rollback. A snapshot belongs to its world, and ends with it.
 */

/** Makes an empty snapshot, to be captured into as often as needed. */
int32_t attune_snapshot_create(uint64_t world, uint64_t* snapshot);

/** Copies the whole state into a snapshot. Once the snapshot has been large enough, this allocates nothing. */
int32_t attune_snapshot_capture(uint64_t world, uint64_t snapshot);

/**
 * Puts back what a snapshot holds. Listeners hear what differs, and a replay does not show a cue a second time.
 *
 * The subscriptions of a despawned actor sleep for as long as a snapshot holds it, and a restore wakes them.
 * Unsubscribe before freeing what a callback uses.
 */
int32_t attune_snapshot_restore(uint64_t world, uint64_t snapshot);

/**
 * Says that no replay follows the last restore, as with an undo: looping cues are put right, and cues may show again.
 */
int32_t attune_snapshot_end_replay(uint64_t world);

/** Frees a snapshot. */
int32_t attune_snapshot_destroy(uint64_t world, uint64_t snapshot);

/** A hash of the whole state, equal on every platform for worlds that are in step. */
int32_t attune_world_hash(uint64_t world, uint64_t* hash);

/* =====================================================================================================================
 * Replication, on the server. A peer is its record of one client. The host's own transport carries the bytes.
 */

/** Starts to keep track of one client. `flags` are `ATTUNE_PEER_` bits. */
int32_t attune_peer_create(uint64_t world, uint32_t flags, uint64_t* peer);

/** Forgets a client. */
int32_t attune_peer_destroy(uint64_t world, uint64_t peer);

/** Shows an actor to a client, which spawns it, or hides it, which despawns it. */
int32_t attune_peer_set_visible(uint64_t world, uint64_t peer, uint64_t actor, uint32_t visible);

/**
 * Writes one packet of what the client has not acknowledged. `capacity` is the packet size, such as 1200.
 *
 * What does not fit waits for the next call. `len` gets 0 if there is nothing to send. If it gets more than
 * `capacity`, nothing was written: one actor needs that much room or, for a capacity of 0, all that waits does.
 */
int32_t attune_peer_write_delta(uint64_t world, uint64_t peer, uint8_t* bytes, uint32_t capacity, uint32_t* len);

/** How many actors and events the last delta had no room for. Write more while it is above 0 and the link has room. */
int32_t attune_peer_backlog(uint64_t world, uint64_t peer, uint32_t* backlog);

/** Reads what `attune_replica_write_ack` wrote on the client. An empty, repeated or late one changes nothing. */
int32_t attune_peer_read_ack(uint64_t world, uint64_t peer, const uint8_t* bytes, uint32_t len);

/**
 * Says that the server has run, or refused, what the client predicted under `key` and every earlier key.
 *
 * Call it between the write and the next delta, so that the client gets both together.
 */
int32_t attune_peer_resolve_prediction(uint64_t world, uint64_t peer, uint32_t key);

/* =====================================================================================================================
 * Client worlds, fed by deltas or by an engine's own property replication. Events fire only for what differs.
 */

/**
 * Reads what `attune_peer_write_delta` wrote on the server. Packets may be lost, repeated or out of order.
 *
 * One that is refused changes nothing, and nor does an empty one.
 */
int32_t attune_replica_read_delta(uint64_t world, const uint8_t* bytes, uint32_t len);

/**
 * Writes which deltas were read. `len` gets 0 before the first, and never more than `ATTUNE_MAX_ACK_BYTES`.
 *
 * If it gets more than `capacity`, nothing was written.
 */
int32_t attune_replica_write_ack(uint64_t world, uint8_t* bytes, uint32_t capacity, uint32_t* len);

/** Gives the actor that stands for one of the server's, or 0 if this client does not have it. */
int32_t attune_replica_find_actor(uint64_t world, uint64_t server_actor, uint64_t* local_actor);

/** Gives the server's handle for a local actor, or 0 if it did not come in a delta. */
int32_t attune_replica_server_actor(uint64_t world, uint64_t local_actor, uint64_t* server_actor);

/** Despawns the actors that came in deltas and drops all predictions, so that a new peer's deltas can be read. */
int32_t attune_replica_reset(uint64_t world);

/** Sets an actor's current values as the server has them. What the world or the actor lacks is declared and added. */
int32_t attune_replica_set_attributes(uint64_t world, uint64_t actor, const attune_attribute_value_t* values,
    uint32_t count);

/** Replaces all of an actor's status tags and cue tags. Of each cue, only `tag` and `stacks` are read. */
int32_t attune_replica_set_tags(uint64_t world, uint64_t actor, const uint64_t* status, uint32_t status_count,
    const attune_tag_info_t* cues, uint32_t cue_count);

/* =====================================================================================================================
 * Prediction, on a client that reads deltas. Send `key` to the server with the request. It gets 0 after a refusal.
 */

/**
 * Applies an effect at once. It stands until the server answers its key, or the timeout passes.
 *
 * Chance, procs, triggers, periodic ticks and expiry are left to the server. `application` and `outcome` may be null.
 */
int32_t attune_prediction_apply_effect(uint64_t world, uint64_t target, uint64_t definition,
    const attune_application_t* application, uint32_t* key, uint32_t* outcome);

/**
 * Activates an ability at once, as `attune_prediction_apply_effect` does an effect. `target` may be 0.
 *
 * `application` and `outcome` may be null. Pass the level and values that the server will use.
 */
int32_t attune_prediction_activate(uint64_t world, uint64_t actor, uint64_t ability, uint64_t target,
    const attune_application_t* application, uint32_t* key, uint32_t* outcome);

/** Sets how long an unanswered prediction stands, by the client's own steps. The default is a second. */
int32_t attune_prediction_set_timeout(uint64_t world, double seconds);

#ifdef __cplusplus
}
#endif

#endif
