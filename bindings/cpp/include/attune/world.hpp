// A world: its lifetime, its clock and its hooks.
#pragma once

#include "abilities.hpp"
#include "actors.hpp"
#include "ai.hpp"
#include "attributes.hpp"
#include "events.hpp"
#include "network.hpp"
#include "state.hpp"

namespace attune {

/// One bulk call's work, as a host's job system receives it.
class Job {
public:
    Job(attune_job_t run, void* context) : run_(run), context_(context) {}
    void operator()(std::uint32_t index) const { run_(context_, index); }

private:
    attune_job_t run_;
    void* context_;
};

/// Refers to a world without owning it. Once the world is gone, every call gives `Status::InvalidWorld`.
class WorldRef {
public:
    WorldRef() = default;
    explicit WorldRef(WorldId id) : id_(id) {}

    /// `bits(id())` is the handle that the C API takes.
    WorldId id() const { return id_; }

    Definitions definitions() const { return Definitions(id_); }
    Actors actors() const { return Actors(id_); }
    Attributes attributes() const { return Attributes(id_); }
    Tags tags() const { return Tags(id_); }
    Effects effects() const { return Effects(id_); }
    Abilities abilities() const { return Abilities(id_); }
    Ai ai() const { return Ai(id_); }
    Events events() const { return Events(id_); }
    State state() const { return State(id_); }
    Replica replica() const { return Replica(id_); }

    Result<WorldInfo> info() const {
        auto result = detail::sized<WorldInfo>();
        const Status status = detail::call(ATTUNE_FN(attune_world_get_info), id_, &result);
        return {status, result};
    }

    Status step(std::uint64_t ticks = 1, StepResult* result = nullptr) const {
        return detail::call(ATTUNE_FN(attune_world_step), id_, ticks, result);
    }
    /// Steps by whole ticks, and carries the remainder to the next call.
    Status advance_seconds(double seconds, StepResult* result = nullptr) const {
        return detail::call(ATTUNE_FN(attune_world_advance_seconds), id_, seconds, result);
    }

    /// The ticks that a definition's duration of this many seconds lasts.
    Result<std::uint64_t> ticks_in(double seconds) const {
        return detail::get<std::uint64_t>(ATTUNE_FN(attune_world_ticks_in), id_, seconds);
    }

    /// This and the next two are the phases of a step, for a host that runs them itself.
    Status advance_clock(std::uint64_t ticks) const {
        return detail::call(ATTUNE_FN(attune_world_advance_clock), id_, ticks);
    }
    Result<std::uint64_t> fire_due() const { return detail::get<std::uint64_t>(ATTUNE_FN(attune_world_fire_due), id_); }
    Result<std::uint64_t> expire_due() const {
        return detail::get<std::uint64_t>(ATTUNE_FN(attune_world_expire_due), id_);
    }

    Status set_client(bool client) const { return detail::call(ATTUNE_FN(attune_world_set_client), id_, client); }

    Result<Peer> create_peer(const PeerOptions& options = {}) const {
        return detail::create<Peer>(ATTUNE_FN(attune_peer_create), id_, options.flags());
    }

protected:
    WorldId id_{};
};

/// Owns a world and its hooks. An event handler or a hook may destroy it.
class World : public WorldRef {
public:
    World() = default;
    World(World&& other) noexcept : WorldRef(std::exchange(other.id_, {})), hooks_(std::move(other.hooks_)) {}
    World& operator=(World&& other) noexcept {
        World taken(std::move(other));
        std::swap(id_, taken.id_);
        std::swap(hooks_, taken.hooks_);
        return *this;
    }
    ~World() {
        if (id_ != WorldId{}) {
            detail::call(ATTUNE_FN(attune_world_destroy), id_);
        }
    }

    /// Zeroed options are the defaults, and their `size` is filled in here.
    static Result<World> create(WorldOptions options = {}) {
        options.size = sizeof options;
        const auto made = detail::get<WorldId>(ATTUNE_FN(attune_world_create), &options);
        return {made.status(), World(made.value())};
    }

    /// `double hook(Actor, Tag attribute, double attempted)` may replace a new value before it is clamped. It sees
    /// every actor, or only those given to `Actors::set_hooked`.
    template <class Hook> Status set_pre_change_hook(Hook hook, bool every_actor = true) {
        const attune_pre_change_hook_t callback = [](void* user, std::uint64_t, std::uint64_t actor,
                                                     std::uint64_t attribute, double attempted) -> double {
            return detail::Closure<Hook>::invoke(user, Actor{actor}, Tag{attribute}, attempted);
        };
        return install(hooks_.pre_change, detail::enclose(std::move(hook)), ATTUNE_FN(attune_world_set_pre_change_hook),
                       callback, every_actor);
    }
    Status clear_pre_change_hook() {
        return install(hooks_.pre_change, nullptr, ATTUNE_FN(attune_world_set_pre_change_hook), nullptr, false);
    }

    /// `double hook(const MagnitudeQuery&)` gives the magnitudes of the effects that ask for it.
    template <class Hook> Status set_magnitude_hook(Hook hook) {
        const attune_magnitude_hook_t callback = [](void* user, std::uint64_t,
                                                    const attune_magnitude_query_t* query) -> double {
            return detail::Closure<Hook>::invoke(user, *from_c(query));
        };
        return install(hooks_.magnitude, detail::enclose(std::move(hook)), ATTUNE_FN(attune_world_set_magnitude_hook),
                       callback);
    }
    Status clear_magnitude_hook() {
        return install(hooks_.magnitude, nullptr, ATTUNE_FN(attune_world_set_magnitude_hook), nullptr);
    }

    /// `void log(std::string_view)` receives the world's diagnostics.
    template <class Log> Status set_log(Log log) {
        const attune_log_callback_t callback = [](void* user, const char* message, std::uint32_t length) {
            detail::Closure<Log>::invoke(user, std::string_view(message, length));
        };
        return install(hooks_.log, detail::enclose(std::move(log)), ATTUNE_FN(attune_world_set_log_callback), callback);
    }
    Status clear_log() { return install(hooks_.log, nullptr, ATTUNE_FN(attune_world_set_log_callback), nullptr); }

    /// Runs bulk work on the host's threads, `threads` at once. `void parallel_for(std::uint32_t count, Job job)` must
    /// call `job(index)` once for each index below `count`, and return when all are done.
    template <class ParallelFor> Status set_job_system(ParallelFor parallel_for, std::uint32_t threads) {
        const attune_parallel_for_t callback = [](void* user, std::uint32_t count, attune_job_t job, void* context) {
            detail::Closure<ParallelFor>::invoke(user, count, Job(job, context));
        };
        return install(hooks_.jobs, detail::enclose(std::move(parallel_for)), ATTUNE_FN(attune_world_set_job_system),
                       callback, threads);
    }
    Status clear_job_system() {
        return install(hooks_.jobs, nullptr, ATTUNE_FN(attune_world_set_job_system), nullptr, 0u);
    }

private:
    struct Hooks {
        std::shared_ptr<void> pre_change, magnitude, log, jobs;
    };

    explicit World(WorldId id) : WorldRef(id) {}

    template <class Function, class Callback, class... Args>
    Status install(std::shared_ptr<void>& slot, std::shared_ptr<void> closure, Function* function, Callback callback,
                   Args... args) {
        const Status status = detail::call(function, id_, callback, closure.get(), args...);
        if (status == Status::Ok) {
            slot = std::move(closure);
        }
        return status;
    }

    Hooks hooks_;
};

} // namespace attune
