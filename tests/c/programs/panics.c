/* A panic ends one world and nothing else. This links the `faulty` example: the library's source, plus a way to panic.
 */
#include "../harness.h"

int32_t faulty_read(uint64_t world);
int32_t faulty_write(uint64_t world);
int32_t faulty_listen(uint64_t world);
int32_t faulty_call(void);

static void check_ended(fixture_t* f) {
    double value;
    FAILS(hurt(f, f->hero, 1), PANIC, "ended by an earlier internal fault: forced");
    FAILS(attune_attribute_get(f->world, f->hero, f->health, ATTUNE_FIELD_BASE, &value), PANIC, "earlier");
    OK(attune_world_destroy(f->world));
    FAILS(hurt(f, f->hero, 1), INVALID_WORLD, "");
}

static void a_panic_in_a_write_ends_only_that_world(fixture_t* f) {
    fixture_t bystander = fixture_create(NULL);
    attune_column_view_t view;
    OK(attune_attribute_view(f->world, f->health, &view));
    FAILS(faulty_write(f->world), PANIC, "forced");
    EQUAL(((const float*)view.values)[0], 100);
    check_ended(f);
    OK(hurt(&bystander, bystander.hero, 1));
    OK(attune_world_destroy(bystander.world));
}

static void a_panic_in_a_read_ends_the_world(fixture_t* f) {
    FAILS(faulty_read(f->world), PANIC, "forced");
    check_ended(f);
}

static void a_panic_outside_any_world_ends_none(fixture_t* f) {
    FAILS(faulty_call(), PANIC, "forced");
    OK(hurt(f, f->hero, 1));
}

static void a_panic_in_a_listener_ends_the_world(fixture_t* f) {
    OK(faulty_listen(f->world));
    FAILS(hurt(f, f->hero, 1), PANIC, "forced");
    check_ended(f);
}

static void panic_in_callback(void* user, uint64_t world, const attune_event_t* event) {
    (void)user, (void)event;
    FAILS(faulty_write(world), PANIC, "forced");
}

static void a_panic_does_not_unwind_through_a_callback(fixture_t* f) {
    subscribe(f, ATTUNE_EVENT_ATTRIBUTE_CHANGED, 0, panic_in_callback, NULL);
    OK(hurt(f, f->hero, 1));
    check_ended(f);
}

static double panic_in_hook(void* user, uint64_t world, uint64_t actor, uint64_t attribute, double attempted) {
    (void)actor, (void)attribute;
    FAILS(faulty_read(world), PANIC, "forced");
    if (user) {
        OK(attune_world_destroy(world));
    }
    return attempted;
}

static void a_panic_does_not_unwind_through_a_hook(fixture_t* f) {
    OK(attune_world_set_pre_change_hook(f->world, panic_in_hook, NULL, 1));
    FAILS(hurt(f, f->hero, 1), PANIC, "forced");
    check_ended(f);
}

static void a_hook_may_destroy_the_world_after_a_panic(fixture_t* f) {
    OK(attune_world_set_pre_change_hook(f->world, panic_in_hook, f, 1));
    FAILS(hurt(f, f->hero, 1), PANIC, "forced");
    FAILS(attune_world_destroy(f->world), INVALID_WORLD, "");
}

int main(void) {
    RUN(a_hook_may_destroy_the_world_after_a_panic);
    RUN(a_panic_in_a_write_ends_only_that_world);
    RUN(a_panic_in_a_read_ends_the_world);
    RUN(a_panic_outside_any_world_ends_none);
    RUN(a_panic_in_a_listener_ends_the_world);
    RUN(a_panic_does_not_unwind_through_a_callback);
    RUN(a_panic_does_not_unwind_through_a_hook);
    return finish();
}
