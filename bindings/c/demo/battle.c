/* Two armies fight at 60 frames a second. Every frame the AI weighs four abilities for everyone, one soldier in
   thirty acts on its choice, the world steps, and recruits replace the dead. */
#include "../support.h"
#include "demo.h"
#include <stdio.h>
#include <stdlib.h>

enum { SOLDIERS = 100000, FRAMES = 600, FRAMES_A_TURN = 30, ABILITIES = 4, SEED = 2024 };

typedef struct {
    uint64_t ability;
    attune_consideration_t consideration;
    uint32_t uses;
} Option;

typedef struct {
    uint64_t world, profile, random;
    uint64_t soldiers[SOLDIERS]; /* By slot. Even slots fight odd ones. */
    Option options[ABILITIES];
    uint32_t deaths;
} Battle;

/* An ability that scores `at_empty` when the attribute is 0, and `at_full` when it is 100. */
static Option option(const char* ability, const char* attribute, float at_empty, float at_full) {
    attune_curve_t line = {.kind = ATTUNE_CURVE_LINEAR, .max = 100, .p0 = at_full - at_empty, .p1 = at_empty};
    return (Option){.ability = tag(ability),
                    .consideration = {.attribute = tag(attribute), .curve = line, .weight = 1}};
}

static void muster(Battle* battle, const char* definitions) {
    attune_world_options_t options = {
        .size = sizeof options, .capacity = SOLDIERS, .score_slots = ABILITIES, .seed = SEED};
    check(attune_world_create(&options, &battle->world));
    load_definitions(battle->world, definitions);
    battle->profile = tag("Soldier");
    check(attune_actor_spawn_batch(battle->world, battle->profile, battle->soldiers, SOLDIERS));
    check(attune_ai_set_variance_all(battle->world, 0.3f, NULL));
    battle->options[0] = option("Attack", "Stamina", 0.4f, 0.6f);
    battle->options[1] = option("Spit", "Stamina", 0.2f, 0.6f);
    battle->options[2] = option("Enrage", "Health", 0.8f, 0.3f);
    battle->options[3] = option("Rest", "Stamina", 0.6f, 0);

    /* With no callback, the events wait to be drained. */
    attune_filter_t deaths = {
        .size = sizeof deaths, .kinds = ATTUNE_EVENT_GAMEPLAY, .subject = tag("Event.Character.Dead")};
    uint64_t subscription;
    check(attune_event_subscribe(battle->world, &deaths, NULL, NULL, &subscription));
}

static void think(Battle* battle, uint32_t frame) {
    for (uint32_t slot = 0; slot < ABILITIES; slot++) {
        const Option* choice = &battle->options[slot];
        check(attune_ai_score(battle->world, slot, choice->ability, NULL, &choice->consideration, 1,
                              ATTUNE_AGGREGATE_PRODUCT));
    }
    check(attune_ai_perturb(battle->world, SEED, frame, 0, 1));
    check(attune_ai_select(battle->world, 0, NULL));
}

static void act(Battle* battle, uint32_t frame) {
    for (uint32_t slot = frame % FRAMES_A_TURN; slot < SOLDIERS; slot += FRAMES_A_TURN) {
        int32_t choice;
        check(attune_ai_get_choice(battle->world, battle->soldiers[slot], &choice));
        if (choice < 0)
            continue;
        uint64_t enemy = battle->soldiers[2 * random_below(&battle->random, SOLDIERS / 2) + (1 - slot % 2)];
        Option* chosen = &battle->options[choice];
        uint32_t outcome;
        check(attune_ability_activate(battle->world, battle->soldiers[slot], chosen->ability, enemy, NULL, &outcome));
        chosen->uses += outcome == ATTUNE_OUTCOME_APPLIED;
    }
}

static void step(Battle* battle, uint32_t frame) {
    (void)frame;
    check(attune_world_step(battle->world, 1, NULL));
}

static void replace_the_dead(Battle* battle, uint32_t frame) {
    (void)frame;
    attune_event_t deaths[256];
    uint32_t count;
    do {
        check(attune_event_drain(battle->world, deaths, COUNT_OF(deaths), &count));
        for (uint32_t i = 0; i < count; i++) {
            uint64_t* soldier = &battle->soldiers[(uint32_t)deaths[i].actor];
            if (*soldier != deaths[i].actor)
                continue; /* It died, rested and died again within the frame. */
            /* The world is full, so the recruit takes the slot that this frees. */
            check(attune_actor_despawn(battle->world, *soldier));
            check(attune_actor_spawn(battle->world, battle->profile, soldier));
            check(attune_ai_set_variance(battle->world, *soldier, 0.3f));
            battle->deaths++;
        }
    } while (count == COUNT_OF(deaths));
}

static uint32_t count_with(const Battle* battle, const char* status) {
    attune_condition_t condition = {.tag = tag(status), .test = ATTUNE_TEST_EXISTS};
    uint32_t count;
    check(attune_condition_count(battle->world, &condition, 1, &count));
    return count;
}

static void report(const Battle* battle, uint32_t frames) {
    const Option* options = battle->options;
    printf("%4u s %9u %9u %9u %9u %9u %9u %9u\n", frames / 60, options[0].uses, options[1].uses, options[2].uses,
           options[3].uses, battle->deaths, count_with(battle, "State.Poisoned"), count_with(battle, "State.Furious"));
}

static void print_time(const char* name, double* samples) {
    Spread spread = spread_of(samples, FRAMES);
    printf("%-12s %8.3f ms median, %8.3f ms at the 99th percentile\n", name, spread.median, spread.p99);
}

void play_battle(const char* definitions) {
    static const struct {
        const char* name;
        void (*run)(Battle* battle, uint32_t frame);
    } PHASES[] = {{"AI", think}, {"abilities", act}, {"step", step}, {"deaths", replace_the_dead}};
    static double phase_times[COUNT_OF(PHASES)][FRAMES], frame_times[FRAMES];

    Battle* battle = allocate(1, sizeof *battle);
    muster(battle, definitions);
    printf("== A battle of %d actors\n", SOLDIERS);
    printf("  time   attacks     spits   enrages     rests    deaths  poisoned   furious\n");
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        for (uint32_t phase = 0; phase < COUNT_OF(PHASES); phase++) {
            int64_t start = nanoseconds();
            PHASES[phase].run(battle, frame);
            frame_times[frame] += phase_times[phase][frame] = (double)(nanoseconds() - start) / 1e6;
        }
        if ((frame + 1) % 120 == 0)
            report(battle, frame + 1);
    }
    printf("\n");
    for (uint32_t phase = 0; phase < COUNT_OF(PHASES); phase++)
        print_time(PHASES[phase].name, phase_times[phase]);
    print_time("whole frame", frame_times);
    print_executor(battle->world);
    check(attune_world_destroy(battle->world));
    free(battle);
}
