//! What a host does to a world, and what it gets back.

use crate::rules::{Condition, Name, Rules};
use attune_core::{DamageResult, ErrorKind, Field, Op, Outcome, Refresh, TagSet};

/// Stands for the actor that has this slot, or had it last.
pub type Slot = usize;

#[derive(Clone, Debug)]
pub enum Action {
    Spawn {
        profile: Option<Name>,
        count: usize,
    },
    One(Slot, Deed),
    /// On those of these that are alive, and have the attribute if the deed needs one.
    Batch(Vec<Slot>, Deed),
    Where(Vec<Condition>, Deed),
    Step(u64),
    Reload(Box<Rules>),
    /// A reload whose last definition is wrong.
    BadReload(Box<Rules>),
    /// One twin runs these actions and rolls back.
    Detour(Vec<Action>),
    /// One twin is saved, and loaded into a new world.
    SaveAndLoad,
}

#[derive(Clone, Debug)]
pub enum Deed {
    Despawn,
    Profile(Name),
    AddAttribute(Name, f64),
    Set(Name, Field, f64),
    Instant(Name, Op, f64),
    Tag(TagSet, Name, bool),
    AdHoc(AdHoc),
    Apply(Name, Context),
    RemoveNth { nth: usize, stacks: u32 },
    RemoveByTag { tag: Name, stacks: u32 },
    RemoveByDefinition { definition: Name, stacks: u32 },
    RemoveAll,
    Hit { attacker: Option<Slot>, amount: f64, tags: Vec<Name> },
    Send { event: Name, other: Option<Slot>, value: f64 },
    Activate(Name, Context),
    Cancel(Option<Name>),
}

impl Deed {
    pub fn attribute(&self) -> Option<Name> {
        match self {
            Self::Set(attribute, ..) | Self::Instant(attribute, ..) => Some(attribute),
            Self::AdHoc(effect) => effect.attribute,
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Context {
    /// The instigator or the ability's target. Nobody, if the slot is free.
    pub other: Option<Slot>,
    pub level: f64,
    pub potency: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct AdHoc {
    pub attribute: Option<Name>,
    pub field: Field,
    pub op: Op,
    pub magnitude: f64,
    pub ticks: Option<u64>,
    pub grant: Option<(TagSet, Name)>,
    pub asset_tag: Option<Name>,
    pub stack_id: u32,
    pub stack_limit: u32,
    pub refresh: Refresh,
    pub ongoing: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reply {
    Done,
    Outcome(Outcome),
    Count(usize),
    Damage(DamageResult),
}

impl Reply {
    /// Whether a bulk call counts this actor.
    pub fn took_effect(self) -> bool {
        !matches!(self, Self::Outcome(outcome) if !outcome.succeeded())
    }
}

pub type Answer = Result<Reply, ErrorKind>;
