/* Saves, snapshots and the state hash. */
#include "harness.h"

typedef struct save {
    uint8_t bytes[2048];
    uint32_t len;
} save_t;

static save_t save_world(const fixture_t* f) {
    save_t save;
    OK(attune_world_save(f->world, save.bytes, sizeof save.bytes, &save.len));
    CHECK(save.len <= sizeof save.bytes);
    return save;
}

static uint64_t captured(const fixture_t* f) {
    uint64_t snapshot;
    OK(attune_snapshot_create(f->world, &snapshot));
    OK(attune_snapshot_capture(f->world, snapshot));
    return snapshot;
}

static void a_save_brings_back_handles_and_timers(fixture_t* f) {
    uint64_t poison;
    uint32_t active;
    OK(attune_effect_apply(f->world, f->hero, tag("Poison"), NULL, &poison, NULL));
    OK(attune_world_step(f->world, 15, NULL));
    uint64_t hash = world_hash(f->world);
    save_t save = save_world(f);
    OK(attune_actor_despawn(f->world, f->hero));
    CHECK(world_hash(f->world) != hash);

    OK(attune_world_load(f->world, save.bytes, save.len));
    OK(attune_effect_is_active(f->world, poison, &active));
    CHECK(active && world_hash(f->world) == hash);
    OK(attune_world_step(f->world, 100, NULL));
    EQUAL(current(f, f->hero, f->health), 80);
}

static void a_save_is_measured_and_never_overruns_its_buffer(fixture_t* f) {
    uint8_t small[9] = {[8] = 0xAA};
    uint32_t measured, len;
    OK(attune_world_save(f->world, NULL, 0, &measured));
    OK(attune_world_save(f->world, small, 8, &len));
    CHECK(len == measured && len == save_world(f).len && small[8] == 0xAA);
    FAILS(attune_world_save(f->world, NULL, 8, &len), INVALID_ARGUMENT, "`bytes` is null");
    FAILS(attune_world_save(f->world, small, 8, NULL), INVALID_ARGUMENT, "`len` is null");
    FAILS(attune_world_load(f->world, NULL, 8), INVALID_ARGUMENT, "`bytes` is null");
    FAILS(attune_world_hash(f->world, NULL), INVALID_ARGUMENT, "`hash` is null");
}

static void a_cut_or_damaged_save_changes_nothing(fixture_t* f) {
    save_t save = save_world(f);
    OK(hurt(f, f->hero, 1));
    uint64_t hash = world_hash(f->world);
    for (uint32_t place = 0; place < save.len; place++) {
        FAILS(attune_world_load(f->world, save.bytes, place), INVALID_DATA, "cut short");
        save.bytes[place] ^= 4;
        FAILS(attune_world_load(f->world, save.bytes, save.len), INVALID_DATA, "save");
        save.bytes[place] ^= 4;
    }
    CHECK(world_hash(f->world) == hash);
}

static void an_actor_is_carried_to_another_world(fixture_t* f) {
    save_t save, whole = save_world(f);
    fixture_t next =
        fixture_create(&(attune_world_options_t){.size = sizeof(attune_world_options_t), .ticks_per_second = 10});
    OK(hurt(f, f->hero, 30));
    OK(attune_effect_apply(f->world, f->hero, tag("Poison"), NULL, NULL, NULL));
    OK(attune_actor_save(f->world, f->hero, save.bytes, sizeof save.bytes, &save.len));
    FAILS(attune_actor_save(f->world, 0, NULL, 0, &whole.len), INVALID_ACTOR, "");
    FAILS(attune_actor_load(next.world, 0, save.bytes, save.len), INVALID_ACTOR, "");
    FAILS(attune_actor_load(next.world, next.other, whole.bytes, whole.len), INVALID_DATA, "a world's save");
    FAILS(attune_world_load(next.world, save.bytes, save.len), INVALID_DATA, "an actor's save");
    OK(attune_actor_load(next.world, next.other, save.bytes, save.len));
    CHECK(current(&next, next.other, next.health) == 70 && has_status(&next, next.other, "State.Poisoned"));
    OK(attune_world_destroy(next.world));
}

static void a_restore_undoes_and_announces(fixture_t* f) {
    attune_event_t events[4];
    uint32_t written;
    uint64_t snapshot = captured(f), hash = world_hash(f->world), visitor;
    OK(hurt(f, f->hero, 30));
    OK(attune_actor_spawn(f->world, 0, &visitor));
    subscribe(f, ATTUNE_EVENT_ATTRIBUTE_CHANGED, f->hero, NULL, NULL);
    OK(attune_snapshot_restore(f->world, snapshot));
    OK(attune_snapshot_end_replay(f->world));
    CHECK(world_hash(f->world) == hash);
    FAILS(hurt(f, visitor, 1), INVALID_ACTOR, "");
    OK(attune_event_drain(f->world, events, COUNT(events), &written));
    CHECK(written == 1 && events[0].value == 100 && events[0].flags == ATTUNE_EVENT_FLAG_RESTORED);
}

static void an_empty_stale_or_forged_snapshot_is_refused(fixture_t* f) {
    uint64_t empty, stale = captured(f);
    OK(attune_snapshot_destroy(f->world, stale));
    OK(attune_snapshot_create(f->world, &empty));
    FAILS(attune_snapshot_restore(f->world, empty), INVALID_STATE, "nothing was captured");
    FAILS(attune_snapshot_create(f->world, NULL), INVALID_ARGUMENT, "`snapshot` is null");
    uint64_t wrong[] = {0, stale, f->hero, UINT64_MAX};
    for (uint32_t i = 0; i < COUNT(wrong); i++) {
        FAILS(attune_snapshot_capture(f->world, wrong[i]), INVALID_ARGUMENT, "snapshots");
        FAILS(attune_snapshot_restore(f->world, wrong[i]), INVALID_ARGUMENT, "snapshots");
        FAILS(attune_snapshot_destroy(f->world, wrong[i]), INVALID_ARGUMENT, "snapshots");
    }
}

static uint32_t is_subscribed(const fixture_t* f, uint64_t subscription) {
    uint32_t subscribed = 2;
    OK(attune_event_is_subscribed(f->world, subscription, &subscribed));
    return subscribed;
}

static void a_subscription_lasts_while_a_snapshot_holds_its_actor(fixture_t* f) {
    uint64_t subscription = subscribe(f, ATTUNE_EVENT_CUE, f->hero, NULL, NULL), snapshot = captured(f);
    OK(attune_actor_despawn(f->world, f->hero));
    EQUAL(is_subscribed(f, subscription), 1);
    OK(attune_snapshot_destroy(f->world, snapshot));
    EQUAL(is_subscribed(f, subscription), 0);
    EQUAL(is_subscribed(f, 0), 0);
}

static void undo(void* user, uint64_t world, const attune_event_t* event) {
    if (!(event->flags & ATTUNE_EVENT_FLAG_RESTORED)) {
        OK(attune_snapshot_restore(world, *(uint64_t*)user));
    }
}

static double try_to_undo(void* user, uint64_t world, uint64_t actor, uint64_t attribute, double attempted) {
    (void)actor, (void)attribute;
    FAILS(attune_snapshot_restore(world, *(uint64_t*)user), IN_HOOK, "hook");
    FAILS(attune_snapshot_capture(world, *(uint64_t*)user), IN_HOOK, "hook");
    return attempted - 1;
}

static void a_callback_may_restore_and_a_hook_may_not(fixture_t* f) {
    uint64_t snapshot = captured(f);
    OK(attune_world_set_pre_change_hook(f->world, try_to_undo, &snapshot, 1));
    OK(hurt(f, f->hero, 30));
    EQUAL(current(f, f->hero, f->health), 69);
    subscribe(f, ATTUNE_EVENT_ATTRIBUTE_CHANGED, 0, undo, &snapshot);
    OK(hurt(f, f->hero, 30));
    EQUAL(current(f, f->hero, f->health), 100);
}

void state_tests(void) {
    RUN(a_save_brings_back_handles_and_timers);
    RUN(a_save_is_measured_and_never_overruns_its_buffer);
    RUN(a_cut_or_damaged_save_changes_nothing);
    RUN(an_actor_is_carried_to_another_world);
    RUN(a_restore_undoes_and_announces);
    RUN(an_empty_stale_or_forged_snapshot_is_refused);
    RUN(a_subscription_lasts_while_a_snapshot_holds_its_actor);
    RUN(a_callback_may_restore_and_a_hook_may_not);
}
