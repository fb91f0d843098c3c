/* Hooks run inside a write. They read the world as it is, and their writes follow. */
#include "harness.h"

/* What a test does inside the pre-change hook, the first time that it is called. */
typedef struct visit {
    fixture_t* f;
    void (*action)(fixture_t* f);
    uint32_t calls;
} visit_t;

static double act_once(void* user, uint64_t world, uint64_t actor, uint64_t attribute, double attempted) {
    visit_t* visit = user;
    (void)actor, (void)attribute;
    CHECK(world == visit->f->world);
    if (visit->calls++ == 0) {
        visit->action(visit->f);
    }
    return attempted;
}

/* Takes 20 Health from the hero, with `action` inside the hook. */
static void inside_hook(fixture_t* f, void (*action)(fixture_t* f)) {
    visit_t visit = {f, action, 0};
    OK(attune_world_set_pre_change_hook(f->world, act_once, &visit, 1));
    OK(hurt(f, f->hero, 20));
    CHECK(visit.calls > 0);
    OK(attune_world_set_pre_change_hook(f->world, NULL, NULL, 0));
}

static double keep_immortals_alive(void* user, uint64_t world, uint64_t actor, uint64_t attribute, double attempted) {
    fixture_t* f = user;
    CHECK(world == f->world && attribute == f->health);
    return has_status(f, actor, "State.Immortal") ? fmax(attempted, 1) : attempted;
}

static void the_pre_change_hook_decides_for_hooked_actors(fixture_t* f) {
    OK(attune_tag_add_all(f->world, ATTUNE_SET_STATUS, tag("State.Immortal"), NULL));
    OK(attune_world_set_pre_change_hook(f->world, keep_immortals_alive, f, 0));
    OK(attune_actor_set_hooked(f->world, f->hero, 1));
    OK(attune_attribute_apply_all(f->world, f->health, ATTUNE_OP_ADD, -500, NULL));
    CHECK(current(f, f->hero, f->health) == 1 && current(f, f->other, f->health) == 0);
}

static double scale_by_speed(void* user, uint64_t world, const attune_magnitude_query_t* query) {
    fixture_t* f = user;
    CHECK(world == f->world && query->target == f->hero && query->attribute == f->health);
    CHECK(query->definition == tag("Scaled"));
    return query->magnitude * query->level - current(f, query->instigator, f->speed);
}

static void the_magnitude_hook_reads_the_instigator(fixture_t* f) {
    attune_application_t application = {.size = sizeof application, .instigator = f->other, .level = 3};
    OK(attune_world_set_magnitude_hook(f->world, scale_by_speed, f));
    OK(attune_effect_apply(f->world, f->hero, tag("Scaled"), &application, NULL, NULL));
    EQUAL(current(f, f->hero, f->health), 60);
    OK(attune_world_set_magnitude_hook(f->world, NULL, NULL));
    OK(attune_effect_apply(f->world, f->hero, tag("Scaled"), &application, NULL, NULL));
    EQUAL(current(f, f->hero, f->health), 50);
}

static void halve_then_add(fixture_t* f) {
    OK(attune_attribute_apply(f->world, f->hero, f->health, ATTUNE_OP_MULTIPLY, 0.5));
    OK(hurt(f, f->hero, -1));
    EQUAL(current(f, f->hero, f->health), 100);
}

static void writes_follow_the_outer_write_in_order(fixture_t* f) {
    inside_hook(f, halve_then_add);
    EQUAL(current(f, f->hero, f->health), 41);
}

/* The arrays are overwritten before the deferred writes run. */
static void apply_from_the_stack(fixture_t* f) {
    uint64_t effect = 7;
    uint32_t outcome;
    attune_named_value_t bonus = {tag("Bonus"), 6};
    attune_application_t application = {sizeof application, 1, 0, 1, &bonus, 0, 0};
    OK(attune_effect_apply(f->world, f->other, tag("Gift"), &application, &effect, &outcome));
    CHECK(effect == 0 && outcome == ATTUNE_OUTCOME_DEFERRED);
    bonus.value = 0;

    attune_condition_t awake = {.tag = tag("State.Asleep"), .test = ATTUNE_TEST_NOT_EXISTS};
    attune_lasting_desc_t haste = {.size = sizeof haste, .attribute = f->speed, .magnitude = 5, .ticks = 10};
    haste.ongoing = &awake;
    haste.ongoing_count = 1;
    OK(attune_effect_apply_lasting(f->world, f->other, &haste, NULL, &outcome));
    EQUAL(outcome, ATTUNE_OUTCOME_DEFERRED);
    awake.test = ATTUNE_TEST_EXISTS;

    OK(attune_ability_activate(f->world, f->hero, tag("Bolt"), f->other, NULL, &outcome));
    EQUAL(outcome, ATTUNE_OUTCOME_DEFERRED);
}

static void deferred_writes_keep_their_own_copies(fixture_t* f) {
    load(f->world, "{'effects': [{'name': 'Gift', 'modifiers': [{'attribute': 'Mana', 'magnitude': 'value.Bonus'}]}]}");
    inside_hook(f, apply_from_the_stack);
    EQUAL(current(f, f->other, f->mana), 56);
    EQUAL(current(f, f->other, f->speed), 15);
    EQUAL(current(f, f->other, f->health), 90);
}

static void ask_the_impossible(fixture_t* f) {
    uint64_t actor;
    FAILS(hurt(f, 0, 1), INVALID_ACTOR, "");
    FAILS(hurt(f, f->other, NAN), INVALID_ARGUMENT, "NaN");
    FAILS(attune_attribute_apply(f->world, f->other, tag("Helth"), ATTUNE_OP_ADD, 1), UNKNOWN_NAME, "Helth");
    FAILS(attune_effect_apply(f->world, f->other, tag("Poisen"), NULL, NULL, NULL), UNKNOWN_NAME, "Poisen");
    FAILS(attune_effect_remove(f->world, 1, 0), INVALID_EFFECT, "");
    FAILS(attune_world_step(f->world, 1, NULL), IN_HOOK, "hook");
    FAILS(attune_actor_spawn(f->world, 0, &actor), IN_HOOK, "hook");
    FAILS(attune_world_set_pre_change_hook(f->world, NULL, NULL, 0), IN_HOOK, "hook");
    FAILS(attune_world_set_log_callback(f->world, NULL, NULL), IN_HOOK, "hook");
}

static void bad_calls_fail_at_once_and_spare_the_outer_write(fixture_t* f) {
    inside_hook(f, ask_the_impossible);
    EQUAL(current(f, f->hero, f->health), 80);
}

static void despawn_hero(fixture_t* f) { OK(attune_actor_despawn(f->world, f->hero)); }

static void a_hook_may_despawn_its_actor(fixture_t* f) {
    inside_hook(f, despawn_hero);
    EQUAL(world_info(f->world).actors, 1);
}

static double follow_the_maximum(void* user, uint64_t world, uint64_t actor, uint64_t attribute, double attempted) {
    fixture_t* f = user;
    if (attribute == f->speed) {
        OK(attune_attribute_adjust_for_max_change(world, actor, f->health, f->speed, attempted, 0));
    }
    return attempted;
}

static void a_max_change_inside_the_hook_uses_the_old_maximum(fixture_t* f) {
    OK(attune_attribute_adjust_for_max_change(f->world, f->hero, f->health, f->speed, 100, ATTUNE_ADJUST_DELTA));
    EQUAL(current(f, f->hero, f->health), 190);
    OK(hurt(f, f->hero, 110));
    OK(attune_world_set_pre_change_hook(f->world, follow_the_maximum, f, 1));
    OK(attune_attribute_apply(f->world, f->hero, f->speed, ATTUNE_OP_ADD, 20));
    CHECK(current(f, f->hero, f->health) == 96 && current(f, f->hero, f->speed) == 120);
}

static void destroy_world(fixture_t* f) {
    double value;
    OK(attune_world_destroy(f->world));
    FAILS(attune_attribute_get(f->world, f->hero, f->health, ATTUNE_FIELD_BASE, &value), INVALID_WORLD, "");
    FAILS(attune_world_destroy(f->world), INVALID_WORLD, "");
}

static void count_event(void* user, uint64_t world, const attune_event_t* event) {
    (void)world, (void)event;
    ++*(uint32_t*)user;
}

static void a_hook_may_destroy_the_world(fixture_t* f) {
    visit_t visit = {f, destroy_world, 0};
    uint32_t events = 0;
    subscribe(f, ATTUNE_EVENT_ATTRIBUTE_CHANGED, 0, count_event, &events);
    OK(attune_world_set_pre_change_hook(f->world, act_once, &visit, 1));
    OK(attune_attribute_apply_all(f->world, f->health, ATTUNE_OP_ADD, -1, NULL));
    CHECK(visit.calls == 1 && events == 0);
    FAILS(hurt(f, f->hero, 1), INVALID_WORLD, "");
    *f = fixture_create(NULL);
    OK(hurt(f, f->hero, 1));
    EQUAL(current(f, f->hero, f->health), 99);
}

static uint64_t former_world;

static void use_the_former_world(fixture_t* f) {
    (void)f;
    FAILS(attune_world_step(former_world, 1, NULL), INVALID_WORLD, "");
    FAILS(attune_world_destroy(former_world), INVALID_WORLD, "");
}

static void a_stale_handle_to_the_locked_slot_does_not_deadlock(fixture_t* f) {
    former_world = f->world;
    OK(attune_world_destroy(f->world));
    *f = fixture_create(NULL);
    inside_hook(f, use_the_former_world);
}

static void call_back_into_the_first(void* user, uint64_t world, const attune_event_t* event) {
    fixture_t* first = user;
    (void)world, (void)event;
    OK(hurt(first, first->other, current(first, first->hero, first->health) / 4));
}

static void use_a_second_world(fixture_t* f) {
    fixture_t second = fixture_create(NULL);
    subscribe(&second, ATTUNE_EVENT_ATTRIBUTE_CHANGED, 0, call_back_into_the_first, f);
    OK(hurt(&second, second.hero, 1));
    EQUAL(current(&second, second.hero, second.health), 99);
    OK(attune_world_destroy(second.world));
}

static void another_world_is_written_at_once_and_may_call_back(fixture_t* f) {
    inside_hook(f, use_a_second_world);
    EQUAL(current(f, f->other, f->health), 75);
}

static double change_again(void* user, uint64_t world, uint64_t actor, uint64_t attribute, double attempted) {
    (void)user;
    OK(attune_attribute_apply(world, actor, attribute, ATTUNE_OP_ADD, 1));
    return attempted;
}

static void a_hook_that_feeds_itself_stops_at_the_limit(fixture_t* f) {
    OK(attune_world_set_pre_change_hook(f->world, change_again, NULL, 1));
    FAILS(attune_attribute_apply(f->world, f->hero, f->speed, ATTUNE_OP_ADD, 1), CASCADE_LIMIT, "64");
    CHECK(current(f, f->hero, f->speed) > 11);
}

void hook_tests(void) {
    RUN(the_pre_change_hook_decides_for_hooked_actors);
    RUN(the_magnitude_hook_reads_the_instigator);
    RUN(writes_follow_the_outer_write_in_order);
    RUN(deferred_writes_keep_their_own_copies);
    RUN(bad_calls_fail_at_once_and_spare_the_outer_write);
    RUN(a_hook_may_despawn_its_actor);
    RUN(a_max_change_inside_the_hook_uses_the_old_maximum);
    RUN(a_hook_may_destroy_the_world);
    RUN(a_stale_handle_to_the_locked_slot_does_not_deadlock);
    RUN(another_world_is_written_at_once_and_may_call_back);
    RUN(a_hook_that_feeds_itself_stops_at_the_limit);
}
