/* A long, varied run that must end with the same hash everywhere. It needs no C library, so that it runs on wasm32.
 *
 * determinism [THREADS [INSTRUCTION_SET]] prints the hash. With 0 threads it lends a job system, which shows that the
 * passes are large enough to be split. */
#include <attune.h>

#ifdef __wasm__
#define FAIL(why) __builtin_trap()
#else
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#define FAIL(why) (fprintf(stderr, "line %d: %s\n", __LINE__, why), exit(1))
#endif

#define CHECK(call) ((call) == ATTUNE_OK ? (void)0 : FAIL(attune_last_error()))
#define TAG(name) tag(name, sizeof name - 1)

enum {
    FIGHTERS = 500,
    CROWD = 220003, /* Enough for threads, and no whole number of vectors. */
    FRAMES = 1200,
    CROWD_ARRIVES = 900,
    SCORE_SLOTS = 3,
};

static const uint8_t DEFINITIONS[] = {
#include "definitions.inc"
};

static uint64_t world, actors[FIGHTERS + CROWD], digest, dice;
static uint32_t actor_count, splits;
static int lends_jobs;

static uint64_t tag(const char* name, uint32_t length) {
    uint64_t id = 0;
    CHECK(attune_tag_from_name(name, length, &id));
    return id;
}

static uint64_t mix(uint64_t bits) {
    bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15u;
    return bits ^ bits >> 29;
}

static void fold(uint64_t bits) { digest = mix(digest + bits + 1); }

static void fold_state(void) {
    uint64_t hash = 0;
    CHECK(attune_world_hash(world, &hash));
    fold(hash);
}

/* C leaves the order of arguments open, so no statement may roll twice. */
static uint32_t roll(uint32_t limit) { return (uint32_t)(mix(mix(++dice)) % limit); }

static uint64_t any_definition(uint32_t kind) {
    uint64_t names[32];
    uint32_t count = 0;
    CHECK(attune_definitions_list(world, kind, names, 32, &count));
    return names[roll(count)];
}

static uint64_t any_status(void) { return roll(2) ? TAG("Mood.Calm") : TAG("Mood.Wild"); }

static void run_backwards(void* user, uint32_t count, attune_job_t job, void* context) {
    (void)user;
    splits++;
    while (count > 0)
        job(context, --count);
}

static void expect_split(int32_t status) {
    CHECK(status);
    if (lends_jobs && splits == 0)
        FAIL("a pass was too small to be split");
    splits = 0;
}

static void apply_ad_hoc(const uint64_t* targets, uint32_t count) {
    attune_lasting_desc_t lasting = {.size = sizeof lasting, .stack_id = 1};
    lasting.attribute = any_definition(ATTUNE_DEFINITION_ATTRIBUTE);
    lasting.op = roll(4);
    lasting.field = roll(4) ? ATTUNE_FIELD_CURRENT : ATTUNE_FIELD_MAX;
    lasting.magnitude = roll(400) / (lasting.op == ATTUNE_OP_ADD ? 7.0 : 230.0);
    lasting.ticks = 1 + roll(150);
    lasting.stack_limit = roll(3);
    lasting.grant = roll(3) ? 0 : any_status();
    /* Ether is the one attribute that some actors lack. */
    if (lasting.attribute != TAG("Ether"))
        CHECK(attune_effect_apply_lasting_batch(world, targets, count, &lasting, NULL));
}

static void act(void) {
    uint64_t* actor = &actors[roll(FIGHTERS)];
    uint64_t other = actors[roll(FIGHTERS)];
    attune_named_value_t dose = {TAG("Dose"), roll(90) / 11.0};
    attune_application_t passed = {sizeof passed, 1, other, 1 + roll(8), &dose, 0, 0};
    uint32_t choice = roll(40), outcome = 0;
    if (choice < 16) {
        CHECK(attune_ability_activate(world, *actor, any_definition(ATTUNE_DEFINITION_ABILITY), other, &passed,
                                      &outcome));
    } else if (choice < 32) {
        CHECK(attune_effect_apply(world, *actor, any_definition(ATTUNE_DEFINITION_EFFECT), &passed, NULL, &outcome));
    } else if (choice < 35) {
        apply_ad_hoc(actor, 1);
    } else if (choice < 39) {
        CHECK((choice & 1 ? attune_tag_add : attune_tag_remove)(world, *actor, ATTUNE_SET_STATUS, any_status()));
    } else {
        CHECK(attune_actor_despawn(world, *actor));
        CHECK(attune_actor_spawn(world, any_definition(ATTUNE_DEFINITION_PROFILE), actor));
    }
    fold(outcome);
}

static void fight(void) {
    for (int turn = 0; turn < 60; turn++)
        act();
    attune_step_result_t step = {0};
    CHECK(attune_world_advance_seconds(world, (1 + roll(5)) / 144.0, &step));
    fold(step.payloads_fired << 32 | step.effects_expired);
}

/* One attribute of each storage type, and two pools. */
static uint64_t crowd_attribute(uint32_t number) {
    const uint64_t names[] = {TAG("Morale"), TAG("Heat"), TAG("Coins"), TAG("Pace"), TAG("Luck"), TAG("Ward")};
    return names[number % 6];
}

static const float CROWD_RANGES[] = {100, 1000, 100000, 20, 1, 80};

static void gather_crowd(void) {
    static double values[CROWD];
    CHECK(attune_actor_spawn_batch(world, 0, actors + FIGHTERS, CROWD));
    actor_count += CROWD;
    for (uint32_t number = 0; number < 6; number++) {
        for (uint32_t i = 0; i < CROWD; i++)
            values[i] = roll(9973) / 9973.0 * CROWD_RANGES[number];
        CHECK(attune_attribute_set_batch(world, actors + FIGHTERS, CROWD, crowd_attribute(number), ATTUNE_FIELD_BASE,
                                         values));
    }
    for (uint32_t i = FIGHTERS; i < actor_count; i += 1 + roll(6))
        CHECK(attune_tag_add(world, actors[i], ATTUNE_SET_STATUS, any_status()));
    CHECK(attune_ai_set_variance_all(world, 0.15f, NULL));
}

static void change_crowd(uint32_t round) {
    uint32_t first = roll(CROWD - 2000), count = 0;
    apply_ad_hoc(actors + FIGHTERS + first, 2000);
    expect_split(attune_attribute_apply_all(world, crowd_attribute(round), ATTUNE_OP_MULTIPLY, 0.93, NULL));
    attune_condition_t moody = {.tag = TAG("Mood"), .match = ATTUNE_MATCH_HIERARCHICAL};
    double gain = CROWD_RANGES[(round + 3) % 6] / 13.0;
    expect_split(
        attune_attribute_apply_where(world, crowd_attribute(round + 3), ATTUNE_OP_ADD, gain, &moody, 1, &count));
    fold(count);
}

static void think(uint32_t round) {
    attune_condition_t restless = {.tag = TAG("Mood.Calm"), .test = ATTUNE_TEST_NOT_EXISTS};
    attune_ability_desc_t gate = {.size = sizeof gate, .cost_attribute = crowd_attribute(round)};
    gate.cost = CROWD_RANGES[round % 6] / 3.0;
    gate.requirement = &restless;
    gate.requirement_count = 1;
    attune_consideration_t reasons[3];
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t number = roll(6), kind = (round + i) % 4;
        attune_curve_t curve = {kind, roll(2), 0, CROWD_RANGES[number], kind == ATTUNE_CURVE_POWER ? 3 : 0.7f, 0.1f};
        reasons[i] = (attune_consideration_t){crowd_attribute(number), curve, 0.3f, 0};
    }
    expect_split(attune_ai_score(world, round % SCORE_SLOTS, 0, round % 4 ? &gate : NULL, reasons, 3, round % 2));
    CHECK(attune_ai_perturb(world, 5, round, -1, 1));
    CHECK(attune_ai_set_command(world, actors[roll(actor_count)], 1));
    splits = 0;
    expect_split(attune_ai_select(world, 0.1f, NULL));
    expect_split(attune_ai_evaluate_utility(world, 0, &gate, TAG("Pace"), 0.037f, 0.05f));
    uint64_t best = 0;
    float utility;
    CHECK(attune_ai_best_actor(world, &best, &utility));
    fold(best);
}

/* The bytes count too: a save is the same on every platform. */
static void save_and_load(void) {
    static uint8_t bytes[1 << 20];
    uint32_t length = 0;
    CHECK(attune_world_save(world, bytes, sizeof bytes, &length));
    if (length > sizeof bytes)
        FAIL("the save is larger than its buffer");
    for (uint32_t i = 0; i < length; i++)
        fold(bytes[i]);
    CHECK(attune_world_load(world, bytes, length));
}

static void look_ahead(uint64_t snapshot) {
    CHECK(attune_snapshot_capture(world, snapshot));
    CHECK(attune_world_step(world, 90, NULL));
    fold_state();
    CHECK(attune_snapshot_restore(world, snapshot));
}

static uint64_t run(uint32_t threads, uint32_t instruction_set) {
    attune_world_options_t options = {.size = sizeof options, .score_slots = SCORE_SLOTS, .seed = 11};
    options.threads = threads;
    options.instruction_set = instruction_set;
    CHECK(attune_world_create(&options, &world));
    lends_jobs = threads == 0;
    if (lends_jobs)
        CHECK(attune_world_set_job_system(world, run_backwards, NULL, 4));
    CHECK(attune_definitions_load(world, DEFINITIONS, sizeof DEFINITIONS));
    uint64_t snapshot = 0;
    CHECK(attune_snapshot_create(world, &snapshot));
    for (; actor_count < FIGHTERS; actor_count++)
        CHECK(attune_actor_spawn(world, any_definition(ATTUNE_DEFINITION_PROFILE), &actors[actor_count]));

    for (uint32_t frame = 1; frame <= FRAMES; frame++) {
        fight();
        if (frame == CROWD_ARRIVES)
            gather_crowd();
        if (frame % 25 != 0)
            continue;
        if (frame > CROWD_ARRIVES) {
            change_crowd(frame / 25);
            think(frame / 25);
        }
        if (frame % 200 == 0)
            look_ahead(snapshot);
        if (frame % 100 == 0 && frame < CROWD_ARRIVES)
            save_and_load();
        fold_state();
    }
    CHECK(attune_world_destroy(world));
    return digest;
}

#ifdef __wasm__
__attribute__((export_name("run"))) uint64_t run_in_wasm(void) { return run(1, ATTUNE_ISA_AUTO); }
#else
int main(int argc, char** argv) {
    uint32_t threads = argc > 1 ? (uint32_t)atoi(argv[1]) : 2;
    printf("%016" PRIx64 "\n", run(threads, argc > 2 ? (uint32_t)atoi(argv[2]) : ATTUNE_ISA_AUTO));
    return 0;
}
#endif
