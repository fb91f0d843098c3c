// Utility AI over every actor at once.
#pragma once

#include "definitions.hpp"

namespace attune {

/// `p0` is the slope, the exponent or the threshold, and `p1` the intercept of a line.
inline Curve curve(CurveKind kind, float min, float max, bool invert = false, float p0 = 1, float p1 = 0) {
    return {bits(kind), invert, min, max, p0, p1};
}

inline Consideration consideration(Tag attribute, const Curve& response, float weight = 1) {
    return {bits(attribute), response, weight, 0};
}

inline Result<float> evaluate(const Curve& response, float input) {
    return detail::get<float>(ATTUNE_FN(attune_curve_evaluate), &response, input);
}

/// Who takes part in a pass: everyone, or those who can activate a registered or an inline ability.
class Gate {
public:
    Gate() = default;
    Gate(Tag ability) : ability_(ability) {}
    Gate(const AbilityDefinition& ability) : inline_(ability.desc()) {}

    Tag ability() const { return ability_; }
    const AbilityDesc* inline_ability() const { return inline_ ? &*inline_ : nullptr; }

private:
    Tag ability_{};
    std::optional<AbilityDesc> inline_;
};

struct BestActor {
    Actor actor{};
    float utility = 0;
};

/// `world.ai()`
class Ai : detail::Facet {
public:
    using Facet::Facet;

    /// Returns the number of eligible actors.
    Result<std::uint32_t> evaluate_eligibility(const Gate& gate) const {
        return detail::get<std::uint32_t>(ATTUNE_FN(attune_ai_evaluate_eligibility), world_, gate.ability(),
                                          gate.inline_ability());
    }
    Status evaluate_utility(const Gate& gate, Tag attribute, float slope, float offset) const {
        return detail::call(ATTUNE_FN(attune_ai_evaluate_utility), world_, gate.ability(), gate.inline_ability(),
                            attribute, slope, offset);
    }
    Result<BestActor> best_actor() const {
        BestActor best;
        const Status status = detail::call(ATTUNE_FN(attune_ai_best_actor), world_, &best.actor, &best.utility);
        return {status, best};
    }

    Status score(std::uint32_t slot, const Gate& gate, Span<const Consideration> considerations,
                 Aggregate aggregate = Aggregate::Product) const {
        return detail::call(ATTUNE_FN(attune_ai_score), world_, slot, gate.ability(), gate.inline_ability(),
                            considerations.data(), detail::Count{considerations.size()}, aggregate);
    }
    Status perturb(std::uint64_t seed, std::uint64_t tick, float low, float high) const {
        return detail::call(ATTUNE_FN(attune_ai_perturb), world_, seed, tick, low, high);
    }
    Result<std::uint32_t> select(float min_score = 0) const {
        return detail::get<std::uint32_t>(ATTUNE_FN(attune_ai_select), world_, min_score);
    }

    /// The chosen score slot, or -1.
    Result<std::int32_t> choice(Actor actor) const {
        return detail::get<std::int32_t>(ATTUNE_FN(attune_ai_get_choice), world_, actor);
    }
    Result<float> score_of(Actor actor, std::uint32_t slot) const {
        return detail::get<float>(ATTUNE_FN(attune_ai_get_score), world_, actor, slot);
    }
    Result<float> utility(Actor actor) const {
        return detail::get<float>(ATTUNE_FN(attune_ai_get_utility), world_, actor);
    }
    Result<bool> is_eligible(Actor actor) const {
        return detail::get<bool>(ATTUNE_FN(attune_ai_is_eligible), world_, actor);
    }

    Result<float> variance(Actor actor) const {
        return detail::get<float>(ATTUNE_FN(attune_ai_get_variance), world_, actor);
    }
    Status set_variance(Actor actor, float value) const {
        return detail::call(ATTUNE_FN(attune_ai_set_variance), world_, actor, value);
    }
    Result<std::uint32_t> set_variance_all(float value) const {
        return detail::get<std::uint32_t>(ATTUNE_FN(attune_ai_set_variance_all), world_, value);
    }
    /// Overrides the actor's choice. A negative slot clears the command.
    Status set_command(Actor actor, std::int32_t slot) const {
        return detail::call(ATTUNE_FN(attune_ai_set_command), world_, actor, slot);
    }
    Result<std::uint32_t> clear_commands() const {
        return detail::get<std::uint32_t>(ATTUNE_FN(attune_ai_clear_commands), world_);
    }

    /// This and the next two give one item for each actor of `Actors::list`.
    Status copy_choices(std::vector<std::int32_t>& choices) const {
        return detail::fill(choices, ATTUNE_FN(attune_ai_copy_choices), world_);
    }
    Status copy_utilities(std::vector<float>& utilities) const {
        return detail::fill(utilities, ATTUNE_FN(attune_ai_copy_utilities), world_);
    }
    Status copy_eligibility(std::vector<std::int32_t>& eligibility) const {
        return detail::fill(eligibility, ATTUNE_FN(attune_ai_copy_eligibility), world_);
    }
};

} // namespace attune
