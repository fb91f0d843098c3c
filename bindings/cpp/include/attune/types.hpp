// Handles, results and spans: the vocabulary of the wrapper.
#pragma once

#include "attune_types.hpp"

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>
#include <utility>
#include <vector>

namespace attune {

// Each handle is a type of its own, so one cannot be passed for another. `Actor{}` is null. The structs that the
// library fills hold plain integers: `Actor{event.actor}` and `bits(actor)` convert.
enum class WorldId : std::uint64_t {};
enum class Actor : std::uint64_t {};
enum class Effect : std::uint64_t {};
enum class Tag : std::uint64_t {};

/// The integer behind a handle or an enumerator.
template <class Enum> constexpr std::underlying_type_t<Enum> bits(Enum value) {
    return static_cast<std::underlying_type_t<Enum>>(value);
}

/// An actor's index in a column.
constexpr std::uint32_t slot_of(Actor actor) { return static_cast<std::uint32_t>(bits(actor)); }

using Bytes = std::vector<std::uint8_t>;

/// A value, or the reason why there is none.
///
/// It does not convert to bool, which for a `Result<bool>` would confuse "it worked" with "yes".
template <class T> class [[nodiscard]] Result {
public:
    Result(Status status, T value) : status_(status), value_(status == Status::Ok ? std::move(value) : T{}) {}

    Status status() const { return status_; }
    bool ok() const { return status_ == Status::Ok; }

    /// After a failure this is `T{}`: zero, null or empty.
    const T& value() const& { return value_; }
    T value() && { return std::move(value_); }
    T value_or(T fallback) const { return ok() ? value_ : std::move(fallback); }

private:
    Status status_;
    T value_;
};

/// Borrowed items, for the length of one call: a vector, an array, a braced list, or a pointer and a count.
template <class T> class Span {
public:
    constexpr Span() = default;
    constexpr Span(T* items, std::size_t count) : items_(items), count_(count) {}
    template <std::size_t N> constexpr Span(T (&items)[N]) : Span(items, N) {}
    constexpr Span(const std::initializer_list<std::remove_const_t<T>>& items) : Span(items.begin(), items.size()) {}

    template <class Container,
              class = std::enable_if_t<std::is_convertible_v<decltype(std::declval<Container&>().data()), T*>>>
    constexpr Span(Container&& items) : Span(items.data(), items.size()) {}

    constexpr T* data() const { return items_; }
    constexpr std::size_t size() const { return count_; }
    constexpr T* begin() const { return items_; }
    constexpr T* end() const { return items_ + count_; }

private:
    T* items_ = nullptr;
    std::size_t count_ = 0;
};

} // namespace attune
