//! Events: queued in order, and only for those who subscribed.

mod raise;
mod replay;
mod routing;
mod subscriber;

pub(crate) use routing::Events;
pub use subscriber::{Delivery, Filter, Interest, Listener};

use crate::{Actor, EffectHandle, Error, ErrorKind, Result, Tag};

/// A set of kinds of event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct EventKinds(u32);

impl EventKinds {
    /// Current of `attribute` went from `old_value` to `value`.
    pub const ATTRIBUTE_CHANGED: Self = Self(1);
    /// The trigger `tag` fired when `attribute` became `value`, or the event `tag` was sent.
    pub const GAMEPLAY: Self = Self(1 << 1);
    /// The actor gained the status or cue `tag`.
    pub const TAG_GRANTED: Self = Self(1 << 2);
    /// The actor lost the status or cue `tag`.
    pub const TAG_REMOVED: Self = Self(1 << 3);
    /// The effect behind the cue `tag` was applied again or lost stacks, and now has `value` of them.
    pub const TAG_UPDATED: Self = Self(1 << 4);
    /// The cue `tag` fired, about `attribute` and the magnitude `value`.
    pub const CUE: Self = Self(1 << 5);
    /// A logged clamp held `attribute` to `value` instead of `old_value`.
    pub const CLAMPED: Self = Self(1 << 6);
    /// The `effect` with definition `tag` went from `old_value` stacks to `value`; 0 is absent.
    pub const EFFECT_CHANGED: Self = Self(1 << 7);
    /// `other` hit the actor for `old_value`, of which `value` was drained from `attribute`.
    pub const DAMAGE: Self = Self(1 << 8);
    /// The actor began the ability `tag`, aimed at `other`.
    pub const ABILITY_STARTED: Self = Self(1 << 9);
    /// The actor's ability `tag` finished or was cancelled.
    pub const ABILITY_ENDED: Self = Self(1 << 10);
    /// Every kind.
    pub const ALL: Self = Self((1 << Self::COUNT) - 1);

    const COUNT: usize = 11;

    /// The set as bits.
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The kinds in either set.
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether the two sets share a kind.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl std::ops::BitOr for EventKinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.or(other)
    }
}

impl TryFrom<u32> for EventKinds {
    type Error = Error;

    fn try_from(bits: u32) -> Result<Self> {
        if bits & !Self::ALL.0 == 0 {
            return Ok(Self(bits));
        }
        Err(Error::new(ErrorKind::InvalidArgument, format_args!("{bits:#x} has bits that are no kind of event")))
    }
}

/// Something that happened to an actor. [`EventKinds`] says which fields each kind fills.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Event {
    /// Exactly one kind.
    pub kind: EventKinds,
    /// Bits such as [`Event::KILLED`].
    pub flags: u32,
    /// Whom it happened to.
    pub actor: Actor,
    /// The instigator, the attacker or the ability's target, or null.
    pub other: Actor,
    /// The tag, cue, event, definition or ability.
    pub tag: Tag,
    /// The attribute.
    pub attribute: Tag,
    /// The effect.
    pub effect: EffectHandle,
    /// The value before.
    pub old_value: f64,
    /// The value after, or the magnitude.
    pub value: f64,
    /// When it happened.
    pub tick: u64,
}

impl Event {
    /// The tag is only a cue, not an active tag.
    pub const CUE_TAG: u32 = 1;
    /// The damage killed.
    pub const KILLED: u32 = 1 << 1;
    /// The damage was reflected.
    pub const REFLECTED: u32 = 1 << 2;
    /// The ability was cancelled.
    pub const CANCELLED: u32 = 1 << 3;
    /// It only reports what a restore or a load changed. Show it, but run no game logic for it.
    pub const RESTORED: u32 = 1 << 4;
    /// It was raised before a rollback, and now again by the replay. Run its game logic, but do not show it.
    pub const REPLAYED: u32 = 1 << 5;

    /// What a [`Filter`]'s subject is compared with.
    fn subject(&self) -> Tag {
        if self.kind.intersects(EventKinds::ATTRIBUTE_CHANGED | EventKinds::CLAMPED) {
            self.attribute
        } else {
            self.tag
        }
    }
}
