#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

static const char DEFINITIONS[] =
    "{'attributes': ["
    "  {'name': 'Health', 'type': 'f32', 'min': 0, 'max': 1000, 'pool': true},"
    "  {'name': 'Mana', 'type': 'integral', 'min': -5, 'max': 200},"
    "  {'name': 'Speed', 'type': 'f64'}],"
    " 'effects': ["
    "  {'name': 'Strike', 'modifiers': [{'attribute': 'Health', 'magnitude': '-10 * level'}]},"
    "  {'name': 'Scaled', 'magnitude_hook': true, 'modifiers': [{'attribute': 'Health', 'magnitude': -10}]},"
    "  {'name': 'Poison', 'tags': ['Effect.Poison'], 'duration': {'seconds': 5}, 'period': {'seconds': 1},"
    "   'modifiers': [{'attribute': 'Health', 'magnitude': -4}], 'granted_tags': ['State.Poisoned'],"
    "   'stacking': {'limit': 3}}],"
    " 'abilities': ["
    "  {'name': 'Bolt', 'costs': [{'attribute': 'Mana', 'amount': 20}], 'cooldown': {'duration': {'seconds': 2}},"
    "   'payloads': [{'effect': 'Strike', 'to': 'other'}]},"
    "  {'name': 'Prayer', 'cast_time': {'seconds': 3}}],"
    " 'damage_pipeline': [{'do': {'absorb': 'Mana'}}, {'do': {'drain': 'Health'}}],"
    " 'profiles': ["
    "  {'name': 'Hero', 'values': {'Health': 100, 'Mana': 50, 'Speed': 10}, 'abilities': ['Bolt', 'Prayer']}]}";

static const char* running = "";
static int tests_run;

static void stop(const char* file, int line) {
    fprintf(stderr, "  at %s:%d, in %s\n", file, line, running);
    exit(EXIT_FAILURE);
}

void check(int holds, const char* text, const char* file, int line) {
    if (!holds) {
        fprintf(stderr, "not true: %s\n", text);
        stop(file, line);
    }
}

void check_equal(double actual, double expected, const char* text, const char* file, int line) {
    if (actual != expected) {
        fprintf(stderr, "%s is %.17g, not %.17g\n", text, actual, expected);
        stop(file, line);
    }
}

void check_status(int32_t actual, int32_t expected, const char* cause, const char* text, const char* file, int line) {
    if (actual != expected || (actual != ATTUNE_OK && !strstr(attune_last_error(), cause))) {
        fprintf(stderr, "%s\n  gave %d \"%s\",\n  not %d \"%s\"\n", text, (int)actual,
                actual == ATTUNE_OK ? "" : attune_last_error(), (int)expected, cause);
        stop(file, line);
    }
}

uint64_t tag(const char* name) {
    uint64_t id = 0;
    OK(attune_tag_from_name(name, (uint32_t)strlen(name), &id));
    return id;
}

int32_t try_load(uint64_t world, const char* json) {
    size_t length = strlen(json);
    uint8_t* bytes = malloc(length);
    CHECK(bytes != NULL);
    for (size_t i = 0; i < length; i++) {
        bytes[i] = (uint8_t)(json[i] == '\'' ? '"' : json[i]);
    }
    int32_t status = attune_definitions_load(world, bytes, (uint32_t)length);
    free(bytes);
    return status;
}

void load(uint64_t world, const char* json) { OK(try_load(world, json)); }

fixture_t fixture_create(const attune_world_options_t* options) {
    fixture_t f = {.health = tag("Health"), .mana = tag("Mana"), .speed = tag("Speed")};
    OK(attune_world_create(options, &f.world));
    load(f.world, DEFINITIONS);
    OK(attune_actor_spawn(f.world, tag("Hero"), &f.hero));
    OK(attune_actor_spawn(f.world, tag("Hero"), &f.other));
    return f;
}

void run(void (*test)(fixture_t* f), const char* name) {
    running = name;
    attune_world_options_t options = {.size = sizeof options, .score_slots = 2, .ticks_per_second = 10};
    fixture_t f = fixture_create(&options);
    test(&f);
    int32_t status = attune_world_destroy(f.world);
    CHECK(status == ATTUNE_OK || status == ATTUNE_ERROR_INVALID_WORLD);
    tests_run++;
}

int finish(void) {
    printf("%d tests passed\n", tests_run);
    return tests_run > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

double current(const fixture_t* f, uint64_t actor, uint64_t attribute) {
    double value = NAN;
    OK(attune_attribute_get(f->world, actor, attribute, ATTUNE_FIELD_CURRENT, &value));
    return value;
}

int32_t hurt(const fixture_t* f, uint64_t actor, double amount) {
    return attune_attribute_apply(f->world, actor, f->health, ATTUNE_OP_ADD, -amount);
}

uint32_t has_status(const fixture_t* f, uint64_t actor, const char* name) {
    uint32_t has = 2;
    OK(attune_tag_has(f->world, actor, ATTUNE_SET_STATUS, tag(name), ATTUNE_MATCH_EXACT, &has));
    return has;
}

attune_world_info_t world_info(uint64_t world) {
    attune_world_info_t info = {.size = sizeof info};
    OK(attune_world_get_info(world, &info));
    return info;
}

uint64_t world_hash(uint64_t world) {
    uint64_t hash = 0;
    OK(attune_world_hash(world, &hash));
    return hash;
}

uint64_t subscribe(const fixture_t* f, uint32_t kinds, uint64_t actor, attune_event_callback_t callback, void* user) {
    attune_filter_t filter = {.size = sizeof filter, .kinds = kinds, .actor = actor};
    uint64_t subscription = 0;
    OK(attune_event_subscribe(f->world, &filter, callback, user, &subscription));
    return subscription;
}

void score_at_length(const fixture_t* f) {
    attune_consideration_t healthy[32];
    for (uint32_t i = 0; i < COUNT(healthy); i++) {
        healthy[i] = (attune_consideration_t){.attribute = f->health, .curve = {.max = 200, .p0 = 1}, .weight = 1};
    }
    OK(attune_ai_score(f->world, 0, 0, NULL, healthy, COUNT(healthy), ATTUNE_AGGREGATE_WEIGHTED_SUM));
}
