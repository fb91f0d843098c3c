//! Prediction, on a client that reads deltas. Send `key` to the server with the request. It gets 0 after a refusal.

use attune_core::{Actor, Predicted, Result, Tag};
use attune_host::WorldHandle;
use macro_rules_attribute::apply;

use crate::boundary::{In, Optional, Out, export};
use crate::{abi, convert};

/// Applies an effect at once. It stands until the server answers its key, or the timeout passes.
///
/// Chance, procs, triggers, periodic ticks and expiry are left to the server. `application` and `outcome` may be null.
#[apply(export)]
fn attune_prediction_apply_effect(
    world: WorldHandle,
    target: Actor,
    definition: Tag,
    application: In<abi::Application>,
    key: Out<u32>,
    outcome: Optional<u32>,
) -> Result<()> {
    let application = convert::application(application)?;
    world.write(|world| world.predict_effect(target, definition, &application).map(|made| report(made, &key, &outcome)))
}

/// Activates an ability at once, as `attune_prediction_apply_effect` does an effect. `target` may be 0.
///
/// `application` and `outcome` may be null. Pass the level and values that the server will use.
#[apply(export)]
fn attune_prediction_activate(
    world: WorldHandle,
    actor: Actor,
    ability: Tag,
    target: Actor,
    application: In<abi::Application>,
    key: Out<u32>,
    outcome: Optional<u32>,
) -> Result<()> {
    let application = convert::application(application)?;
    world.write(|world| {
        world.predict_activation(actor, ability, target, &application).map(|made| report(made, &key, &outcome))
    })
}

/// Sets how long an unanswered prediction stands, by the client's own steps. The default is a second.
#[apply(export)]
fn attune_prediction_set_timeout(world: WorldHandle, seconds: f64) -> Result<()> {
    world.write(|world| world.set_prediction_timeout(seconds))
}

fn report(predicted: Predicted, key: &Out<u32>, outcome: &Optional<u32>) {
    key.set(predicted.key);
    outcome.set(predicted.outcome as u32);
}
