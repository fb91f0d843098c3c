//! Utility AI over every actor at once.

use super::AttuneWorld;
use super::writer::{Writer, world_writes};
use crate::convert::data::{List, parse};
use crate::convert::names::tag;
use crate::convert::records::record;
use crate::convert::{constant, handle, pack, unsigned};
use crate::reply::{Reply, invalid_argument};
use attune_core::ai::{Consideration, Curve};
use attune_core::{Gate, Result, Tag};
use godot::prelude::*;
use serde::Deserialize;

/// A consideration as a script writes it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    attribute: Tag,
    min: f32,
    max: f32,
    #[serde(default)]
    curve: Shape,
    slope: Option<f32>,
    intercept: Option<f32>,
    exponent: Option<u32>,
    edge: Option<f32>,
    #[serde(default)]
    invert: bool,
    weight: Option<f32>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Shape {
    #[default]
    Linear,
    Power,
    Smoothstep,
    Threshold,
}

fn consideration(item: &Variant) -> Result<Consideration> {
    let Written { attribute, min, max, curve, slope, intercept, exponent, edge, invert, weight } = parse(item)?;
    let curve = match (curve, slope.or(intercept), exponent, edge) {
        (Shape::Linear, _, None, None) => Curve::linear(min, max, slope.unwrap_or(1.0), intercept.unwrap_or(0.0)),
        (Shape::Power, None, Some(exponent), None) => Curve::power(min, max, exponent),
        (Shape::Smoothstep, None, None, None) => Curve::smoothstep(min, max),
        (Shape::Threshold, None, None, Some(edge)) => Curve::threshold(min, max, edge),
        _ => {
            let rule = "a linear curve takes slope and intercept, a power needs exponent, and a threshold needs edge";
            return Err(invalid_argument(rule));
        }
    };
    Ok(Consideration { attribute, curve: Curve { invert, ..curve }, weight: weight.unwrap_or(1.0) })
}

fn gate(ability: &StringName) -> Result<Gate<'static>> {
    Ok(tag(ability)?.non_null().map_or(Gate::Everyone, Gate::Registered))
}

#[godot_api(secondary)]
impl AttuneWorld {
    /// The choice of every live actor, in the order of `get_actors`, with -1 for none.
    #[func]
    fn ai_get_choices(&self) -> Reply<PackedInt32Array> {
        self.read(|world| Ok(pack(world.actor_count(), world.ai_choices()?)))
    }

    /// The actors that chose this score slot, in slot order, ready for the batch calls.
    #[func]
    fn ai_get_actors_choosing(&self, slot: i64) -> Reply<PackedInt64Array> {
        self.read(|world| {
            let mut chosen = pack(world.actor_count(), std::iter::empty());
            let (places, mut count) = (chosen.as_mut_slice(), 0);
            // Neighbours choose differently, so a branch here would be mispredicted half the time.
            for (actor, choice) in world.actors().zip(world.ai_choices()?) {
                places[count] = handle(actor);
                count += usize::from(i64::from(choice) == slot);
            }
            chosen.resize(count);
            Ok(chosen)
        })
    }

    /// The `actor` with the highest `utility` at the last `ai_evaluate_utility`. Both are 0 if no utility was above 0.
    #[func]
    fn ai_get_best(&self) -> Reply<VarDictionary> {
        let (actor, utility) = self.read(|world| Ok(world.ai_best_actor()))?.unwrap_or_default();
        Ok(record! { actor: handle(actor), utility: utility })
    }
}

world_writes!(
impl Writer {
    /// Scores one option for every actor. With an `ability`, only actors that could activate it may choose the option.
    ///
    /// A consideration is a dictionary with `attribute`, `min` and `max`, and optionally `invert`, `weight` and `curve`:
    /// `"linear"` with `slope` and `intercept`, `"power"` with `exponent`, `"smoothstep"`, or `"threshold"` with `edge`.
    /// `aggregate` is one of `Attune.AGGREGATE_*`.
    fn ai_score(
        self,
        slot: i64,
        considerations: List,
        #[opt(default = "")] ability: StringName,
        #[opt(default = 0)] aggregate: i64,
    ) -> Reply {
        let (slot, aggregate) = (unsigned(slot, "slot")?, constant(aggregate, "aggregate")?);
        let considerations = considerations.read("considerations", consideration)?;
        self.write(|world| world.ai_score(slot, gate(&ability)?, &considerations, aggregate))
    }

    /// Adds noise from `low` to `high`, times each actor's variance, to every score. It depends only on the seed, the
    /// tick, the actor's slot and the score slot.
    fn ai_perturb(self, noise_seed: i64, low: f32, high: f32) -> Reply {
        self.write(|world| world.ai_perturb(noise_seed as u64, world.tick(), low, high))
    }

    /// Has each actor choose its highest score that is at least `min_score`, unless it is under a command.
    fn ai_select(self, #[opt(default = 0.0f32)] min_score: f32) -> Reply {
        self.write(|world| world.ai_select(min_score).map(drop))
    }

    /// `ai_set_variance` for every live actor.
    fn ai_set_variance_all(self, variance: f32) -> Reply {
        self.write(|world| world.ai_set_variance_all(variance).map(drop))
    }

    /// Frees every actor from its command.
    fn ai_clear_commands(self) -> Reply {
        self.write(|world| world.ai_clear_commands().map(drop))
    }

    /// The actors that could activate the ability, given a target, in slot order.
    fn ai_find_eligible(self, ability: StringName) -> Reply<PackedInt64Array> {
        self.write(|world| {
            let count = world.ai_evaluate_eligibility(gate(&ability)?)?;
            let marked = world.actors().zip(world.ai_eligibility());
            Ok(pack(count, marked.filter_map(|(actor, eligible)| eligible.then_some(handle(actor)))))
        })
    }

    /// Each actor's `value * slope + offset`, held between 0 and 1, in the order of `get_actors`. With an `ability`, it
    /// is 0 for an actor that could not activate it.
    fn ai_evaluate_utility(
        self,
        attribute: StringName,
        slope: f32,
        offset: f32,
        #[opt(default = "")] ability: StringName,
    ) -> Reply<PackedFloat32Array> {
        self.write(|world| {
            world.ai_evaluate_utility(gate(&ability)?, tag(&attribute)?, slope, offset)?;
            Ok(pack(world.actor_count(), world.ai_utilities()))
        })
    }
}
);
