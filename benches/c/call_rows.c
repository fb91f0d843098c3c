/* Single-actor calls in random order, in a crowd where everyone already has one long effect. */
#include "bench.h"

static void get_current(Scene* scene, uint32_t first, uint32_t end) {
    double value;
    for (uint32_t i = first; i < end; i++)
        check(
            attune_attribute_get(scene->world, scene->shuffled[i], scene->attributes[0], ATTUNE_FIELD_CURRENT, &value));
}

static void set_base(Scene* scene, uint32_t first, uint32_t end) {
    uint32_t value = 400 + (uint32_t)(scene->frame % 64);
    for (uint32_t i = first; i < end; i++)
        check(attune_attribute_set(scene->world, scene->shuffled[i], scene->attributes[0], ATTUNE_FIELD_BASE,
                                   value + i % 64));
}

static void apply_instant(Scene* scene, uint32_t first, uint32_t end) {
    double magnitude = swing(scene);
    for (uint32_t i = first; i < end; i++)
        check(attune_attribute_apply(scene->world, scene->shuffled[i], scene->attributes[0], ATTUNE_OP_ADD, magnitude));
}

/* The row's amount is the stack limit. */
static void apply_lasting(Scene* scene, uint32_t first, uint32_t end) {
    attune_lasting_desc_t lasting = {.size = sizeof lasting,
                                     .attribute = scene->attributes[0],
                                     .magnitude = 5,
                                     .ticks = 1,
                                     .stack_id = 7,
                                     .stack_limit = scene->row->amount};
    for (uint32_t i = first; i < end; i++)
        check(attune_effect_apply_lasting(scene->world, scene->shuffled[i], &lasting, NULL, NULL));
}

static void start_stacks(Scene* scene) {
    step(scene);
    apply_lasting(scene, 0, scene->count);
}

static void build_casters(Scene* scene) {
    build_buffed(scene);
    attune_ability_desc_t ability = spell(scene, 0, 1);
    scene->subject = ability.name;
    check(attune_ability_define(scene->world, &ability));
    check(attune_tag_add_all(scene->world, ATTUNE_SET_ABILITY, ability.name, NULL));
    check(attune_tag_remove_all(scene->world, ATTUNE_SET_STATUS, ability.requirement->tag, NULL));
}

static void cast(Scene* scene, uint32_t first, uint32_t end, uint32_t expected) {
    for (uint32_t i = first; i < end; i++) {
        uint32_t outcome;
        check(attune_ability_activate(scene->world, scene->shuffled[i], scene->subject, 0, NULL, &outcome));
        if (outcome != expected)
            fail(scene->row->name, "an activation had the wrong outcome");
    }
}

static void activate(Scene* scene, uint32_t first, uint32_t end) { cast(scene, first, end, ATTUNE_OUTCOME_APPLIED); }

static void meet_cooldown(Scene* scene, uint32_t first, uint32_t end) {
    cast(scene, first, end, ATTUNE_OUTCOME_ON_COOLDOWN);
}

static void recover(Scene* scene) {
    step(scene);
    check(attune_attribute_apply_all(scene->world, scene->attributes[1], ATTUNE_OP_OVERRIDE, 500, NULL));
}

static void start_cooldowns(Scene* scene) {
    recover(scene);
    activate(scene, 0, scene->count);
}

static void activate_batch(Scene* scene, uint32_t first, uint32_t end) {
    check(attune_ability_activate_batch(scene->world, scene->shuffled + first, end - first, scene->subject, NULL, NULL,
                                        NULL));
}

static void respawn(Scene* scene, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++)
        check(attune_actor_despawn(scene->world, scene->shuffled[i]));
    for (uint32_t i = first; i < end; i++)
        check(attune_actor_spawn(scene->world, 0, &scene->shuffled[i]));
}

#define CHANGES .build = build_buffed, .proof = ATTUNE_EVENT_ATTRIBUTE_CHANGED

/* clang-format off */
const Row CALL_ROWS[] = {
    {"call.get_current", {ALL_SIZES}, {0, 17}, .build = build_buffed, .calls = get_current},
    {"call.set_base", {ALL_SIZES}, {0, 20}, CHANGES, .calls = set_base},
    {"call.apply_instant", {ALL_SIZES}, {0, 26}, CHANGES, .calls = apply_instant},
    {"call.apply_duration", {ALL_SIZES}, {0, 64}, CHANGES, .prepare = step, .calls = apply_lasting},
    {"call.stack_first", {ALL_SIZES}, {0, 80}, .amount = 5, CHANGES, .prepare = step, .calls = apply_lasting},
    {"call.stack_again", {ALL_SIZES}, {0, 80}, .amount = 5, CHANGES, .prepare = start_stacks, .calls = apply_lasting},
    {"call.activate", {ALL_SIZES}, {0, 130}, .build = build_casters, .prepare = recover, .calls = activate},
    {"call.activate_batch", {ALL_SIZES}, .build = build_casters, .prepare = recover, .calls = activate_batch,
     .proof = ATTUNE_EVENT_ABILITY_STARTED},
    {"call.refused", {ALL_SIZES}, .build = build_casters, .prepare = start_cooldowns, .calls = meet_cooldown},
    {"call.despawn_and_spawn", {ALL_SIZES}, {0, 120}, .build = build_plain, .calls = respawn},
    {0},
};
/* clang-format on */
