/* Saves of worlds and of actors. The input is what lies between a save's header and its checksum. */
#include "../fuzz.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { MARK_AND_VERSION = 8, HEADER = 12, CHECKSUM = 8 };

/* A little-endian machine writes the length and the checksum as the format has them. */
static uint8_t* seal(bytes_t contents, uint32_t size) {
    uint8_t* save = malloc(size);
    memcpy(save, "ATTUNE\1", MARK_AND_VERSION);
    memcpy(save + MARK_AND_VERSION, &size, sizeof size);
    memcpy(save + HEADER, contents.data, contents.size);
    uint64_t checksum = XXH3_64bits(save, size - CHECKSUM);
    memcpy(save + size - CHECKSUM, &checksum, CHECKSUM);
    return save;
}

static void run(bytes_t input) {
    uint32_t size = (uint32_t)input.size + HEADER + CHECKSUM;
    uint8_t* save = seal(input, size);
    uint64_t world = create_defined_world(false), actor;
    MUST(attune_actor_spawn(world, 0, &actor));
    uint64_t before = hash_of(world);
    REQUIRE(input.size == 0 || survive(attune_world_load(world, input.data, (uint32_t)input.size)) != ATTUNE_OK);
    if (is_refusal(attune_world_load(world, save, size)) && is_refusal(attune_actor_load(world, actor, save, size))) {
        REQUIRE(!strstr(attune_last_error(), "its checksum does not match"));
        REQUIRE(hash_of(world) == before);
    } else {
        keep_using(world);
    }
    free(save);
    MUST(attune_world_destroy(world));
}

static size_t invent(uint8_t* data, size_t capacity, uint32_t seed) {
    uint64_t world = create_defined_world(false), actor = 0;
    uint32_t size = 0;
    populate(world);
    play_randomly(world, seed, seed % 300);
    MUST(attune_actor_at_slot(world, seed % 3, &actor));
    MUST(actor && seed % 5 < 2 ? attune_actor_save(world, actor, data, (uint32_t)capacity, &size)
                               : attune_world_save(world, data, (uint32_t)capacity, &size));
    MUST(attune_world_destroy(world));
    if (size > capacity) {
        return 0;
    }
    memmove(data, data + HEADER, size - HEADER - CHECKSUM);
    return size - HEADER - CHECKSUM;
}

const target_t SAVE = {"save", run, invent};
