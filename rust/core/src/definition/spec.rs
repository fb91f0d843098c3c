//! Definitions as their author wrote them: the JSON format, and what C structs are converted to.

use super::fields;
use crate::{Condition, Field, Occasion, Op, Refresh, Side, StackExpiry, StackOwner, Tag, Threshold, ValueType};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;

macro_rules! specs {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields, rename_all = "snake_case", expecting = "an object")]
        $item
    )*};
}

/// A number, or a formula that gives one.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number, or a formula in quotes")]
pub enum Number {
    /// A constant.
    Constant(f64),
    /// A formula, such as "10 + 2 * level".
    Formula(String),
}

impl Default for Number {
    fn default() -> Self {
        Self::Constant(0.0)
    }
}

specs! {
    /// A set of Attune definitions. Each is added to the world, or replaces the one with its name.
    #[derive(Default)]
    #[serde(default)]
    pub struct Definitions {
        /// Where an editor finds the JSON Schema. Attune ignores it.
        #[serde(rename = "$schema")]
        pub schema: Option<String>,
        /// The numbers that actors have.
        pub attributes: Vec<AttributeSpec>,
        /// Tables that formulas read with curve(Name, x).
        pub curves: Vec<CurveSpec>,
        /// What can be applied to an actor.
        pub effects: Vec<EffectSpec>,
        /// What an actor can activate.
        pub abilities: Vec<AbilitySpec>,
        /// How an actor starts out.
        pub profiles: Vec<ProfileSpec>,
        /// The steps that every hit goes through. It replaces the world's pipeline.
        pub damage_pipeline: Option<Vec<DamageStepSpec>>,
    }

    /// A typed, ranged number.
    #[derive(Default)]
    pub struct AttributeSpec {
        /// Its name.
        pub name: Tag,
        /// How it is kept. The default is f32.
        #[serde(rename = "type")]
        pub value_type: Option<ValueType>,
        /// The lowest value that any actor can have. The default is no bound.
        pub min: Option<f64>,
        /// The highest value that any actor can have. The default is no bound.
        pub max: Option<f64>,
        /// What a new actor has. The default is min, or 0 without one.
        pub initial: Option<f64>,
        /// A pool is written as it is seen, like health. The default is a plain attribute, like strength.
        #[serde(default)]
        pub pool: bool,
        /// Only actors that are given it, by a profile or a call, have it.
        #[serde(default)]
        pub optional: bool,
        /// Whether deltas carry it to clients.
        #[serde(default)]
        pub replicated: bool,
        /// An attribute that is every actor's lower cap.
        pub min_attribute: Option<Tag>,
        /// An attribute that is every actor's upper cap.
        pub max_attribute: Option<Tag>,
        /// Makes it derived: its Base is this formula over the actor's other attributes.
        pub formula: Option<String>,
    }

    /// Straight lines between points, held level beyond both ends.
    #[derive(Default)]
    pub struct CurveSpec {
        /// Its name.
        pub name: Tag,
        /// Pairs of x and y, in rising order of x.
        pub points: Vec<[f64; 2]>,
    }

    /// A length of time.
    pub enum Time {
        /// In seconds, rounded to the nearest tick.
        Seconds(Number),
        /// In ticks.
        Ticks(Number),
    }

    /// How long an effect lasts.
    #[derive(Default)]
    pub enum DurationSpec {
        /// It changes values once, for good.
        #[default]
        Instant,
        /// Until it is removed.
        Infinite,
        /// In seconds, rounded to the nearest tick.
        Seconds(Number),
        /// In ticks.
        Ticks(Number),
    }

    /// What is asked of an actor's status tags. The three lists match hierarchically.
    #[derive(Default)]
    #[serde(default)]
    pub struct RequirementSpec {
        /// It must hold each of these.
        pub all: Vec<Tag>,
        /// It must hold one of these, if any are listed.
        pub any: Vec<Tag>,
        /// It must hold none of these.
        pub none: Vec<Tag>,
        /// Further tests, joined with and, or and xor.
        pub conditions: Vec<Condition>,
    }

    /// One change to one attribute.
    #[derive(Default)]
    pub struct ModifierSpec {
        /// The attribute.
        pub attribute: Tag,
        /// How much.
        pub magnitude: Number,
        /// The default is add.
        #[serde(default)]
        pub op: Op,
        /// A lasting modifier may aim at the min or max cap. The default is current.
        #[serde(default)]
        pub field: Field,
        /// Of the lasting modifiers in one group, with one attribute, field and op, only the strongest counts.
        pub group: Option<Tag>,
    }

    /// A hit sent through the damage pipeline.
    #[derive(Default)]
    pub struct DamageSpec {
        /// How much, before the pipeline.
        pub amount: Number,
        /// Its kinds, such as Damage.Fire.
        #[serde(default)]
        pub tags: Vec<Tag>,
    }

    /// What applying an effect again does.
    #[derive(Default)]
    #[serde(default)]
    pub struct StackingSpec {
        /// The most stacks. The default, 1, only refreshes.
        #[serde(deserialize_with = "fields::optional_count")]
        pub limit: Option<u32>,
        /// What happens to the timer. The default starts it again.
        pub refresh: Refresh,
        /// Whose applications share a stack. The default is the target's.
        pub per: StackOwner,
        /// How the stacks end. The default is together.
        pub expiry: StackExpiry,
        /// Whether lasting modifiers count once for each stack. The default is true. Periodic ticks always do.
        pub scale_modifiers: Option<bool>,
        /// Whether applying it again restarts the period.
        pub reset_period: bool,
        /// Effects with the same group share a stack. The default is the effect's name.
        pub group: Option<Tag>,
        /// An effect applied when the stack is already full.
        pub on_overflow: Option<Tag>,
    }

    /// An effect applied when something happens to the holder.
    #[derive(Default)]
    pub struct ProcSpec {
        /// What sets it off.
        pub on: Occasion,
        /// The effect to apply. Its formulas read the damage or the event's value as `amount`.
        pub effect: Tag,
        /// Who receives it. The default is the owner.
        #[serde(default)]
        pub to: Side,
        /// One of these must match the damage, ability, event or tag, if any are listed.
        #[serde(default)]
        pub tags: Vec<Tag>,
        /// What is asked of the owner.
        #[serde(default)]
        pub requires: RequirementSpec,
        /// What is asked of the other party.
        #[serde(default)]
        pub other_requires: RequirementSpec,
        /// From 0 to 1. The default is 1.
        pub chance: Option<Number>,
        /// The least time between two firings.
        pub cooldown: Option<Time>,
    }

    /// Something applied to an actor.
    #[derive(Default)]
    pub struct EffectSpec {
        /// Its name.
        pub name: Tag,
        /// Removing the parent by definition removes this too. Nothing is inherited.
        pub parent: Option<Tag>,
        /// What it is, for immunity and removal, such as Effect.Debuff.Poison.
        #[serde(default)]
        pub tags: Vec<Tag>,
        /// The default is instant.
        #[serde(default)]
        pub duration: DurationSpec,
        /// With a period, the modifiers and damage land as instants each time it passes. It must be a constant.
        pub period: Option<Time>,
        /// Whether a periodic effect also ticks when it is applied.
        #[serde(default)]
        pub tick_on_application: bool,
        /// What it does to attributes.
        #[serde(default)]
        pub modifiers: Vec<ModifierSpec>,
        /// Hits that an instant or periodic effect deals, from its instigator.
        #[serde(default)]
        pub damage: Vec<DamageSpec>,
        /// From 0 to 1. The default is 1.
        pub chance: Option<Number>,
        /// What is asked of the target when it is applied.
        #[serde(default)]
        pub requires: RequirementSpec,
        /// The effect is suspended while the target fails this.
        #[serde(default)]
        pub ongoing: RequirementSpec,
        /// Status tags held while it runs.
        #[serde(default)]
        pub granted_tags: Vec<Tag>,
        /// Abilities held while it runs.
        #[serde(default)]
        pub granted_abilities: Vec<Tag>,
        /// Immunities held while it runs.
        #[serde(default)]
        pub granted_immunities: Vec<Tag>,
        /// Cues: fired once by an instant effect, held while any other runs.
        #[serde(default)]
        pub cues: Vec<Tag>,
        /// Cues fired once each time it is applied.
        #[serde(default)]
        pub burst_cues: Vec<Tag>,
        /// A cue fired when immunity or a blocking tag refuses it.
        pub blocked_cue: Option<Tag>,
        /// Other effects whose tags or granted tags match one of these are removed when it is applied.
        #[serde(default)]
        pub removes: Vec<Tag>,
        /// Without this, each application is a separate effect.
        pub stacking: Option<StackingSpec>,
        /// An effect applied when this one runs out, but not when it is removed.
        pub on_expiry: Option<Tag>,
        /// What it does in answer to events while it runs.
        #[serde(default)]
        pub procs: Vec<ProcSpec>,
        /// Whether the world's magnitude hook sees its modifiers.
        #[serde(default)]
        pub magnitude_hook: bool,
    }

    /// What activating an ability takes from the caster.
    #[derive(Default)]
    pub struct CostSpec {
        /// The attribute that pays.
        pub attribute: Tag,
        /// How much.
        pub amount: Number,
    }

    /// The wait between activations.
    pub struct CooldownSpec {
        /// How long. A formula over the caster's attributes gives cooldown reduction.
        pub duration: Time,
        /// The tag held meanwhile; abilities that share it share the cooldown. The default is Cooldown.<name>.
        pub tag: Option<Tag>,
    }

    /// Uses that come back one after another.
    pub struct ChargesSpec {
        /// How many.
        #[serde(deserialize_with = "fields::count")]
        pub count: u32,
        /// How long each takes to come back.
        pub recharge: Time,
    }

    /// Something that an ability does.
    #[derive(Default)]
    #[serde(default)]
    pub struct PayloadSpec {
        /// An effect to apply, with the caster as its instigator.
        pub effect: Option<Tag>,
        /// A cue to fire.
        pub cue: Option<Tag>,
        /// Who receives both. The default is the owner.
        pub to: Side,
        /// Without a delay it lands at once. Once it is waiting, cancelling the ability does not stop it.
        pub delay: Option<Time>,
    }

    /// What follows the cast of an ability that is kept up.
    pub struct ChannelSpec {
        /// How long.
        pub duration: Time,
        /// The time between pulses. It must be a constant.
        pub period: Time,
        /// What each pulse does.
        pub payloads: Vec<PayloadSpec>,
    }

    /// Something that an actor activates.
    #[derive(Default)]
    pub struct AbilitySpec {
        /// Its name.
        pub name: Tag,
        /// What it is, besides its name, for cancelling, blocking and procs.
        #[serde(default)]
        pub tags: Vec<Tag>,
        /// All are paid when it starts.
        #[serde(default)]
        pub costs: Vec<CostSpec>,
        /// It begins when the ability starts.
        pub cooldown: Option<CooldownSpec>,
        /// One is spent when the ability starts.
        pub charges: Option<ChargesSpec>,
        /// What is asked of the caster.
        #[serde(default)]
        pub requires: RequirementSpec,
        /// What is asked of the target.
        #[serde(default)]
        pub target_requires: RequirementSpec,
        /// The time from the start until the payloads.
        pub cast_time: Option<Time>,
        /// What happens when the cast completes.
        #[serde(default)]
        pub payloads: Vec<PayloadSpec>,
        /// What follows the cast.
        pub channel: Option<ChannelSpec>,
        /// Status tags that the caster holds while casting or channelling.
        #[serde(default)]
        pub granted_tags: Vec<Tag>,
        /// Status tags that cancel it, and keep it from starting.
        #[serde(default)]
        pub cancelled_by: Vec<Tag>,
        /// The caster's running abilities that match one of these are cancelled when it starts.
        #[serde(default)]
        pub cancels: Vec<Tag>,
        /// The caster cannot start abilities that match one of these while it runs.
        #[serde(default)]
        pub blocks: Vec<Tag>,
        /// A cue fired when it starts.
        pub cue: Option<Tag>,
    }

    /// An actor's own caps on one attribute.
    #[derive(Default)]
    pub struct ClampSpec {
        /// The attribute.
        pub attribute: Tag,
        /// A fixed lower cap.
        pub min: Option<f64>,
        /// A fixed upper cap.
        pub max: Option<f64>,
        /// An attribute that is the lower cap.
        pub min_attribute: Option<Tag>,
        /// An attribute that is the upper cap.
        pub max_attribute: Option<Tag>,
        /// Whether a write that a cap holds back raises a clamped event, which the log callback prints.
        #[serde(default)]
        pub log: bool,
    }

    /// An event raised each time a condition on a value goes from unmet to met.
    #[derive(Default)]
    pub struct TriggerSpec {
        /// The attribute.
        pub attribute: Tag,
        /// How it is compared with the threshold.
        pub when: Threshold,
        /// The threshold.
        pub threshold: f64,
        /// The event's tag.
        pub event: Tag,
    }

    /// How an actor starts out, and the rules that it keeps.
    #[derive(Default)]
    pub struct ProfileSpec {
        /// Its name.
        pub name: Tag,
        /// The profiles that it is layered on. For a value or a clamp, the later layer wins.
        #[serde(default)]
        pub extends: Vec<Tag>,
        /// Initial values, by attribute.
        #[serde(default, deserialize_with = "fields::values")]
        pub values: BTreeMap<Tag, f64>,
        /// Caps.
        #[serde(default)]
        pub clamps: Vec<ClampSpec>,
        /// Edge triggers.
        #[serde(default)]
        pub triggers: Vec<TriggerSpec>,
        /// Base status tags.
        #[serde(default)]
        pub tags: Vec<Tag>,
        /// Base immunities.
        #[serde(default)]
        pub immunities: Vec<Tag>,
        /// Granted abilities.
        #[serde(default)]
        pub abilities: Vec<Tag>,
        /// Effects that the actor applies to itself, such as passives.
        #[serde(default)]
        pub effects: Vec<Tag>,
    }

    /// What one step of the damage pipeline does.
    pub enum DamageAction {
        /// Replaces the amount, for example with "amount * (1 - target.Armour)".
        Amount(Number),
        /// Takes what it can from this attribute of the target; the rest goes on.
        Absorb(Tag),
        /// Takes the amount from this attribute of the target. Bringing it to its minimum is a kill.
        Drain(Tag),
        /// Adds to an attribute of the attacker, as lifesteal does.
        Restore(CostSpec),
        /// Sends this much back at the attacker, after the hit. Reflected damage is not reflected.
        Reflect(Number),
    }

    /// One step of the damage pipeline.
    pub struct DamageStepSpec {
        /// What it does.
        #[serde(rename = "do")]
        pub action: DamageAction,
        /// It runs only for damage with one of these tags, if any are listed.
        #[serde(default)]
        pub only: Vec<Tag>,
        /// It does not run for damage with one of these tags.
        #[serde(default)]
        pub except: Vec<Tag>,
        /// What is asked of the attacker.
        #[serde(default)]
        pub source_requires: RequirementSpec,
        /// What is asked of the target.
        #[serde(default)]
        pub target_requires: RequirementSpec,
    }
}
