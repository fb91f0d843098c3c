// Replication and prediction. The host's own transport carries the bytes.
#pragma once

#include "effects.hpp"
#include "owned.hpp"

namespace attune {

/// Fits in one UDP datagram on any usual link.
inline constexpr std::size_t default_packet_size = 1200;

struct PeerOptions {
    /// The client is sent running effects, cooldowns, charges and casts too.
    bool timers = false;
    /// It sees every actor that is not hidden from it, and not only those that are shown to it.
    bool sees_all = false;

    std::uint32_t flags() const {
        return (timers ? bits(PeerFlag::Timers) : 0) | (sees_all ? bits(PeerFlag::SeesAll) : 0);
    }
};

/// The server's record of one client.
class Peer : public detail::Owned<Peer> {
public:
    using Owned::Owned;

    Status set_visible(Actor actor, bool visible) {
        return detail::call(ATTUNE_FN(attune_peer_set_visible), world_, id_, actor, visible);
    }
    /// One packet of what the client has not acknowledged, or an empty one. It is longer than `packet_size` only if
    /// a single actor needs more.
    Status write_delta(Bytes& packet, std::size_t packet_size = default_packet_size) {
        return detail::fill_from(packet_size, packet, ATTUNE_FN(attune_peer_write_delta), world_, id_);
    }
    /// How many actors and events the last packet had no room for.
    Result<std::uint32_t> backlog() const {
        return detail::get<std::uint32_t>(ATTUNE_FN(attune_peer_backlog), world_, id_);
    }
    Status read_ack(Span<const std::uint8_t> packet) {
        return detail::call(ATTUNE_FN(attune_peer_read_ack), world_, id_, packet.data(), detail::Count{packet.size()});
    }
    /// Says that the server has run, or refused, what the client predicted under `key` and every earlier key.
    Status resolve_prediction(std::uint32_t key) {
        return detail::call(ATTUNE_FN(attune_peer_resolve_prediction), world_, id_, key);
    }

private:
    friend Owned;
    static void release(WorldId world, std::uint64_t id) { detail::call(ATTUNE_FN(attune_peer_destroy), world, id); }
};

struct Prediction {
    /// For the server to resolve; 0 if the outcome is a refusal.
    std::uint32_t key = 0;
    Outcome outcome{};
};

/// `world.replica()`, on a client world.
class Replica : detail::Facet {
public:
    using Facet::Facet;

    Status read_delta(Span<const std::uint8_t> packet) const {
        return detail::call(ATTUNE_FN(attune_replica_read_delta), world_, packet.data(), detail::Count{packet.size()});
    }
    Status write_ack(Bytes& packet) const { return detail::fill(packet, ATTUNE_FN(attune_replica_write_ack), world_); }
    /// This and the next give the null actor for one that this client does not have.
    Result<Actor> find_actor(Actor on_server) const {
        return detail::get<Actor>(ATTUNE_FN(attune_replica_find_actor), world_, on_server);
    }
    Result<Actor> server_actor(Actor local) const {
        return detail::get<Actor>(ATTUNE_FN(attune_replica_server_actor), world_, local);
    }
    /// Forgets the server's actors and all predictions, before a new connection.
    Status reset() const { return detail::call(ATTUNE_FN(attune_replica_reset), world_); }

    Result<Prediction> predict_effect(Actor target, Tag definition, const Context& context = {}) const {
        const Application application = context.desc();
        return predict(ATTUNE_FN(attune_prediction_apply_effect), target, definition, &application);
    }
    Result<Prediction> predict_activation(Actor actor, Tag ability, Actor target = {},
                                          const Context& context = {}) const {
        const Application application = context.desc();
        return predict(ATTUNE_FN(attune_prediction_activate), actor, ability, target, &application);
    }
    /// How long an unanswered prediction stands, by this world's own steps.
    Status set_prediction_timeout(double seconds) const {
        return detail::call(ATTUNE_FN(attune_prediction_set_timeout), world_, seconds);
    }

    /// For an engine that replicates the values itself. Events fire only for what differs.
    Status set_attributes(Actor actor, Span<const AttributeValue> values) const {
        return detail::call(ATTUNE_FN(attune_replica_set_attributes), world_, actor, values.data(),
                            detail::Count{values.size()});
    }
    /// Replaces both sets.
    Status set_tags(Actor actor, Span<const Tag> status, Span<const TagInfo> cues) const {
        return detail::call(ATTUNE_FN(attune_replica_set_tags), world_, actor, status.data(),
                            detail::Count{status.size()}, cues.data(), detail::Count{cues.size()});
    }

private:
    template <class Function, class... Args> Result<Prediction> predict(Function* function, Args... args) const {
        Prediction prediction;
        const Status status = detail::call(function, world_, args..., &prediction.key, &prediction.outcome);
        return {status, prediction};
    }
};

} // namespace attune
