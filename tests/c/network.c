/* Deltas, acknowledgements and prediction. */
#include "harness.h"

typedef struct link {
    uint64_t server, peer, client;
    uint8_t delta[1200];
    uint32_t len;
} link_t;

static link_t join(const fixture_t* f, uint32_t flags) {
    static const char REPLICATED[] =
        "{'attributes': [{'name': 'Health', 'min': 0, 'max': 1000, 'pool': true, 'replicated': true},"
        " {'name': 'Mana', 'type': 'integral', 'min': -5, 'max': 200, 'replicated': true}]}";
    attune_world_options_t options = {.size = sizeof options, .ticks_per_second = 10, .client = 1};
    fixture_t client = fixture_create(&options);
    link_t link = {.server = f->world, .client = client.world};
    OK(attune_actor_despawn_batch(client.world, (uint64_t[]){client.hero, client.other}, 2));
    load(link.server, REPLICATED);
    load(link.client, REPLICATED);
    OK(attune_peer_create(link.server, flags, &link.peer));
    return link;
}

static void write_delta(link_t* link) {
    OK(attune_peer_write_delta(link->server, link->peer, link->delta, sizeof link->delta, &link->len));
}

static void exchange(link_t* link) {
    uint8_t ack[ATTUNE_MAX_ACK_BYTES];
    uint32_t len;
    write_delta(link);
    OK(attune_replica_read_delta(link->client, link->delta, link->len));
    OK(attune_replica_write_ack(link->client, ack, sizeof ack, &len));
    OK(attune_peer_read_ack(link->server, link->peer, ack, len));
}

static uint64_t local(const link_t* link, uint64_t actor) {
    uint64_t found = 1;
    OK(attune_replica_find_actor(link->client, actor, &found));
    return found;
}

static double seen(const link_t* link, uint64_t actor, uint64_t attribute) {
    return current(&(fixture_t){.world = link->client}, local(link, actor), attribute);
}

static void a_client_follows_the_actors_that_it_is_shown(fixture_t* f) {
    link_t link = join(f, 0);
    uint64_t original;
    OK(attune_peer_set_visible(f->world, link.peer, f->other, 1));
    OK(hurt(f, f->other, 30));
    exchange(&link);
    CHECK(local(&link, f->hero) == 0 && seen(&link, f->other, f->health) == 70);
    OK(attune_replica_server_actor(link.client, local(&link, f->other), &original));
    CHECK(original == f->other);
    write_delta(&link);
    EQUAL(link.len, 0);
    OK(attune_replica_reset(link.client));
    EQUAL(world_info(link.client).actors, 0);
    OK(attune_world_destroy(link.client));
}

static void a_small_packet_leaves_a_backlog_and_is_never_overrun(fixture_t* f) {
    link_t link = join(f, ATTUNE_PEER_SEES_ALL);
    uint64_t crowd[300];
    uint32_t backlog;
    OK(attune_actor_spawn_batch(f->world, tag("Hero"), crowd, COUNT(crowd)));
    link.delta[4] = 0xAA;
    OK(attune_peer_write_delta(f->world, link.peer, link.delta, 4, &link.len));
    CHECK(link.len > 4 && link.delta[4] == 0xAA);
    exchange(&link);
    OK(attune_peer_backlog(f->world, link.peer, &backlog));
    CHECK(backlog > 0 && backlog + world_info(link.client).actors == 302);
    OK(attune_world_destroy(link.client));
}

static void a_cut_or_damaged_packet_changes_nothing(fixture_t* f) {
    link_t link = join(f, ATTUNE_PEER_SEES_ALL);
    write_delta(&link);
    for (uint32_t place = 1; place < link.len; place++) {
        FAILS(attune_replica_read_delta(link.client, link.delta, place), INVALID_DATA, "delta");
        link.delta[place] ^= 4;
        FAILS(attune_replica_read_delta(link.client, link.delta, link.len), INVALID_DATA, "damaged");
        link.delta[place] ^= 4;
    }
    EQUAL(world_info(link.client).actors, 0);
    FAILS(attune_peer_read_ack(f->world, link.peer, link.delta, link.len), INVALID_DATA, "not an acknowledgement");
    OK(attune_world_destroy(link.client));
}

static void bad_arguments_and_wrong_roles_are_refused(fixture_t* f) {
    link_t link = join(f, ATTUNE_PEER_SEES_ALL);
    uint64_t peer;
    write_delta(&link);
    FAILS(attune_peer_create(f->world, 1u << 31, &peer), INVALID_ARGUMENT, "not a flag of a peer");
    FAILS(attune_peer_create(link.client, 0, &peer), INVALID_STATE, "");
    FAILS(attune_replica_read_delta(f->world, link.delta, link.len), INVALID_STATE, "");
    FAILS(attune_replica_read_delta(link.client, NULL, 8), INVALID_ARGUMENT, "null");
    FAILS(attune_peer_write_delta(f->world, link.peer, NULL, 8, &link.len), INVALID_ARGUMENT, "null");
    FAILS(attune_peer_set_visible(f->world, link.peer, 0, 1), INVALID_ACTOR, "");
    FAILS(attune_prediction_set_timeout(link.client, NAN), INVALID_ARGUMENT, "");
    OK(attune_peer_destroy(f->world, link.peer));
    uint64_t wrong[] = {0, link.peer, f->hero, UINT64_MAX};
    for (uint32_t i = 0; i < COUNT(wrong); i++) {
        FAILS(attune_peer_write_delta(f->world, wrong[i], NULL, 0, &link.len), INVALID_ARGUMENT, "peer");
        FAILS(attune_peer_destroy(f->world, wrong[i]), INVALID_ARGUMENT, "peer");
    }
    OK(attune_world_destroy(link.client));
}

static void a_prediction_stands_until_it_is_answered_or_times_out(fixture_t* f) {
    link_t link = join(f, ATTUNE_PEER_SEES_ALL | ATTUNE_PEER_TIMERS);
    uint32_t key, outcome;
    exchange(&link);
    uint64_t hero = local(&link, f->hero), other = local(&link, f->other);
    OK(attune_prediction_activate(link.client, hero, tag("Bolt"), other, NULL, &key, &outcome));
    CHECK(key != 0 && outcome == ATTUNE_OUTCOME_APPLIED && seen(&link, f->hero, f->mana) == 30);
    OK(attune_peer_resolve_prediction(f->world, link.peer, key));
    exchange(&link);
    EQUAL(seen(&link, f->hero, f->mana), 50);

    attune_application_t ranked = {.size = sizeof ranked, .level = 3};
    OK(attune_prediction_activate(link.client, hero, tag("Bolt"), other, &ranked, &key, NULL));
    EQUAL(seen(&link, f->other, f->health), 70);
    OK(attune_peer_resolve_prediction(f->world, link.peer, key));
    exchange(&link);

    OK(attune_prediction_set_timeout(link.client, 0.5));
    OK(attune_prediction_apply_effect(link.client, hero, tag("Strike"), NULL, &key, NULL));
    EQUAL(seen(&link, f->hero, f->health), 90);
    OK(attune_world_step(link.client, 6, NULL));
    EQUAL(seen(&link, f->hero, f->health), 100);
    OK(attune_world_destroy(link.client));
}

void network_tests(void) {
    RUN(a_client_follows_the_actors_that_it_is_shown);
    RUN(a_small_packet_leaves_a_backlog_and_is_never_overrun);
    RUN(a_cut_or_damaged_packet_changes_nothing);
    RUN(bad_arguments_and_wrong_roles_are_refused);
    RUN(a_prediction_stands_until_it_is_answered_or_times_out);
}
