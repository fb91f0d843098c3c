//! Sends a world's hooks to the scripts that override `_pre_change` and `_calculate_magnitude`.

use crate::convert::data::number;
use crate::convert::handle;
use crate::convert::names::{name, word};
use crate::roster::Roster;
use attune_core::{Actor, MagnitudeQuery, Result, Tag};
use attune_host::WorldHandle;
use godot::prelude::*;

pub const PRE_CHANGE: &str = "_pre_change";
const MAGNITUDE: &str = "_calculate_magnitude";

#[derive(Clone)]
struct Scripts {
    world: InstanceId,
    roster: Roster,
}

pub fn install(handle: WorldHandle, world: &Gd<Node>, roster: &Roster) -> Result<()> {
    let scripts = Scripts { world: world.instance_id(), roster: roster.clone() };
    let same_scripts = scripts.clone();
    let pre_change = move |actor, attribute: Tag, attempted: f64| {
        scripts
            .ask(PRE_CHANGE, &[variant(actor), name(attribute).to_variant(), attempted.to_variant()], actor)
            .unwrap_or(attempted)
    };
    let magnitude = move |query: &MagnitudeQuery| {
        let arguments = [
            variant(query.target),
            name(query.definition).to_variant(),
            name(query.attribute).to_variant(),
            query.magnitude.to_variant(),
            query.level.to_variant(),
            variant(query.instigator),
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
    fn ask(&self, method: &'static str, arguments: &[Variant], actor: Actor) -> Option<f64> {
        let method = word(method);
        let stats = self.roster.node(actor);
        stats.and_then(|id| call(id, &method, &arguments[1..])).or_else(|| call(self.world, &method, arguments))
    }
}

fn call(id: InstanceId, method: &StringName, arguments: &[Variant]) -> Option<f64> {
    let mut node = Gd::<Node>::try_from_instance_id(id).ok().filter(|node| node.has_method(method))?;
    let cause = match node.try_call(method, arguments) {
        Ok(answer) => match number(&answer) {
            Some(number) => return Some(number),
            None => format!("{method} must return a number, but gave {answer}"),
        },
        Err(error) => error.to_string(),
    };
    crate::reply::report(&crate::reply::invalid_argument(cause));
    None
}
