/* Defined effects, from effects.json. */
#include "bench.h"

enum { SECOND = 60 };

static void build_defined(Scene* scene) { build_from_file(scene, "benches/c/effects.json"); }

static void apply_in_order(Scene* scene, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++)
        check(attune_effect_apply(scene->world, scene->actors[i], scene->subject, NULL, NULL, NULL));
}

static void apply_batch(Scene* scene, uint32_t first, uint32_t end) {
    check(
        attune_effect_apply_batch(scene->world, scene->actors + first, end - first, scene->subject, NULL, NULL, NULL));
}

void spread_subject(Scene* scene) {
    for (uint32_t phase = 0; phase < SECOND; phase++) {
        for (uint32_t i = phase; i < scene->count; i += SECOND)
            apply_in_order(scene, i, i + 1);
        step(scene);
    }
}

static void build_spread(Scene* scene) {
    build_defined(scene);
    spread_subject(scene);
}

static void count_event(void* count, uint64_t world, const attune_event_t* event) {
    (void)world, (void)event;
    ++*(uint64_t*)count;
}

static void build_watched(Scene* scene) {
    build_spread(scene);
    scene->extra = scene_allocate(1, sizeof(uint64_t));
    attune_filter_t filter = {.size = sizeof filter, .kinds = ATTUNE_EVENT_ATTRIBUTE_CHANGED | ATTUNE_EVENT_GAMEPLAY};
    for (uint32_t i = 0; i < scene->count; i++) {
        uint64_t subscription;
        filter.actor = scene->actors[i];
        check(attune_event_subscribe(scene->world, &filter, count_event, scene->extra, &subscription));
    }
}

static void build_together(Scene* scene) {
    build_defined(scene);
    apply_batch(scene, 0, scene->count);
}

static void wait_for_the_tick(Scene* scene) { check(attune_world_step(scene->world, SECOND - 1, NULL)); }

/* A tick passes, so that each refresh moves a timer, and the stacks start again before they are full. */
static void make_room_for_a_stack(Scene* scene) {
    if (scene->frame % 64 == 0) {
        check(attune_world_step(scene->world, 10 * SECOND, NULL));
        apply_batch(scene, 0, scene->count);
    }
    step(scene);
}

#define CHANGES .proof = ATTUNE_EVENT_ATTRIBUTE_CHANGED
#define SPREAD .subject = "Burn", .frame = step, .warm_rounds = SECOND, .least_rounds = SECOND, CHANGES
#define INSTANT .subject = "Hit", .build = build_defined, CHANGES

/* clang-format off */
const Row EFFECT_ROWS[] = {
    {"effect.dot_spread", {ALL_SIZES}, {0, 0.15}, SPREAD, .build = build_spread},
    {"effect.dot_watched", {ALL_SIZES}, {0, 0.4}, .profile = "Mortal", SPREAD, .build = build_watched},
    {"effect.dot_together", {ALL_SIZES}, {0, 3}, .subject = "Burn", .build = build_together,
     .prepare = wait_for_the_tick, .frame = step, CHANGES},
    {"effect.instant_single", {ALL_SIZES}, {0, 40}, INSTANT, .calls = apply_in_order},
    {"effect.instant_batch", {ALL_SIZES}, {0, 10}, INSTANT, .calls = apply_batch},
    {"effect.add_stack", {ALL_SIZES}, {0, 60}, .subject = "Frenzy", .build = build_defined,
     .prepare = make_room_for_a_stack, .calls = apply_in_order, CHANGES},
    {0},
};
/* clang-format on */
