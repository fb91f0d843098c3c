/* The worlds that rows are timed in. */
#include "bench.h"
#include <stdio.h>
#include <stdlib.h>

attune_world_options_t world_options = {.size = sizeof world_options};

static int64_t own_bytes;

void* scene_allocate(size_t count, size_t size) {
    int64_t before = heap_bytes();
    void* memory = allocate(count, size);
    own_bytes += heap_bytes() - before;
    return memory;
}

int64_t scene_bytes(void) { return own_bytes; }

uint64_t numbered_tag(const char* prefix, uint32_t number) {
    char name[64];
    snprintf(name, sizeof name, "%s%u", prefix, number);
    return tag(name);
}

void require(const Scene* scene, bool holds, const char* problem) {
    if (!holds)
        fail(scene->row->name, problem);
}

/* The numbers below `count`, in random order. */
static uint32_t* permutation(uint32_t count, uint64_t seed) {
    uint32_t* order = allocate(count, sizeof *order);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = random_below(&seed, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

void create_world(Scene* scene, uint32_t capacity, uint32_t score_slots) {
    attune_world_options_t options = world_options;
    options.capacity = capacity;
    options.score_slots = score_slots;
    check(attune_world_create(&options, &scene->world));
}

void define_attributes(Scene* scene, uint32_t count, bool mixed_types) {
    /* The integrals take one, two and four bytes. */
    static const attune_attribute_desc_t TYPES[] = {
        {.value_type = ATTUNE_VALUE_TYPE_F32, .max = 1000},
        {.value_type = ATTUNE_VALUE_TYPE_INTEGRAL, .max = 250},
        {.value_type = ATTUNE_VALUE_TYPE_INTEGRAL, .min = -1000, .max = 1000},
        {.value_type = ATTUNE_VALUE_TYPE_INTEGRAL, .max = 1000000},
        {.value_type = ATTUNE_VALUE_TYPE_F64, .max = 1000},
    };
    require(scene, count <= MAX_ATTRIBUTES, "a scene has at most 64 attributes");
    scene->attribute_count = count;
    for (uint32_t i = 0; i < count; i++) {
        attune_attribute_desc_t attribute = TYPES[mixed_types ? i % COUNT_OF(TYPES) : 0];
        attribute.size = sizeof attribute;
        attribute.name = scene->attributes[i] = numbered_tag("Bench.Attributes.A", i);
        attribute.flags = ATTUNE_ATTRIBUTE_REPLICATED;
        check(attune_attribute_define(scene->world, &attribute));
    }
}

void spawn(Scene* scene, uint32_t count, uint64_t profile) {
    scene->count = count;
    scene->actors = scene_allocate(count, sizeof *scene->actors);
    scene->shuffled = scene_allocate(count, sizeof *scene->shuffled);
    check(attune_actor_spawn_batch(scene->world, profile, scene->actors, count));
    uint32_t* order = permutation(count, 3);
    for (uint32_t i = 0; i < count; i++)
        scene->shuffled[i] = scene->actors[order[i]];
    free(order);
}

void give_random_values(Scene* scene) {
    uint64_t burning = tag("Bench.Status.Burning"), stunned = tag("Bench.Status.Stunned"), random = 1;
    for (uint32_t i = 0; i < scene->count; i++) {
        uint64_t actor = scene->actors[i];
        for (uint32_t k = 0; k < scene->attribute_count; k++)
            check(attune_attribute_set(scene->world, actor, scene->attributes[k], ATTUNE_FIELD_BASE,
                                       100 + random_below(&random, 800)));
        if (random_below(&random, 4) == 0)
            check(attune_tag_add(scene->world, actor, ATTUNE_SET_STATUS, burning));
        if (random_below(&random, 10) == 0)
            check(attune_tag_add(scene->world, actor, ATTUNE_SET_STATUS, stunned));
    }
}

void close_scene(Scene* scene) {
    for (uint32_t i = 0; i < scene->part_count; i++)
        close_scene(&scene->parts[i]);
    if (scene->world)
        check(attune_world_destroy(scene->world));
    if (scene->link.client)
        check(attune_world_destroy(scene->link.client));
    void* owned[] = {scene->actors, scene->shuffled, scene->churn.starts, scene->churn.effects,
                     scene->bytes,  scene->extra,    scene->parts};
    for (uint32_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
}

void build_crowd(Scene* scene, uint32_t count, uint32_t score_slots) {
    create_world(scene, count, score_slots);
    define_attributes(scene, 8, false);
    spawn(scene, count, 0);
    give_random_values(scene);
}

void build_from_file(Scene* scene, const char* path) {
    create_world(scene, scene->size, 0);
    load_definitions(scene->world, path);
    spawn(scene, scene->size, scene->row->profile ? tag(scene->row->profile) : 0);
}

void add_effect(Scene* scene, uint32_t effect, uint64_t ticks) {
    uint32_t actor = effect % scene->count, layer = effect / scene->count;
    if (scene->subject) {
        attune_application_t application = {.size = sizeof application, .level = (double)ticks};
        check(attune_effect_apply(scene->world, scene->actors[actor], scene->subject, &application, NULL, NULL));
        return;
    }
    attune_lasting_desc_t lasting = {.size = sizeof lasting,
                                     .attribute = scene->attributes[(actor + layer) % scene->attribute_count],
                                     .magnitude = 10,
                                     .ticks = ticks};
    check(attune_effect_apply_lasting(scene->world, scene->actors[actor], &lasting, NULL, NULL));
}

void build_plain(Scene* scene) { build_crowd(scene, scene->size, 0); }

void build_buffed(Scene* scene) {
    build_plain(scene);
    for (uint32_t i = 0; i < scene->count; i++)
        add_effect(scene, i, LONG_TICKS);
}

void start_churn(Scene* scene, uint32_t effects, uint32_t period) {
    Churn* plan = &scene->churn;
    *plan = (Churn){period, scene_allocate(period + 1, sizeof(uint32_t)), scene_allocate(effects, sizeof(uint32_t))};
    uint32_t* phases = permutation(effects, 2);
    for (uint32_t i = 0; i < effects; i++) {
        phases[i] = (uint32_t)((uint64_t)phases[i] * period / effects);
        add_effect(scene, i, phases[i] + 1);
        plan->starts[phases[i]]++;
    }
    /* A counting sort by phase. */
    for (uint32_t phase = 0; phase < period; phase++)
        plan->starts[phase + 1] += plan->starts[phase];
    for (uint32_t i = effects; i-- > 0;)
        plan->effects[--plan->starts[phases[i]]] = i;
    free(phases);
}

void step(Scene* scene) { check(attune_world_step(scene->world, 1, NULL)); }

void churn(Scene* scene) {
    const Churn* plan = &scene->churn;
    const uint32_t* due = &plan->starts[scene->frame % plan->period];
    attune_step_result_t result;
    check(attune_world_step(scene->world, 1, &result));
    require(scene, result.effects_expired == due[1] - due[0], "the wrong number of effects expired");
    for (uint32_t i = due[0]; i < due[1]; i++)
        add_effect(scene, plan->effects[i], plan->period);
}

double swing(const Scene* scene) { return scene->frame % 2 ? -1 : 1; }

void change_every_attribute(Scene* scene) {
    for (uint32_t k = 0; k < scene->attribute_count; k++)
        check(attune_attribute_apply_all(scene->world, scene->attributes[k], ATTUNE_OP_ADD, swing(scene), NULL));
}

void change_all_and_step(Scene* scene) {
    change_every_attribute(scene);
    step(scene);
}
