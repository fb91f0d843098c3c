/* A snapshot never leaves the library, so its input is the play around it: a restore must undo any, and replay it. */
#include "../fuzz.h"

enum { DEFINED_ATTRIBUTES = 5 };

static void run(bytes_t input) {
    bytes_t opening = {input.data, input.size / 3}, rest = {input.data + opening.size, input.size - opening.size};
    uint64_t world = create_defined_world(false), early, late;
    MUST(attune_snapshot_create(world, &early));
    MUST(attune_snapshot_create(world, &late));
    populate(world);
    MUST(attune_snapshot_capture(world, late));

    play(world, opening);
    MUST(attune_snapshot_capture(world, early));
    uint64_t at_early = hash_of(world);
    play(world, rest);
    MUST(attune_snapshot_capture(world, late));
    uint64_t at_late = hash_of(world);
    uint32_t attributes;

    MUST(attune_definitions_list(world, ATTUNE_DEFINITION_ATTRIBUTE, NULL, 0, &attributes));
    MUST(attune_snapshot_restore(world, early));
    REQUIRE(hash_of(world) == at_early);
    play(world, rest);
    /* A stat that the script declared stays declared, and the script then picks other attributes. */
    REQUIRE(hash_of(world) == at_late || attributes > DEFINED_ATTRIBUTES);

    MUST(attune_snapshot_restore(world, late));
    REQUIRE(hash_of(world) == at_late);
    check_world(world);
    MUST(attune_world_destroy(world));
}

const target_t SNAPSHOT = {"snapshot", run, random_script};
