/* A server and a client in one process. In a game, the engine's own networking carries the bytes. */
#include "support.h"
#include <stdio.h>

static const char RULES[] =
    "{ \"attributes\": [{ \"name\": \"Mana\", \"min\": 0, \"max\": 100, \"initial\": 100, \"replicated\": true }],"
    "  \"abilities\": [{ \"name\": \"Dash\", \"costs\": [{ \"attribute\": \"Mana\", \"amount\": 30 }],"
    "                   \"cooldown\": { \"duration\": { \"seconds\": 2 } }, \"cue\": \"Cue.Dash\","
    "                   \"requires\": { \"none\": [\"State.Stunned\"] } }],"
    "  \"profiles\": [{ \"name\": \"Hero\", \"abilities\": [\"Dash\"] }] }";

static uint64_t server, client, peer;

static uint64_t create_world(uint32_t is_client) {
    attune_world_options_t options = {.size = sizeof options, .client = is_client};
    uint64_t world;
    check(attune_world_create(&options, &world));
    check(attune_definitions_load(world, (const uint8_t*)RULES, sizeof RULES - 1));
    return world;
}

/* Both ends step, the server sends a delta, and the client answers. Two packets in three are lost. */
static void run_ticks(uint32_t ticks) {
    static uint32_t sent;
    uint8_t packet[1200];
    uint32_t length;
    while (ticks-- > 0) {
        check(attune_world_step(server, 1, NULL));
        check(attune_world_step(client, 1, NULL));
        check(attune_peer_write_delta(server, peer, packet, sizeof packet, &length));
        if (length > sizeof packet)
            fail("replication", "one actor needs a larger packet");
        if (length == 0 || ++sent % 3 != 0)
            continue;
        check(attune_replica_read_delta(client, packet, length));
        check(attune_replica_write_ack(client, packet, sizeof packet, &length));
        check(attune_peer_read_ack(server, peer, packet, length));
    }
}

static void show_event(void* user, uint64_t world, const attune_event_t* event) {
    (void)user, (void)world;
    if (event->kind == ATTUNE_EVENT_CUE)
        printf("  the dash cue plays\n");
    else
        printf("  Mana goes from %g to %g\n", event->old_value, event->value);
}

static void dash(uint64_t hero) {
    uint64_t local, ability = tag("Dash");
    uint32_t key, outcome;
    printf("The client predicts a dash\n");
    check(attune_replica_find_actor(client, hero, &local));
    check(attune_prediction_activate(client, local, ability, 0, NULL, &key, NULL));

    /* The game sends the key with its own request, which the server runs under its usual rules. */
    check(attune_ability_activate(server, hero, ability, 0, NULL, &outcome));
    check(attune_peer_resolve_prediction(server, peer, key));
    printf("The server %s\n", outcome == ATTUNE_OUTCOME_APPLIED ? "agrees" : "refuses");
    run_ticks(30);

    attune_ability_state_t bar;
    check(attune_ability_get_state(client, local, ability, &bar));
    printf("  the cooldown bar shows %g s\n", bar.cooldown_seconds);
}

int main(void) {
    uint64_t hero, subscription;
    server = create_world(0);
    client = create_world(1);
    check(attune_actor_spawn(server, tag("Hero"), &hero));
    check(attune_peer_create(server, ATTUNE_PEER_TIMERS | ATTUNE_PEER_SEES_ALL, &peer));
    run_ticks(10);

    attune_filter_t filter = {.size = sizeof filter, .kinds = ATTUNE_EVENT_ATTRIBUTE_CHANGED | ATTUNE_EVENT_CUE};
    check(attune_event_subscribe(client, &filter, show_event, NULL, &subscription));
    dash(hero);
    run_ticks(120);

    /* The client has not heard of this yet. */
    check(attune_tag_add(server, hero, ATTUNE_SET_STATUS, tag("State.Stunned")));
    dash(hero);

    check(attune_world_destroy(client));
    return attune_world_destroy(server);
}
