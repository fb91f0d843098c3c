/* A warm frame allocates nothing. This program stands in front of glibc's allocator to count. */
#include "../harness.h"

void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* block, size_t size);

static _Atomic uint64_t allocations;

void* malloc(size_t size) {
    allocations++;
    return __libc_malloc(size);
}

void* calloc(size_t count, size_t size) {
    allocations++;
    return __libc_calloc(count, size);
}

void* realloc(void* block, size_t size) {
    allocations++;
    return __libc_realloc(block, size);
}

static void react(void* user, uint64_t world, const attune_event_t* event) {
    fixture_t* f = user;
    if (event->attribute == f->health) {
        OK(attune_attribute_apply(world, event->actor, f->speed, ATTUNE_OP_ADD, 1));
    }
}

static double write_from_hook(void* user, uint64_t world, uint64_t actor, uint64_t attribute, double attempted) {
    fixture_t* f = user;
    if (attribute == f->health) {
        OK(attune_attribute_apply(world, actor, f->speed, ATTUNE_OP_ADD, -current(f, actor, f->speed) / 2));
    }
    return attempted;
}

static void play_frame(fixture_t* f) {
    attune_condition_t poisoned = {.tag = tag("State.Poisoned")};
    attune_named_value_t bonus = {tag("Bonus"), 1};
    attune_application_t application = {sizeof application, 1, f->other, 1, &bonus, 0, 0};
    attune_lasting_desc_t haste = {.size = sizeof haste, .attribute = f->speed, .magnitude = 5, .ticks = 3};
    attune_ability_desc_t jab = {.size = sizeof jab, .requirement = &poisoned, .requirement_count = 1};
    attune_consideration_t healthy = {.attribute = f->health, .curve = {.max = 200, .p0 = 1}};
    uint64_t actors[] = {f->hero, f->other}, visitor;
    attune_event_t events[64];
    attune_effect_info_t effects[8];
    attune_tag_info_t tags[8];
    attune_attribute_value_t values[8];
    uint32_t number;

    OK(attune_attribute_set_batch(f->world, actors, 2, f->health, ATTUNE_FIELD_CURRENT, (double[]){100, 100}));
    OK(attune_attribute_set(f->world, f->hero, f->mana, ATTUNE_FIELD_BASE, 50));
    OK(attune_effect_apply(f->world, f->hero, tag("Poison"), &application, NULL, NULL));
    OK(attune_effect_apply_batch(f->world, actors, 2, tag("Strike"), NULL, NULL, NULL));
    OK(attune_effect_apply_lasting(f->world, f->other, &haste, NULL, NULL));
    OK(attune_attribute_apply_where(f->world, f->health, ATTUNE_OP_ADD, -1, &poisoned, 1, NULL));
    OK(attune_ability_activate(f->world, f->hero, tag("Bolt"), f->other, NULL, &number));
    OK(attune_ability_activate_inline(f->world, f->hero, &jab, &number));
    OK(attune_damage_deal(f->world, f->hero, f->other, 1, &poisoned.tag, 1, NULL));
    OK(attune_ai_score(f->world, 0, 0, &jab, &healthy, 1, ATTUNE_AGGREGATE_PRODUCT));
    OK(attune_ai_select(f->world, 0, NULL));
    OK(attune_actor_spawn(f->world, tag("Hero"), &visitor));
    OK(attune_actor_despawn(f->world, visitor));
    OK(attune_world_step(f->world, 1, NULL));
    OK(attune_condition_list(f->world, &poisoned, 1, actors, COUNT(actors), &number));
    OK(attune_effect_list(f->world, f->hero, effects, COUNT(effects), &number));
    OK(attune_tag_list(f->world, f->hero, ATTUNE_SET_STATUS, tags, COUNT(tags), &number));
    OK(attune_attribute_list(f->world, f->hero, values, COUNT(values), &number));
    OK(attune_event_drain(f->world, events, COUNT(events), &number));
}

static void a_warm_frame_allocates_nothing(fixture_t* f) {
    subscribe(f, ATTUNE_EVENT_ATTRIBUTE_CHANGED, 0, react, f);
    subscribe(f, ATTUNE_EVENT_EFFECT_CHANGED, 0, NULL, NULL);
    OK(attune_world_set_pre_change_hook(f->world, write_from_hook, f, 1));
    allocations = 0;
    for (int frame = 0; frame < 5000; frame++) {
        play_frame(f);
    }
    CHECK(allocations > 0);
    allocations = 0;
    for (int frame = 0; frame < 1000; frame++) {
        play_frame(f);
    }
    EQUAL(allocations, 0);
}

int main(void) {
    RUN(a_warm_frame_allocates_nothing);
    return finish();
}
