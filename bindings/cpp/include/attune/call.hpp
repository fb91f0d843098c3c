// How the wrapper reaches the C library. Nothing here is for callers but `ATTUNE_FIND_EXPORT` and `last_error`.
#pragma once

#include "types.hpp"

#include <atomic>
#include <string>
#include <string_view>

// A host that opens the library at run time defines ATTUNE_FIND_EXPORT as a `void* (const char* name)` function, the
// same in every source file. Each export is then looked up on its first use, and nothing needs linking.
#ifdef ATTUNE_FIND_EXPORT
#define ATTUNE_FN(name)                                                                                                \
    ([] {                                                                                                              \
        static std::atomic<void*> known{nullptr};                                                                      \
        return reinterpret_cast<decltype(&::name)>(::attune::detail::find_export(known, ATTUNE_FIND_EXPORT, #name));   \
    }())
#else
#define ATTUNE_FN(name) (&::name)
#endif

namespace attune {
namespace detail {

/// A miss is not remembered, so a call made before the library is open does not spoil later ones.
inline void* find_export(std::atomic<void*>& known, void* (*find)(const char*), const char* name) {
    void* address = known.load(std::memory_order_acquire);
    if (address == nullptr) {
        address = find(name);
        known.store(address, std::memory_order_release);
    }
    return address;
}

template <class Function> bool is_loaded(Function* function) { return function != nullptr; }

/// Set while the latest failure on this thread is one that the library never saw.
inline thread_local const char* own_error = nullptr;

inline Status refuse(Status status, const char* reason) {
    own_error = reason;
    return status;
}

template <class T, class = void> struct HasCStruct : std::false_type {};
template <class T> struct HasCStruct<T, std::void_t<decltype(to_c(std::declval<T>()))>> : std::true_type {};

/// An item count. The ABI's are 32 bits wide.
struct Count {
    std::size_t value;
};

template <class T> constexpr bool fits(const T&) { return true; }
constexpr bool fits(Count count) { return count.value <= UINT32_MAX; }

/// One argument as C takes it.
template <class T> auto lower(T value) {
    using Pointee = std::remove_pointer_t<T>;
    if constexpr (std::is_same_v<T, Count>) {
        return static_cast<std::uint32_t>(value.value);
    } else if constexpr (std::is_same_v<T, bool>) {
        return std::uint32_t{value};
    } else if constexpr (std::is_enum_v<T>) {
        return bits(value);
    } else if constexpr (std::is_enum_v<Pointee>) {
        using Integer = std::underlying_type_t<Pointee>;
        return reinterpret_cast<std::conditional_t<std::is_const_v<Pointee>, const Integer, Integer>*>(value);
    } else if constexpr (std::conjunction_v<std::is_pointer<T>, HasCStruct<T>>) {
        return to_c(value);
    } else {
        return value;
    }
}

template <class Function, class... Args> Status call(Function* function, Args... args) {
    if (!is_loaded(function)) {
        return refuse(Status::InvalidState, "the Attune library is not loaded, or is older than this header");
    }
    if (!(fits(args) && ...)) {
        return refuse(Status::Limit, "one call takes at most 4,294,967,295 items");
    }
    const auto status = static_cast<Status>(function(lower(args)...));
    if (status != Status::Ok) {
        own_error = nullptr;
    }
    return status;
}

/// Calls an export whose last argument receives the result.
template <class T, class Function, class... Args> Result<T> get(Function* function, Args... args) {
    std::conditional_t<std::is_same_v<T, bool>, std::uint32_t, T> value{};
    const Status status = call(function, args..., &value);
    return {status, static_cast<T>(value)};
}

/// Calls an export that ends with items, capacity and count, and again if `room` items were too few.
template <class Container, class Function, class... Args>
Status fill_from(std::size_t room, Container& items, Function* function, Args... args) {
    items.resize(room);
    for (;;) {
        std::uint32_t count = 0;
        const Status status = call(function, args..., items.data(), Count{items.size()}, &count);
        const bool complete = count <= items.size();
        items.resize(status == Status::Ok ? count : 0);
        if (status != Status::Ok || complete) {
            return status;
        }
    }
}

/// Growing a vector clears the new items, so a buffer that once held a long list is not grown to all its capacity.
template <class Container, class Function, class... Args>
Status fill(Container& items, Function* function, Args... args) {
    const std::size_t likely = 2 * items.size() + 8;
    return fill_from(likely < items.capacity() ? likely : items.capacity(), items, function, args...);
}

template <class Function, class... Args> Result<std::string> text(Function* function, Args... args) {
    std::string result;
    const Status status = fill(result, function, args...);
    return {status, std::move(result)};
}

/// A zeroed struct of the kind that starts with its own size.
template <class T> T sized() {
    T value{};
    value.size = sizeof(T);
    return value;
}

/// The library trusts a batch's arrays to be as long as its actors, so the wrapper makes sure.
template <class... Spans> bool one_each(std::size_t actors, const Spans&... spans) {
    return ((spans.size() == actors || spans.data() == nullptr) && ...);
}

inline Status mismatched() { return refuse(Status::InvalidArgument, "a batch needs one item for each actor"); }

/// The base of each group of calls on a world.
class Facet {
public:
    explicit Facet(WorldId world) : world_(world) {}

protected:
    WorldId world_;
};

} // namespace detail

/// Why the latest failed call on this thread failed.
inline const char* last_error() {
    const auto function = ATTUNE_FN(attune_last_error);
    if (detail::own_error != nullptr) {
        return detail::own_error;
    }
    return detail::is_loaded(function) ? function() : "";
}

/// The library's ABI version, to compare with `ABI_VERSION`; 0 if it is not loaded.
inline std::uint32_t abi_version() {
    const auto function = ATTUNE_FN(attune_abi_version);
    return detail::is_loaded(function) ? function() : 0;
}

} // namespace attune
