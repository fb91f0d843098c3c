// Ownership of what the library hands out, and of the lambdas that it calls.
#pragma once

#include "call.hpp"

#include <memory>

namespace attune::detail {

/// A lambda behind a C `void* user`.
template <class Function> class Closure : public std::enable_shared_from_this<Closure<Function>> {
public:
    explicit Closure(Function function) : function_(std::move(function)) {}

    template <class... Args> static auto invoke(void* user, const Args&... args) {
        // The lambda may destroy its own subscription or world, and must outlive the call if it does.
        const auto self = static_cast<Closure*>(user)->shared_from_this();
        return self->function_(args...);
    }

private:
    Function function_;
};

template <class Function> std::shared_ptr<void> enclose(Function function) {
    return std::make_shared<Closure<Function>>(std::move(function));
}

/// Something that belongs to a world and is given back by `Kind::release`. It may outlive its world.
template <class Kind> class Owned {
public:
    Owned() = default;
    Owned(WorldId world, std::uint64_t id) : world_(world), id_(id) {}
    Owned(Owned&& other) noexcept : world_(other.world_), id_(std::exchange(other.id_, 0)) {}
    Owned& operator=(Owned&& other) noexcept {
        Owned taken(std::move(other));
        std::swap(world_, taken.world_);
        std::swap(id_, taken.id_);
        return *this;
    }
    ~Owned() {
        if (id_ != 0) {
            Kind::release(world_, id_);
        }
    }

    std::uint64_t id() const { return id_; }

protected:
    WorldId world_{};
    std::uint64_t id_ = 0;
};

/// Calls an export that creates a `Kind` in a world.
template <class Kind, class Function, class... Args>
Result<Kind> create(Function* function, WorldId world, Args... args) {
    const auto id = get<std::uint64_t>(function, world, args...);
    return {id.status(), Kind(world, id.value())};
}

} // namespace attune::detail
