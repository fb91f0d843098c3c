/* Rollback netcode in miniature. The opponent's input arrives late, so each frame guesses it, and goes back and replays
 * when the guess was wrong. The result is checked against a machine that had every input on time. */
#include "support.h"
#include <inttypes.h>
#include <stdio.h>

enum { FRAMES = 150, LATENCY = 4, RING = LATENCY + 1, LOCAL = 0, REMOTE = 1 };

static const char RULES[] =
    "{ \"attributes\": [{ \"name\": \"Health\", \"min\": 0, \"max\": 100, \"initial\": 100 }],"
    "  \"effects\": [{ \"name\": \"Bleed\", \"duration\": { \"seconds\": 1 }, \"period\": { \"seconds\": 0.25 },"
    "                \"modifiers\": [{ \"attribute\": \"Health\", \"magnitude\": -5 }] }],"
    "  \"abilities\": [{ \"name\": \"Slash\", \"cooldown\": { \"duration\": { \"seconds\": 1 } }, \"cue\": \"Swoosh\","
    "                  \"payloads\": [{ \"effect\": \"Bleed\", \"to\": \"other\" }] }],"
    "  \"profiles\": [{ \"name\": \"Duellist\", \"abilities\": [\"Slash\"] }] }";

typedef struct {
    uint64_t world, players[2];
    uint64_t snapshots[RING]; /* Frame n begins from snapshots[n % RING]. */
    uint32_t frame;
} Game;

/* Stands in for the two controllers. */
static bool presses_slash(int player, uint32_t frame) {
    return player == LOCAL ? frame == 12 : frame == 10 || frame == 80;
}

static Game start(void) {
    Game game = {0};
    check(attune_world_create(NULL, &game.world));
    check(attune_definitions_load(game.world, (const uint8_t*)RULES, sizeof RULES - 1));
    check(attune_actor_spawn_batch(game.world, tag("Duellist"), game.players, 2));
    for (int i = 0; i < RING; i++)
        check(attune_snapshot_create(game.world, &game.snapshots[i]));
    return game;
}

/* The opponent's input is known for the frames before `confirmed`. For the rest, the guess is no press. */
static void play_frame(Game* game, uint32_t confirmed) {
    check(attune_snapshot_capture(game->world, game->snapshots[game->frame % RING]));
    uint32_t outcome;
    for (int player = LOCAL; player <= REMOTE; player++)
        if ((player == LOCAL || game->frame < confirmed) && presses_slash(player, game->frame))
            check(attune_ability_activate(game->world, game->players[player], tag("Slash"), game->players[1 - player],
                                          NULL, &outcome));
    check(attune_world_step(game->world, 1, NULL));
    game->frame++;
}

static void replay_from(Game* game, uint32_t late_frame) {
    uint32_t present = game->frame;
    printf("frame %" PRIu32 ": the opponent pressed at frame %" PRIu32 "; replaying\n", present, late_frame);
    check(attune_snapshot_restore(game->world, game->snapshots[late_frame % RING]));
    for (game->frame = late_frame; game->frame < present;)
        play_frame(game, late_frame + 1);
}

/* The local player's slash is replayed too, but its cue does not come here a second time. */
static void show_cue(void* user, uint64_t world, const attune_event_t* event) {
    const Game* game = user;
    (void)world;
    printf("  swoosh: %s, tick %" PRIu64 "\n", event->actor == game->players[LOCAL] ? "us" : "them", event->tick);
}

int main(void) {
    Game ours = start(), on_time = start();
    attune_filter_t cues = {.size = sizeof cues, .kinds = ATTUNE_EVENT_CUE};
    uint64_t subscription;
    check(attune_event_subscribe(ours.world, &cues, show_cue, &ours, &subscription));

    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        if (frame >= LATENCY && presses_slash(REMOTE, frame - LATENCY))
            replay_from(&ours, frame - LATENCY);
        play_frame(&ours, 0);
        play_frame(&on_time, FRAMES);
    }

    double health[2];
    uint64_t our_hash, their_hash;
    check(attune_attribute_get_batch(ours.world, ours.players, 2, tag("Health"), ATTUNE_FIELD_CURRENT, health));
    check(attune_world_hash(ours.world, &our_hash));
    check(attune_world_hash(on_time.world, &their_hash));
    printf("Health is %g and %g; the hashes %s\n", health[LOCAL], health[REMOTE],
           our_hash == their_hash ? "match" : "differ");
    check(attune_world_destroy(on_time.world));
    return attune_world_destroy(ours.world);
}
