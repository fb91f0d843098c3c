/* Making, playing and checking worlds. */
#include "fuzz.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void broken(const char* promise, const char* file, int line) {
    fprintf(stderr, "%s:%d: not true: %s\nlast error: %s\n", file, line, promise, attune_last_error());
    abort();
}

int32_t survive(int32_t status) {
    REQUIRE(status != ATTUNE_ERROR_PANIC);
    return status;
}

bool is_refusal(int32_t status) { return survive(status) != ATTUNE_OK && status != ATTUNE_ERROR_CASCADE_LIMIT; }

uint64_t create_world(bool client) {
    attune_world_options_t options = {
        .size = sizeof options, .score_slots = 2, .ticks_per_second = 4, .client = client, .threads = 1};
    attune_filter_t everything = {.size = sizeof everything, .kinds = ALL_EVENTS};
    uint64_t world, subscription;
    MUST(attune_world_create(&options, &world));
    MUST(attune_event_subscribe(world, &everything, NULL, NULL, &subscription));
    return world;
}

void define_world(uint64_t world) {
    static uint8_t json[8192];
    static size_t size;
    if (size == 0) {
        FILE* file = fopen("tests/fuzz/world.json", "rb");
        REQUIRE(file != NULL);
        size = fread(json, 1, sizeof json, file);
        fclose(file);
    }
    MUST(attune_definitions_load(world, json, (uint32_t)size));
}

uint64_t create_defined_world(bool client) {
    uint64_t world = create_world(client);
    define_world(world);
    return world;
}

uint64_t hash_of(uint64_t world) {
    uint64_t hash;
    MUST(attune_world_hash(world, &hash));
    return hash;
}

typedef struct names {
    uint64_t items[16];
    uint32_t count;
} names_t;

static names_t first_names(uint64_t world, uint32_t kind) {
    names_t names;
    MUST(attune_definitions_list(world, kind, names.items, COUNT(names.items), &names.count));
    names.count = names.count < COUNT(names.items) ? names.count : COUNT(names.items);
    return names;
}

void populate(uint64_t world) {
    uint64_t first = 0, last = 0;
    uint32_t outcome;
    survive(attune_actor_spawn(world, 0, &first));
    last = first;
    names_t profiles = first_names(world, ATTUNE_DEFINITION_PROFILE);
    for (uint32_t i = 0; i < profiles.count; i++) {
        survive(attune_actor_spawn(world, profiles.items[i], &last));
    }
    names_t abilities = first_names(world, ATTUNE_DEFINITION_ABILITY);
    for (uint32_t i = abilities.count; i-- > 0;) {
        survive(attune_tag_add(world, last, ATTUNE_SET_ABILITY, abilities.items[i]));
        survive(attune_ability_activate(world, last, abilities.items[i], first, NULL, &outcome));
    }
    names_t effects = first_names(world, ATTUNE_DEFINITION_EFFECT);
    attune_application_t application = {.size = sizeof application, .instigator = last, .level = 2};
    for (uint32_t i = 0; i < 2 * effects.count; i++) {
        survive(attune_effect_apply(world, first, effects.items[i / 2], &application, NULL, NULL));
    }
}

void play(uint64_t world, bytes_t script) {
    player_t player = {.world = world, .script = script};
    while (player.script.size > 0) {
        survive(pick_below(&player, 4) == 3 ? call_read(&player) : call_write(&player));
    }
}

size_t random_script(uint8_t* data, size_t capacity, uint32_t seed) {
    size_t size = capacity < 600 ? capacity : 600;
    uint64_t state = seed;
    for (size_t i = 0; i < size; i++) {
        state = state * 6364136223846793005u + 1442695040888963407u;
        data[i] = (uint8_t)(state >> 56);
    }
    return size;
}

void play_randomly(uint64_t world, uint32_t seed, size_t length) {
    uint8_t script[600];
    play(world, (bytes_t){script, random_script(script, length, seed)});
}

static void check_values(uint64_t world, uint64_t actor, bool capped) {
    attune_attribute_value_t values[16];
    uint32_t count;
    MUST(attune_attribute_list(world, actor, values, COUNT(values), &count));
    for (uint32_t i = 0; i < count && i < COUNT(values); i++) {
        double value = values[i].value, base, min, max;
        MUST(attune_attribute_get(world, actor, values[i].attribute, ATTUNE_FIELD_BASE, &base));
        MUST(attune_attribute_get(world, actor, values[i].attribute, ATTUNE_FIELD_MIN, &min));
        MUST(attune_attribute_get(world, actor, values[i].attribute, ATTUNE_FIELD_MAX, &max));
        REQUIRE(isfinite(value) && isfinite(base) && !isnan(min) && !isnan(max));
        REQUIRE(!capped || (value >= min && value <= fmax(min, max)));
    }
}

static void check_own_save(uint64_t world) {
    static uint8_t save[1 << 20];
    uint32_t size;
    uint64_t before = hash_of(world);
    MUST(attune_world_save(world, save, sizeof save, &size));
    if (size > sizeof save) {
        return;
    }
    /* Effects that suspend each other without end were stopped in mid-flip, and a load sets them off again. */
    int32_t status = attune_world_load(world, save, size);
    if (status != ATTUNE_ERROR_CASCADE_LIMIT) {
        MUST(status);
        REQUIRE(hash_of(world) == before);
    }
}

void check_world(uint64_t world) {
    attune_world_info_t info = {.size = sizeof info};
    uint64_t actors[8];
    uint32_t count;
    MUST(attune_world_get_info(world, &info));
    MUST(attune_actor_list(world, actors, COUNT(actors), &count));
    REQUIRE(count == info.actors);
    for (uint32_t i = 0; i < count && i < COUNT(actors); i++) {
        check_values(world, actors[i], !info.client);
    }
    if (!info.client) {
        check_own_save(world);
    }
}

void keep_using(uint64_t world) {
    survive(attune_world_step(world, 3, NULL));
    play_randomly(world, (uint32_t)hash_of(world), 150);
    survive(attune_world_step(world, 12, NULL));
    check_world(world);
}
