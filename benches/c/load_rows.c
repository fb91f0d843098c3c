/* Unusual shapes of world, each at two sizes. A growth well above 1 is a cliff. */
#include "bench.h"
#include <stdio.h>

enum { CROWD = 10000, HOUR = 60 * 60 * 60 };

/* The size is the number of attributes. */
static void build_mixed_attributes(Scene* scene) {
    create_world(scene, CROWD, 0);
    define_attributes(scene, scene->size, true);
    spawn(scene, CROWD, 0);
    give_random_values(scene);
    start_churn(scene, CROWD, CHURN_PERIOD);
}

static void change_all_and_churn(Scene* scene) {
    change_every_attribute(scene);
    churn(scene);
}

/* The size is the number of tags, in groups of 20. Every actor holds 8 for good, and gains another now and then. */
static void build_tags(Scene* scene) {
    build_crowd(scene, CROWD, 0);
    uint64_t* tags = scene->extra = scene_allocate(scene->size, sizeof *tags);
    for (uint32_t i = 0; i < scene->size; i++) {
        char group[32];
        snprintf(group, sizeof group, "Bench.Many.G%u.T", i / 20);
        tags[i] = numbered_tag(group, i);
    }
    for (uint32_t i = 0; i < 8 * CROWD; i++)
        check(attune_tag_add(scene->world, scene->actors[i / 8], ATTUNE_SET_STATUS,
                             tags[random_below(&scene->random, scene->size)]));
}

static void grant_and_query_tags(Scene* scene) {
    const uint64_t* tags = scene->extra;
    attune_lasting_desc_t grant = {.size = sizeof grant, .ticks = CHURN_PERIOD / 2};
    FOR_EACH_TURN(i, scene, CHURN_PERIOD) {
        grant.grant = tags[i % scene->size];
        check(attune_effect_apply_lasting(scene->world, scene->shuffled[i], &grant, NULL, NULL));
    }
    attune_condition_t in_group = {.match = ATTUNE_MATCH_HIERARCHICAL};
    uint32_t count;
    check(attune_tag_get_parent(tags[scene->frame % scene->size], &in_group.tag));
    check(attune_condition_count(scene->world, &in_group, 1, &count));
    step(scene);
}

/* The size is the number of effects on each actor, and the row's amount is the number of actors. */
static void build_piled_effects(Scene* scene) {
    build_crowd(scene, scene->row->amount, 0);
    start_churn(scene, scene->count * scene->size, CHURN_PERIOD);
}

/* The same, with the row's subject, which adds, multiplies and sums a percentage. */
static void build_piled_definitions(Scene* scene) {
    build_crowd(scene, scene->row->amount, 0);
    load_definitions(scene->world, "benches/c/piled.json");
    start_churn(scene, scene->count * scene->size, CHURN_PERIOD);
}

/* The size is the number of slots, of which a random tenth are alive. */
static void build_sparse(Scene* scene) {
    build_crowd(scene, scene->size, 2);
    uint32_t alive = (scene->size + 9) / 10;
    check(attune_actor_despawn_batch(scene->world, scene->shuffled + alive, scene->size - alive));
    check(attune_actor_list(scene->world, scene->actors, alive, &scene->count));
    plan_ai(scene, 2, 1, true);
    start_churn(scene, alive, CHURN_PERIOD);
}

static void run_everything(Scene* scene) {
    change_all_and_churn(scene);
    decide(scene);
}

static double keep_alive(void* user, uint64_t world, uint64_t actor, uint64_t attribute, double attempted) {
    (void)user, (void)world, (void)actor, (void)attribute;
    return attempted < 1 ? 1 : attempted;
}

/* Everyone has a pool with a cap of its own, a trigger, the hook and a damage-over-time. */
static void build_ruled(Scene* scene) {
    build_from_file(scene, "benches/c/effects.json");
    scene->attributes[scene->attribute_count++] = tag("Health");
    uint64_t max_health = tag("MaxHealth");
    for (uint32_t i = 0; i < scene->count; i++)
        check(attune_attribute_set(scene->world, scene->actors[i], max_health, ATTUNE_FIELD_BASE, 1e6 + i % 1000));
    check(attune_world_set_pre_change_hook(scene->world, keep_alive, NULL, 1));
    spread_subject(scene);
}

static void add_brief_effects(Scene* scene) {
    for (uint32_t i = 0; i < scene->count; i++)
        add_effect(scene, i, 1);
}

/* Two hours of frames are timed, so that the worst one includes the timer wheel's rare work. */
static void build_hours(Scene* scene) {
    build_plain(scene);
    start_churn(scene, scene->count, 2 * HOUR);
}

/* The size is the number of worlds, of 100 actors each. */
static void build_small_worlds(Scene* scene) {
    scene->part_count = scene->size;
    scene->parts = scene_allocate(scene->size, sizeof *scene->parts);
    for (Scene* part = scene->parts; part < scene->parts + scene->size; part++) {
        part->row = scene->row;
        build_crowd(part, 100, 0);
        start_churn(part, part->count, CHURN_PERIOD);
    }
}

static void churn_each_world(Scene* scene) {
    for (Scene* part = scene->parts; part < scene->parts + scene->part_count; part++) {
        part->frame = scene->frame;
        change_all_and_churn(part);
    }
}

enum {
    CLASSES = 3,
    CLASS_ABILITIES = 4,
    KIT_TURN = 60,
    KIT_LIFE = 10 * KIT_TURN,
    PROFILES = CLASSES * CLASS_ABILITIES
};

/* The sample kit's classes, in equal numbers. scene->names holds their abilities, and then their profiles. */
static void build_kit(Scene* scene) {
    static const char* const NAMES[] = {
        "Ability.Strike",    "Ability.ShieldBash", "Ability.BattleShout", "Ability.Berserk", "Ability.Fireball",
        "Ability.Frostbolt", "Ability.DrainLife",  "Ability.Barrier",     "Ability.Stab",    "Ability.Envenom",
        "Ability.Caltrops",  "Ability.Sprint",     "Class.Warrior",       "Class.Mage",      "Class.Rogue",
    };
    build_from_file(scene, "samples/kit/kit.json");
    for (uint32_t i = 0; i < COUNT_OF(NAMES); i++)
        scene->names[i] = tag(NAMES[i]);
    for (uint32_t i = 0; i < scene->count; i++)
        check(attune_actor_apply_profile(scene->world, scene->shuffled[i], scene->names[PROFILES + i % CLASSES]));
}

/* Once a second each actor tries an ability on someone, and after ten seconds a fresh one takes its place. */
static void fight(Scene* scene) {
    FOR_EACH_TURN(i, scene, KIT_TURN) {
        uint32_t ability = i % CLASSES * CLASS_ABILITIES + random_below(&scene->random, CLASS_ABILITIES), outcome;
        uint64_t target = scene->shuffled[random_below(&scene->random, scene->count)];
        check(attune_ability_activate(scene->world, scene->shuffled[i], scene->names[ability], target, NULL, &outcome));
    }
    FOR_EACH_TURN(i, scene, KIT_LIFE) {
        check(attune_actor_despawn(scene->world, scene->shuffled[i]));
        check(attune_actor_spawn(scene->world, scene->names[PROFILES + i % CLASSES], &scene->shuffled[i]));
    }
    step(scene);
}

#define TWO_CROWDS 10000, 100000
#define CYCLES .warm_rounds = CHURN_PERIOD, .least_rounds = CHURN_PERIOD

/* clang-format off */
const Row LOAD_ROWS[] = {
    {"load.mixed_attributes", {8, 64}, .build = build_mixed_attributes, .frame = change_all_and_churn, CYCLES},
    {"load.tags", {200, 2000}, .build = build_tags, .frame = grant_and_query_tags, .warm_rounds = 2000,
     .proof = ATTUNE_EVENT_TAG_GRANTED},
    {"load.effects_on_everyone", {2, 20}, .amount = CROWD, .build = build_piled_effects, .frame = churn, CYCLES},
    {"load.effects_on_one", {100, 1000}, .amount = 1, .build = build_piled_effects, .frame = churn, CYCLES},
    {"load.defined_on_everyone", {2, 20}, .amount = CROWD, .subject = "Piled", .build = build_piled_definitions,
     .frame = churn, CYCLES},
    {"load.defined_on_one", {100, 1000}, .amount = 1, .subject = "Piled", .build = build_piled_definitions,
     .frame = churn, CYCLES},
    {"load.dead_slots", {TWO_CROWDS}, .build = build_sparse, .frame = run_everything, CYCLES},
    {"load.rules_on_everyone", {TWO_CROWDS}, .profile = "Mortal", .subject = "Burn", .build = build_ruled,
     .frame = change_all_and_step, .warm_rounds = 60, .proof = ATTUNE_EVENT_ATTRIBUTE_CHANGED},
    {"load.mass_expiry", {TWO_CROWDS}, .build = build_plain, .prepare = add_brief_effects, .frame = step,
     .proof = ATTUNE_EVENT_EFFECT_CHANGED},
    {"load.hours", {TWO_CROWDS}, .build = build_hours, .frame = churn, .warm_rounds = 2 * HOUR, .least_rounds = 2 *
     HOUR},
    {"load.small_worlds", {20, 200}, .build = build_small_worlds, .frame = churn_each_world, CYCLES},
    /* A random fight now and then holds more effects than it ever has, and a list grows. */
    {"load.kit_battle", {1000, 100000}, .build = build_kit, .frame = fight, .warm_rounds = 2 * KIT_LIFE,
     .least_rounds = KIT_TURN, .proof = ATTUNE_EVENT_DAMAGE, .may_allocate = true},
    {0},
};
/* clang-format on */
