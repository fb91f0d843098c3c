// Saves, rollback snapshots and the state hash.
#pragma once

#include "owned.hpp"

namespace attune {

/// A reusable buffer that holds one moment of its world.
class Snapshot : public detail::Owned<Snapshot> {
public:
    using Owned::Owned;

    Status capture() { return detail::call(ATTUNE_FN(attune_snapshot_capture), world_, id_); }
    Status restore() const { return detail::call(ATTUNE_FN(attune_snapshot_restore), world_, id_); }

private:
    friend Owned;
    static void release(WorldId world, std::uint64_t id) {
        detail::call(ATTUNE_FN(attune_snapshot_destroy), world, id);
    }
};

/// `world.state()`. A refused load changes nothing.
class State : detail::Facet {
public:
    using Facet::Facet;

    Status save(Bytes& bytes) const { return detail::fill(bytes, ATTUNE_FN(attune_world_save), world_); }
    Status load(Span<const std::uint8_t> bytes) const {
        return detail::call(ATTUNE_FN(attune_world_load), world_, bytes.data(), detail::Count{bytes.size()});
    }
    Status save_actor(Actor actor, Bytes& bytes) const {
        return detail::fill(bytes, ATTUNE_FN(attune_actor_save), world_, actor);
    }
    /// Replaces everything that `actor` has.
    Status load_actor(Actor actor, Span<const std::uint8_t> bytes) const {
        return detail::call(ATTUNE_FN(attune_actor_load), world_, actor, bytes.data(), detail::Count{bytes.size()});
    }

    Result<Snapshot> create_snapshot() const {
        return detail::create<Snapshot>(ATTUNE_FN(attune_snapshot_create), world_);
    }
    /// Says that no replay follows the last restore, as with an undo, so that cues show again.
    Status end_replay() const { return detail::call(ATTUNE_FN(attune_snapshot_end_replay), world_); }
    Result<std::uint64_t> hash() const { return detail::get<std::uint64_t>(ATTUNE_FN(attune_world_hash), world_); }
};

} // namespace attune
