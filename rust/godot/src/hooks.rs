//! Sends a world's hooks to the scripts that override `_pre_change` and `_calculate_magnitude`.

use crate::convert::data::number;
use crate::convert::handle;
use crate::convert::names::name;
use crate::engine::guard::Guard;
use crate::reply::{invalid_argument, report};
use crate::roster::Roster;
use attune_core::{Actor, MagnitudeQuery, Result, Tag};
use attune_host::WorldHandle;
use godot::prelude::*;
use std::sync::Arc;

pub const PRE_CHANGE: &str = "_pre_change";
const MAGNITUDE: &str = "_calculate_magnitude";

#[derive(Clone)]
struct Scripts {
    world: Arc<Guard>,
    roster: Roster,
}

pub fn install(handle: WorldHandle, world: &Gd<Node>, roster: &Roster) -> Result<()> {
    let scripts = Scripts { world: Guard::of(world.instance_id())?, roster: roster.clone() };
    let same_scripts = scripts.clone();
    let pre_change = move |actor, attribute: Tag, attempted: f64| {
        scripts
            .ask(PRE_CHANGE, &[&variant(actor), name(attribute), &attempted.to_variant()], actor)
            .unwrap_or(attempted)
    };
    let magnitude = move |query: &MagnitudeQuery| {
        let arguments = [
            &variant(query.target),
            name(query.definition),
            name(query.attribute),
            &query.magnitude.to_variant(),
            &query.level.to_variant(),
            &variant(query.instigator),
        ];
        same_scripts.ask(MAGNITUDE, &arguments, query.target).unwrap_or(query.magnitude)
    };
    let every_actor = world.has_method(PRE_CHANGE);
    handle.write(|world| {
        world.set_pre_change_hook(Some(attune_host::pre_change_hook(handle, pre_change)), every_actor);
        world.set_magnitude_hook(Some(attune_host::magnitude_hook(handle, magnitude)));
        Ok(())
    })
}

fn variant(actor: Actor) -> Variant {
    handle(actor).to_variant()
}

impl Scripts {
    /// Asks the actor's node, or else the world's. `arguments` starts with the actor, which only the world is told.
    fn ask(&self, method: &'static str, arguments: &[&Variant], actor: Actor) -> Option<f64> {
        let call = |node: &Guard, arguments| call(node, method, arguments).map_err(|error| report(&error)).ok()?;
        self.roster.node(actor).and_then(|stats| call(&stats, &arguments[1..])).or_else(|| call(&self.world, arguments))
    }
}

fn call(node: &Guard, method: &'static str, arguments: &[&Variant]) -> Result<Option<f64>> {
    let refuse = |answer| invalid_argument(format_args!("{method} must return a number, but gave {answer}"));
    node.call(method, arguments)?.map(|answer| number(&answer).ok_or_else(|| refuse(answer))).transpose()
}
