//! Actors and effects by handle.

use super::AttuneWorld;
use super::writer::{Writer, world_writes};
use crate::convert::names::tag;
use crate::convert::{self, handle, pack, records, unsigned};
use crate::reply::Reply;
use crate::stats::AttuneStats;
use attune_core::limits::{self, MAX_ACTORS};
use attune_core::{Actor, EffectHandle};
use godot::prelude::*;

#[godot_api(secondary)]
impl AttuneWorld {
    /// Whether the handle names a live actor.
    #[func]
    fn is_alive(&self, actor: i64) -> Reply<bool> {
        self.read(|world| Ok(world.is_alive(convert::actor(actor))))
    }

    /// The live actors in slot order, which is the order of `read_column` and `ai_get_choices`.
    #[func]
    fn get_actors(&self) -> Reply<PackedInt64Array> {
        self.read(|world| Ok(pack(world.actor_count(), world.actors().map(handle))))
    }

    /// The actor's node, or null if it has none.
    #[func]
    fn get_stats(&self, actor: i64) -> Option<Gd<AttuneStats>> {
        let id = self.roster.node(convert::actor(actor))?.id;
        Gd::try_from_instance_id(id).ok()
    }

    /// Whether the handle names a running effect.
    #[func]
    fn is_effect_active(&self, effect: i64) -> Reply<bool> {
        self.read(|world| Ok(world.is_effect_active(EffectHandle::from_bits(effect as u64))))
    }

    /// Describes a running effect: `effect`, `name`, `actor`, `instigator`, `level`, `stacks`, `seconds_left`,
    /// `suspended`, its first modifier's `attribute`, `op` and `magnitude`, and its first granted tag as `grant`.
    #[func]
    fn get_effect(&self, effect: i64) -> Reply<VarDictionary> {
        self.read(|world| world.effect_info(EffectHandle::from_bits(effect as u64))).map(records::effect)
    }
}

world_writes!(
impl Writer {
    /// Makes an actor with no node, from a profile or from none, and gives its handle.
    fn spawn(self, #[opt(default = "")] profile: StringName) -> Reply<i64> {
        self.write(|world| world.spawn(tag(&profile)?).map(handle))
    }

    /// Makes `count` actors, or none if there is no room for all.
    fn spawn_batch(self, count: i64, #[opt(default = "")] profile: StringName) -> Reply<PackedInt64Array> {
        let count = unsigned(count, "count")?;
        limits::check(count, MAX_ACTORS, "actors")?;
        let mut actors = vec![Actor::NULL; count];
        self.write(|world| world.spawn_batch(tag(&profile)?, &mut actors))?;
        Ok(pack(count, actors.into_iter().map(handle)))
    }

    /// Removes an actor with its effects and tags. It raises no events.
    fn despawn(self, actor: i64) -> Reply {
        self.write_or_defer(move |world| world.despawn(convert::actor(actor)))
    }

    /// `despawn` for each actor. One bad handle fails the call.
    fn despawn_batch(self, actors: PackedInt64Array) -> Reply {
        self.write(|world| world.despawn_batch(convert::actors(&actors)))
    }

    /// Takes `stacks` off a running effect, or at 0 ends it.
    fn remove_effect(self, effect: i64, #[opt(default = 0)] stacks: i64) -> Reply {
        let stacks = unsigned(stacks, "stacks")?;
        self.write_or_defer(move |world| world.remove_effect(EffectHandle::from_bits(effect as u64), stacks))
    }
}
);
