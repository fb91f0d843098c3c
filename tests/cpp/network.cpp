// Replication and prediction, with the packets passed by hand.
#include "fixture.hpp"

struct Link : Scene {
    World client = make_world();
    Peer peer = must(world.create_peer({true, false}));
    const Replica replica = client.replica();
    Bytes packet;

    Link() {
        must(client.set_client(true));
        must(peer.set_visible(hero, true));
        exchange();
    }

    void exchange(std::size_t packet_size = default_packet_size) {
        must(peer.write_delta(packet, packet_size));
        must(replica.read_delta(packet));
        Bytes ack;
        must(replica.write_ack(ack));
        must(peer.read_ack(ack));
    }

    Actor copy() const { return must(replica.find_actor(hero)); }
    double seen(Tag attribute) const { return must(client.attributes().get(copy(), attribute)); }
};

TEST_CASE_FIXTURE(Link, "a client follows the server through a lost packet") {
    must(world.effects().apply(hero, poison));
    must(world.advance_seconds(2));
    must(peer.write_delta(packet));
    exchange();
    CHECK(seen(health) == 80);
    CHECK(must(client.effects().time_remaining(copy(), poisoned)) == 3);
    CHECK(must(replica.server_actor(copy())) == hero);

    packet.pop_back();
    CHECK(replica.read_delta(packet) == Status::InvalidData);
    must(replica.reset());
    CHECK(copy() == Actor{});
}

TEST_CASE_FIXTURE(Link, "a crowd is split over packets of the size asked for") {
    std::vector<Actor> crowd(500);
    must(world.actors().spawn_batch(crowd));
    for (const Actor actor : crowd) {
        must(peer.set_visible(actor, true));
    }
    packet.reserve(100'000);
    int packets = 0;
    do {
        exchange(300);
        CHECK(packet.size() <= 300);
    } while (++packets < 1000 && must(peer.backlog()) > 0);
    CHECK(packets > 1);
    CHECK(must(client.info()).actors == 501);
}

TEST_CASE_FIXTURE(Link, "a packet grows for an actor that does not fit") {
    must(world.effects().apply(hero, might));
    exchange(1);
    CHECK(seen(strength) == 12);
}

TEST_CASE_FIXTURE(Link, "a prediction stands until it is refused or times out") {
    const Prediction cast = must(replica.predict_activation(copy(), roar));
    CHECK(cast.outcome == Outcome::Applied);
    CHECK(seen(strength) == 12);
    must(peer.resolve_prediction(cast.key));
    exchange();
    CHECK(seen(strength) == 8);

    must(replica.set_prediction_timeout(0.25));
    must(replica.predict_effect(copy(), tag("Heal"), {{}, 1, {named_value(tag("Amount"), 50)}}));
    CHECK(seen(health) == 150);
    must(client.advance_seconds(0.5));
    CHECK(seen(health) == 100);
}

TEST_CASE_FIXTURE(Link, "a predicted activation goes by the level and values") {
    define_toll(world);
    define_toll(client);
    must(world.abilities().grant(hero, tag("Toll")));
    exchange();
    must(replica.predict_activation(copy(), tag("Toll"), {}, toll_at(2, 1)));
    must(replica.predict_activation(copy(), tag("Toll"), {}, toll_at(0, 4)));
    CHECK(seen(health) == 75);
}
