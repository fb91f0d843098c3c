// Reading and writing attributes, singly and in bulk.
#pragma once

#include "tags.hpp"

#include <optional>

namespace attune {

/// An attribute's current values, read with no call and no lock. It is always up to date, and is valid until its
/// world grows, is loaded, is restored or is destroyed.
class Column {
public:
    Column() = default;
    explicit Column(const ColumnView& view) : view_(view) {}

    /// Nothing for an actor that is gone or lacks the attribute.
    std::optional<double> operator[](Actor actor) const {
        const std::uint32_t slot = slot_of(actor);
        const auto generation = static_cast<std::uint32_t>(bits(actor) >> 32);
        if (slot >= view_.slots || generation % 2 == 0 || view_.generations[slot] != generation ||
            (view_.present != nullptr && (view_.present[slot / 64] >> (slot % 64) & 1) == 0)) {
            return std::nullopt;
        }
        return stored(slot) + view_.offset;
    }

    const ColumnView& view() const { return view_; }

private:
    double stored(std::uint32_t slot) const {
        switch (static_cast<Storage>(view_.storage)) {
        case Storage::U8:
            return static_cast<const std::uint8_t*>(view_.values)[slot];
        case Storage::U16:
            return static_cast<const std::uint16_t*>(view_.values)[slot];
        case Storage::U32:
            return static_cast<const std::uint32_t*>(view_.values)[slot];
        case Storage::F32:
            return static_cast<double>(static_cast<const float*>(view_.values)[slot]);
        case Storage::F64:
            break;
        }
        return static_cast<const double*>(view_.values)[slot];
    }

    ColumnView view_{};
};

/// A `Column` for any field. It makes a call only for the base of a pool with modifiers, which no column holds.
class FieldColumn : detail::Facet {
public:
    FieldColumn() : Facet(WorldId{}) {}
    FieldColumn(WorldId world, Tag attribute, Field field, const FieldView& view)
        : Facet(world), column_(view.column), elsewhere_(view.elsewhere), attribute_(attribute), field_(field) {}

    /// Nothing for an actor that is gone or lacks the attribute.
    std::optional<double> operator[](Actor actor) const {
        const std::optional<double> stored = column_[actor];
        const std::uint32_t slot = slot_of(actor);
        if (!stored || elsewhere_ == nullptr || (elsewhere_[slot / 64] >> (slot % 64) & 1) == 0) {
            return stored;
        }
        const auto found = detail::get<double>(ATTUNE_FN(attune_attribute_get), world_, actor, attribute_, field_);
        return found.status() == Status::Ok ? std::optional(found.value()) : std::nullopt;
    }

private:
    Column column_;
    const std::uint64_t* elsewhere_ = nullptr;
    Tag attribute_{};
    Field field_{};
};

/// `world.attributes()`
class Attributes : detail::Facet {
public:
    using Facet::Facet;

    Result<double> get(Actor actor, Tag attribute, Field field = Field::Current) const {
        return detail::get<double>(ATTUNE_FN(attune_attribute_get), world_, actor, attribute, field);
    }
    /// Skips the pre-change hook. `Field::Min` and `Field::Max` set the actor's own caps.
    Status set(Actor actor, Tag attribute, double value, Field field = Field::Current) const {
        return detail::call(ATTUNE_FN(attune_attribute_set), world_, actor, attribute, field, value);
    }
    /// An instant change.
    Status apply(Actor actor, Tag attribute, Op op, double magnitude) const {
        return detail::call(ATTUNE_FN(attune_attribute_apply), world_, actor, attribute, op, magnitude);
    }
    /// An instant change that immunity to `asset_tag` stops.
    Result<Outcome> try_apply(Actor actor, Tag attribute, Op op, double magnitude, Tag asset_tag,
                              Tag blocked_cue = {}) const {
        return detail::get<Outcome>(ATTUNE_FN(attune_attribute_try_apply), world_, actor, attribute, op, magnitude,
                                    asset_tag, blocked_cue);
    }
    /// Sets `max_attribute`, and moves `attribute` with it.
    Status adjust_for_max_change(Actor actor, Tag attribute, Tag max_attribute, double new_max, Adjust adjust) const {
        return detail::call(ATTUNE_FN(attune_attribute_adjust_for_max_change), world_, actor, attribute, max_attribute,
                            new_max, adjust);
    }

    Status get_batch(Span<const Actor> actors, Tag attribute, Span<double> values, Field field = Field::Current) const {
        return batch(ATTUNE_FN(attune_attribute_get_batch), actors, attribute, field, values);
    }
    Status set_batch(Span<const Actor> actors, Tag attribute, Span<const double> values,
                     Field field = Field::Current) const {
        return batch(ATTUNE_FN(attune_attribute_set_batch), actors, attribute, field, values);
    }
    Status apply_batch(Span<const Actor> actors, Tag attribute, Op op, Span<const double> magnitudes) const {
        return batch(ATTUNE_FN(attune_attribute_apply_batch), actors, attribute, op, magnitudes);
    }
    /// Returns the number of actors reached.
    Result<std::uint32_t> apply_all(Tag attribute, Op op, double magnitude) const {
        return detail::get<std::uint32_t>(ATTUNE_FN(attune_attribute_apply_all), world_, attribute, op, magnitude);
    }
    Result<std::uint32_t> apply_where(Tag attribute, Op op, double magnitude, Conditions terms) const {
        return detail::get<std::uint32_t>(ATTUNE_FN(attune_attribute_apply_where), world_, attribute, op, magnitude,
                                          terms.data(), detail::Count{terms.size()});
    }
    Result<Column> view(Tag attribute) const {
        const auto found = detail::get<ColumnView>(ATTUNE_FN(attune_attribute_view), world_, attribute);
        return {found.status(), Column(found.value())};
    }
    /// Makes the field's column if no actor has needed it yet. A hook may not call it.
    Result<FieldColumn> view(Tag attribute, Field field) const {
        const auto found = detail::get<FieldView>(ATTUNE_FN(attune_attribute_view_field), world_, attribute, field);
        return {found.status(), FieldColumn(world_, attribute, field, found.value())};
    }

    /// Gives the actor an attribute that it lacks. One that the world lacks is declared as an optional float pool.
    Status add(Actor actor, Tag attribute, double initial) const {
        return detail::call(ATTUNE_FN(attune_attribute_add), world_, actor, attribute, initial);
    }
    Result<bool> has(Actor actor, Tag attribute) const {
        return detail::get<bool>(ATTUNE_FN(attune_attribute_has), world_, actor, attribute);
    }
    Status list(Actor actor, std::vector<AttributeValue>& values) const {
        return detail::fill(values, ATTUNE_FN(attune_attribute_list), world_, actor);
    }
    /// The values without their timed modifiers, for `restore`.
    Status list_for_save(Actor actor, std::vector<AttributeValue>& values) const {
        return detail::fill(values, ATTUNE_FN(attune_attribute_list_for_save), world_, actor);
    }
    Status restore(Actor actor, Span<const AttributeValue> values) const {
        return detail::call(ATTUNE_FN(attune_attribute_restore), world_, actor, values.data(),
                            detail::Count{values.size()});
    }

    /// Why the attribute has its value: the base, each modifier, the caps and the result.
    Status explain(Actor actor, Tag attribute, std::vector<ExplainLine>& lines) const {
        return detail::fill(lines, ATTUNE_FN(attune_attribute_explain), world_, actor, attribute);
    }
    Result<std::string> explain_text(Actor actor, Tag attribute) const {
        return detail::text(ATTUNE_FN(attune_attribute_explain_text), world_, actor, attribute);
    }

private:
    template <class Function, class Mode, class Values>
    Status batch(Function* function, Span<const Actor> actors, Tag attribute, Mode mode, Values values) const {
        if (values.size() != actors.size()) {
            return detail::mismatched();
        }
        return detail::call(function, world_, actors.data(), detail::Count{actors.size()}, attribute, mode,
                            values.data());
    }
};

} // namespace attune
