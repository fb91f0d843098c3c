//! Definitions, as docs/definitions.md lays them out. The core gets their JSON; the model reads them as they are.

use crate::formula::Formula;
use attune_core::{
    Field, Logic, Match, Occasion, Op, Refresh, Side, StackExpiry, StackOwner, Test, Threshold, ValueType,
};
use serde::Serialize;
use serde_json::Value;
use std::rc::Rc;

pub type Name = &'static str;

/// Few enough that effects overlap, and a power of two so that seconds are exact.
pub const TICKS_PER_SECOND: u32 = 4;

#[derive(Clone, Serialize)]
pub struct Rules {
    /// Each depends only on those before it.
    pub attributes: Vec<Attribute>,
    pub curves: [Curve; 1],
    #[serde(serialize_with = "shared")]
    pub effects: Vec<Rc<Effect>>,
    #[serde(serialize_with = "shared")]
    pub abilities: Vec<Rc<Ability>>,
    #[serde(serialize_with = "shared")]
    pub profiles: Vec<Rc<Profile>>,
    pub damage_pipeline: Vec<Stage>,
    /// The file lists the attributes last first, so that the core must find their order for itself.
    #[serde(skip)]
    pub backwards: bool,
    /// The host sets a pre-change hook.
    #[serde(skip)]
    pub hooked: bool,
}

impl Rules {
    pub fn attribute(&self, name: Name) -> &Attribute {
        self.attributes.iter().find(|attribute| attribute.name == name).unwrap()
    }

    pub fn effect(&self, name: Name) -> Rc<Effect> {
        self.effects.iter().find(|effect| effect.name == Some(name)).unwrap().clone()
    }

    pub fn ability(&self, name: Name) -> Rc<Ability> {
        self.abilities.iter().find(|ability| ability.name == name).unwrap().clone()
    }

    pub fn profile(&self, name: Name) -> Rc<Profile> {
        self.profiles.iter().find(|profile| profile.name == name).unwrap().clone()
    }

    pub fn to_json(&self) -> Value {
        let mut json = serde_json::to_value(self).unwrap();
        if self.backwards {
            json["attributes"].as_array_mut().unwrap().reverse();
        }
        drop_unused(&mut json);
        json
    }
}

fn shared<T: Serialize, S: serde::Serializer>(list: &[Rc<T>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(list.iter().map(Rc::as_ref))
}

fn drop_unused(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(drop_unused),
        Value::Object(fields) => fields.retain(|_, value| {
            drop_unused(value);
            !(value.is_null() || value.as_array().is_some_and(Vec::is_empty) || *value == serde_json::json!({}))
        }),
        _ => {}
    }
}

/// A definition to a line, for a failure's report.
impl std::fmt::Debug for Rules {
    fn fmt(&self, text: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let json = self.to_json();
        let mut definitions = json.as_object().unwrap().values().flat_map(|list| list.as_array().unwrap());
        definitions.try_for_each(|definition| write!(text, "\n{definition}"))
    }
}

#[derive(Clone, Serialize)]
pub struct Attribute {
    pub name: Name,
    #[serde(rename = "type")]
    pub value_type: ValueType,
    pub min: f64,
    pub max: f64,
    pub initial: f64,
    pub pool: bool,
    pub optional: bool,
    pub min_attribute: Option<Name>,
    pub max_attribute: Option<Name>,
    pub formula: Option<Formula>,
}

#[derive(Clone, Serialize)]
pub struct Curve {
    pub name: Name,
    pub points: Vec<[f64; 2]>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Time {
    Instant,
    Infinite,
    Ticks(Formula),
    Seconds(Formula),
}

#[derive(Clone, Copy, Serialize)]
pub struct Period {
    pub ticks: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Condition {
    pub tag: Name,
    pub test: Test,
    #[serde(rename = "match")]
    pub matching: Match,
    pub logic: Logic,
    pub compare_tag: Option<Name>,
    pub compare_value: f64,
}

#[derive(Clone, Default, Serialize)]
pub struct Requirement {
    pub all: Vec<Name>,
    pub any: Vec<Name>,
    pub none: Vec<Name>,
    pub conditions: Vec<Condition>,
}

impl Requirement {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty() && self.any.is_empty() && self.none.is_empty() && self.conditions.is_empty()
    }
}

#[derive(Clone, Default, Serialize)]
pub struct Effect {
    /// An ad hoc effect has none.
    pub name: Option<Name>,
    pub parent: Option<Name>,
    pub tags: Vec<Name>,
    pub duration: Option<Time>,
    pub modifiers: Vec<Modifier>,
    pub damage: Vec<Hit>,
    pub requires: Requirement,
    pub chance: Option<Formula>,
    pub removes: Vec<Name>,
    pub cues: Vec<Name>,
    pub burst_cues: Vec<Name>,
    pub blocked_cue: Option<Name>,
    pub magnitude_hook: bool,
    pub period: Option<Period>,
    pub tick_on_application: bool,
    pub ongoing: Requirement,
    pub granted_tags: Vec<Name>,
    pub granted_abilities: Vec<Name>,
    pub granted_immunities: Vec<Name>,
    pub stacking: Option<Stacking>,
    pub on_expiry: Option<Name>,
    pub procs: Vec<Proc>,
}

impl Effect {
    pub fn is_instant(&self) -> bool {
        matches!(self.duration, None | Some(Time::Instant))
    }

    pub fn lasting_modifiers(&self) -> &[Modifier] {
        if self.period.is_some() { &[] } else { &self.modifiers }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Modifier {
    pub attribute: Name,
    pub magnitude: Formula,
    pub op: Op,
    pub field: Field,
    pub group: Option<Name>,
}

#[derive(Clone, Serialize)]
pub struct Hit {
    pub amount: Formula,
    pub tags: Vec<Name>,
}

#[derive(Clone, Default, Serialize)]
pub struct Stacking {
    pub limit: u32,
    pub refresh: Refresh,
    pub per: StackOwner,
    pub expiry: StackExpiry,
    pub scale_modifiers: bool,
    pub reset_period: bool,
    pub group: Option<Name>,
    pub on_overflow: Option<Name>,
    /// What ad hoc effects stack by.
    #[serde(skip)]
    pub id: Option<u32>,
}

#[derive(Clone, Serialize)]
pub struct Proc {
    pub on: Occasion,
    pub effect: Name,
    pub to: Side,
    pub tags: Vec<Name>,
    pub requires: Requirement,
    pub other_requires: Requirement,
    pub chance: Option<Formula>,
    pub cooldown: Option<Time>,
}

#[derive(Clone, Serialize)]
pub struct Ability {
    pub name: Name,
    pub tags: Vec<Name>,
    pub costs: Vec<Amount>,
    pub cooldown: Option<Cooldown>,
    pub charges: Option<Charges>,
    pub requires: Requirement,
    pub target_requires: Requirement,
    pub cast_time: Option<Time>,
    pub payloads: Vec<Payload>,
    pub channel: Option<Channel>,
    pub granted_tags: Vec<Name>,
    pub cancelled_by: Vec<Name>,
    pub cancels: Vec<Name>,
    pub blocks: Vec<Name>,
    pub cue: Option<Name>,
}

#[derive(Clone, Serialize)]
pub struct Amount {
    pub attribute: Name,
    pub amount: Formula,
}

#[derive(Clone, Serialize)]
pub struct Cooldown {
    pub duration: Time,
    pub tag: Name,
}

#[derive(Clone, Serialize)]
pub struct Charges {
    pub count: u32,
    pub recharge: Time,
}

#[derive(Clone, Serialize)]
pub struct Channel {
    pub duration: Time,
    pub period: Period,
    pub payloads: Vec<Payload>,
}

#[derive(Clone, Serialize)]
pub struct Payload {
    pub effect: Option<Name>,
    pub cue: Option<Name>,
    pub to: Side,
    pub delay: Option<Time>,
}

#[derive(Clone, Default, Serialize)]
pub struct Profile {
    pub name: Name,
    pub values: std::collections::BTreeMap<Name, f64>,
    pub clamps: Vec<Clamp>,
    pub triggers: Vec<Trigger>,
    pub tags: Vec<Name>,
    pub immunities: Vec<Name>,
    pub abilities: Vec<Name>,
    pub effects: Vec<Name>,
}

#[derive(Clone, Default, Serialize)]
pub struct Clamp {
    pub attribute: Name,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub min_attribute: Option<Name>,
    pub max_attribute: Option<Name>,
}

#[derive(Clone, Serialize)]
pub struct Trigger {
    pub attribute: Name,
    pub when: Threshold,
    pub threshold: f64,
    pub event: Name,
}

#[derive(Clone, Serialize)]
pub struct Stage {
    #[serde(rename = "do")]
    pub work: Work,
    pub only: Vec<Name>,
    pub except: Vec<Name>,
    pub source_requires: Requirement,
    pub target_requires: Requirement,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Work {
    Amount(Formula),
    Absorb(Name),
    Drain(Name),
    Restore(Amount),
    Reflect(Formula),
}
