/* Any sequence of calls, from callbacks and hooks too. A call that is refused must change nothing. */
#include "../shorthand.h"

static void run(bytes_t input) {
    player_t player = {.script = input, .reentries = 100}, *p = &player;
    attune_world_options_t options = {.size = sizeof options,
                                      .capacity = FLAG ? 0 : ENUM(80),
                                      .score_slots = ENUM(3),
                                      .ticks_per_second = ENUM(8),
                                      .threads = ENUM(3),
                                      .instruction_set = ENUM(3)};
    if (survive(attune_world_create(&options, &W)) != ATTUNE_OK) {
        return;
    }
    define_world(W);
    populate(W);
    uint64_t before = hash_of(W);
    bool was_client = false;
    while (p->script.size > 0) {
        uint32_t kind = pick_below(p, 6), hook_calls = p->hook_calls, reentries = p->reentries;
        int32_t status = survive(kind < 3 ? call_write(p) : kind < 5 ? call_setup(p) : call_read(p));
        attune_world_info_t info = {.size = sizeof info};
        if (survive(attune_world_get_info(W, &info)) == ATTUNE_ERROR_INVALID_WORLD) {
            return;
        }
        was_client |= info.client;
        uint64_t after = hash_of(W);
        bool undisturbed = p->hook_calls == hook_calls && p->reentries == reentries;
        REQUIRE(after == before || !undisturbed || (kind < 5 && !is_refusal(status)));
        before = after;
    }
    p->reentries = 0;
    /* A client's values are the server's word, and need not follow from anything in this world. */
    if (!was_client) {
        check_world(W);
    }
    MUST(attune_world_destroy(W));
}

const target_t CALLS = {"calls", run, random_script};
