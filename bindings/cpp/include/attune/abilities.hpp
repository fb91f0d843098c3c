// Activating and cancelling abilities.
#pragma once

#include "effects.hpp"

namespace attune {

/// `world.abilities()`. A refusal is a successful call with an outcome that says why.
class Abilities : detail::Facet {
public:
    using Facet::Facet;

    Status grant(Actor actor, Tag ability) const { return Tags(world_).add(actor, ability, TagSet::Ability); }
    Status revoke(Actor actor, Tag ability) const { return Tags(world_).remove(actor, ability, TagSet::Ability); }

    /// What `activate` would answer.
    Result<Outcome> can_activate(Actor actor, Tag ability, Actor target = {}, const Context& context = {}) const {
        const Application application = context.desc();
        return detail::get<Outcome>(ATTUNE_FN(attune_ability_check), world_, actor, ability, target, &application);
    }
    /// The caster is the instigator, whatever `context` says.
    Result<Outcome> activate(Actor actor, Tag ability, Actor target = {}, const Context& context = {}) const {
        const Application application = context.desc();
        return detail::get<Outcome>(ATTUNE_FN(attune_ability_activate), world_, actor, ability, target, &application);
    }
    /// `targets` and `outcomes` may be left out.
    Status activate_batch(Span<const Actor> actors, Tag ability, Span<const Actor> targets = {},
                          Span<Outcome> outcomes = {}, const Context& context = {}) const {
        if (!detail::one_each(actors.size(), targets, outcomes)) {
            return detail::mismatched();
        }
        const Application application = context.desc();
        return detail::call(ATTUNE_FN(attune_ability_activate_batch), world_, actors.data(),
                            detail::Count{actors.size()}, ability, targets.data(), &application, outcomes.data());
    }

    /// An inline ability needs no registration and no grant.
    Result<Outcome> can_activate_inline(Actor actor, const AbilityDefinition& ability) const {
        const AbilityDesc desc = ability.desc();
        return detail::get<Outcome>(ATTUNE_FN(attune_ability_check_inline), world_, actor, &desc);
    }
    Result<Outcome> activate_inline(Actor actor, const AbilityDefinition& ability) const {
        const AbilityDesc desc = ability.desc();
        return detail::get<Outcome>(ATTUNE_FN(attune_ability_activate_inline), world_, actor, &desc);
    }

    /// Cancels the casts and channels with this name or tag, or all of them, and returns how many.
    Result<std::uint32_t> cancel(Actor actor, Tag ability_or_tag = {}) const {
        return detail::get<std::uint32_t>(ATTUNE_FN(attune_ability_cancel), world_, actor, ability_or_tag);
    }
    Result<AbilityState> state(Actor actor, Tag ability) const {
        return detail::get<AbilityState>(ATTUNE_FN(attune_ability_get_state), world_, actor, ability);
    }
};

} // namespace attune
