//! The numbers of the ABI. They cross it as plain integers; these enums only name them.
//!
//! An enum's `doc(alias)` is the prefix of its constants in C and C#, and a member's is its whole name there.

/// The version of the ABI in this header. It rises only when code built against an older header would break.
pub const ABI_VERSION: u32 = 1;

/// A number of ticks that never runs out.
pub const FOREVER: u64 = 0xFFFF_FFFF_FFFF_FFFF;

/// The most bytes in an acknowledgement.
pub const MAX_ACK_BYTES: u32 = 150;

/// What a call returns. A failed call leaves its reason in `attune_last_error`.
#[doc(alias = "ATTUNE_ERROR")]
#[repr(i32)]
pub enum Status {
    /// Success.
    #[doc(alias = "ATTUNE_OK")]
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
}

/// What became of an effect, an ability or a hit. A refusal is `ATTUNE_OK` with an outcome that says why.
#[doc(alias = "ATTUNE_OUTCOME")]
#[repr(u32)]
pub enum Outcome {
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
}

/// The kind of number that an attribute holds.
#[doc(alias = "ATTUNE_VALUE_TYPE")]
#[repr(u32)]
pub enum ValueType {
    /// Whole numbers, rounded half to even and stored at the narrowest width that fits the range.
    Integral = 0,
    /// Single precision.
    F32 = 1,
    /// Double precision.
    F64 = 2,
}

/// The element type of an attribute's column.
#[doc(alias = "ATTUNE_STORAGE")]
#[repr(u32)]
pub enum Storage {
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
}

/// One of the four values of an attribute.
#[doc(alias = "ATTUNE_FIELD")]
#[repr(u32)]
pub enum Field {
    /// The value with every modifier and cap applied.
    Current = 0,
    /// The lower cap.
    Min = 1,
    /// The upper cap.
    Max = 2,
    /// The value before lasting modifiers.
    Base = 3,
}

/// How a magnitude combines with a value.
#[doc(alias = "ATTUNE_OP")]
#[repr(u32)]
pub enum Op {
    /// Adds the magnitude.
    Add = 0,
    /// Multiplies by the magnitude. Lasting ones compound.
    Multiply = 1,
    /// Replaces the value. Of the lasting ones, the newest wins.
    Override = 2,
    /// Adds a fraction of the value: 0.25 is +25%. Lasting ones are summed before they multiply.
    AddPercent = 3,
}

/// What a new stack does to the timer of an ad hoc effect.
#[doc(alias = "ATTUNE_REFRESH")]
#[repr(u32)]
pub enum Refresh {
    /// Restarts it with the new duration.
    Duration = 0,
    /// Keeps whichever ends later.
    KeepLongest = 1,
    /// Leaves it alone.
    KeepExisting = 2,
}

/// How long a defined effect lasts.
#[doc(alias = "ATTUNE_DURATION")]
#[repr(u32)]
pub enum DurationType {
    /// It changes its attributes once and leaves nothing behind.
    Instant = 0,
    /// It ends after its duration.
    Timed = 1,
    /// It stays until it is removed.
    Infinite = 2,
}

/// What applying a defined effect does when it is already active.
#[doc(alias = "ATTUNE_STACKING")]
#[repr(u32)]
pub enum Stacking {
    /// Adds a separate effect.
    None = 0,
    /// Restarts the active one's timer.
    Refresh = 1,
    /// Adds a stack, up to the limit, and restarts the timer.
    AddStack = 2,
}

/// How a value follows a change of its maximum.
#[doc(alias = "ATTUNE_ADJUST")]
#[repr(u32)]
pub enum Adjust {
    /// It keeps its share of the maximum.
    Proportional = 0,
    /// It moves as far as the maximum does.
    Delta = 1,
}

/// When a trigger's condition is met.
#[doc(alias = "ATTUNE_THRESHOLD")]
#[repr(u32)]
pub enum Threshold {
    /// The value is at or below the threshold.
    AtMost = 0,
    /// The value is at or above the threshold.
    AtLeast = 1,
    /// The value equals the threshold: exactly for an integral, else within a millionth.
    Equal = 2,
}

/// Which held tags answer a query.
#[doc(alias = "ATTUNE_MATCH")]
#[repr(u32)]
pub enum Match {
    /// Only the tag itself.
    Exact = 0,
    /// The tag and any below it: `State.Stunned.Hard` answers `State.Stunned`.
    Hierarchical = 1,
}

/// How a condition joins its neighbour in a list.
#[doc(alias = "ATTUNE_LOGIC")]
#[repr(u32)]
pub enum Logic {
    /// Both hold.
    And = 0,
    /// At least one holds.
    Or = 1,
    /// Exactly one holds.
    Xor = 2,
}

/// What a condition asks about its tag. The numeric tests compare how many times it is held with `compare_value`, or
/// with the count of `compare_tag` if that is not 0.
#[doc(alias = "ATTUNE_TEST")]
#[repr(u32)]
pub enum Test {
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
}

/// One of an actor's four counted sets of tags.
#[doc(alias = "ATTUNE_SET")]
#[repr(u32)]
pub enum TagSet {
    /// Its active tags, which conditions and requirements test.
    Status = 0,
    /// The cues that its lasting effects show.
    Cue = 1,
    /// The asset tags that it is immune to.
    Immunity = 2,
    /// The abilities that it has been granted.
    Ability = 3,
}

/// How considerations combine into one score.
#[doc(alias = "ATTUNE_AGGREGATE")]
#[repr(u32)]
pub enum Aggregate {
    /// Their product.
    Product = 0,
    /// Their sum, each times its weight.
    WeightedSum = 1,
}

/// The shape of a response curve. Its input `t` is the value scaled from `min` and `max` to 0 and 1.
#[doc(alias = "ATTUNE_CURVE")]
#[repr(u32)]
pub enum CurveKind {
    /// A line of slope `p0` and intercept `p1`.
    Linear = 0,
    /// `t` to the whole power `p0`, from 0 to 16.
    Power = 1,
    /// An S from 0 to 1.
    Smoothstep = 2,
    /// 1 from `p0` on, and 0 below it.
    Threshold = 3,
}

/// A set of vector instructions. All of them give the same bits.
#[doc(alias = "ATTUNE_ISA")]
#[repr(u32)]
pub enum Isa {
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
}

/// A kind of definition. Each kind has its own names.
#[doc(alias = "ATTUNE_DEFINITION")]
#[repr(u32)]
pub enum DefinitionKind {
    /// Attributes.
    Attribute = 0,
    /// Effects.
    Effect = 1,
    /// Abilities.
    Ability = 2,
    /// Profiles.
    Profile = 3,
}

/// The kinds of event, as bits. Each lists the fields that it sets besides `actor` and `tick`.
#[doc(alias = "ATTUNE_EVENT")]
#[repr(u32)]
pub enum EventKind {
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
}

/// The bits of an event's `flags`.
#[doc(alias = "ATTUNE_EVENT_FLAG")]
#[repr(u32)]
pub enum EventFlag {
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
}

/// The bits of an attribute's `flags`.
#[doc(alias = "ATTUNE_ATTRIBUTE")]
#[repr(u32)]
pub enum AttributeFlag {
    /// It is written as it is seen, like health: a falling cap takes the excess for good.
    Pool = 1,
    /// Only the actors that are given it have it.
    Optional = 2,
    /// `initial` is set. Otherwise actors start at `min`, or at 0 when that is unbounded.
    HasInitial = 4,
    /// It is sent to clients.
    Replicated = 8,
}

/// The bits of a peer's `flags`.
#[doc(alias = "ATTUNE_PEER")]
#[repr(u32)]
pub enum PeerFlag {
    /// It is sent running effects, cooldowns, charges and casts too.
    Timers = 1,
    /// It sees every actor that is not hidden from it, rather than only those that are shown to it.
    SeesAll = 2,
}

/// The bits of an effect's `flags`.
#[doc(alias = "ATTUNE_EFFECT")]
#[repr(u32)]
pub enum EffectFlag {
    /// The world's magnitude hook computes its magnitudes.
    MagnitudeHook = 1,
    /// Its lasting modifiers count once for each stack.
    ScaleWithStacks = 2,
    /// `chance` is set. Otherwise it always applies.
    HasChance = 4,
}

/// The bits of an application's `flags`.
#[doc(alias = "ATTUNE_APPLICATION")]
#[repr(u32)]
pub enum ApplicationFlag {
    /// `level` is taken as given, even if it is 0.
    HasLevel = 1,
}

/// The bits of a clamp rule's `flags`.
#[doc(alias = "ATTUNE_CLAMP")]
#[repr(u32)]
pub enum ClampFlag {
    /// `min` is set.
    HasMin = 1,
    /// `max` is set.
    HasMax = 2,
    /// A write that the rule holds back raises a clamped event, and so a line in the log.
    Log = 4,
}

/// What a line of an explanation stands for.
#[doc(alias = "ATTUNE_EXPLAIN")]
#[repr(u32)]
pub enum ExplainKind {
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
}

/// Whether an explained modifier counts.
#[doc(alias = "ATTUNE_EXPLAIN")]
#[repr(u32)]
pub enum ExplainState {
    /// It counts.
    Counted = 0,
    /// Its effect's ongoing requirement is not met.
    Suspended = 1,
    /// A newer or stronger modifier hides it.
    Outranked = 2,
}
