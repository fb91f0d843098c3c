/* Definition files, and the formulas in them. */
#include "../fuzz.h"

#include <stdio.h>

/* Gives whether the file was taken. If not, nothing has changed. */
static bool try_load(uint64_t world, const uint8_t* json, size_t size) {
    uint64_t before = hash_of(world);
    bool refused = is_refusal(attune_definitions_load(world, json, (uint32_t)size));
    REQUIRE(!refused || hash_of(world) == before);
    return !refused;
}

/* Loads the file into an empty world, and then over the definitions of a running one. */
static void run_definitions(bytes_t input) {
    uint64_t world = create_world(false);
    if (try_load(world, input.data, input.size)) {
        populate(world);
        keep_using(world);
        uint64_t running = create_defined_world(false);
        populate(running);
        try_load(running, input.data, input.size);
        keep_using(running);
        MUST(attune_world_destroy(running));
    }
    MUST(attune_world_destroy(world));
}

/* Each place offers a formula other names, so each is loaded by itself. */
static void run_formula(bytes_t input) {
    static const char* const PLACES[][2] = {
        {"\"name\":\"Hit\",\"modifiers\":[{\"attribute\":\"Spd\",\"op\":\"multiply\",\"magnitude\":", "}]"},
        {"\"name\":\"Buff\",\"duration\":{\"ticks\":9},\"stacking\":{\"limit\":3},"
         "\"modifiers\":[{\"attribute\":\"Spd\",\"magnitude\":",
         "}]"},
        {"\"name\":\"Wait\",\"duration\":{\"seconds\":", "}"},
    };
    static char json[1 << 16];
    uint64_t world = create_world(false);
    bool loaded = false;
    for (uint32_t i = 0; i < COUNT(PLACES); i++) {
        int size =
            snprintf(json, sizeof json,
                     "{\"attributes\":[{\"name\":\"Str\",\"type\":\"integral\",\"min\":-5,\"max\":200,\"initial\":10},"
                     "{\"name\":\"Hp\",\"pool\":true},{\"name\":\"Spd\",\"type\":\"f64\"}],"
                     "\"curves\":[{\"name\":\"R\",\"points\":[[1,1],[5,2]]}],\"effects\":[{%s\"%.*s\"%s}]}",
                     PLACES[i][0], (int)input.size, input.data, PLACES[i][1]);
        loaded |= (size_t)size < sizeof json && try_load(world, (const uint8_t*)json, (size_t)size);
    }
    if (loaded) {
        populate(world);
        keep_using(world);
    }
    MUST(attune_world_destroy(world));
}

const target_t DEFINITIONS = {"definitions", run_definitions, NULL};
const target_t FORMULA = {"formula", run_formula, NULL};
