// Tag names, an actor's tag sets, and conditions over them.
#pragma once

#include "call.hpp"

namespace attune {

/// Registers a dotted name and its parents for the whole process.
inline Result<Tag> try_tag(std::string_view name) {
    return detail::get<Tag>(ATTUNE_FN(attune_tag_from_name), name.data(), detail::Count{name.size()});
}

/// As `try_tag`, for names in source code. A malformed name gives the null tag.
inline Tag tag(std::string_view name) { return try_tag(name).value(); }

inline Result<std::string> name_of(Tag of) { return detail::text(ATTUNE_FN(attune_tag_get_name), of); }
inline Result<Tag> parent_of(Tag of) { return detail::get<Tag>(ATTUNE_FN(attune_tag_get_parent), of); }

/// `of` if it is among the candidates, else its nearest parent that is, else the null tag.
inline Result<Tag> nearest_of(Tag of, Span<const Tag> candidates) {
    return detail::get<Tag>(ATTUNE_FN(attune_tag_find_nearest), of, candidates.data(),
                            detail::Count{candidates.size()});
}

/// A tag is not under itself.
inline Result<bool> is_under(Tag child, Tag ancestor) {
    return detail::get<bool>(ATTUNE_FN(attune_tag_is_under), child, ancestor);
}

/// One term of a condition. Numeric tests compare the tag's count with `value`.
inline Condition condition(Tag subject, Test test = Test::Exists, Match match = Match::Exact, Logic logic = Logic::And,
                           double value = 0, Tag other = {}) {
    Condition term{};
    term.tag = bits(subject);
    term.compare_tag = bits(other);
    term.compare_value = value;
    term.test = bits(test);
    term.match = bits(match);
    term.logic = bits(logic);
    return term;
}

using Conditions = Span<const Condition>;

/// `world.tags()`
class Tags : detail::Facet {
public:
    using Facet::Facet;

    /// Adds a base tag, a base immunity or an ability grant.
    Status add(Actor actor, Tag added, TagSet set = TagSet::Status) const {
        return detail::call(ATTUNE_FN(attune_tag_add), world_, actor, set, added);
    }
    Status remove(Actor actor, Tag removed, TagSet set = TagSet::Status) const {
        return detail::call(ATTUNE_FN(attune_tag_remove), world_, actor, set, removed);
    }
    Status clear(Actor actor, TagSet set = TagSet::Status) const {
        return detail::call(ATTUNE_FN(attune_tag_clear), world_, actor, set);
    }
    Result<std::uint32_t> add_all(Tag added, TagSet set = TagSet::Status) const {
        return detail::get<std::uint32_t>(ATTUNE_FN(attune_tag_add_all), world_, set, added);
    }
    Result<std::uint32_t> remove_all(Tag removed, TagSet set = TagSet::Status) const {
        return detail::get<std::uint32_t>(ATTUNE_FN(attune_tag_remove_all), world_, set, removed);
    }

    Result<bool> has(Actor actor, Tag sought, Match match = Match::Exact, TagSet set = TagSet::Status) const {
        return detail::get<bool>(ATTUNE_FN(attune_tag_has), world_, actor, set, sought, match);
    }
    Status list(Actor actor, std::vector<TagInfo>& tags, TagSet set = TagSet::Status) const {
        return detail::fill(tags, ATTUNE_FN(attune_tag_list), world_, actor, set);
    }
    Result<bool> is_immune(Actor actor, Tag asset_tag) const {
        return detail::get<bool>(ATTUNE_FN(attune_actor_is_immune), world_, actor, asset_tag);
    }

    Result<bool> test(Actor actor, Conditions terms) const {
        return detail::get<bool>(ATTUNE_FN(attune_condition_test), world_, actor, terms.data(),
                                 detail::Count{terms.size()});
    }
    Result<std::uint32_t> count_matching(Conditions terms) const {
        return detail::get<std::uint32_t>(ATTUNE_FN(attune_condition_count), world_, terms.data(),
                                          detail::Count{terms.size()});
    }
    Status list_matching(Conditions terms, std::vector<Actor>& actors) const {
        return detail::fill(actors, ATTUNE_FN(attune_condition_list), world_, terms.data(),
                            detail::Count{terms.size()});
    }
};

} // namespace attune
