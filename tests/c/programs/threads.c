/* Any thread may call. */
#include "../harness.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { THREADS = 8, ROUNDS = 500 };

static atomic_uint progress;
static _Thread_local uint32_t events_here;

static void in_threads(void* (*body)(void*), fixture_t* f, void (*meanwhile)(fixture_t*)) {
    pthread_t threads[THREADS];
    progress = 0;
    for (int i = 0; i < THREADS; i++) {
        EQUAL(pthread_create(&threads[i], NULL, body, f), 0);
    }
    if (meanwhile) {
        meanwhile(f);
    }
    for (int i = 0; i < THREADS; i++) {
        EQUAL(pthread_join(threads[i], NULL), 0);
    }
}

static void count_here(void* user, uint64_t world, const attune_event_t* event) {
    (void)world;
    CHECK(current(user, event->actor, event->attribute) >= event->value);
    events_here++;
}

/* Yielding with the lock held makes the other threads wait for it, even on one core. */
static double read_back(void* user, uint64_t world, uint64_t actor, uint64_t attribute, double attempted) {
    (void)world;
    if (++progress % 100 == 0) {
        sched_yield();
    }
    EQUAL(current(user, actor, attribute), attempted - 1);
    return attempted;
}

static void* speed_up(void* user) {
    fixture_t* f = user;
    for (uint32_t round = 1; round <= ROUNDS; round++) {
        OK(attune_attribute_apply(f->world, f->hero, f->speed, ATTUNE_OP_ADD, 1));
        EQUAL(events_here, round);
    }
    return NULL;
}

static void no_write_is_lost_and_each_thread_gets_its_own_events(fixture_t* f) {
    subscribe(f, ATTUNE_EVENT_ATTRIBUTE_CHANGED, 0, count_here, f);
    OK(attune_world_set_pre_change_hook(f->world, read_back, f, 1));
    in_threads(speed_up, f, NULL);
    EQUAL(current(f, f->hero, f->speed), 10 + THREADS * ROUNDS);
}

static void* churn_worlds(void* user) {
    (void)user;
    for (int round = 1; round <= 5; round++) {
        fixture_t own = fixture_create(NULL);
        OK(hurt(&own, own.hero, round));
        sched_yield();
        EQUAL(current(&own, own.hero, own.health), 100 - round);
        OK(attune_world_destroy(own.world));
    }
    return NULL;
}

static void worlds_come_and_go_on_many_threads(fixture_t* f) {
    in_threads(churn_worlds, f, NULL);
    EQUAL(current(f, f->hero, f->health), 100);
}

static void* step_until_destroyed(void* user) {
    fixture_t* f = user;
    int32_t status;
    while ((status = attune_world_step(f->world, 1, NULL)) == ATTUNE_OK) {
        progress++;
        sched_yield();
    }
    FAILS(status, INVALID_WORLD, "destroyed");
    return NULL;
}

static void destroy_once_busy(fixture_t* f) {
    while (progress < ROUNDS) {
        sched_yield();
    }
    OK(attune_world_destroy(f->world));
}

static void a_world_may_be_destroyed_under_its_callers(fixture_t* f) {
    in_threads(step_until_destroyed, f, destroy_once_busy);
}

static void ignore(void* user, uint64_t world, const attune_event_t* event) { (void)user, (void)world, (void)event; }

/* Each thread's own actor shows whether another's calls disturbed it. */
static void* do_everything(void* user) {
    fixture_t* f = user;
    uint64_t snapshot, own;
    uint8_t save[512];
    uint32_t count;
    OK(attune_snapshot_create(f->world, &snapshot));
    for (int round = 0; round < 4; round++) {
        char name[] = {'T', '.', (char)('a' + progress++ % 26), 0};
        attune_condition_t marked = {.tag = tag(name)};
        uint64_t subscription = subscribe(f, ATTUNE_EVENT_TAG_GRANTED, 0, ignore, NULL);
        OK(attune_actor_spawn(f->world, tag("Hero"), &own));
        OK(attune_tag_add(f->world, own, ATTUNE_SET_STATUS, marked.tag));
        OK(attune_effect_apply(f->world, own, tag("Strike"), NULL, NULL, NULL));
        OK(attune_effect_apply(f->world, f->other, tag("Poison"), NULL, NULL, NULL));
        OK(attune_attribute_apply_all(f->world, f->speed, ATTUNE_OP_ADD, 1, NULL));
        OK(attune_condition_count(f->world, &marked, 1, &count));
        CHECK(count > 0);
        if (round == 0) {
            score_at_length(f);
            OK(attune_ai_select(f->world, 0, NULL));
        }
        OK(attune_world_step(f->world, 1, NULL));
        OK(attune_snapshot_capture(f->world, snapshot));
        OK(attune_actor_save(f->world, own, save, sizeof save, &count));
        EQUAL(current(f, own, f->health), 90);
        OK(attune_actor_despawn(f->world, own));
        OK(attune_event_unsubscribe(f->world, subscription));
    }
    return NULL;
}

/* The crowd is large enough for bulk calls to use the library's own threads too. */
static void every_kind_of_call_at_once(fixture_t* f) {
    static uint64_t crowd[CROWD];
    OK(attune_world_destroy(f->world));
    *f = fixture_create(
        &(attune_world_options_t){.size = sizeof(attune_world_options_t), .score_slots = 2, .threads = 3});
    OK(attune_actor_spawn_batch(f->world, 0, crowd, CROWD));
    in_threads(do_everything, f, NULL);
    EQUAL(current(f, f->hero, f->speed), 10 + THREADS * 4);
    EQUAL(world_info(f->world).actors, CROWD + 2);
}

static void* fail_here(void* user) {
    CHECK(strcmp(attune_last_error(), "") == 0);
    FAILS(hurt(user, 0, 1), INVALID_ACTOR, "");
    return NULL;
}

static void each_thread_has_its_own_last_error(fixture_t* f) {
    FAILS(attune_world_step(0, 1, NULL), INVALID_WORLD, "world");
    in_threads(fail_here, f, NULL);
    CHECK(strcmp(attune_last_error(), "the world handle is null") == 0);
}

int main(void) {
    RUN(no_write_is_lost_and_each_thread_gets_its_own_events);
    RUN(every_kind_of_call_at_once);
    RUN(worlds_come_and_go_on_many_threads);
    RUN(a_world_may_be_destroyed_under_its_callers);
    RUN(each_thread_has_its_own_last_error);
    return finish();
}
