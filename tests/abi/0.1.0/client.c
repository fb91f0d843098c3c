/* A client of release 0.1.0, written to the header beside it. Neither file changes once released. */
#include "attune.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define CALL(call) EXPECT((call) == ATTUNE_OK)

static void expect(int holds, const char* what, int line) {
    if (!holds) {
        fprintf(stderr, "client.c:%d: %s\nlast error: %s\n", line, what, attune_last_error());
        exit(1);
    }
}

static uint64_t world;

static uint64_t tag(const char* name) {
    uint64_t handle = 0;
    CALL(attune_tag_from_name(name, (uint32_t)strlen(name), &handle));
    return handle;
}

static double current(uint64_t actor, const char* attribute) {
    double value = 0;
    CALL(attune_attribute_get(world, actor, tag(attribute), ATTUNE_FIELD_CURRENT, &value));
    return value;
}

static void remember(void* user, uint64_t source, const attune_event_t* event) {
    EXPECT(source == world);
    *(attune_event_t*)user = *event;
}

static double halve(void* user, uint64_t source, const attune_magnitude_query_t* query) {
    EXPECT(user == NULL && source == world);
    return query->magnitude / 2;
}

/* A later library knows a longer struct, and must write no further than the size that it is given. */
static void outputs_keep_to_their_size(void) {
    struct {
        attune_world_info_t info;
        uint64_t after;
    } guarded = {.info.size = sizeof guarded.info, .after = 0x5AFE};
    CALL(attune_world_get_info(world, &guarded.info));
    EXPECT(guarded.info.capacity == 8 && guarded.info.ticks_per_second == 10 && guarded.after == 0x5AFE);
}

static void define_content(void) {
    static const char json[] = "{\"attributes\": [{\"name\": \"Speed\", \"initial\": 6}]}";
    CALL(attune_definitions_load(world, (const uint8_t*)json, sizeof json - 1));

    const attune_attribute_desc_t health = {.size = sizeof health,
                                            .value_type = ATTUNE_VALUE_TYPE_F32,
                                            .name = tag("Health"),
                                            .max = 100,
                                            .flags = ATTUNE_ATTRIBUTE_POOL | ATTUNE_ATTRIBUTE_REPLICATED};
    CALL(attune_attribute_define(world, &health));

    const attune_attribute_value_t full = {tag("Health"), 100};
    const attune_profile_desc_t hero = {.size = sizeof hero, .name = tag("Hero"), .values = &full, .value_count = 1};
    CALL(attune_profile_define(world, &hero));

    const attune_modifier_t sting = {.attribute = tag("Health"), .magnitude = -20, .op = ATTUNE_OP_ADD};
    const uint64_t poisoned = tag("State.Poisoned");
    const attune_effect_desc_t poison = {.size = sizeof poison,
                                         .duration_type = ATTUNE_DURATION_TIMED,
                                         .name = tag("Poison"),
                                         .duration_seconds = 2.5,
                                         .period_seconds = 1,
                                         .flags = ATTUNE_EFFECT_MAGNITUDE_HOOK,
                                         .modifier_count = 1,
                                         .modifiers = &sting,
                                         .granted_tags = &poisoned,
                                         .granted_tag_count = 1};
    CALL(attune_effect_define(world, &poison));
}

static void a_poison_ticks_through_the_hook(uint64_t actor) {
    attune_event_t last = {0};
    uint64_t subscription = 0;
    const attune_filter_t filter = {.size = sizeof filter, .kinds = ATTUNE_EVENT_ATTRIBUTE_CHANGED};
    CALL(attune_event_subscribe(world, &filter, remember, &last, &subscription));
    CALL(attune_world_set_magnitude_hook(world, halve, NULL));

    uint32_t outcome = 0, count = 0;
    const attune_application_t application = {.size = sizeof application, .level = 1};
    CALL(attune_effect_apply(world, actor, tag("Poison"), &application, NULL, &outcome));
    const attune_condition_t any_state = {
        .tag = tag("State"), .test = ATTUNE_TEST_EXISTS, .match = ATTUNE_MATCH_HIERARCHICAL};
    CALL(attune_condition_count(world, &any_state, 1, &count));
    EXPECT(outcome == ATTUNE_OUTCOME_APPLIED && count == 1);

    attune_step_result_t step = {0};
    CALL(attune_world_step(world, 30, &step));
    EXPECT(step.effects_expired == 1 && current(actor, "Health") == 80);
    EXPECT(last.actor == actor && last.attribute == tag("Health") && last.old_value == 90 && last.value == 80);
    CALL(attune_event_unsubscribe(world, subscription));
}

static void a_buff_comes_and_goes(uint64_t actor) {
    const attune_lasting_desc_t haste = {
        .size = sizeof haste, .op = ATTUNE_OP_MULTIPLY, .attribute = tag("Speed"), .magnitude = 2, .ticks = 5};
    uint64_t effect = 0;
    attune_effect_info_t info = {0};
    CALL(attune_effect_apply_lasting(world, actor, &haste, &effect, NULL));
    CALL(attune_effect_get_info(world, effect, &info));
    EXPECT(current(actor, "Speed") == 12 && info.actor == actor && info.seconds_left == 0.5);
    CALL(attune_effect_remove(world, effect, 0));
    EXPECT(current(actor, "Speed") == 6);
}

static void an_ability_is_paid_for(uint64_t actor) {
    const attune_ability_desc_t rite = {.size = sizeof rite, .cost_attribute = tag("Health"), .cost = 50};
    uint32_t first = 0, second = 0;
    CALL(attune_ability_activate_inline(world, actor, &rite, &first));
    CALL(attune_ability_activate_inline(world, actor, &rite, &second));
    EXPECT(first == ATTUNE_OUTCOME_APPLIED && second == ATTUNE_OUTCOME_CANNOT_AFFORD && current(actor, "Health") == 30);
}

static void snapshots_and_saves_bring_the_state_back(uint64_t actor) {
    static uint8_t save[1 << 16];
    uint64_t snapshot = 0, before = 0, after = 0;
    uint32_t len = 0;
    CALL(attune_world_hash(world, &before));
    CALL(attune_world_save(world, save, sizeof save, &len));
    CALL(attune_snapshot_create(world, &snapshot));
    CALL(attune_snapshot_capture(world, snapshot));

    CALL(attune_attribute_apply(world, actor, tag("Health"), ATTUNE_OP_ADD, 5));
    CALL(attune_snapshot_restore(world, snapshot));
    CALL(attune_snapshot_end_replay(world));
    CALL(attune_world_hash(world, &after));
    EXPECT(after == before && len <= sizeof save);

    CALL(attune_attribute_apply(world, actor, tag("Health"), ATTUNE_OP_ADD, 5));
    CALL(attune_world_load(world, save, len));
    EXPECT(current(actor, "Health") == 30);
    CALL(attune_snapshot_destroy(world, snapshot));
}

static void a_client_follows_by_deltas(uint64_t actor) {
    const uint64_t server = world;
    const attune_world_options_t options = {.size = sizeof options, .ticks_per_second = 10, .client = 1};
    CALL(attune_world_create(&options, &world));
    define_content();

    uint8_t packet[1200];
    uint64_t peer = 0, copy = 0;
    uint32_t len = 0;
    CALL(attune_peer_create(server, ATTUNE_PEER_SEES_ALL, &peer));
    CALL(attune_peer_write_delta(server, peer, packet, sizeof packet, &len));
    CALL(attune_replica_read_delta(world, packet, len));
    CALL(attune_replica_write_ack(world, packet, ATTUNE_MAX_ACK_BYTES, &len));
    CALL(attune_peer_read_ack(server, peer, packet, len));
    CALL(attune_replica_find_actor(world, actor, &copy));
    EXPECT(current(copy, "Health") == 30);

    CALL(attune_world_destroy(world));
    world = server;
}

int main(void) {
    EXPECT(attune_abi_version() == ATTUNE_ABI_VERSION);
    const attune_world_options_t options = {.size = sizeof options, .capacity = 8, .ticks_per_second = 10};
    CALL(attune_world_create(&options, &world));
    outputs_keep_to_their_size();
    define_content();

    uint64_t actor = 0;
    CALL(attune_actor_spawn(world, tag("Hero"), &actor));
    a_poison_ticks_through_the_hook(actor);
    a_buff_comes_and_goes(actor);
    an_ability_is_paid_for(actor);
    snapshots_and_saves_bring_the_state_back(actor);
    a_client_follows_by_deltas(actor);

    CALL(attune_actor_despawn(world, actor));
    EXPECT(attune_attribute_apply(world, actor, tag("Health"), ATTUNE_OP_ADD, 1) == ATTUNE_ERROR_INVALID_ACTOR);
    CALL(attune_world_destroy(world));
    EXPECT(attune_world_step(world, 1, NULL) == ATTUNE_ERROR_INVALID_WORLD);
    return 0;
}
