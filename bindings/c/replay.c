/* Replays a fight script from the folder that holds it, and prints the commands, their events and the state hash.
   samples/kit/README.md gives the format. */
#include "event_log.h"
#include "support.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t world, actors[64];

static uint64_t* actor_numbered(uint32_t number, const char* line) {
    if (number >= COUNT_OF(actors))
        fail(line, "actor numbers end at 63");
    return &actors[number];
}

static void play(const char* line) {
    char verb[16] = "", name[128] = "";
    uint32_t first = 0, second = 0, outcome = ATTUNE_OUTCOME_APPLIED;
    double number = 0;
    if (sscanf(line, "%15s %u %127s %u %lf", verb, &first, name, &second, &number) < 2)
        fail(line, "expected a verb and a number");
    if (strcmp(verb, "step") == 0) {
        check(attune_world_step(world, first, NULL));
        return;
    }
    if (strcmp(verb, "load") == 0) {
        load_definitions(world, name);
        return;
    }
    uint64_t *actor = actor_numbered(first, line), other = *actor_numbered(second, line), subject = tag(name);
    attune_application_t application = {
        .size = sizeof application, .level = number, .flags = ATTUNE_APPLICATION_HAS_LEVEL};
    if (strcmp(verb, "spawn") == 0) {
        check(attune_actor_spawn(world, subject, actor));
    } else if (strcmp(verb, "despawn") == 0) {
        check(attune_actor_despawn(world, *actor));
    } else if (strcmp(verb, "cast") == 0) {
        check(attune_ability_activate(world, *actor, subject, other, &application, &outcome));
    } else if (strcmp(verb, "apply") == 0) {
        application.instigator = other;
        check(attune_effect_apply(world, *actor, subject, &application, NULL, &outcome));
    } else if (strcmp(verb, "dose") == 0) {
        attune_named_value_t potency = {tag("Potency"), number};
        attune_application_t dose = {
            .size = sizeof dose, .instigator = other, .level = 1, .values = &potency, .value_count = 1};
        check(attune_effect_apply(world, *actor, subject, &dose, NULL, &outcome));
    } else if (strcmp(verb, "hit") == 0) {
        check(attune_damage_deal(world, other, *actor, number, &subject, 1, NULL));
    } else if (strcmp(verb, "tag") == 0) {
        check(attune_tag_add(world, *actor, ATTUNE_SET_STATUS, subject));
    } else if (strcmp(verb, "untag") == 0) {
        check(attune_tag_remove(world, *actor, ATTUNE_SET_STATUS, subject));
    } else if (strcmp(verb, "explain") == 0) {
        log_explanation(world, *actor, subject);
    } else {
        fail(line, "unknown verb");
    }
    log_outcome(world, *actor, subject, outcome);
}

int main(int argc, char** argv) {
    if (argc != 2)
        fail("usage", "replay SCRIPT");
    attune_world_options_t options = {.size = sizeof options, .seed = 7};
    check(attune_world_create(&options, &world));
    log_events(world);

    uint32_t length;
    char* script = read_file(argv[1], &length);
    for (char* line = strtok(script, "\r\n"); line; line = strtok(NULL, "\r\n")) {
        if (line[0] != '#') {
            printf("> %s\n", line);
            play(line);
        }
    }
    free(script);

    uint64_t hash;
    check(attune_world_hash(world, &hash));
    printf("%016" PRIx64 "\n", hash);
    return attune_world_destroy(world);
}
