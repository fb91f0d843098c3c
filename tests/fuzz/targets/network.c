/* Deltas and acknowledgements. The input is a series of packets, each without its first byte and its checksum. */
#include "../shorthand.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { DELTA_MARK = 0xD1, ACK_MARK = 0xA1, CHECKSUM = 4, PACKET = 1200, ROUNDS = 6 };

typedef struct packet {
    uint8_t* data;
    uint32_t size;
} packet_t;

/* Takes a two-byte length and that many bytes off the input, and seals them. The caller frees the packet. */
static packet_t next_packet(player_t* input, uint8_t mark) {
    size_t size = pick_byte(input);
    size += 256 * (size_t)pick_byte(input);
    size = size < input->script.size ? size : input->script.size;
    packet_t packet = {malloc(1 + size + CHECKSUM), (uint32_t)(1 + size + CHECKSUM)};
    packet.data[0] = mark;
    for (size_t i = 0; i < size; i++) {
        packet.data[1 + i] = pick_byte(input);
    }
    uint64_t checksum = XXH3_64bits(packet.data, 1 + size);
    memcpy(packet.data + 1 + size, &checksum, CHECKSUM);
    return packet;
}

/* An input that is being invented, from the packets of one kind. */
typedef struct recording {
    uint8_t mark, *data;
    size_t size, capacity;
} recording_t;

static void record(recording_t* recording, const uint8_t* packet, uint32_t size) {
    if (recording && size > 0 && packet[0] == recording->mark && recording->size + size <= recording->capacity) {
        uint16_t length = (uint16_t)(size - 1 - CHECKSUM);
        memcpy(recording->data + recording->size, &length, sizeof length);
        memcpy(recording->data + recording->size + sizeof length, packet + 1, length);
        recording->size += sizeof length + length;
    }
}

/* Takes `status` from a read of a sealed packet, and gives whether it was refused. */
static bool was_refused(int32_t status) {
    /* The checksum is right, so those words can only be the packet's own, quoted back. */
    const char* error = attune_last_error();
    REQUIRE(status == ATTUNE_OK || !strstr(error, "damaged or cut short") || strchr(error, '"'));
    return is_refusal(status);
}

static void predict(uint64_t client, uint32_t seed) {
    uint8_t script[40];
    player_t player = {.world = client, .script = {script, random_script(script, sizeof script, seed)}}, *p = &player;
    survive(attune_prediction_apply_effect(W, ACTOR, EFFECT, APPLICATION, OUT(uint32_t), NULL));
    survive(attune_prediction_activate(W, ACTOR, ABILITY, ACTOR, APPLICATION, OUT(uint32_t), NULL));
    survive(attune_replica_server_actor(W, ACTOR, OUT(uint64_t)));
    survive(attune_world_step(W, pick_below(p, 3), NULL));
    survive(pick_below(p, 2) ? call_read(p) : call_write(p));
}

/* One honest delta and its answer. */
static void exchange(uint64_t server, uint64_t peer, uint64_t client, recording_t* recording) {
    uint8_t packet[8 * PACKET];
    uint32_t size, answer;
    MUST(attune_peer_write_delta(server, peer, packet, sizeof packet, &size));
    REQUIRE(size <= sizeof packet);
    record(recording, packet, size);
    MUST(attune_replica_read_delta(client, packet, size));
    MUST(attune_replica_write_ack(client, packet, sizeof packet, &answer));
    record(recording, packet, answer);
    MUST(attune_peer_read_ack(server, peer, packet, answer));
}

static uint64_t start_server(uint32_t flags, uint64_t* peer) {
    uint64_t server = create_defined_world(false);
    MUST(attune_peer_create(server, flags | ATTUNE_PEER_SEES_ALL, peer));
    populate(server);
    return server;
}

static size_t invent(recording_t recording, uint32_t seed) {
    uint64_t peer, server = start_server(seed % 3 ? ATTUNE_PEER_TIMERS : 0, &peer), client = create_defined_world(true);
    for (uint32_t round = 0; round <= seed % (ROUNDS + 1); round++) {
        play_randomly(server, seed + round, 60);
        MUST(round % 2 ? attune_peer_resolve_prediction(server, peer, round) : ATTUNE_OK);
        exchange(server, peer, client, &recording);
    }
    MUST(attune_world_destroy(server));
    MUST(attune_world_destroy(client));
    return recording.size;
}

static void run_delta(bytes_t input) {
    player_t packets = {.script = input};
    uint64_t client = create_defined_world(true);
    for (uint32_t round = 0; packets.script.size > 0 && round < 4 * ROUNDS; round++) {
        packet_t packet = next_packet(&packets, DELTA_MARK);
        uint64_t before = hash_of(client);
        if (was_refused(attune_replica_read_delta(client, packet.data, packet.size))) {
            REQUIRE(hash_of(client) == before);
        } else {
            MUST(attune_replica_write_ack(client, (uint8_t[ATTUNE_MAX_ACK_BYTES]){0}, ATTUNE_MAX_ACK_BYTES,
                                          OUT(uint32_t)));
            predict(client, (uint32_t)hash_of(client));
        }
        free(packet.data);
    }
    keep_using(client);
    /* A client may be reset, or take over as the authority. */
    MUST(input.size % 2 ? attune_replica_reset(client) : attune_world_set_client(client, 0));
    play_randomly(client, 1, 60);
    MUST(attune_world_destroy(client));
}

static void check_same_health(uint64_t server, uint64_t client) {
    uint64_t actors[8], local, health;
    uint32_t count;
    double expected, actual;
    MUST(attune_tag_from_name("Hp", 2, &health));
    MUST(attune_actor_list(server, actors, COUNT(actors), &count));
    for (uint32_t i = 0; i < count && i < COUNT(actors); i++) {
        MUST(attune_replica_find_actor(client, actors[i], &local));
        MUST(attune_attribute_get(server, actors[i], health, ATTUNE_FIELD_CURRENT, &expected));
        MUST(attune_attribute_get(client, local, health, ATTUNE_FIELD_CURRENT, &actual));
        REQUIRE(actual == expected);
    }
}

/* One client answers with the input. Whatever it says, the server plays on and an honest client stays in step. */
static void run_ack(bytes_t input) {
    player_t packets = {.script = input};
    uint64_t liar, honest, server = start_server(ATTUNE_PEER_TIMERS, &liar), client = create_defined_world(true);
    MUST(attune_peer_create(server, ATTUNE_PEER_SEES_ALL | (input.size % 2 ? ATTUNE_PEER_TIMERS : 0), &honest));
    for (uint32_t round = 0; packets.script.size > 0 && round < 2 * ROUNDS; round++) {
        packet_t packet = next_packet(&packets, ACK_MARK);
        play_randomly(server, (uint32_t)XXH3_64bits(packet.data, packet.size), 60);
        MUST(attune_peer_write_delta(server, liar, (uint8_t[PACKET]){0}, round % 3 ? PACKET / 8 : PACKET,
                                     OUT(uint32_t)));
        MUST(attune_peer_backlog(server, liar, OUT(uint32_t)));
        uint64_t before = hash_of(server);
        was_refused(attune_peer_read_ack(server, liar, packet.data, packet.size));
        REQUIRE(hash_of(server) == before);
        free(packet.data);
        exchange(server, honest, client, NULL);
        check_same_health(server, client);
    }
    MUST(attune_peer_destroy(server, liar));
    MUST(attune_world_destroy(server));
    MUST(attune_world_destroy(client));
}

static size_t invent_deltas(uint8_t* data, size_t capacity, uint32_t seed) {
    return invent((recording_t){DELTA_MARK, data, 0, capacity}, seed);
}

static size_t invent_acks(uint8_t* data, size_t capacity, uint32_t seed) {
    return invent((recording_t){ACK_MARK, data, 0, capacity}, seed);
}

const target_t DELTA = {"delta", run_delta, invent_deltas};
const target_t ACK = {"ack", run_ack, invent_acks};
