// Events, by lambda or from a queue.
#pragma once

#include "owned.hpp"

namespace attune {

inline EventKind kind_of(const Event& event) { return static_cast<EventKind>(event.kind); }
inline bool has_flag(const Event& event, EventFlag flag) { return (event.flags & bits(flag)) != 0; }

/// Which events a subscription receives. A null actor or subject matches any.
inline Filter filter(Span<const EventKind> kinds, Actor actor = {}, Tag subject = {}) {
    auto result = detail::sized<Filter>();
    for (const EventKind kind : kinds) {
        result.kinds |= bits(kind);
    }
    result.actor = bits(actor);
    result.subject = bits(subject);
    return result;
}

/// Events arrive for as long as this lives. Its own lambda may destroy it, and it may outlive its world.
class Subscription {
public:
    Subscription() = default;
    Subscription(Subscription&&) = default;
    Subscription& operator=(Subscription&& other) noexcept {
        // The library must forget the old lambda before it is freed.
        registration_ = std::move(other.registration_);
        closure_ = std::move(other.closure_);
        interest_ = std::move(other.interest_);
        return *this;
    }
    ~Subscription() { registration_ = {}; }

    /// False once its actor is gone for good, or its world is.
    bool is_active() const { return registration_.is_active(); }

    /// Asks `bool interest(Actor, EventKind)` before taking each event, for a host that cannot tell when its listeners
    /// come and go. It runs inside the write, so it may not call the world, nor destroy one of its subscriptions. A
    /// bulk change asks about each actor, whether or not its value moves.
    template <class Interest> Status set_interest(Interest interest) {
        const attune_interest_callback_t callback = [](void* user, std::uint64_t actor,
                                                       std::uint32_t kind) -> std::uint32_t {
            return (*static_cast<Interest*>(user))(Actor{actor}, static_cast<EventKind>(kind)) ? 1 : 0;
        };
        return install_interest(callback, std::make_shared<Interest>(std::move(interest)));
    }
    Status clear_interest() { return install_interest(nullptr, nullptr); }

private:
    friend class Events;

    struct Registration : detail::Owned<Registration> {
        using Owned::Owned;
        bool is_active() const { return detail::get<bool>(ATTUNE_FN(attune_event_is_subscribed), world_, id_).value(); }
        Status set_interest(attune_interest_callback_t callback, void* user) const {
            return detail::call(ATTUNE_FN(attune_event_set_interest), world_, id_, callback, user);
        }
        static void release(WorldId world, std::uint64_t id) {
            detail::call(ATTUNE_FN(attune_event_unsubscribe), world, id);
        }
    };

    Subscription(Registration registration, std::shared_ptr<void> closure)
        : registration_(std::move(registration)), closure_(std::move(closure)) {}

    Status install_interest(attune_interest_callback_t callback, std::shared_ptr<void> interest) {
        const Status status = registration_.set_interest(callback, interest.get());
        if (status == Status::Ok) {
            interest_ = std::move(interest);
        }
        return status;
    }

    Registration registration_;
    std::shared_ptr<void> closure_;
    std::shared_ptr<void> interest_;
};

/// `world.events()`
class Events : detail::Facet {
public:
    using Facet::Facet;

    /// Calls `handler(const Event&)` on the thread that caused each event, before that call returns.
    template <class Handler> Result<Subscription> subscribe(const Filter& wanted, Handler handler) const {
        const attune_event_callback_t callback = [](void* user, std::uint64_t, const attune_event_t* event) {
            detail::Closure<Handler>::invoke(user, *from_c(event));
        };
        return add(wanted, callback, detail::enclose(std::move(handler)));
    }

    /// Keeps the events for `drain`.
    Result<Subscription> queue(const Filter& wanted) const { return add(wanted, nullptr, nullptr); }

    /// Takes the oldest queued events, as many as fit, and returns how many.
    Result<std::uint32_t> drain(Span<Event> events) const {
        return detail::get<std::uint32_t>(ATTUNE_FN(attune_event_drain), world_, events.data(),
                                          detail::Count{events.size()});
    }

    Status send(Actor actor, Tag event, Actor other = {}, double value = 0) const {
        return detail::call(ATTUNE_FN(attune_event_send), world_, actor, event, other, value);
    }
    Status emit_cue(Actor actor, Tag cue, Tag attribute = {}, double magnitude = 0) const {
        return detail::call(ATTUNE_FN(attune_cue_emit), world_, actor, cue, attribute, magnitude);
    }

private:
    Result<Subscription> add(const Filter& wanted, attune_event_callback_t callback,
                             std::shared_ptr<void> closure) const {
        auto made = detail::create<Subscription::Registration>(ATTUNE_FN(attune_event_subscribe), world_, &wanted,
                                                               callback, closure.get());
        const Status status = made.status();
        return {status, Subscription(std::move(made).value(), std::move(closure))};
    }
};

} // namespace attune
