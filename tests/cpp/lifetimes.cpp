// Ownership, and lambdas as callbacks. The sanitizers judge most of this.
#include "fixture.hpp"

#include <thread>

static_assert(!std::is_copy_constructible_v<World> && !std::is_copy_constructible_v<Subscription>);

static const Filter changes = filter({EventKind::AttributeChanged});

TEST_CASE("a world ends with its owner, and what belongs to it may outlive it") {
    WorldRef borrowed;
    Subscription subscription;
    Snapshot snapshot;
    {
        World first = make_world();
        borrowed = first;
        subscription = must(first.events().queue(changes));
        snapshot = must(first.state().create_snapshot());
        const World second = std::move(first);
        must(borrowed.step());
        CHECK(subscription.is_active());
    }
    CHECK_FALSE(subscription.is_active());
    CHECK(borrowed.step() == Status::InvalidWorld);
    CHECK(snapshot.capture() == Status::InvalidWorld);
}

TEST_CASE_FIXTURE(Scene, "a handler's own write is delivered after the event that caused it") {
    std::vector<double> seen;
    const Subscription subscription = must(world.events().subscribe(changes, [&](const Event& event) {
        seen.push_back(event.value);
        if (seen.size() == 1) {
            hurt(-5);
        }
    }));
    hurt(20);
    CHECK(seen == std::vector{80.0, 85.0});
}

TEST_CASE_FIXTURE(Scene, "a handler may end its own subscription") {
    Subscription subscription;
    int calls = 0;
    subscription = must(world.events().subscribe(changes, [&, step = std::make_unique<int>(1)](const Event&) {
        subscription = {};
        calls += *step;
    }));
    hurt(1);
    hurt(1);
    CHECK(calls == 1);
}

TEST_CASE_FIXTURE(Scene, "a handler or a hook may destroy the world") {
    const WorldRef borrowed = world;
    const auto destroy = [this, result = std::make_shared<double>(1)](auto&&...) {
        world = {};
        return *result;
    };
    Subscription subscription;
    SUBCASE("a handler") { subscription = must(world.events().subscribe(changes, destroy)); }
    SUBCASE("a hook") { must(world.set_pre_change_hook(destroy)); }
    borrowed.attributes().apply(hero, health, Op::Add, -1);
    CHECK(borrowed.step() == Status::InvalidWorld);
}

TEST_CASE_FIXTURE(Scene, "a subscription takes only what its interest wants, and keeps it through a move") {
    const Actor other = must(world.actors().spawn());
    std::vector<double> seen;
    Subscription first =
        must(world.events().subscribe(changes, [&](const Event& event) { seen.push_back(event.value); }));
    const auto wanted = std::make_shared<Actor>(other);
    must(first.set_interest(
        [wanted](Actor actor, EventKind kind) { return actor == *wanted && kind == EventKind::AttributeChanged; }));
    Subscription moved;
    moved = std::move(first);
    first = {};

    hurt(10);
    must(world.attributes().apply_all(health, Op::Add, -1));
    *wanted = hero;
    hurt(10);
    CHECK(seen == std::vector{99.0, 79.0});

    *wanted = other;
    must(moved.clear_interest());
    CHECK(wanted.use_count() == 1);
    hurt(10);
    CHECK(seen.back() == 69);
}

TEST_CASE_FIXTURE(Scene, "an interest that is refused leaves the old one in place") {
    int calls = 0;
    Subscription subscription = must(world.events().subscribe(changes, [&](const Event&) { ++calls; }));
    must(subscription.set_interest([&, answer = std::make_unique<bool>(true)](Actor, EventKind) {
        CHECK(subscription.set_interest([](Actor, EventKind) { return false; }) == Status::InHook);
        return *answer;
    }));
    hurt(1);
    hurt(1);
    CHECK(calls == 2);
}

TEST_CASE_FIXTURE(Scene, "queued events wait to be drained") {
    const Subscription queue = must(world.events().queue(filter({EventKind::Gameplay, EventKind::Cue}, hero)));
    must(world.events().send(hero, tag("Event.Jump"), {}, 3));
    must(world.events().emit_cue(hero, tag("Cue.Dust")));
    Event events[4] = {};
    CHECK(must(world.events().drain(events)) == 2);
    CHECK(events[0].value == 3);
    CHECK(kind_of(events[1]) == EventKind::Cue);
}

TEST_CASE_FIXTURE(Scene, "hooks follow a moved world until they are cleared") {
    must(world.set_pre_change_hook([](Actor, Tag, double attempted) { return attempted < 1 ? 1 : attempted; }));
    must(world.set_magnitude_hook([](const MagnitudeQuery& query) { return query.magnitude * query.level; }));
    World moved = std::move(world);
    world = std::move(moved);

    EffectDefinition smite{tag("Smite"), DurationType::Instant, 0, 0, {modifier(health, Op::Add, -10)}};
    smite.magnitude_hook = true;
    must(world.definitions().define(smite));
    must(world.effects().apply(hero, smite.name, {{}, 3}));
    CHECK(value(health) == 70);
    hurt(500);
    CHECK(value(health) == 1);
    must(world.clear_pre_change_hook());
    hurt(500);
    CHECK(value(health) == 0);
}

TEST_CASE_FIXTURE(Scene, "the log reaches a lambda") {
    std::string logged;
    must(world.set_log([&](std::string_view line) { logged = line; }));
    must(world.definitions().define(ProfileDefinition{tag("Logged"), {}, {clamp(health, 50, {}, {}, true)}}));
    must(world.actors().apply_profile(hero, tag("Logged")));
    hurt(90);
    CHECK(logged.find("Health") != std::string::npos);
}

TEST_CASE_FIXTURE(Scene, "bulk work runs on the host's job system") {
    std::uint32_t jobs = 0;
    const auto parallel_for = [&](std::uint32_t count, Job job) {
        jobs += count;
        for (std::uint32_t index = 0; index < count; ++index) {
            std::thread(job, index).join();
        }
    };
    must(world.set_job_system(parallel_for, 2));
    std::vector<Actor> crowd(2'000'000);
    must(world.actors().spawn_batch(crowd));
    must(world.attributes().apply_all(health, Op::Add, -1));
    CHECK(jobs > 1);
    CHECK(must(world.attributes().get(crowd.back(), health)) == 99);
    must(world.clear_job_system());
}
