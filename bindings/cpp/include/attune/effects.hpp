// Applying, inspecting and removing effects.
#pragma once

#include "definitions.hpp"
#include "tags.hpp"

namespace attune {

inline NamedValue named_value(Tag name, double value) { return {bits(name), value}; }

/// Who applies an effect, at what level, and with which values for its formulas.
struct Context {
    Actor instigator{};
    double level = 1;
    std::vector<NamedValue> values{};

    /// Points into this context.
    Application desc() const {
        auto result = detail::sized<Application>();
        result.instigator = bits(instigator);
        result.level = level;
        result.flags = bits(ApplicationFlag::HasLevel);
        result.values = values.data();
        result.value_count = detail::count_of(values);
        return result;
    }
};

/// An effect with no definition: at most one modifier and one grant.
struct Lasting {
    Tag attribute{};
    Op op = Op::Add;
    double magnitude = 0;
    std::uint64_t ticks = FOREVER;
    Field field = Field::Current;
    Tag grant{};
    TagSet grant_set = TagSet::Status;
    /// Immunity to this tag stops the effect, and emits `blocked_cue`.
    Tag asset_tag{};
    Tag blocked_cue{};
    std::uint32_t stack_id = 0;
    /// 0 does not stack.
    std::uint32_t stack_limit = 0;
    Refresh refresh = Refresh::Duration;
    /// The effect is suspended while this fails.
    std::vector<Condition> ongoing{};

    /// Points into this effect.
    LastingDesc desc() const {
        auto result = detail::sized<LastingDesc>();
        result.attribute = bits(attribute);
        result.op = bits(op);
        result.magnitude = magnitude;
        result.ticks = ticks;
        result.field = bits(field);
        result.grant = bits(grant);
        result.grant_set = bits(grant_set);
        result.asset_tag = bits(asset_tag);
        result.blocked_cue = bits(blocked_cue);
        result.stack_id = stack_id;
        result.stack_limit = stack_limit;
        result.refresh = bits(refresh);
        result.ongoing = ongoing.data();
        result.ongoing_count = detail::count_of(ongoing);
        return result;
    }
};

/// A refusal is a successful call with an outcome that says why. Instants and refusals have no handle.
struct Applied {
    Effect effect{};
    Outcome outcome{};
};

/// For the `stacks` of a removal.
inline constexpr std::uint32_t all_stacks = 0;

/// `world.effects()`
class Effects : detail::Facet {
public:
    using Facet::Facet;

    Result<Applied> apply(Actor target, Tag definition, const Context& context = {}) const {
        const Application application = context.desc();
        Applied applied;
        const Status status = detail::call(ATTUNE_FN(attune_effect_apply), world_, target, definition, &application,
                                           &applied.effect, &applied.outcome);
        return {status, applied};
    }
    /// `effects` and `outcomes` may be left out.
    Status apply_batch(Span<const Actor> targets, Tag definition, const Context& context = {},
                       Span<Effect> effects = {}, Span<Outcome> outcomes = {}) const {
        if (!detail::one_each(targets.size(), effects, outcomes)) {
            return detail::mismatched();
        }
        const Application application = context.desc();
        return detail::call(ATTUNE_FN(attune_effect_apply_batch), world_, targets.data(), detail::Count{targets.size()},
                            definition, &application, effects.data(), outcomes.data());
    }
    /// Returns the number of actors that took the effect.
    Result<std::uint32_t> apply_where(Tag definition, Conditions terms, const Context& context = {}) const {
        const Application application = context.desc();
        return detail::get<std::uint32_t>(ATTUNE_FN(attune_effect_apply_where), world_, definition, &application,
                                          terms.data(), detail::Count{terms.size()});
    }

    Result<Applied> apply_lasting(Actor target, const Lasting& lasting) const {
        const LastingDesc desc = lasting.desc();
        Applied applied;
        const Status status = detail::call(ATTUNE_FN(attune_effect_apply_lasting), world_, target, &desc,
                                           &applied.effect, &applied.outcome);
        return {status, applied};
    }
    Status apply_lasting_batch(Span<const Actor> targets, const Lasting& lasting, Span<Effect> effects = {}) const {
        if (!detail::one_each(targets.size(), effects)) {
            return detail::mismatched();
        }
        const LastingDesc desc = lasting.desc();
        return detail::call(ATTUNE_FN(attune_effect_apply_lasting_batch), world_, targets.data(),
                            detail::Count{targets.size()}, &desc, effects.data());
    }

    Status remove(Effect effect, std::uint32_t stacks = all_stacks) const {
        return detail::call(ATTUNE_FN(attune_effect_remove), world_, effect, stacks);
    }
    /// This and the next two return the number of effects touched.
    Result<std::uint32_t> remove_by_tag(Actor actor, Tag sought, std::uint32_t stacks = all_stacks) const {
        return detail::get<std::uint32_t>(ATTUNE_FN(attune_effect_remove_by_tag), world_, actor, sought, stacks);
    }
    Result<std::uint32_t> remove_by_definition(Actor actor, Tag definition, std::uint32_t stacks = all_stacks) const {
        return detail::get<std::uint32_t>(ATTUNE_FN(attune_effect_remove_by_definition), world_, actor, definition,
                                          stacks);
    }
    Result<std::uint32_t> remove_all(Actor actor) const {
        return detail::get<std::uint32_t>(ATTUNE_FN(attune_effect_remove_all), world_, actor);
    }

    Result<bool> is_active(Effect effect) const {
        return detail::get<bool>(ATTUNE_FN(attune_effect_is_active), world_, effect);
    }
    Result<EffectInfo> info(Effect effect) const {
        return detail::get<EffectInfo>(ATTUNE_FN(attune_effect_get_info), world_, effect);
    }
    /// The null actor lists everyone's.
    Status list(Actor actor, std::vector<EffectInfo>& effects) const {
        return detail::fill(effects, ATTUNE_FN(attune_effect_list), world_, actor);
    }
    /// The most seconds left among the timed effects that match the tag.
    Result<double> time_remaining(Actor actor, Tag sought) const {
        return detail::get<double>(ATTUNE_FN(attune_effect_time_remaining), world_, actor, sought);
    }
    Result<bool> can_afford(Actor actor, Tag definition, const Context& context = {}) const {
        const Application application = context.desc();
        return detail::get<bool>(ATTUNE_FN(attune_effect_can_afford), world_, actor, definition, &application);
    }
    Result<double> magnitude(Tag definition, Tag attribute) const {
        return detail::get<double>(ATTUNE_FN(attune_effect_get_magnitude), world_, definition, attribute);
    }

    /// Sends damage through the world's pipeline. `source` may be null.
    Result<DamageResult> deal_damage(Actor source, Actor target, double amount, Span<const Tag> tags = {}) const {
        return detail::get<DamageResult>(ATTUNE_FN(attune_damage_deal), world_, source, target, amount, tags.data(),
                                         detail::Count{tags.size()});
    }
};

} // namespace attune
