/* The AI exports forward their arguments and report their results. */
#include "harness.h"

static void a_curve_is_evaluated(fixture_t* f) {
    (void)f;
    attune_curve_t line = {.kind = ATTUNE_CURVE_LINEAR, .invert = 1, .min = 10, .max = 18, .p0 = 0.5f, .p1 = 0.125f};
    float output;
    OK(attune_curve_evaluate(&line, 14, &output));
    EQUAL(output, 0.625);
}

static void a_gate_is_an_ability_an_inline_one_or_everyone(fixture_t* f) {
    attune_ability_desc_t costly = {.size = sizeof costly, .cost_attribute = f->mana, .cost = 60};
    uint32_t count, eligible;
    int32_t flags[2];
    OK(attune_ai_evaluate_eligibility(f->world, 0, NULL, &count));
    EQUAL(count, 2);
    OK(attune_ai_evaluate_eligibility(f->world, 0, &costly, &count));
    EQUAL(count, 0);
    OK(attune_tag_remove(f->world, f->hero, ATTUNE_SET_ABILITY, tag("Prayer")));
    OK(attune_ai_evaluate_eligibility(f->world, tag("Prayer"), NULL, NULL));
    OK(attune_ai_is_eligible(f->world, f->other, &eligible));
    OK(attune_ai_copy_eligibility(f->world, flags, 2, &count));
    CHECK(eligible == 1 && count == 2 && flags[0] == 0 && flags[1] == 1);
    FAILS(attune_ai_evaluate_eligibility(f->world, tag("Prayer"), &costly, NULL), INVALID_ARGUMENT, "not both");
}

static void the_best_actor_has_the_highest_utility(fixture_t* f) {
    uint64_t best = 7;
    float utility, utilities[2];
    uint32_t count;
    OK(attune_ai_best_actor(f->world, &best, &utility));
    CHECK(best == 0 && utility == 0);
    OK(hurt(f, f->other, 36));
    OK(attune_ai_evaluate_utility(f->world, 0, NULL, f->health, -1.0f / 128, 1));
    OK(attune_ai_best_actor(f->world, &best, &utility));
    CHECK(best == f->other && utility == 0.5f);
    OK(attune_ai_get_utility(f->world, f->hero, &utility));
    OK(attune_ai_copy_utilities(f->world, utilities, 2, &count));
    CHECK(utility == 28.0f / 128 && utilities[0] == utility && utilities[1] == 0.5f);
}

static void scores_noise_and_commands_make_a_choice(fixture_t* f) {
    attune_consideration_t healthy = {.attribute = f->health, .curve = {.max = 200, .p0 = 1}, .weight = 3};
    float score, variance;
    int32_t choice, choices[2];
    uint32_t count;
    OK(attune_ai_score(f->world, 1, 0, NULL, &healthy, 1, ATTUNE_AGGREGATE_WEIGHTED_SUM));
    OK(attune_ai_set_variance_all(f->world, 1, &count));
    EQUAL(count, 2);
    OK(attune_ai_set_variance(f->world, f->hero, 2));
    OK(attune_ai_get_variance(f->world, f->hero, &variance));
    OK(attune_ai_perturb(f->world, 1, 2, 0.25f, 0.25f));
    OK(attune_ai_get_score(f->world, f->hero, 1, &score));
    CHECK(variance == 2 && score == 2);
    FAILS(attune_ai_get_score(f->world, f->hero, 2, &score), OUT_OF_RANGE, "2");

    OK(attune_ai_select(f->world, 1.9f, &count));
    OK(attune_ai_copy_choices(f->world, choices, 2, &count));
    CHECK(choices[0] == 1 && choices[1] == -1);
    OK(attune_ai_set_command(f->world, f->hero, 0));
    OK(attune_ai_set_command(f->world, f->other, 0));
    OK(attune_ai_set_command(f->world, f->other, -1));
    OK(attune_ai_select(f->world, 1.9f, NULL));
    OK(attune_ai_get_choice(f->world, f->hero, &choice));
    EQUAL(choice, 0);
    OK(attune_ai_get_choice(f->world, f->other, &choice));
    EQUAL(choice, -1);
    OK(attune_ai_clear_commands(f->world, NULL));
    OK(attune_ai_select(f->world, 0, NULL));
    OK(attune_ai_get_choice(f->world, f->hero, &choice));
    EQUAL(choice, 1);
}

static void run_backwards(void* user, uint32_t count, attune_job_t job, void* context) {
    *(uint32_t*)user += count;
    while (count > 0) {
        job(context, --count);
    }
}

static void bulk_work_runs_on_the_hosts_job_system(fixture_t* f) {
    static uint64_t crowd[CROWD];
    uint32_t jobs = 0;
    float score;
    FAILS(attune_world_set_job_system(f->world, run_backwards, &jobs, 0), INVALID_ARGUMENT, "`threads` is 0");
    OK(attune_world_set_job_system(f->world, run_backwards, &jobs, 3));
    EQUAL(world_info(f->world).threads, 3);
    OK(attune_actor_spawn_batch(f->world, tag("Hero"), crowd, COUNT(crowd)));
    score_at_length(f);
    OK(attune_ai_get_score(f->world, crowd[COUNT(crowd) - 1], 0, &score));
    CHECK(jobs > 0 && score == 16);

    jobs = 0;
    OK(attune_world_set_job_system(f->world, NULL, NULL, 0));
    score_at_length(f);
    EQUAL(jobs, 0);
}

void ai_tests(void) {
    RUN(a_curve_is_evaluated);
    RUN(a_gate_is_an_ability_an_inline_one_or_everyone);
    RUN(the_best_actor_has_the_highest_utility);
    RUN(scores_noise_and_commands_make_a_choice);
    RUN(bulk_work_runs_on_the_hosts_job_system);
}
