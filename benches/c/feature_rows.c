/* One row for each gameplay feature, from features.json. In a frame 1% of the actors, in random order, use the
   feature, and the world steps; so the time includes the ticks and expiries that follow. feature.plain is the
   yardstick. */
#include "bench.h"

enum { TURN = 100 };
enum { BONUS, BLINK }; /* In scene->names. */

static const char DEFINITIONS[] = "benches/c/features.json";

static void build_features(Scene* scene) {
    build_from_file(scene, DEFINITIONS);
    scene->names[BONUS] = tag("Bonus");
    scene->names[BLINK] = tag("Blink");
}

static uint64_t neighbour(const Scene* scene, uint32_t index, uint32_t distance) {
    return scene->shuffled[(index + distance) % scene->count];
}

/* Applies the subject the row's amount of times, at rising levels and from two instigators in turn. */
static void apply_subject(Scene* scene) {
    attune_named_value_t bonus = {scene->names[BONUS], 3};
    attune_application_t application = {.size = sizeof application, .values = &bonus, .value_count = 1};
    FOR_EACH_TURN(i, scene, TURN) {
        for (uint32_t level = 1; level <= scene->row->amount; level++) {
            application.level = level;
            application.instigator = neighbour(scene, i, 1 + level % 2);
            check(attune_effect_apply(scene->world, scene->shuffled[i], scene->subject, &application, NULL, NULL));
        }
    }
    step(scene);
}

static void activate(Scene* scene, uint32_t index, uint64_t ability) {
    uint32_t outcome;
    check(attune_ability_activate(scene->world, scene->shuffled[index], ability, neighbour(scene, index, 1), NULL,
                                  &outcome));
    require(scene, outcome == ATTUNE_OUTCOME_APPLIED, "an ability was refused");
}

static void cast_subject(Scene* scene) {
    FOR_EACH_TURN(i, scene, TURN) {
        for (uint32_t use = 0; use < scene->row->amount; use++)
            activate(scene, i, scene->subject);
    }
    step(scene);
}

static void cast_and_cancel(Scene* scene) {
    FOR_EACH_TURN(i, scene, TURN) {
        activate(scene, i, scene->subject);
        activate(scene, i, scene->names[BLINK]);
    }
    step(scene);
}

static void build_explained(Scene* scene) {
    build_features(scene);
    for (uint32_t copy = 0; copy < 3; copy++)
        check(attune_effect_apply_batch(scene->world, scene->actors, scene->count, tag("Percent"), NULL, NULL, NULL));
}

static void explain(Scene* scene, uint32_t first, uint32_t end) {
    attune_explain_line_t lines[16];
    uint32_t count;
    for (uint32_t i = first; i < end; i++) {
        check(
            attune_attribute_explain(scene->world, scene->shuffled[i], scene->subject, lines, COUNT_OF(lines), &count));
        require(scene, count == 10, "expected the base, six modifiers, two caps and the result");
    }
}

static void build_reloaded(Scene* scene) {
    build_explained(scene);
    scene->bytes = (uint8_t*)read_file(DEFINITIONS, &scene->byte_count);
}

static void reload(Scene* scene) { check(attune_definitions_load(scene->world, scene->bytes, scene->byte_count)); }

#define SIZES 1000, 100000
#define STEADY .build = build_features, .warm_rounds = 3 * TURN, .least_rounds = TURN
#define APPLIES(effect, times, kind)                                                                                   \
    {SIZES}, .subject = effect, .amount = times, STEADY, .frame = apply_subject, .proof = kind
#define CASTS(ability, times) {SIZES}, .profile = "Caster", .subject = ability, .amount = times, STEADY

enum { CHANGED = ATTUNE_EVENT_ATTRIBUTE_CHANGED };

/* clang-format off */
const Row FEATURE_ROWS[] = {
    {"feature.plain", APPLIES("Plain", 1, CHANGED)},
    /* It has a chance, so a lucky run now and then holds more effects than ever before, and a list grows. */
    {"feature.formula", APPLIES("Formula", 1, CHANGED), .may_allocate = true},
    {"feature.live_capture", APPLIES("Plain", 1, CHANGED), .profile = "Linked"},
    {"feature.derived", APPLIES("Derived", 1, CHANGED)},
    {"feature.percent_x3", APPLIES("Percent", 3, CHANGED)},
    {"feature.strongest_x3", APPLIES("Strongest", 3, CHANGED)},
    {"feature.stack_per_source_x3", APPLIES("PerSource", 3, CHANGED)},
    {"feature.stack_one_at_a_time_x3", APPLIES("OneAtATime", 3, CHANGED)},
    {"feature.stack_own_timers_x3", APPLIES("OwnTimers", 3, CHANGED)},
    {"feature.overflow_x3", APPLIES("Overflow", 3, CHANGED)},
    {"feature.on_expiry", APPLIES("Expiry", 1, CHANGED)},
    {"feature.period_reset_x2", APPLIES("Period", 2, CHANGED)},
    {"feature.suspension", APPLIES("Jump", 1, CHANGED), .profile = "Runner"},
    {"feature.grants", APPLIES("Grants", 1, ATTUNE_EVENT_EFFECT_CHANGED)},
    {"feature.damage", APPLIES("Wound", 1, ATTUNE_EVENT_DAMAGE)},
    {"feature.proc", APPLIES("Wound", 1, ATTUNE_EVENT_EFFECT_CHANGED), .profile = "Avenger"},
    {"feature.targeted_ability", CASTS("Strike", 1), .frame = cast_subject, .proof = CHANGED},
    {"feature.charges_x2", CASTS("Blink", 2), .frame = cast_subject},
    {"feature.cast_time", CASTS("Bolt", 1), .frame = cast_subject, .proof = CHANGED},
    {"feature.channel", CASTS("Beam", 1), .frame = cast_subject, .proof = CHANGED},
    {"feature.cancel", CASTS("Bolt", 1), .frame = cast_and_cancel, .proof = ATTUNE_EVENT_ABILITY_ENDED},
    {"feature.explain", {SIZES}, .subject = "Speed", .build = build_explained, .calls = explain, .may_allocate = true},
    {"feature.reload", {SIZES}, .build = build_reloaded, .frame = reload, .may_allocate = true},
    {0},
};
/* clang-format on */
