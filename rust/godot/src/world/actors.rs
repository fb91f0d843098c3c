//! Actors and effects by handle.

use super::AttuneWorld;
use crate::convert::names::tag;
use crate::convert::{self, handle, pack, records, unsigned};
use crate::reply::Reply;
use crate::stats::AttuneStats;
use attune_core::limits::{self, MAX_ACTORS};
use attune_core::{Actor, EffectHandle, Result, World};
use godot::prelude::*;

#[godot_api(secondary)]
impl AttuneWorld {
    /// Makes an actor with no node, from a profile or from none, and gives its handle.
    #[func(gd_self)]
    fn spawn(this: Gd<Self>, #[opt(default = "")] profile: StringName) -> Reply<i64> {
        Self::write(&this, |world| world.spawn(tag(&profile)?).map(handle))
    }

    /// Makes `count` actors, or none if there is no room for all.
    #[func(gd_self)]
    fn spawn_batch(this: Gd<Self>, count: i64, #[opt(default = "")] profile: StringName) -> Reply<PackedInt64Array> {
        let count = unsigned(count, "count")?;
        limits::check(count, MAX_ACTORS, "actors")?;
        let mut actors = vec![Actor::NULL; count];
        Self::write(&this, |world| world.spawn_batch(tag(&profile)?, &mut actors))?;
        Ok(pack(count, actors.into_iter().map(handle)))
    }

    /// Removes an actor with its effects and tags. It raises no events.
    #[func(gd_self)]
    fn despawn(this: Gd<Self>, actor: i64) -> Reply {
        Self::write_or_defer(&this, move |world| world.despawn(convert::actor(actor)))
    }

    /// `despawn` for each actor. One bad handle fails the call.
    #[func(gd_self)]
    fn despawn_batch(this: Gd<Self>, actors: PackedInt64Array) -> Reply {
        Self::write(&this, |world| world.despawn_batch(convert::actors(&actors)))
    }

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
        let id = self.roster.node(convert::actor(actor))?;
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

    /// Takes `stacks` off a running effect, or at 0 ends it.
    #[func(gd_self)]
    fn remove_effect(this: Gd<Self>, effect: i64, #[opt(default = 0)] stacks: i64) -> Reply {
        let stacks = unsigned(stacks, "stacks")?;
        Self::write_or_defer(&this, move |world| world.remove_effect(EffectHandle::from_bits(effect as u64), stacks))
    }
}

impl AttuneWorld {
    fn write_or_defer(this: &Gd<Self>, write: impl FnOnce(&mut World) -> Result<()> + Send + 'static) -> Reply {
        let handle = this.bind().handle()?;
        Ok(handle.write_or_defer(|_| Ok(()), write)?)
    }
}
