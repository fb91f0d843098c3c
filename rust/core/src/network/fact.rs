//! What a client is told about an actor. The order of variants and fields is the packet format.

use crate::wire::Number;
use crate::{Actor, Error, FOREVER, Op, TagSet};
use serde::{Deserialize, Serialize};

/// A tag's number in the server's table, counted from 1. Zero is no tag.
pub(super) type Name = u32;

/// A finite number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Number", try_from = "Number")]
pub(super) struct Real(pub f64);

impl From<Real> for Number {
    fn from(real: Real) -> Self {
        real.0.into()
    }
}

impl TryFrom<Number> for Real {
    type Error = Error;

    fn try_from(number: Number) -> Result<Self, Error> {
        number.read().map(|value| Self(value + 0.0))
    }
}

/// A tick or a number of ticks, plus one, so that "never" takes one byte.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Ticks(u64);

impl Ticks {
    pub fn new(ticks: u64) -> Self {
        Self(ticks.wrapping_add(1))
    }

    pub fn get(self) -> u64 {
        self.0.checked_sub(1).map_or(FOREVER, |ticks| crate::schedule::later(0, ticks))
    }
}

/// An actor's slot and generation on the server.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Handle(pub u32, pub u32);

impl From<Actor> for Handle {
    fn from(actor: Actor) -> Self {
        Self(actor.slot() as u32, actor.generation())
    }
}

impl From<Handle> for Actor {
    fn from(Handle(slot, generation): Handle) -> Self {
        Self::new(slot as usize, generation)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Activity {
    Effect,
    Cast,
    Recharge,
}

/// `row` numbers an actor's effects, casts and recharges from 1, in order of application.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Fact {
    Current(Name, Real),
    /// Where it is not the declared one.
    Min(Name, Real),
    Max(Name, Real),
    Tag {
        set: TagSet,
        tag: Name,
        stacks: u32,
    },
    // From here on, only for peers that asked for timers.
    /// Where it is not Current.
    Base(Name, Real),
    /// A base tag, which a predicted end of an effect does not take away.
    Loose {
        set: TagSet,
        tag: Name,
    },
    Row {
        row: u32,
        activity: Activity,
        definition: Name,
        other: Handle,
    },
    Timer {
        row: u32,
        end: Ticks,
        stacks: u32,
        suspended: bool,
    },
    /// Where it is not 1.
    Level {
        row: u32,
        level: Real,
    },
    /// Of an ad hoc effect.
    Grant {
        row: u32,
        set: TagSet,
        tag: Name,
    },
    StackId {
        row: u32,
        id: u32,
    },
    /// A lasting modifier on Current of a replicated attribute.
    Term {
        row: u32,
        place: u16,
        attribute: Name,
        op: Op,
        group: Name,
        scales: bool,
        magnitude: Real,
    },
    Forfeit {
        row: u32,
        place: u16,
        amount: Real,
    },
    StackEnd {
        row: u32,
        place: u32,
        end: Ticks,
    },
    StackDuration {
        row: u32,
        ticks: Ticks,
    },
    /// The fact with this key no longer holds. For a `Row`, none of that row's do.
    Gone(Key),
}

/// What a fact is about. An actor has at most one fact for each key, and lists them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Key {
    /// 0 for the actor itself.
    pub row: u32,
    /// The number of the fact's variant.
    kind: u8,
    index: u32,
}

impl Key {
    const FIRST_TIMER_KIND: u8 = 4;
    const ROW_KIND: u8 = 6;

    pub fn needs_timers(self) -> bool {
        self.kind >= Self::FIRST_TIMER_KIND
    }

    pub fn heads_row(self) -> bool {
        self.kind == Self::ROW_KIND && self.row != 0
    }
}

impl Fact {
    pub fn key(&self) -> Key {
        let (row, kind, index) = match *self {
            Self::Current(name, _) => (0, 0, name),
            Self::Min(name, _) => (0, 1, name),
            Self::Max(name, _) => (0, 2, name),
            Self::Tag { set, tag, .. } => (0, 3, tag << 2 | set as u32),
            Self::Base(name, _) => (0, Key::FIRST_TIMER_KIND, name),
            Self::Loose { set, tag } => (0, 5, tag << 2 | set as u32),
            Self::Row { row, .. } => (row, Key::ROW_KIND, 0),
            Self::Timer { row, .. } => (row, 7, 0),
            Self::Level { row, .. } => (row, 8, 0),
            Self::Grant { row, .. } => (row, 9, 0),
            Self::StackId { row, .. } => (row, 10, 0),
            Self::Term { row, place, .. } => (row, 11, place.into()),
            Self::Forfeit { row, place, .. } => (row, 12, place.into()),
            Self::StackEnd { row, place, .. } => (row, 13, place),
            Self::StackDuration { row, .. } => (row, 14, 0),
            Self::Gone(key) => return key,
        };
        Key { row, kind, index }
    }

    pub fn is_gone(&self) -> bool {
        matches!(self, Self::Gone(_))
    }

    /// The names that a reader must know. Some may be zero.
    pub fn names(&self) -> [Name; 2] {
        match *self {
            Self::Current(name, _) | Self::Min(name, _) | Self::Max(name, _) | Self::Base(name, _) => [name, 0],
            Self::Tag { tag, .. } | Self::Loose { tag, .. } | Self::Grant { tag, .. } => [tag, 0],
            Self::Row { definition, .. } => [definition, 0],
            Self::Term { attribute, group, .. } => [attribute, group],
            _ => [0, 0],
        }
    }
}

/// Walks two lists that are sorted by key, pairing the entries that share one.
pub(super) fn pair_up<'a, T>(
    mut old: &'a [T],
    mut new: &'a [Fact],
    key: impl Fn(&T) -> Key,
) -> impl Iterator<Item = (Key, Option<&'a T>, Option<&'a Fact>)> {
    std::iter::from_fn(move || {
        let heads = [old.first().map(&key), new.first().map(Fact::key)];
        let least = heads.into_iter().flatten().min()?;
        let was = (heads[0] == Some(least)).then(|| old.split_off_first()).flatten();
        let is = (heads[1] == Some(least)).then(|| new.split_off_first()).flatten();
        Some((least, was, is))
    })
}
