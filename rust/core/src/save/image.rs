//! Format 1 of a save's contents. Fields and variants are written by position, so any change here is a new format.

use crate::wire::{Name, Number, Spelling};
use crate::{Field, Logic, Match, Op, TagSet, Test};
use serde::{Deserialize, Serialize};

/// What comes first. An [`ActorImage`] follows for each actor, in slot order.
#[derive(Serialize, Deserialize)]
pub(super) struct Summary {
    pub names: Vec<Spelling>,
    pub tick_rate: u32,
    pub tick: u64,
    /// Every attribute that the world had, and whether it is a stat that was declared by being added to an actor.
    pub attributes: Vec<(Name, bool)>,
    pub scope: Scope,
    pub actors: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Scope {
    World(WorldImage),
    /// The handle that the actor had.
    Actor(u64),
}

#[derive(Serialize, Deserialize)]
pub(super) struct WorldImage {
    pub remainder: Number,
    pub sequence: u64,
    pub seed: u64,
    pub rolls: u64,
    pub unreported_payloads: u64,
    pub unreported_expiries: u64,
    /// By slot, odd where it is taken. They decide which handles come next.
    pub actor_generations: Vec<u32>,
    pub row_generations: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ActorImage {
    pub profile: Name,
    pub values: Vec<ValueImage>,
    pub base_tags: Vec<(TagSet, Name)>,
    /// In order of application.
    pub rows: Vec<RowImage>,
    /// Whether a change of its tags queues a look at its rows. That takes a place in the order of reactions.
    pub watches_tags: bool,
    pub ai: Option<AiImage>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ValueImage {
    pub attribute: Name,
    pub base: Number,
    /// Absent if it equals Base.
    pub current: Option<Number>,
    pub own_caps: [Option<Number>; 2],
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct AiImage {
    pub variance: f32,
    pub utility: f32,
    pub eligible: bool,
    pub command: Option<u32>,
    pub choice: Option<u32>,
    pub scores: Vec<(u32, f32)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct RowImage {
    pub slot: u32,
    /// Absent if it never ends.
    pub end: Option<u64>,
    pub stacks: u32,
    pub kind: Kind,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Kind {
    Simple { target: TargetImage, magnitude: Number, ad_hoc: AdHoc },
    AdHoc { ad_hoc: AdHoc, suspended: bool, terms: Vec<TermImage>, detail: DetailImage },
    Effect { definition: Name, suspended: bool, terms: Vec<TermImage>, pulse: Option<Pulse>, detail: DetailImage },
    Payload { effect: Name, target: TargetImage, magnitude: Number, detail: DetailImage },
    Cast { ability: Name, pulse: Option<Pulse>, detail: DetailImage },
    Recharge { ability: Name, detail: DetailImage },
}

#[derive(Serialize, Deserialize)]
pub(super) struct AdHoc {
    pub stack_id: Option<u32>,
    pub grant: Option<(TagSet, Name)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct TargetImage {
    pub attribute: Name,
    pub op: Op,
    pub field: Field,
}

#[derive(Serialize, Deserialize)]
pub(super) struct TermImage {
    pub target: TargetImage,
    pub magnitude: Number,
    /// What the definition's formula gave at the time of saving. Another answer after a load shows that it was edited.
    pub nominal: Number,
    pub forfeited: Number,
    pub group: Name,
    pub scales: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Pulse {
    pub origin: i64,
    pub number: u64,
    pub tick: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct DetailImage {
    pub sequence: u64,
    pub other: u64,
    pub level: Number,
    pub notes: Vec<NoteImage>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum NoteImage {
    Captured(InputImage, Number),
    StackEnd(Option<u64>),
    StackDuration(u64),
    ProcReady(u32, Option<u64>),
    Ongoing { tag: Name, test: Test, matching: Match, logic: Logic, compare_tag: Name, compare_value: Number },
    Cue(Name),
}

#[derive(Serialize, Deserialize)]
pub(super) enum InputImage {
    Level,
    Stacks,
    Amount,
    Dealt,
    Absorbed,
    Value(Name),
    Source { attribute: Name, live: bool },
    Target { attribute: Name, live: bool },
}
