// Spawning, despawning and finding actors.
#pragma once

#include "call.hpp"

namespace attune {

/// `world.actors()`
class Actors : detail::Facet {
public:
    using Facet::Facet;

    Result<Actor> spawn(Tag profile = {}) const {
        return detail::get<Actor>(ATTUNE_FN(attune_actor_spawn), world_, profile);
    }
    /// Fills `actors` with new actors.
    Status spawn_batch(Span<Actor> actors, Tag profile = {}) const {
        return detail::call(ATTUNE_FN(attune_actor_spawn_batch), world_, profile, actors.data(),
                            detail::Count{actors.size()});
    }
    Status despawn(Actor actor) const { return detail::call(ATTUNE_FN(attune_actor_despawn), world_, actor); }
    Status despawn_batch(Span<const Actor> actors) const {
        return detail::call(ATTUNE_FN(attune_actor_despawn_batch), world_, actors.data(), detail::Count{actors.size()});
    }
    Status apply_profile(Actor actor, Tag profile) const {
        return detail::call(ATTUNE_FN(attune_actor_apply_profile), world_, actor, profile);
    }
    /// Whether the world's pre-change hook sees this actor's changes.
    Status set_hooked(Actor actor, bool hooked) const {
        return detail::call(ATTUNE_FN(attune_actor_set_hooked), world_, actor, hooked);
    }

    Result<bool> is_alive(Actor actor) const {
        return detail::get<bool>(ATTUNE_FN(attune_actor_is_alive), world_, actor);
    }
    /// In slot order.
    Status list(std::vector<Actor>& actors) const { return detail::fill(actors, ATTUNE_FN(attune_actor_list), world_); }
    /// Null if the slot is free.
    Result<Actor> at_slot(std::uint32_t slot) const {
        return detail::get<Actor>(ATTUNE_FN(attune_actor_at_slot), world_, slot);
    }
};

} // namespace attune
