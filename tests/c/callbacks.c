/* Event callbacks may call anything. */
#include "harness.h"

typedef struct listener {
    fixture_t* f;
    uint64_t handle;
    uint32_t calls, depth;
    int32_t status;
    attune_event_t seen[8];
} listener_t;

static void record(void* user, uint64_t world, const attune_event_t* event) {
    listener_t* listener = user;
    CHECK(world == listener->f->world);
    if (listener->calls < COUNT(listener->seen)) {
        listener->seen[listener->calls] = *event;
    }
    listener->calls++;
}

static uint64_t on_change(listener_t* listener, uint64_t actor, attune_event_callback_t callback) {
    return subscribe(listener->f, ATTUNE_EVENT_ATTRIBUTE_CHANGED, actor, callback, listener);
}

static void events_arrive_before_the_call_returns(fixture_t* f) {
    listener_t listener = {.f = f};
    attune_filter_t filter = {sizeof filter, ATTUNE_EVENT_ATTRIBUTE_CHANGED, f->hero, f->health};
    OK(attune_event_subscribe(f->world, &filter, record, &listener, &listener.handle));
    OK(attune_world_step(f->world, 7, NULL));
    OK(hurt(f, f->other, 1));
    OK(attune_attribute_apply(f->world, f->hero, f->mana, ATTUNE_OP_ADD, 1));
    OK(hurt(f, f->hero, 20));
    const attune_event_t* event = &listener.seen[0];
    CHECK(listener.calls == 1 && event->kind == ATTUNE_EVENT_ATTRIBUTE_CHANGED && event->actor == f->hero);
    CHECK(event->attribute == f->health && event->old_value == 100 && event->value == 80 && event->tick == 7);
    OK(attune_event_unsubscribe(f->world, listener.handle));
    OK(hurt(f, f->hero, 20));
    EQUAL(listener.calls, 1);
}

static void draining_takes_the_oldest_and_leaves_the_rest(fixture_t* f) {
    attune_event_t events[2];
    uint32_t written;
    subscribe(f, ATTUNE_EVENT_CUE | ATTUNE_EVENT_GAMEPLAY, 0, NULL, NULL);
    OK(attune_cue_emit(f->world, f->hero, tag("Cue.Hit"), f->health, -3));
    OK(attune_event_send(f->world, f->hero, tag("Event.Wave"), f->other, 4));
    OK(attune_event_drain(f->world, events, 1, &written));
    CHECK(written == 1 && events[0].tag == tag("Cue.Hit") && events[0].attribute == f->health && events[0].value == -3);
    OK(attune_event_drain(f->world, events, 2, &written));
    CHECK(written == 1 && events[0].tag == tag("Event.Wave") && events[0].other == f->other && events[0].value == 4);
}

static void heal_once(void* user, uint64_t world, const attune_event_t* event) {
    listener_t* listener = user;
    EQUAL(listener->depth++, 0);
    record(user, world, event);
    if (listener->calls == 1) {
        OK(hurt(listener->f, event->actor, -5));
        EQUAL(current(listener->f, event->actor, event->attribute), 85);
    }
    listener->depth--;
}

static void a_callbacks_own_events_wait_their_turn(fixture_t* f) {
    listener_t listener = {.f = f};
    on_change(&listener, 0, heal_once);
    OK(attune_attribute_apply_all(f->world, f->health, ATTUNE_OP_ADD, -20, NULL));
    EQUAL(listener.calls, 3);
    CHECK(listener.seen[0].actor == f->hero && listener.seen[0].value == 80);
    CHECK(listener.seen[1].actor == f->other && listener.seen[1].value == 80);
    CHECK(listener.seen[2].actor == f->hero && listener.seen[2].value == 85);
}

static void unsubscribe(void* user, uint64_t world, const attune_event_t* event) {
    record(user, world, event);
    OK(attune_event_unsubscribe(world, ((listener_t*)user)->handle));
}

static void despawn(void* user, uint64_t world, const attune_event_t* event) {
    record(user, world, event);
    OK(attune_actor_despawn(world, event->actor));
}

/* The new world takes the slot that the old one left. */
static void destroy_and_replace(void* user, uint64_t world, const attune_event_t* event) {
    listener_t* listener = user;
    record(user, world, event);
    OK(attune_world_destroy(world));
    FAILS(hurt(listener->f, event->actor, 1), INVALID_WORLD, "");
    OK(attune_world_create(NULL, &listener->handle));
}

/* Raises five events in one call, and expects the callback's first run to stop the rest. */
static listener_t poison_hero(fixture_t* f, attune_event_callback_t callback) {
    listener_t listener = {.f = f};
    listener.handle = on_change(&listener, f->hero, callback);
    OK(attune_effect_apply(f->world, f->hero, tag("Poison"), NULL, NULL, NULL));
    OK(attune_world_step(f->world, 50, NULL));
    EQUAL(listener.calls, 1);
    return listener;
}

static void a_callback_may_unsubscribe_itself(fixture_t* f) {
    poison_hero(f, unsubscribe);
    EQUAL(current(f, f->hero, f->health), 80);
}

static void a_callback_may_despawn_its_actor(fixture_t* f) {
    poison_hero(f, despawn);
    EQUAL(world_info(f->world).actors, 1);
}

static void a_callback_may_destroy_the_world(fixture_t* f) {
    OK(attune_world_destroy(poison_hero(f, destroy_and_replace).handle));
}

static void strike_back(void* user, uint64_t world, const attune_event_t* event) {
    listener_t* listener = user;
    fixture_t* f = listener->f;
    listener->calls++;
    listener->status = attune_attribute_apply(world, event->actor == f->hero ? f->other : f->hero, f->speed, 0, -1);
}

static void an_endless_chain_stops_at_the_depth_limit(fixture_t* f) {
    listener_t listener = {.f = f};
    uint64_t subscription = on_change(&listener, 0, strike_back), effect = 0;
    attune_lasting_desc_t haste = {.size = sizeof haste, .attribute = f->speed, .magnitude = 5, .ticks = 10};
    FAILS(attune_effect_apply_lasting(f->world, f->hero, &haste, &effect, NULL), CASCADE_LIMIT, "64 generations");
    CHECK(listener.calls == 65 && listener.status == ATTUNE_ERROR_CASCADE_LIMIT);

    OK(attune_event_unsubscribe(f->world, subscription));
    listener.calls = 0;
    on_change(&listener, 0, record);
    OK(attune_effect_remove(f->world, effect, 0));
    EQUAL(listener.calls, 1);
}

static void strike_back_twice(void* user, uint64_t world, const attune_event_t* event) {
    strike_back(user, world, event);
    strike_back(user, world, event);
}

static void a_doubling_chain_stops_at_the_total_limit(fixture_t* f) {
    listener_t listener = {.f = f};
    on_change(&listener, 0, strike_back_twice);
    FAILS(hurt(f, f->hero, 1), CASCADE_LIMIT, "deliveries");
    CHECK(listener.calls / 2 > 65536 && listener.calls / 2 < 66000);
}

static void hurt_in_other_world(void* user, uint64_t world, const attune_event_t* event) {
    listener_t* far = user;
    (void)world;
    OK(hurt(far->f, far->f->hero, event->old_value - event->value));
    EQUAL(far->calls, 1);
}

static void another_worlds_events_do_not_wait(fixture_t* f) {
    fixture_t second = fixture_create(NULL);
    listener_t far = {.f = &second};
    on_change(&far, 0, record);
    subscribe(f, ATTUNE_EVENT_ATTRIBUTE_CHANGED, 0, hurt_in_other_world, &far);
    OK(hurt(f, f->hero, 30));
    EQUAL(far.seen[0].value, 70);
    OK(attune_world_destroy(second.world));
}

static uint32_t cares_for_the_hero(void* user, uint64_t actor, uint32_t kind) {
    listener_t* listener = user;
    double value;
    EQUAL(kind, ATTUNE_EVENT_ATTRIBUTE_CHANGED);
    FAILS(attune_attribute_get(listener->f->world, actor, listener->f->health, ATTUNE_FIELD_CURRENT, &value), IN_HOOK,
          "interest");
    FAILS(attune_world_destroy(listener->f->world), IN_HOOK, "interest");
    return actor == listener->f->hero;
}

static void an_interest_callback_chooses_events_and_cannot_call_in(fixture_t* f) {
    listener_t listener = {.f = f};
    uint64_t subscription = on_change(&listener, 0, record);
    OK(attune_event_set_interest(f->world, subscription, cares_for_the_hero, &listener));
    OK(hurt(f, f->other, 1));
    OK(attune_attribute_apply_all(f->world, f->health, ATTUNE_OP_ADD, -2, NULL));
    CHECK(listener.calls == 1 && listener.seen[0].actor == f->hero && listener.seen[0].value == 98);
    OK(attune_event_set_interest(f->world, subscription, NULL, NULL));
    OK(hurt(f, f->other, 1));
    EQUAL(listener.seen[1].value, 96);
    FAILS(attune_event_set_interest(f->world, 0, NULL, NULL), INVALID_ARGUMENT, "not a subscription");
}

static uint32_t count_questions(void* user, uint64_t actor, uint32_t kind) {
    (void)actor, (void)kind;
    return ++((listener_t*)user)->calls;
}

static double unsubscribe_in_hook(void* user, uint64_t world, uint64_t actor, uint64_t attribute, double attempted) {
    (void)actor, (void)attribute;
    FAILS(attune_event_unsubscribe(world, 12345), INVALID_ARGUMENT, "not a subscription");
    OK(attune_event_unsubscribe(world, ((listener_t*)user)->handle));
    return attempted;
}

static void a_subscription_that_a_hook_ends_is_not_asked_again(fixture_t* f) {
    listener_t listener = {.f = f};
    listener.handle = on_change(&listener, 0, record);
    OK(attune_event_set_interest(f->world, listener.handle, count_questions, &listener));
    OK(attune_world_set_pre_change_hook(f->world, unsubscribe_in_hook, &listener, 1));
    OK(hurt(f, f->hero, 1));
    EQUAL(listener.calls, 0);
}

void callback_tests(void) {
    RUN(events_arrive_before_the_call_returns);
    RUN(draining_takes_the_oldest_and_leaves_the_rest);
    RUN(a_callbacks_own_events_wait_their_turn);
    RUN(a_callback_may_unsubscribe_itself);
    RUN(a_callback_may_despawn_its_actor);
    RUN(a_callback_may_destroy_the_world);
    RUN(an_endless_chain_stops_at_the_depth_limit);
    RUN(a_doubling_chain_stops_at_the_total_limit);
    RUN(another_worlds_events_do_not_wait);
    RUN(an_interest_callback_chooses_events_and_cannot_call_in);
    RUN(a_subscription_that_a_hook_ends_is_not_asked_again);
}
