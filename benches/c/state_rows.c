/* Rollback, the state hash and saves. Each actor has 8 attributes and one effect. */
#include "bench.h"

enum { REPLAYED_TICKS = 10 };

static void capture(Scene* scene) { check(attune_snapshot_capture(scene->world, scene->snapshot)); }

static void restore(Scene* scene) { check(attune_snapshot_restore(scene->world, scene->snapshot)); }

static void build_captured(Scene* scene) {
    build_buffed(scene);
    check(attune_snapshot_create(scene->world, &scene->snapshot));
    capture(scene);
}

static void ignore_event(void* user, uint64_t world, const attune_event_t* event) {
    (void)user, (void)world, (void)event;
}

/* A restore must then find out what it changed. */
static void build_watched(Scene* scene) {
    build_captured(scene);
    attune_filter_t filter = {.size = sizeof filter, .kinds = ATTUNE_EVENT_ATTRIBUTE_CHANGED};
    uint64_t subscription;
    check(attune_event_subscribe(scene->world, &filter, ignore_event, NULL, &subscription));
}

/* Time passes, and one actor in a hundred is hurt. */
static void move_on(Scene* scene) {
    check(attune_world_step(scene->world, REPLAYED_TICKS, NULL));
    FOR_EACH_TURN(i, scene, 100) {
        check(attune_attribute_apply(scene->world, scene->shuffled[i], scene->attributes[0], ATTUNE_OP_ADD, -1));
    }
}

static void hash(Scene* scene) { check(attune_world_hash(scene->world, &scene->random)); }

static void save(Scene* scene) {
    check(attune_world_save(scene->world, scene->bytes, scene->byte_capacity, &scene->byte_count));
}

static void load(Scene* scene) { check(attune_world_load(scene->world, scene->bytes, scene->byte_count)); }

static void build_saved(Scene* scene) {
    build_buffed(scene);
    save(scene);
    scene->byte_capacity = scene->byte_count;
    scene->bytes = scene_allocate(scene->byte_capacity, 1);
    save(scene);
}

#define SIZES                                                                                                          \
    { 1000, 100000 }

/* clang-format off */
const Row STATE_ROWS[] = {
    {"state.snapshot", SIZES, {0.03, 4}, .build = build_captured, .prepare = move_on, .frame = capture},
    {"state.restore", SIZES, {0.03, 4}, .build = build_captured, .prepare = move_on, .frame = restore},
    {"state.restore_watched", SIZES, {0}, .build = build_watched, .prepare = move_on, .frame = restore},
    {"state.hash", SIZES, {0}, .build = build_buffed, .frame = hash},
    {"state.save", SIZES, {0}, .build = build_saved, .frame = save, .may_allocate = true},
    {"state.load", SIZES, {0}, .build = build_saved, .frame = load, .may_allocate = true},
    {0},
};
/* clang-format on */
