/* A null, stale or forged handle is an error, never another object. */
#include "harness.h"

static void a_destroyed_world_stays_dead_when_its_slot_is_reused(fixture_t* f) {
    OK(attune_world_destroy(f->world));
    fixture_t next = fixture_create(NULL);
    CHECK(next.world != f->world);
    FAILS(hurt(f, f->hero, 1), INVALID_WORLD, "destroyed");
    FAILS(attune_world_destroy(f->world), INVALID_WORLD, "destroyed");
    EQUAL(current(&next, next.hero, next.health), 100);
    OK(attune_world_destroy(next.world));
}

static void forged_worlds_are_refused(fixture_t* f) {
    FAILS(attune_world_step(0, 1, NULL), INVALID_WORLD, "null");
    FAILS(attune_world_destroy(0), INVALID_WORLD, "null");
    FAILS(attune_world_step(UINT64_MAX, 1, NULL), INVALID_WORLD, "never existed");
    for (int bit = 0; bit < 64; bit++) {
        FAILS(attune_world_step(f->world ^ (uint64_t)1 << bit, 1, NULL), INVALID_WORLD, "");
    }
    EQUAL(world_info(f->world).tick, 0);
}

static void a_despawned_actor_stays_dead_when_its_slot_is_reused(fixture_t* f) {
    uint64_t effect, newcomer, in_slot;
    uint32_t alive = 1, active = 1;
    OK(attune_effect_apply(f->world, f->hero, tag("Poison"), NULL, &effect, NULL));
    OK(attune_actor_despawn(f->world, f->hero));
    OK(attune_actor_at_slot(f->world, (uint32_t)f->hero, &in_slot));
    EQUAL(in_slot, 0);

    OK(attune_actor_spawn(f->world, tag("Hero"), &newcomer));
    CHECK((uint32_t)newcomer == (uint32_t)f->hero && newcomer != f->hero);
    OK(attune_actor_at_slot(f->world, (uint32_t)f->hero, &in_slot));
    CHECK(in_slot == newcomer);
    OK(attune_actor_is_alive(f->world, f->hero, &alive));
    OK(attune_effect_is_active(f->world, effect, &active));
    CHECK(!alive && !active);
    FAILS(hurt(f, f->hero, 1), INVALID_ACTOR, "");
    FAILS(attune_actor_despawn(f->world, f->hero), INVALID_ACTOR, "");
    FAILS(attune_effect_remove(f->world, effect, 0), INVALID_EFFECT, "");
    EQUAL(current(f, newcomer, f->health), 100);
}

static void handles_of_one_kind_do_not_pass_for_another(fixture_t* f) {
    uint64_t effect, subscription = subscribe(f, ATTUNE_EVENT_CUE, 0, NULL, NULL);
    OK(attune_effect_apply(f->world, f->hero, tag("Poison"), NULL, &effect, NULL));
    uint64_t not_actors[] = {0, UINT64_MAX, effect, subscription, f->world, f->health, (uint32_t)f->other};
    for (uint32_t i = 0; i < COUNT(not_actors); i++) {
        FAILS(hurt(f, not_actors[i], 1), INVALID_ACTOR, "");
    }
    FAILS(attune_effect_remove(f->world, f->hero, 0), INVALID_EFFECT, "");
    FAILS(attune_effect_remove(f->world, 0, 0), INVALID_EFFECT, "");
}

static void a_batch_with_one_stale_actor_changes_nothing(fixture_t* f) {
    uint64_t actors[] = {f->hero, f->other};
    double magnitudes[] = {-1, -1};
    OK(attune_actor_despawn(f->world, f->other));
    FAILS(attune_attribute_apply_batch(f->world, actors, 2, f->health, ATTUNE_OP_ADD, magnitudes), INVALID_ACTOR, "");
    FAILS(attune_effect_apply_batch(f->world, actors, 2, tag("Strike"), NULL, NULL, NULL), INVALID_ACTOR, "");
    FAILS(attune_actor_despawn_batch(f->world, actors, 2), INVALID_ACTOR, "");
    EQUAL(current(f, f->hero, f->health), 100);
}

static void a_full_world_spawns_nobody(fixture_t* f) {
    (void)f;
    fixture_t small = fixture_create(&(attune_world_options_t){.size = sizeof(attune_world_options_t), .capacity = 3});
    uint64_t actors[2];
    FAILS(attune_actor_spawn_batch(small.world, 0, actors, 2), WORLD_FULL, "3");
    EQUAL(world_info(small.world).actors, 2);
    EQUAL(world_info(small.world).capacity, 3);
    OK(attune_world_destroy(small.world));
}

void handle_tests(void) {
    RUN(a_destroyed_world_stays_dead_when_its_slot_is_reused);
    RUN(forged_worlds_are_refused);
    RUN(a_despawned_actor_stays_dead_when_its_slot_is_reused);
    RUN(handles_of_one_kind_do_not_pass_for_another);
    RUN(a_batch_with_one_stale_actor_changes_nothing);
    RUN(a_full_world_spawns_nobody);
}
