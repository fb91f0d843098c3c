#include <attune.h>
#include <stdio.h>

static const char RULES[] =
    "{ \"attributes\": [{ \"name\": \"Health\", \"min\": 0, \"max\": 100, \"initial\": 100 }],"
    "  \"effects\": [{ \"name\": \"Poison\", \"duration\": { \"seconds\": 5 }, \"period\": { \"seconds\": 1 },"
    "                \"modifiers\": [{ \"attribute\": \"Health\", \"magnitude\": -10 }] }] }";

int main(void) {
    uint64_t world, hero, health, poison;
    double value;
    /* Every call returns 0 on success. */
    if (attune_world_create(NULL, &world) || attune_definitions_load(world, (const uint8_t*)RULES, sizeof RULES - 1) ||
        attune_tag_from_name("Health", 6, &health) || attune_tag_from_name("Poison", 6, &poison) ||
        attune_actor_spawn(world, 0, &hero) || attune_effect_apply(world, hero, poison, NULL, NULL, NULL) ||
        attune_world_advance_seconds(world, 3.0, NULL) ||
        attune_attribute_get(world, hero, health, ATTUNE_FIELD_CURRENT, &value)) {
        fprintf(stderr, "%s\n", attune_last_error());
        return 1;
    }
    printf("Health after 3 seconds of poison: %g\n", value); /* 70 */
    return attune_world_destroy(world);
}
