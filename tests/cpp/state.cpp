// Saves and rollback.
#include "fixture.hpp"

TEST_CASE_FIXTURE(Scene, "a world's save keeps its running effects") {
    must(world.effects().apply(hero, might));
    Bytes save;
    must(world.state().save(save));
    const std::uint64_t hash = must(world.state().hash());

    world = make_world();
    must(world.state().load(save));
    CHECK(must(world.state().hash()) == hash);
    CHECK(value(strength) == 12);
    must(world.advance_seconds(2));
    CHECK(value(strength) == 8);
}

TEST_CASE_FIXTURE(Scene, "a truncated save is refused and changes nothing") {
    Bytes save;
    must(world.state().save(save));
    hurt(30);
    CHECK(world.state().load({save.data(), save.size() / 2}) == Status::InvalidData);
    CHECK(value(health) == 70);
}

TEST_CASE_FIXTURE(Scene, "one actor is carried to another world") {
    must(world.effects().apply(hero, poison));
    must(world.advance_seconds(2));
    Bytes save;
    must(world.state().save_actor(hero, save));

    const World next = make_world();
    const Actor arrival = must(next.actors().spawn());
    must(next.state().load_actor(arrival, save));
    must(next.advance_seconds(10));
    CHECK(must(next.attributes().get(arrival, health)) == 50);
}

TEST_CASE_FIXTURE(Scene, "a rollback brings an actor back, and the replay gives the same hash") {
    must(world.effects().apply(hero, poison));
    Snapshot snapshot = must(world.state().create_snapshot());
    must(snapshot.capture());
    must(world.step(100));
    const std::uint64_t hash = must(world.state().hash());
    must(world.actors().despawn(hero));

    must(snapshot.restore());
    CHECK(value(health) == 100);
    CHECK(must(world.state().hash()) != hash);
    must(world.step(100));
    CHECK(must(world.state().hash()) == hash);
}

TEST_CASE_FIXTURE(Scene, "a replay does not show a cue again, but an undo does") {
    int shown = 0;
    const Subscription cues = must(world.events().subscribe(filter({EventKind::Cue}), [&](const Event&) { ++shown; }));
    Snapshot snapshot = must(world.state().create_snapshot());
    must(snapshot.capture());
    const auto play = [&] {
        must(world.abilities().activate(hero, roar));
        must(world.step(10));
        must(snapshot.restore());
    };
    play();
    play();
    CHECK(shown == 1);
    must(world.state().end_replay());
    play();
    CHECK(shown == 2);
}
