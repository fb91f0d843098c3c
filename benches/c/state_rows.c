/* Rollback, the state hash and saves. Each actor has one effect and, but for the last row, 8 attributes. */
#include "bench.h"

enum { REPLAYED_TICKS = 10, RING = REPLAYED_TICKS + 1 };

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
static void watch(Scene* scene, uint32_t kinds) {
    attune_filter_t filter = {.size = sizeof filter, .kinds = kinds};
    uint64_t subscription;
    check(attune_event_subscribe(scene->world, &filter, ignore_event, NULL, &subscription));
}

static void build_watched(Scene* scene) {
    build_captured(scene);
    watch(scene, ATTUNE_EVENT_ATTRIBUTE_CHANGED);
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

static void play_tick(Scene* scene, uint64_t tick) {
    const uint64_t* ring = scene->extra;
    check(attune_snapshot_capture(scene->world, ring[tick % RING]));
    check(attune_cue_emit(scene->world, scene->actors[tick % scene->count], scene->subject, 0, 0));
    step(scene);
}

static void build_ring(Scene* scene) {
    build_from_file(scene, "benches/c/effects.json");
    spread_subject(scene);
    watch(scene, ATTUNE_EVENT_ATTRIBUTE_CHANGED | ATTUNE_EVENT_TAG_GRANTED | ATTUNE_EVENT_CUE);
    uint64_t* ring = scene->extra = scene_allocate(RING, sizeof *ring);
    for (uint32_t tick = 0; tick < RING; tick++) {
        check(attune_snapshot_create(scene->world, &ring[tick]));
        play_tick(scene, tick);
    }
}

/* A rollback game's worst frame: go back ten ticks, replay them and play one more, capturing before each. */
static void roll_back(Scene* scene) {
    const uint64_t *ring = scene->extra, first = scene->frame + 1;
    check(attune_snapshot_restore(scene->world, ring[first % RING]));
    for (uint64_t tick = first; tick < first + RING; tick++)
        play_tick(scene, tick);
}

/* clang-format off */
const Row STATE_ROWS[] = {
    {"state.snapshot", {1000, 100000}, {0.03, 4}, .build = build_captured, .prepare = move_on, .frame = capture},
    {"state.restore", {1000, 100000}, {0.03, 4}, .build = build_captured, .prepare = move_on, .frame = restore},
    {"state.restore_watched", {1000, 100000}, {0}, .build = build_watched, .prepare = move_on, .frame = restore},
    {"state.hash", {1000, 100000}, {0}, .build = build_buffed, .frame = hash},
    {"state.save", {1000, 100000}, {0}, .build = build_saved, .frame = save, .may_allocate = true},
    {"state.load", {1000, 100000}, {0}, .build = build_saved, .frame = load, .may_allocate = true},
    {"state.replay_ten_ticks", {1000, 10000}, {0}, .subject = "Burn", .build = build_ring, .frame = roll_back,
     .warm_rounds = 400, .proof = ATTUNE_EVENT_CUE},
    {0},
};
/* clang-format on */
