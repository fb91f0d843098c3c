// Attributes, effects, profiles and abilities as shared data, from JSON or from code.
#pragma once

#include "call.hpp"

#include <cmath>
#include <optional>

namespace attune {

inline AttributeValue attribute_value(Tag attribute, double value) { return {bits(attribute), value}; }

inline Modifier modifier(Tag attribute, Op op, double magnitude, Field field = Field::Current) {
    return {bits(attribute), magnitude, bits(op), bits(field)};
}

inline TriggerRule trigger(Tag attribute, Threshold comparison, double threshold, Tag event) {
    return {bits(attribute), bits(event), threshold, bits(comparison), 0};
}

/// A cap that follows `max_attribute` takes the place of `max`.
inline ClampRule clamp(Tag attribute, std::optional<double> min, std::optional<double> max, Tag max_attribute = {},
                       bool log = false) {
    const std::uint32_t flags =
        (min ? bits(ClampFlag::HasMin) : 0) | (max ? bits(ClampFlag::HasMax) : 0) | (log ? bits(ClampFlag::Log) : 0);
    return {bits(attribute), bits(max_attribute), min.value_or(0), max.value_or(0), flags, 0};
}

namespace detail {

inline const std::uint64_t* tag_bits(const std::vector<Tag>& tags) { return lower(tags.data()); }

/// Too many items become a count that the library refuses.
template <class T> std::uint32_t count_of(const T& items) {
    return fits(Count{items.size()}) ? static_cast<std::uint32_t>(items.size()) : UINT32_MAX;
}

} // namespace detail

struct AttributeDefinition {
    Tag name{};
    ValueType type = ValueType::F32;
    double min = -HUGE_VAL;
    double max = HUGE_VAL;
    /// Without one, `min`, or 0 if there is no minimum.
    std::optional<double> initial{};
    /// Written as it is seen, like health.
    bool pool = false;
    /// Only on the actors that are given it.
    bool optional = false;
    bool replicated = false;

    AttributeDesc desc() const {
        auto result = detail::sized<AttributeDesc>();
        result.name = bits(name);
        result.value_type = bits(type);
        result.min = min;
        result.max = max;
        result.initial = initial.value_or(0);
        result.flags = (pool ? bits(AttributeFlag::Pool) : 0) | (optional ? bits(AttributeFlag::Optional) : 0) |
                       (initial ? bits(AttributeFlag::HasInitial) : 0) |
                       (replicated ? bits(AttributeFlag::Replicated) : 0);
        return result;
    }
};

struct EffectDefinition {
    Tag name{};
    DurationType duration_type = DurationType::Instant;
    double duration_seconds = 0;
    double period_seconds = 0;
    std::vector<Modifier> modifiers{};
    /// Removing the parent definition from an actor removes this one too.
    Tag parent{};
    /// What the effect stacks by, and what immunity and removal match.
    Tag asset_tag{};
    Tag blocked_cue{};
    std::optional<double> chance{};
    Stacking stacking = Stacking::None;
    std::uint32_t max_stacks = 1;
    bool scale_with_stacks = false;
    bool magnitude_hook = false;
    std::vector<Tag> granted_tags{};
    std::vector<Tag> cues{};
    std::vector<Tag> required_tags{};
    std::vector<Tag> blocking_tags{};
    std::vector<Tag> removes{};

    /// Points into this definition.
    EffectDesc desc() const {
        auto result = detail::sized<EffectDesc>();
        result.name = bits(name);
        result.duration_type = bits(duration_type);
        result.duration_seconds = duration_seconds;
        result.period_seconds = period_seconds;
        result.parent = bits(parent);
        result.asset_tag = bits(asset_tag);
        result.blocked_cue = bits(blocked_cue);
        result.chance = chance.value_or(1);
        result.stacking = bits(stacking);
        result.max_stacks = max_stacks;
        result.flags = (magnitude_hook ? bits(EffectFlag::MagnitudeHook) : 0) |
                       (scale_with_stacks ? bits(EffectFlag::ScaleWithStacks) : 0) |
                       (chance ? bits(EffectFlag::HasChance) : 0);
        result.modifiers = modifiers.data();
        result.modifier_count = detail::count_of(modifiers);
        result.granted_tags = detail::tag_bits(granted_tags);
        result.granted_tag_count = detail::count_of(granted_tags);
        result.cues = detail::tag_bits(cues);
        result.cue_count = detail::count_of(cues);
        result.required_tags = detail::tag_bits(required_tags);
        result.required_tag_count = detail::count_of(required_tags);
        result.blocking_tags = detail::tag_bits(blocking_tags);
        result.blocking_tag_count = detail::count_of(blocking_tags);
        result.removes = detail::tag_bits(removes);
        result.remove_count = detail::count_of(removes);
        return result;
    }
};

struct ProfileDefinition {
    Tag name{};
    /// A later value for the same attribute wins.
    std::vector<AttributeValue> values{};
    std::vector<ClampRule> clamps{};
    std::vector<TriggerRule> triggers{};
    std::vector<Tag> base_tags{};

    /// Points into this definition.
    ProfileDesc desc() const {
        auto result = detail::sized<ProfileDesc>();
        result.name = bits(name);
        result.values = values.data();
        result.value_count = detail::count_of(values);
        result.clamps = clamps.data();
        result.clamp_count = detail::count_of(clamps);
        result.triggers = triggers.data();
        result.trigger_count = detail::count_of(triggers);
        result.base_tags = detail::tag_bits(base_tags);
        result.base_tag_count = detail::count_of(base_tags);
        return result;
    }
};

/// An ability with one cost and one payload. Richer ones are written in JSON.
struct AbilityDefinition {
    Tag name{};
    Tag cost_attribute{};
    double cost = 0;
    Tag cooldown_tag{};
    std::uint64_t cooldown_ticks = 0;
    Tag activate_cue{};
    Tag payload_attribute{};
    Op payload_op = Op::Add;
    double payload_magnitude = 0;
    std::uint64_t payload_delay_ticks = 0;
    Tag payload_cue{};
    std::vector<Condition> requirement{};

    /// Points into this definition.
    AbilityDesc desc() const {
        auto result = detail::sized<AbilityDesc>();
        result.name = bits(name);
        result.cost_attribute = bits(cost_attribute);
        result.cost = cost;
        result.cooldown_tag = bits(cooldown_tag);
        result.cooldown_ticks = cooldown_ticks;
        result.activate_cue = bits(activate_cue);
        result.payload_attribute = bits(payload_attribute);
        result.payload_op = bits(payload_op);
        result.payload_magnitude = payload_magnitude;
        result.payload_delay_ticks = payload_delay_ticks;
        result.payload_cue = bits(payload_cue);
        result.requirement = requirement.data();
        result.requirement_count = detail::count_of(requirement);
        return result;
    }
};

/// `world.definitions()`. Each call adds or replaces by name, and a refused one changes nothing.
class Definitions : detail::Facet {
public:
    using Facet::Facet;

    /// Takes a JSON file's bytes as they were saved.
    Status load(std::string_view json) const {
        return detail::call(ATTUNE_FN(attune_definitions_load), world_,
                            reinterpret_cast<const std::uint8_t*>(json.data()), detail::Count{json.size()});
    }

    Status define(const AttributeDefinition& attribute) const {
        return submit(ATTUNE_FN(attune_attribute_define), attribute.desc());
    }
    Status define(const EffectDefinition& effect) const {
        return submit(ATTUNE_FN(attune_effect_define), effect.desc());
    }
    Status define(const ProfileDefinition& profile) const {
        return submit(ATTUNE_FN(attune_profile_define), profile.desc());
    }
    Status define(const AbilityDefinition& ability) const {
        return submit(ATTUNE_FN(attune_ability_define), ability.desc());
    }

    Status list(DefinitionKind kind, std::vector<Tag>& names) const {
        return detail::fill(names, ATTUNE_FN(attune_definitions_list), world_, kind);
    }
    /// The definition's place in `list`, or -1.
    Result<std::int32_t> find(DefinitionKind kind, Tag name) const {
        return detail::get<std::int32_t>(ATTUNE_FN(attune_definitions_find), world_, kind, name);
    }
    bool contains(DefinitionKind kind, Tag name) const { return find(kind, name).value_or(-1) >= 0; }

    Result<AttributeDesc> describe(Tag attribute) const {
        auto desc = detail::sized<AttributeDesc>();
        const Status status = detail::call(ATTUNE_FN(attune_attribute_describe), world_, attribute, &desc);
        return {status, desc};
    }

private:
    template <class Function, class Desc> Status submit(Function* function, const Desc& desc) const {
        return detail::call(function, world_, &desc);
    }
};

} // namespace attune
