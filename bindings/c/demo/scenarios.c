/* Each scenario has a world of its own with one hero in it. */
#include "../event_log.h"
#include "../support.h"
#include "demo.h"
#include <stdio.h>

static void pass_time(uint64_t world, double seconds) { check(attune_world_advance_seconds(world, seconds, NULL)); }

static void apply(uint64_t world, uint64_t hero, const char* effect) {
    uint32_t outcome;
    check(attune_effect_apply(world, hero, tag(effect), NULL, NULL, &outcome));
    log_outcome(world, hero, tag(effect), outcome);
}

static void dash(uint64_t world, uint64_t hero) {
    /* The second try meets the cooldown, and the fourth has too little stamina. */
    static const double PAUSES[] = {0.1, 0.15, 0.25, 2};
    for (uint32_t i = 0; i < COUNT_OF(PAUSES); i++) {
        uint32_t outcome;
        check(attune_ability_activate(world, hero, tag("Dash"), 0, NULL, &outcome));
        log_outcome(world, hero, tag("Dash"), outcome);
        pass_time(world, PAUSES[i]);
    }
}

static void poison_swamp(uint64_t world, uint64_t hero) {
    apply(world, hero, "Poison");
    pass_time(world, 1.5);
    apply(world, hero, "Poison"); /* Wading back in restarts the timer, and the ticks keep their phase. */
    pass_time(world, 6);
}

static void spike_trap(uint64_t world, uint64_t hero) {
    apply(world, hero, "Spikes");
    pass_time(world, 1);
    apply(world, hero, "Spikes");
}

static void shrine(uint64_t world, uint64_t hero) {
    for (int visit = 0; visit < 4; visit++) {
        apply(world, hero, "Shrine");
        pass_time(world, 1);
    }
    apply(world, hero, "Poison");
    log_explanation(world, hero, tag("Armour"));
    pass_time(world, 10);
}

static double spare_the_immortal(void* user, uint64_t world, uint64_t actor, uint64_t attribute, double attempted) {
    (void)user;
    uint32_t immortal;
    check(attune_tag_has(world, actor, ATTUNE_SET_STATUS, tag("State.Immortal"), ATTUNE_MATCH_EXACT, &immortal));
    return immortal && attribute == tag("Health") && attempted < 1 ? 1 : attempted;
}

static void lethal_laser(uint64_t world, uint64_t hero) {
    check(attune_world_set_pre_change_hook(world, spare_the_immortal, NULL, 1));
    apply(world, hero, "Immortality");
    apply(world, hero, "Laser");
    pass_time(world, 3);
}

void play_scenarios(const char* definitions) {
    static const struct {
        const char* title;
        void (*play)(uint64_t world, uint64_t hero);
    } SCENARIOS[] = {
        {"Dash: a cost, a cooldown and a clamp", dash},
        {"Poison swamp: periodic damage, a tag and a looping cue", poison_swamp},
        {"Spike trap: an instant effect and a death trigger", spike_trap},
        {"Shrine: armour that stacks to a limit, and immunity to poison", shrine},
        {"Lethal laser: a hook keeps an immortal hero alive", lethal_laser},
    };
    for (uint32_t i = 0; i < COUNT_OF(SCENARIOS); i++) {
        uint64_t world, hero;
        check(attune_world_create(NULL, &world));
        load_definitions(world, definitions);
        check(attune_actor_spawn(world, tag("Hero"), &hero));
        log_events(world);
        printf("== %s\n", SCENARIOS[i].title);
        SCENARIOS[i].play(world, hero);
        printf("\n");
        check(attune_world_destroy(world));
    }
}
