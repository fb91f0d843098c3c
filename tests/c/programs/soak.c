/* A million ticks of spawning, effects and rollbacks leave the heap as large as it was. Needs glibc. */
#include "../harness.h"

#include <malloc.h>
#include <stdio.h>

enum { TICKS = 1000000, WARM_UP = TICKS / 10, ACTORS = 32, ROLLBACK_EVERY = 16, ROLLBACK_TICKS = 4 };

static size_t heap_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void count_event(void* user, uint64_t world, const attune_event_t* event) {
    (void)world, (void)event;
    ++*(uint64_t*)user;
}

typedef struct soak {
    fixture_t* f;
    uint64_t hero, poison, bolt, cue, events;
} soak_t;

/* What it does depends only on the tick, so a replay does the same. */
static void play_tick(soak_t* s, uint64_t tick) {
    uint64_t world = s->f->world, oldest, newcomer, target;
    uint32_t outcome;
    OK(attune_actor_at_slot(world, (uint32_t)(tick % ACTORS), &oldest));
    OK(attune_actor_despawn(world, oldest));
    OK(attune_actor_spawn(world, s->hero, &newcomer));
    subscribe(s->f, ATTUNE_EVENT_ATTRIBUTE_CHANGED, newcomer, count_event, &s->events);

    OK(attune_actor_at_slot(world, (uint32_t)(tick * 7 % ACTORS), &target));
    attune_application_t application = {.size = sizeof application, .instigator = newcomer, .level = 1};
    attune_lasting_desc_t haste = {.size = sizeof haste, .attribute = s->f->speed, .magnitude = 1};
    /* Some end soon, and some are filed far ahead and go with their actor. */
    haste.ticks = tick % 2 ? 1 + tick % 9 : 1000000 + tick;
    OK(attune_effect_apply(world, target, s->poison, &application, NULL, NULL));
    OK(attune_effect_apply_lasting(world, target, &haste, NULL, NULL));
    OK(attune_ability_activate(world, newcomer, s->bolt, target, NULL, &outcome));
    OK(attune_cue_emit(world, target, s->cue, 0, 1));
    OK(attune_world_step(world, 1, NULL));
}

static void play(soak_t* s, uint64_t snapshot, uint64_t from, uint64_t to) {
    for (uint64_t tick = from; tick < to; tick++) {
        if (tick % ROLLBACK_EVERY == 0) {
            OK(attune_snapshot_capture(s->f->world, snapshot));
        }
        play_tick(s, tick);
        if (tick % ROLLBACK_EVERY == ROLLBACK_TICKS - 1) {
            uint64_t hash = world_hash(s->f->world);
            OK(attune_snapshot_restore(s->f->world, snapshot));
            for (uint64_t again = tick + 1 - ROLLBACK_TICKS; again <= tick; again++) {
                play_tick(s, again);
            }
            CHECK(world_hash(s->f->world) == hash);
        }
    }
}

static void memory_stays_flat(fixture_t* f) {
    soak_t s = {f, tag("Hero"), tag("Poison"), tag("Bolt"), tag("Cue"), 0};
    uint64_t crowd[ACTORS - 2], snapshot;
    OK(attune_actor_spawn_batch(f->world, s.hero, crowd, COUNT(crowd)));
    OK(attune_snapshot_create(f->world, &snapshot));
    subscribe(f, ATTUNE_EVENT_CUE, 0, count_event, &s.events);

    play(&s, snapshot, 0, WARM_UP);
    size_t warm = heap_in_use();
    play(&s, snapshot, WARM_UP, TICKS);
    size_t last = heap_in_use();
    printf("heap: %zu bytes after %d ticks, %zu after %d\n", warm, WARM_UP, last, TICKS);
    CHECK(last <= warm && s.events > TICKS);
    EQUAL(world_info(f->world).tick, TICKS);
}

int main(void) {
    RUN(memory_stays_flat);
    return finish();
}
