// Replication and prediction. The host's own transport carries the bytes.
#pragma once

#include "effects.hpp"
#include "owned.hpp"

namespace attune {

/// `world.replica()`, on a client world.
class Replica : detail::Facet {
public:
    using Facet::Facet;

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
};

} // namespace attune
