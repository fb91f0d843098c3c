//! The small enums that cross the C boundary as numbers and appear in JSON as words.

macro_rules! numbered {
    ($($(#[$doc:meta])* $name:ident($what:literal) { $(#[$first_doc:meta])* $first:ident, $($(#[$rest_doc:meta])* $rest:ident,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "snake_case")]
        #[repr(u8)]
        pub enum $name {
            $(#[$first_doc])*
            #[default]
            $first,
            $($(#[$rest_doc])* $rest,)*
        }

        impl TryFrom<u32> for $name {
            type Error = crate::Error;

            #[inline(always)]
            fn try_from(number: u32) -> crate::Result<Self> {
                match number {
                    0 => Ok(Self::$first),
                    $(_ if number == Self::$rest as u32 => Ok(Self::$rest),)*
                    _ => Err(not_one_of(number, $what)),
                }
            }
        }
    )*};
}

#[cold]
#[inline(never)]
fn not_one_of(number: u32, what: &str) -> crate::Error {
    crate::Error::new(crate::ErrorKind::InvalidArgument, format_args!("{number} is not {what}"))
}

numbered! {
    /// How an attribute's values are kept.
    ValueType("a value type") {
        /// Whole numbers, rounded half to even, exact to 2^53.
        Integral,
        /// Single precision.
        F32,
        /// Double precision.
        F64,
    }

    /// The element type of a column.
    Storage("a storage type") {
        /// One byte, counted up from the column's offset.
        U8,
        /// Two bytes, counted up from the column's offset.
        U16,
        /// Four bytes, counted up from the column's offset.
        U32,
        /// Single precision.
        F32,
        /// Double precision.
        F64,
    }

    /// One of an attribute's four values.
    Field("an attribute field") {
        /// The value after modifiers and caps.
        Current,
        /// The actor's lower cap.
        Min,
        /// The actor's upper cap.
        Max,
        /// The value before modifiers. A modifier cannot aim at it.
        Base,
    }

    /// What a modifier does with its magnitude.
    Op("a modifier operation") {
        /// Adds it.
        Add,
        /// Multiplies by it. Several compound.
        Multiply,
        /// Replaces the value. The newest wins.
        Override,
        /// Adds a fraction of the value (0.25 is +25%). Several are summed before they multiply.
        AddPercent,
    }

    /// What applying a stacking effect again does to its timer.
    Refresh("a refresh policy") {
        /// The timer starts again.
        Duration,
        /// The later end stays.
        KeepLongest,
        /// The timer runs on.
        KeepExisting,
    }

    /// Whose applications share a stack.
    StackOwner("a stack owner") {
        /// One stack on the target, whoever applies it.
        Target,
        /// One stack for each instigator.
        Source,
    }

    /// How the stacks of a timed effect end.
    StackExpiry("a stack expiry") {
        /// All at once.
        Together,
        /// One each time the duration passes.
        OneAtATime,
        /// Each on the timer that it began with.
        OwnTimers,
    }

    /// How a value follows a change of its maximum.
    Adjustment("a max-change adjustment") {
        /// It keeps its share of the maximum.
        Proportional,
        /// It moves as far as the maximum did.
        Delta,
    }

    /// When a trigger's condition is met.
    Threshold("a trigger comparison") {
        /// At or below the threshold.
        AtMost,
        /// At or above the threshold.
        AtLeast,
        /// At the threshold: exactly for an integral, else within a millionth.
        Equal,
    }

    /// Which held tags answer a query.
    Match("a tag match") {
        /// The tag itself.
        Exact,
        /// The tag and everything under it.
        Hierarchical,
    }

    /// How a condition joins the next one. And binds tightest, then or, then xor.
    Logic("a logic operator") {
        /// Both.
        And,
        /// Either.
        Or,
        /// Exactly one.
        Xor,
    }

    /// What a condition asks about its tag. The numeric tests read how many times the tag is held.
    Test("a condition test") {
        /// It is held.
        Exists,
        /// It is not held.
        NotExists,
        /// Its count equals the other.
        Equal,
        /// Its count differs from the other.
        NotEqual,
        /// Its count is lower.
        Less,
        /// Its count is not higher.
        LessEqual,
        /// Its count is higher.
        Greater,
        /// Its count is not lower.
        GreaterEqual,
        /// A held tag that matches lies strictly under the compare tag.
        IsMemberOf,
        /// A held tag that matches lies strictly above the compare tag.
        IsParentOf,
        /// A held tag that matches is the compare tag.
        IsExactly,
    }

    /// One of an actor's four counted sets of tags.
    TagSet("a tag set") {
        /// Active tags, which conditions read.
        Status,
        /// The looping cues of its effects.
        Cue,
        /// Effect tags that it is immune to.
        Immunity,
        /// The abilities that it may activate.
        Ability,
    }

    /// A kind of named definition.
    DefinitionKind("a kind of definition") {
        /// An attribute.
        Attribute,
        /// An effect.
        Effect,
        /// An ability.
        Ability,
        /// A profile.
        Profile,
    }

    /// What came of applying an effect or activating an ability.
    Outcome("an outcome") {
        /// It happened.
        Applied,
        /// It joined a running effect.
        Stacked,
        /// It was asked inside a hook, and is tried right after the write that called the hook.
        Deferred,
        /// This is a client world.
        NotAuthority,
        /// A required tag or condition is not met.
        MissingTags,
        /// A blocking tag is held, or a running ability blocks it.
        Blocked,
        /// The target is immune to one of the effect's tags.
        Immune,
        /// The chance roll failed.
        Chance,
        /// The actor was not granted the ability.
        NotGranted,
        /// A cost cannot be paid.
        CannotAfford,
        /// The cooldown tag is held.
        OnCooldown,
        /// Every charge is spent.
        NoCharges,
        /// The target is missing or fails the ability's requirement.
        BadTarget,
        /// The ability is already being cast.
        Busy,
    }

    /// Which of the two actors in an exchange is meant.
    Side("a side") {
        /// The ability's caster, or the holder of the proc.
        Owner,
        /// The ability's target, or the other party to the proc's event.
        Other,
    }

    /// What sets a proc off.
    Occasion("a proc occasion") {
        /// The holder dealt damage.
        DamageDealt,
        /// The holder took damage.
        DamageTaken,
        /// The holder's damage killed.
        Kill,
        /// Damage killed the holder.
        Death,
        /// The holder began an ability.
        AbilityStarted,
        /// The holder's ability ended without being cancelled.
        AbilityEnded,
        /// A trigger fired on the holder, or an event was sent to it.
        Event,
        /// The holder gained a status tag.
        TagGranted,
        /// The holder lost a status tag.
        TagRemoved,
    }
}

impl Outcome {
    /// Whether it took effect.
    pub fn succeeded(self) -> bool {
        matches!(self, Self::Applied | Self::Stacked)
    }
}
