/* Replication: one client that sees the whole crowd, in packets of a usual size. The bytes are one round's deltas. */
#include "bench.h"

enum { PACKET_BYTES = 1200, BYTES_AN_ACTOR = 256, FEW = 100, ACK_EVERY = 256 };

/* The scene's bytes hold the deltas that were written and not yet read, and these are their lengths. */
typedef struct {
    uint32_t count, lengths[];
} Packets;

static uint32_t write_packet(Scene* scene) {
    Packets* packets = scene->extra;
    uint32_t length, backlog;
    require(scene, scene->byte_count + PACKET_BYTES <= scene->byte_capacity, "the deltas outgrew their buffer");
    check(attune_peer_write_delta(scene->world, scene->link.peer, scene->bytes + scene->byte_count, PACKET_BYTES,
                                  &length));
    require(scene, length <= PACKET_BYTES, "an actor does not fit a packet");
    scene->byte_count += packets->lengths[packets->count++] = length;
    check(attune_peer_backlog(scene->world, scene->link.peer, &backlog));
    return backlog;
}

static void forget_packets(Scene* scene) { scene->byte_count = ((Packets*)scene->extra)->count = 0; }

static void write_round(Scene* scene) {
    forget_packets(scene);
    while (write_packet(scene) > 0) {
    }
}

/* One acknowledgement speaks for only so many packets. */
static void read_round(Scene* scene) {
    const Packets* packets = scene->extra;
    const uint8_t* next = scene->bytes;
    for (uint32_t i = 0; i < packets->count; next += packets->lengths[i++]) {
        check(attune_replica_read_delta(scene->link.client, next, packets->lengths[i]));
        if (i % ACK_EVERY == 0 || i + 1 == packets->count) {
            uint8_t ack[ATTUNE_MAX_ACK_BYTES];
            uint32_t length;
            check(attune_replica_write_ack(scene->link.client, ack, sizeof ack, &length));
            check(attune_peer_read_ack(scene->world, scene->link.peer, ack, length));
        }
    }
}

static uint64_t local_actor(const Scene* scene, uint64_t actor) {
    uint64_t local;
    check(attune_replica_find_actor(scene->link.client, actor, &local));
    return local;
}

static void require_agreement(const Scene* scene) {
    uint64_t actor = scene->shuffled[0], attribute = scene->attributes[0];
    double ours, theirs;
    check(attune_attribute_get(scene->world, actor, attribute, ATTUNE_FIELD_CURRENT, &ours));
    check(
        attune_attribute_get(scene->link.client, local_actor(scene, actor), attribute, ATTUNE_FIELD_CURRENT, &theirs));
    require(scene, ours == theirs, "the client does not have the server's value");
}

/* The row's amount is the peer's flags. */
static void connect(Scene* scene) {
    Scene client = {.row = scene->row};
    world_options.client = 1;
    create_world(&client, scene->count, 0);
    world_options.client = 0;
    define_attributes(&client, scene->attribute_count, false);
    scene->link.client = client.world;
    check(attune_peer_create(scene->world, ATTUNE_PEER_SEES_ALL | scene->row->amount, &scene->link.peer));
    scene->byte_capacity = scene->count * BYTES_AN_ACTOR + PACKET_BYTES;
    scene->bytes = scene_allocate(scene->byte_capacity, 1);
    scene->extra = scene_allocate(2 + scene->count, sizeof(uint32_t));
    write_round(scene);
    read_round(scene);
}

static void build_linked(Scene* scene) {
    build_plain(scene);
    connect(scene);
}

static void build_linked_churn(Scene* scene) {
    build_plain(scene);
    start_churn(scene, scene->count, CHURN_PERIOD);
    connect(scene);
}

static void change_few(Scene* scene) {
    for (uint32_t i = 0; i < FEW && i < scene->count; i++)
        check(attune_attribute_apply(scene->world, scene->shuffled[i], scene->attributes[0], ATTUNE_OP_ADD,
                                     swing(scene)));
}

static void change_everyone(Scene* scene) {
    check(attune_attribute_apply_all(scene->world, scene->attributes[0], ATTUNE_OP_ADD, swing(scene), NULL));
}

/* The untimed halves of rounds: all but the server's writing, or all but the client's reading. */
#define HALVES(name, change)                                                                                           \
    static void before_writing_##name(Scene* scene) {                                                                  \
        read_round(scene);                                                                                             \
        require_agreement(scene);                                                                                      \
        change(scene);                                                                                                 \
    }                                                                                                                  \
    static void before_reading_##name(Scene* scene) {                                                                  \
        require_agreement(scene);                                                                                      \
        change(scene);                                                                                                 \
        write_round(scene);                                                                                            \
    }
HALVES(few, change_few)
HALVES(all, change_everyone)
HALVES(churn, churn)

/* A packet a tick to a client that has stopped answering. That warm rounds do not allocate shows memory is bounded. */
static void write_unanswered(Scene* scene) {
    forget_packets(scene);
    write_packet(scene);
}

static void build_caster(Scene* scene) {
    build_linked(scene);
    attune_ability_desc_t ability = spell(scene, 0, 0.001);
    scene->subject = ability.name;
    check(attune_ability_define(scene->world, &ability));
    check(attune_ability_define(scene->link.client, &ability));
    check(attune_tag_add(scene->world, scene->shuffled[0], ATTUNE_SET_ABILITY, ability.name));
    check(attune_tag_remove(scene->world, scene->shuffled[0], ATTUNE_SET_STATUS, ability.requirement->tag));
}

/* Both ends' work: the last cooldown ends, and an activation is predicted, run and confirmed. */
static void predict_and_confirm(Scene* scene) {
    uint64_t actor = scene->shuffled[0];
    uint32_t key, outcome;
    step(scene);
    write_round(scene);
    read_round(scene);
    check(
        attune_prediction_activate(scene->link.client, local_actor(scene, actor), scene->subject, 0, NULL, &key, NULL));
    check(attune_ability_activate(scene->world, actor, scene->subject, 0, NULL, &outcome));
    require(scene, key != 0 && outcome == ATTUNE_OUTCOME_APPLIED, "the activation was refused");
    check(attune_peer_resolve_prediction(scene->world, scene->link.peer, key));
    write_round(scene);
    read_round(scene);
}

#define SIZES                                                                                                          \
    { 1000, 100000 }
#define WRITES(name) .prepare = before_writing_##name, .frame = write_round
#define READS(name) .prepare = before_reading_##name, .frame = read_round
/* Warm once every actor has as many ended effects on record as are kept. */
#define TIMERS .build = build_linked_churn, .amount = ATTUNE_PEER_TIMERS, .warm_rounds = 34 * CHURN_PERIOD

/* clang-format off */
const Row NETWORK_ROWS[] = {
    {"delta.write_idle", SIZES, .build = build_linked, .frame = write_round},
    {"delta.write_100_changed", SIZES, .build = build_linked, WRITES(few)},
    {"delta.read_100_changed", SIZES, .build = build_linked, READS(few)},
    {"delta.write_all_changed", SIZES, .build = build_linked, WRITES(all)},
    {"delta.read_all_changed", SIZES, .build = build_linked, READS(all)},
    {"delta.write_churn_timers", {1000, 10000}, TIMERS, WRITES(churn)},
    {"delta.read_churn_timers", {1000, 10000}, TIMERS, READS(churn)},
    {"delta.write_unanswered", {1000}, .build = build_linked, .prepare = change_few, .frame = write_unanswered,
     .warm_rounds = 300},
    {"delta.predict_and_confirm", SIZES, .build = build_caster, .amount = ATTUNE_PEER_TIMERS,
     .frame = predict_and_confirm, .warm_rounds = 100},
    {0},
};
/* clang-format on */
