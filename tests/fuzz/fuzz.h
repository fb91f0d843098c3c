/* What the fuzz targets share. A broken promise aborts, which is what libFuzzer looks for. */
#ifndef FUZZ_H
#define FUZZ_H

#include "attune.h"

#include <stdbool.h>
#include <stddef.h>

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))
#define REQUIRE(condition) ((condition) ? (void)0 : broken(#condition, __FILE__, __LINE__))
#define ALL_EVENTS (2 * ATTUNE_EVENT_ABILITY_ENDED - 1)
#define MUST(call) REQUIRE((call) == ATTUNE_OK)

typedef struct bytes {
    const uint8_t* data;
    size_t size;
} bytes_t;

/* One target. `invent` writes a valid input for the fuzzer to start from, and gives its size; it may be null. */
typedef struct target {
    const char* name;
    void (*run)(bytes_t input);
    size_t (*invent)(uint8_t* data, size_t capacity, uint32_t seed);
} target_t;

extern const target_t DEFINITIONS, FORMULA, SAVE, SNAPSHOT, DELTA, ACK, CALLS;

/* Makes calls on a world as a script of bytes says. Past its end, a script reads as zeros. */
typedef struct player {
    uint64_t world;
    bytes_t script;
    uint64_t subscriptions[4], snapshots[3];
    /* How many more calls its callbacks and hooks may make. */
    uint32_t reentries;
    uint32_t hook_calls;
    uint8_t save[8192];
    uint32_t save_size;
} player_t;

/* pick.c: arguments that are mostly right, and sometimes stale, forged, null or absurd. */
uint8_t pick_byte(player_t* p);
uint32_t pick_below(player_t* p, uint32_t bound);
uint32_t pick_enum(player_t* p, uint32_t members);
double pick_number(player_t* p);
uint64_t pick_ticks(player_t* p);
uint64_t pick_tag(player_t* p);
uint64_t pick_defined(player_t* p, uint32_t kind);
uint64_t pick_attribute(player_t* p);
uint64_t pick_actor(player_t* p);
uint64_t pick_effect(player_t* p);
attune_condition_t pick_condition(player_t* p);
attune_ability_desc_t pick_ability(player_t* p, const attune_condition_t* requirement);

/* Each makes one call and gives its status. A write depends only on the script and the world's state. */
int32_t call_write(player_t* p);
int32_t call_read(player_t* p);
int32_t call_setup(player_t* p);

/* world.c */
_Noreturn void broken(const char* promise, const char* file, int line);
/* Passes on any status but a panic. */
int32_t survive(int32_t status);
/* Whether a call that gave this status promises to have changed nothing. */
bool is_refusal(int32_t status);
uint64_t create_world(bool client);
/* Loads world.json. */
void define_world(uint64_t world);
uint64_t create_defined_world(bool client);
uint64_t hash_of(uint64_t world);
/* Spawns an actor of each profile, and tries each effect and ability. */
void populate(uint64_t world);
/* Makes writes and reads until the script ends. */
void play(uint64_t world, bytes_t script);
size_t random_script(uint8_t* data, size_t capacity, uint32_t seed);
void play_randomly(uint64_t world, uint32_t seed, size_t length);
/* Every value is finite and inside its caps, and the world's own save brings back the same state. */
void check_world(uint64_t world);
/* Plays on in a world that has just read something, and checks it. */
void keep_using(uint64_t world);

#endif
