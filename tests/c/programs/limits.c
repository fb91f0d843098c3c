/* Input past a limit is refused, under a cap on memory and processor time. Passing a cap ends the program. */
#define _GNU_SOURCE
#include "../harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { MEMORY_CAP = 1 << 30, SECONDS_CAP = 20, LIST = 4096, FILE_BYTES = 32 << 20 };

/* Loads `head`, then `count` of `entry` with commas between, then `tail`. An entry may use %d for its place. */
static int32_t load_list(uint64_t world, const char* head, const char* entry, int count, const char* tail) {
    char* json;
    size_t size;
    FILE* file = open_memstream(&json, &size);
    fputs(head, file);
    for (int place = 0; place < count; place++) {
        fputs(place > 0 ? "," : "", file);
        fprintf(file, entry, place);
    }
    fputs(tail, file);
    fclose(file);
    int32_t status = try_load(world, json);
    free(json);
    return status;
}

static int32_t create(attune_world_options_t options) {
    uint64_t world;
    options.size = sizeof options;
    int32_t status = attune_world_create(&options, &world);
    return status == ATTUNE_OK ? attune_world_destroy(world) : status;
}

static void absurd_options_are_errors(fixture_t* f) {
    (void)f;
    FAILS(create((attune_world_options_t){.capacity = UINT32_MAX}), LIMIT, "limit of 16777216");
    FAILS(create((attune_world_options_t){.score_slots = UINT32_MAX}), LIMIT, "limit of 4096");
    FAILS(create((attune_world_options_t){.ticks_per_second = UINT32_MAX}), LIMIT, "limit of 1000000");
    OK(create((attune_world_options_t){.threads = UINT32_MAX}));
}

static void columns_that_do_not_fit_are_errors(fixture_t* f) {
    (void)f;
    attune_world_options_t options = {.size = sizeof options, .capacity = 1 << 24};
    const char *head = "{'attributes': [", *entry = "{'name': 'A%d', 'type': 'f64'}";
    uint64_t world, snapshot;
    OK(attune_world_create(&options, &world));
    FAILS(load_list(world, head, entry, 33, "]}"), INVALID_DEFINITION, "limit of 536870912");
    FAILS(load_list(world, head, entry, 32, "]}"), INVALID_DEFINITION, "no memory");
    OK(load_list(world, head, entry, 4, "]}"));
    OK(attune_snapshot_create(world, &snapshot));
    FAILS(attune_snapshot_capture(world, snapshot), LIMIT, "no memory");
    OK(attune_world_destroy(world));
}

static void a_small_save_of_a_vast_world_is_refused(fixture_t* f) {
    static uint64_t crowd[100000];
    static uint8_t save[1 << 20];
    uint32_t len;
    uint64_t bare;
    OK(attune_world_create(&(attune_world_options_t){.size = sizeof(attune_world_options_t), .ticks_per_second = 10},
                           &bare));
    OK(attune_actor_spawn_batch(bare, 0, crowd, COUNT(crowd)));
    OK(attune_world_save(bare, save, sizeof save, &len));
    OK(attune_world_destroy(bare));
    OK(load_list(f->world, "{'attributes': [", "{'name': 'A%d'}", 4000, "]}"));
    FAILS(attune_world_load(f->world, save, len), LIMIT, "no memory");
}

/* No byte of these may be read: the length alone is past the limit. */
static void oversized_files_are_not_read(fixture_t* f) {
    const uint8_t byte = 0;
    uint64_t id;
    FAILS(attune_definitions_load(f->world, &byte, FILE_BYTES + 1), LIMIT, "limit of 33554432");
    FAILS(attune_world_load(f->world, &byte, (1 << 30) + 1), LIMIT, "limit of 1073741824");
    FAILS(attune_actor_load(f->world, f->hero, &byte, (1 << 30) + 1), LIMIT, "limit of 1073741824");
    char name[513];
    memset(name, 'a', sizeof name);
    FAILS(attune_tag_from_name(name, sizeof name, &id), LIMIT, "limit of 512");
    for (int dot = 1; dot < 65; dot += 2) {
        name[dot] = '.';
    }
    FAILS(attune_tag_from_name(name, 65, &id), LIMIT, "limit of 32");
}

static void files_that_would_swell_are_refused(fixture_t* f) {
    static const struct {
        const char *head, *entry;
        int count;
        const char *tail, *cause;
    } FILES[] = {
        {"{'effects': [", "{'name':'E'}", 2000000, "]}", "limit of 262144"},
        {"{'attributes': [", "{'name':'A%d'}", 5000, "]}", "limit of 4096"},
        {"{'abilities': [{'name': 'A', 'payloads': [", "{}", 10000000, "]}]}", "limit of 4096"},
        {"{'effects': [{'name': 'E', 'chance': [", "0", 15000000, "]}]}", "limit of 4096"},
        {"{'curves': [{'name': 'C', 'points': [", "[%d,0]", LIST + 1, "]}]}", "limit of 4096"},
        {"{'profiles': [{'name': 'P', 'values': {", "'A%d':0", 1000000, "}}]}", "limit of 4096"},
        {"{'effects': ", "[[0", 1000000, "", "recursion limit"},
        {"{'effects': [{'name': 'E', 'chance': 'min(", "1", 1000000, ")'}]}", "4096 characters"},
        {"{'effects': [{'name': 'E', 'chance': '", "min(1", 100, "'}]}", "32 levels"},
        {"{'effects': [{'name': 'E', 'parent': 'E'}", "", 0, "]}", "32 deep"},
        {"{'effects': [{'name': 'E', 'duration': 'infinite', 'period': {'ticks': 1e-9}}", "", 0, "]}", "1/64"},
        {"{'effects': [{'name': 'E', 'duration': {'ticks': 1}, 'stacking': {'expiry': 'own_timers', 'limit': 4097}}",
         "", 0, "]}", "limit of 4096"},
        {"{'profiles': [{'name': 'P', 'triggers': [", "{'attribute':'Mana','when':'equal','threshold':%d,'event':'E'}",
         LIST, "]}]}", "limit of 256"},
    };
    for (uint32_t i = 0; i < COUNT(FILES); i++) {
        FAILS(load_list(f->world, FILES[i].head, FILES[i].entry, FILES[i].count, FILES[i].tail), INVALID_DEFINITION,
              FILES[i].cause);
    }
    OK(load_list(f->world, "{'profiles': [{'name': 'Big', 'tags': [", "'T%d'", LIST, "]}]}"));
    FAILS(load_list(f->world, "{'profiles': [", "{'name':'P%d','extends':['Big']}", 200000, "]}"), INVALID_DEFINITION,
          "limit of 1048576");
}

static void long_lists_in_calls_are_refused(fixture_t* f) {
    static attune_condition_t conditions[LIST + 1];
    static attune_attribute_value_t values[LIST + 1];
    static attune_named_value_t named[LIST + 1];
    static attune_consideration_t considerations[LIST + 1];
    static uint64_t tags[LIST + 1];
    attune_application_t application = {sizeof application, COUNT(named), 0, 1, named, 0, 0};
    uint32_t count;
    FAILS(attune_condition_count(f->world, conditions, COUNT(conditions), &count), LIMIT, "limit of 4096");
    FAILS(attune_attribute_restore(f->world, f->hero, values, COUNT(values)), LIMIT, "limit of 4096");
    FAILS(attune_effect_apply(f->world, f->hero, tag("Strike"), &application, NULL, NULL), LIMIT, "limit of 4096");
    FAILS(attune_ai_score(f->world, 0, 0, NULL, considerations, COUNT(considerations), 0), LIMIT, "limit of 4096");
    FAILS(attune_damage_deal(f->world, 0, f->hero, 1, tags, COUNT(tags), NULL), LIMIT, "limit of 4096");
}

static void time_has_a_limit(fixture_t* f) {
    FAILS(attune_world_step(f->world, UINT64_MAX, NULL), LIMIT, "limit of 4294967296");
    FAILS(attune_world_advance_seconds(f->world, 1e300, NULL), LIMIT, "limit of 4294967296");
    OK(attune_effect_apply(f->world, f->hero, tag("Poison"), NULL, NULL, NULL));
    OK(attune_world_step(f->world, 1ull << 32, NULL));
}

static void worlds_snapshots_and_peers_run_out(fixture_t* f) {
    static uint64_t worlds[(1 << 14) - 1];
    uint64_t handle;
    for (int i = 0; i < 4096; i++) {
        OK(attune_snapshot_create(f->world, &handle));
        OK(attune_peer_create(f->world, 0, &handle));
    }
    FAILS(attune_snapshot_create(f->world, &handle), LIMIT, "limit of 4096");
    FAILS(attune_peer_create(f->world, 0, &handle), LIMIT, "limit of 4096");
    for (uint32_t i = 0; i < COUNT(worlds); i++) {
        OK(attune_world_create(NULL, &worlds[i]));
    }
    FAILS(attune_world_create(NULL, &handle), LIMIT, "limit of 16384");
    for (uint32_t i = 0; i < COUNT(worlds); i++) {
        OK(attune_world_destroy(worlds[i]));
    }
}

static void events_that_nobody_drains_stop_piling_up(fixture_t* f) {
    attune_event_t oldest;
    uint32_t written;
    load(f->world, "{'effects': [{'name': 'Run', 'duration': 'infinite', 'period': {'ticks': 1},"
                   " 'modifiers': [{'attribute': 'Speed', 'magnitude': 1}]}]}");
    subscribe(f, ATTUNE_EVENT_ATTRIBUTE_CHANGED, 0, NULL, NULL);
    OK(attune_effect_apply(f->world, f->hero, tag("Run"), NULL, NULL, NULL));
    FAILS(attune_world_step(f->world, 9000000, NULL), CASCADE_LIMIT, "limit of 8388608");
    EQUAL(current(f, f->hero, f->speed), 9000010);
    OK(attune_event_drain(f->world, &oldest, 1, &written));
    EQUAL(oldest.value, 11);
    OK(attune_world_step(f->world, 1, NULL));
}

int main(void) {
    EQUAL(setrlimit(RLIMIT_AS, &(struct rlimit){MEMORY_CAP, MEMORY_CAP}), 0);
    EQUAL(setrlimit(RLIMIT_CPU, &(struct rlimit){SECONDS_CAP, SECONDS_CAP}), 0);
    RUN(absurd_options_are_errors);
    RUN(columns_that_do_not_fit_are_errors);
    RUN(a_small_save_of_a_vast_world_is_refused);
    RUN(oversized_files_are_not_read);
    RUN(files_that_would_swell_are_refused);
    RUN(long_lists_in_calls_are_refused);
    RUN(time_has_a_limit);
    RUN(worlds_snapshots_and_peers_run_out);
    RUN(events_that_nobody_drains_stop_piling_up);
    return finish();
}
