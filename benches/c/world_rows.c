/* Steps, bulk passes and AI over a whole crowd. */
#include "bench.h"

enum { MAX_SLOTS = 8, MAX_CONSIDERATIONS = 3 };

static void build_churn(Scene* scene) {
    build_plain(scene);
    start_churn(scene, scene->count, CHURN_PERIOD);
}

/* The reads make work that is put off until a read count too. */
static void churn_and_read(Scene* scene) {
    churn(scene);
    uint64_t actor = scene->actors[scene->frame % scene->count];
    double value;
    for (uint32_t k = 0; k < scene->attribute_count; k++)
        check(attune_attribute_get(scene->world, actor, scene->attributes[k], ATTUNE_FIELD_CURRENT, &value));
}

static void change_all_and_churn(Scene* scene) {
    change_every_attribute(scene);
    churn_and_read(scene);
}

static void apply_all(Scene* scene) {
    check(attune_attribute_apply_all(scene->world, scene->attributes[0], ATTUNE_OP_ADD, swing(scene), NULL));
}

/* Burning and not stunned: about 22.5% of the crowd. */
static void build_query(Scene* scene) {
    build_plain(scene);
    attune_condition_t* query = scene->extra = scene_allocate(2, sizeof *query);
    query[0] = (attune_condition_t){.tag = tag("Bench.Status.Burning"), .test = ATTUNE_TEST_EXISTS};
    query[1] = (attune_condition_t){.tag = tag("Bench.Status.Stunned"), .test = ATTUNE_TEST_NOT_EXISTS};
}

static void apply_where(Scene* scene) {
    check(attune_attribute_apply_where(scene->world, scene->attributes[2], ATTUNE_OP_ADD, swing(scene), scene->extra, 2,
                                       NULL));
}

static void count_matching(Scene* scene) {
    uint32_t count;
    check(attune_condition_count(scene->world, scene->extra, 2, &count));
    require(scene, count > 0 && count < scene->count, "the query matches nobody or everybody");
}

attune_ability_desc_t spell(const Scene* scene, uint32_t number, double cost) {
    static attune_condition_t not_stunned = {.test = ATTUNE_TEST_NOT_EXISTS};
    not_stunned.tag = tag("Bench.Status.Stunned");
    return (attune_ability_desc_t){.size = sizeof(attune_ability_desc_t),
                                   .name = numbered_tag("Bench.Abilities.S", number),
                                   .cost_attribute = scene->attributes[1],
                                   .cost = cost,
                                   .cooldown_tag = tag("Bench.Status.Cooldown"),
                                   .cooldown_ticks = 1,
                                   .requirement = &not_stunned,
                                   .requirement_count = 1};
}

typedef struct {
    uint32_t slots, considerations;
    attune_ability_desc_t gates[MAX_SLOTS];
    attune_consideration_t inputs[MAX_SLOTS][MAX_CONSIDERATIONS];
} AiPlan;

void plan_ai(Scene* scene, uint32_t slots, uint32_t considerations, bool gated) {
    AiPlan* plan = scene->extra = scene_allocate(1, sizeof *plan);
    plan->slots = slots;
    plan->considerations = considerations;
    for (uint32_t slot = 0; slot < slots; slot++) {
        plan->gates[slot] = gated ? spell(scene, slot, 150) : (attune_ability_desc_t){.size = sizeof plan->gates[0]};
        for (uint32_t i = 0; i < considerations; i++) {
            bool falls = (slot + i) % 2 == 0;
            plan->inputs[slot][i] = (attune_consideration_t){
                .attribute = scene->attributes[(slot + i) % scene->attribute_count],
                .curve = {.kind = ATTUNE_CURVE_LINEAR, .max = 1000, .p0 = falls ? -1.0f : 1.0f, .p1 = falls},
                .weight = 1};
        }
    }
    check(attune_ai_set_variance_all(scene->world, 0.1f, NULL));
}

void decide(Scene* scene) {
    const AiPlan* plan = scene->extra;
    for (uint32_t slot = 0; slot < plan->slots; slot++)
        check(attune_ai_score(scene->world, slot, 0, &plan->gates[slot], plan->inputs[slot], plan->considerations,
                              ATTUNE_AGGREGATE_PRODUCT));
    check(attune_ai_perturb(scene->world, 1234, scene->frame, 0, 1));
    check(attune_ai_select(scene->world, 0, NULL));
    int32_t choice;
    check(attune_ai_get_choice(scene->world, scene->actors[0], &choice));
}

static void build_ai(Scene* scene, uint32_t slots, uint32_t considerations, bool gated) {
    build_crowd(scene, scene->size, slots);
    plan_ai(scene, slots, considerations, gated);
}

static void build_ungated_ai(Scene* scene) { build_ai(scene, 2, 1, false); }

static void build_small_ai(Scene* scene) { build_ai(scene, 2, 1, true); }

static void build_large_ai(Scene* scene) { build_ai(scene, MAX_SLOTS, MAX_CONSIDERATIONS, true); }

#define CHANGES .proof = ATTUNE_EVENT_ATTRIBUTE_CHANGED
#define CHURNS .build = build_churn, .warm_rounds = CHURN_PERIOD

/* clang-format off */
const Row WORLD_ROWS[] = {
    {"step.churn", {ALL_SIZES}, {0.0019, 0.14, 2.7}, CHURNS, .frame = churn_and_read},
    {"step.idle", {ALL_SIZES}, {0.001, 0.001, 0.001}, .build = build_buffed, .frame = step},
    {"step.all_changed", {ALL_SIZES}, {0, 0.45}, CHURNS, .frame = change_all_and_churn},
    {"bulk.apply_all", {ALL_SIZES}, {0, 0.026}, .build = build_plain, .frame = apply_all, CHANGES},
    {"bulk.apply_where", {ALL_SIZES}, {0, 0.04}, .build = build_query, .frame = apply_where, CHANGES},
    {"bulk.count", {ALL_SIZES}, {0, 0.004}, .build = build_query, .frame = count_matching},
    {"ai.ungated_2x1", {ALL_SIZES}, {0, 0.28}, .build = build_ungated_ai, .frame = decide},
    {"ai.gated_2x1", {ALL_SIZES}, {0, 0.28}, .build = build_small_ai, .frame = decide},
    {"ai.gated_8x3", {ALL_SIZES}, {0, 0.95, 13.7}, .build = build_large_ai, .frame = decide},
    {0},
};
/* clang-format on */
