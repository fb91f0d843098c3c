/* Every field of a definition struct reaches the rules. */
#include "harness.h"

#include <float.h>

static uint32_t apply(fixture_t* f, uint64_t definition) {
    uint32_t outcome = UINT32_MAX;
    OK(attune_effect_apply(f->world, f->hero, definition, NULL, NULL, &outcome));
    return outcome;
}

static void an_attribute_is_described_as_it_was_defined(fixture_t* f) {
    attune_attribute_desc_t rage = {
        .size = sizeof rage, .name = tag("Rage"), .min = 1000, .max = 1300, .initial = 1100};
    rage.flags = ATTUNE_ATTRIBUTE_POOL | ATTUNE_ATTRIBUTE_HAS_INITIAL | ATTUNE_ATTRIBUTE_REPLICATED;
    OK(attune_attribute_define(f->world, &rage));
    EQUAL(current(f, f->hero, rage.name), 1100);

    attune_attribute_desc_t described = {.size = sizeof described};
    OK(attune_attribute_describe(f->world, rage.name, &described));
    rage.storage = ATTUNE_STORAGE_U16;
    CHECK(memcmp(&described, &rage, sizeof rage) == 0);
}

static void an_infinite_bound_is_no_bound(fixture_t* f) {
    attune_attribute_desc_t luck = {.size = sizeof luck, .name = tag("Luck"), .min = -INFINITY, .max = INFINITY};
    luck.value_type = ATTUNE_VALUE_TYPE_F64;
    luck.flags = ATTUNE_ATTRIBUTE_OPTIONAL;
    OK(attune_attribute_define(f->world, &luck));
    double value;
    FAILS(attune_attribute_get(f->world, f->hero, luck.name, ATTUNE_FIELD_BASE, &value), MISSING_ATTRIBUTE, "Luck");
    OK(attune_attribute_add(f->world, f->hero, luck.name, -1e300));
    EQUAL(current(f, f->hero, luck.name), -1e300);

    attune_attribute_desc_t described = {.size = sizeof described};
    OK(attune_attribute_describe(f->world, luck.name, &described));
    CHECK(described.min == -DBL_MAX && described.max == DBL_MAX);
    luck.name = tag("Fate");
    luck.max = NAN;
    FAILS(attune_attribute_define(f->world, &luck), INVALID_DEFINITION, "must be numbers");
}

static void definitions_are_listed_and_found_in_order(fixture_t* f) {
    uint64_t names[4];
    uint32_t count;
    int32_t index;
    OK(attune_definitions_list(f->world, ATTUNE_DEFINITION_ATTRIBUTE, names, COUNT(names), &count));
    CHECK(count == 3 && names[0] == f->health && names[2] == f->speed);
    OK(attune_definitions_find(f->world, ATTUNE_DEFINITION_EFFECT, tag("Poison"), &index));
    EQUAL(index, 2);
    OK(attune_definitions_find(f->world, ATTUNE_DEFINITION_PROFILE, tag("Poison"), &index));
    EQUAL(index, -1);
}

static void a_timed_effect_stacks_grants_and_ends(fixture_t* f) {
    attune_modifier_t faster = {.attribute = f->speed, .magnitude = 5};
    uint64_t hasted = tag("State.Hasted"), glow = tag("Cue.Glow");
    attune_effect_desc_t haste = {
        .size = sizeof haste,
        .name = tag("Haste"),
        .asset_tag = tag("Effect.Haste"),
        .duration_type = ATTUNE_DURATION_TIMED,
        .duration_seconds = 2,
        .stacking = ATTUNE_STACKING_ADD_STACK,
        .max_stacks = 2,
        .flags = ATTUNE_EFFECT_SCALE_WITH_STACKS,
        .modifiers = &faster,
        .modifier_count = 1,
        .granted_tags = &hasted,
        .granted_tag_count = 1,
        .cues = &glow,
        .cue_count = 1,
    };
    OK(attune_effect_define(f->world, &haste));
    EQUAL(apply(f, haste.name), ATTUNE_OUTCOME_APPLIED);
    EQUAL(apply(f, haste.name), ATTUNE_OUTCOME_STACKED);
    EQUAL(apply(f, haste.name), ATTUNE_OUTCOME_STACKED);
    EQUAL(current(f, f->hero, f->speed), 20);
    CHECK(has_status(f, f->hero, "State.Hasted"));

    attune_tag_info_t cue;
    uint32_t count;
    OK(attune_tag_list(f->world, f->hero, ATTUNE_SET_CUE, &cue, 1, &count));
    CHECK(count == 1 && cue.tag == glow && cue.count == 1 && cue.stacks == 2 && !cue.is_base);
    OK(attune_world_step(f->world, 20, NULL));
    EQUAL(current(f, f->hero, f->speed), 10);

    haste.flags = 0;
    OK(attune_effect_define(f->world, &haste));
    apply(f, haste.name);
    apply(f, haste.name);
    EQUAL(current(f, f->hero, f->speed), 15);
}

static void an_effect_says_what_refused_it(fixture_t* f) {
    uint64_t ready = tag("State.Ready"), silenced = tag("State.Silenced"), poison = tag("Effect.Poison");
    attune_effect_desc_t cure = {
        .size = sizeof cure,
        .name = tag("Cure"),
        .asset_tag = tag("Effect.Cure"),
        .blocked_cue = tag("Cue.Resisted"),
        .flags = ATTUNE_EFFECT_HAS_CHANCE,
        .required_tags = &ready,
        .required_tag_count = 1,
        .blocking_tags = &silenced,
        .blocking_tag_count = 1,
        .removes = &poison,
        .remove_count = 1,
    };
    OK(attune_effect_define(f->world, &cure));
    apply(f, tag("Poison"));
    EQUAL(apply(f, cure.name), ATTUNE_OUTCOME_MISSING_TAGS);
    OK(attune_tag_add(f->world, f->hero, ATTUNE_SET_STATUS, ready));
    OK(attune_tag_add(f->world, f->hero, ATTUNE_SET_STATUS, silenced));
    EQUAL(apply(f, cure.name), ATTUNE_OUTCOME_BLOCKED);
    OK(attune_tag_remove(f->world, f->hero, ATTUNE_SET_STATUS, silenced));

    OK(attune_tag_add(f->world, f->hero, ATTUNE_SET_IMMUNITY, tag("Effect")));
    subscribe(f, ATTUNE_EVENT_CUE, 0, NULL, NULL);
    EQUAL(apply(f, cure.name), ATTUNE_OUTCOME_IMMUNE);
    attune_event_t event;
    uint32_t written;
    OK(attune_event_drain(f->world, &event, 1, &written));
    CHECK(written == 1 && event.tag == cure.blocked_cue);
    OK(attune_tag_clear(f->world, f->hero, ATTUNE_SET_IMMUNITY));
    EQUAL(apply(f, cure.name), ATTUNE_OUTCOME_CHANCE);

    cure.flags = 0;
    OK(attune_effect_define(f->world, &cure));
    CHECK(has_status(f, f->hero, "State.Poisoned"));
    EQUAL(apply(f, cure.name), ATTUNE_OUTCOME_APPLIED);
    CHECK(!has_status(f, f->hero, "State.Poisoned"));
}

static void a_periodic_effect_ticks_until_its_parent_is_removed(fixture_t* f) {
    attune_modifier_t heal = {.attribute = f->health, .magnitude = 3};
    attune_effect_desc_t regen = {.size = sizeof regen, .name = tag("Regen"), .parent = tag("Poison")};
    regen.duration_type = ATTUNE_DURATION_INFINITE;
    regen.period_seconds = 0.5;
    regen.stacking = ATTUNE_STACKING_REFRESH;
    regen.modifiers = &heal;
    regen.modifier_count = 1;
    OK(attune_effect_define(f->world, &regen));
    apply(f, regen.name);
    EQUAL(apply(f, regen.name), ATTUNE_OUTCOME_STACKED);
    OK(attune_world_advance_seconds(f->world, 2, NULL));
    EQUAL(current(f, f->hero, f->health), 112);
    uint64_t ticks[3];
    OK(attune_world_ticks_in(f->world, 0.25, &ticks[0]));
    OK(attune_world_ticks_in(f->world, 1e-9, &ticks[1]));
    OK(attune_world_ticks_in(f->world, INFINITY, &ticks[2]));
    CHECK(ticks[0] == 3 && ticks[1] == 1 && ticks[2] == ATTUNE_FOREVER);
    uint32_t touched;
    OK(attune_effect_remove_by_definition(f->world, f->hero, regen.parent, 0, &touched));
    EQUAL(touched, 1);
}

static void remember_line(void* user, const char* message, uint32_t message_len) {
    CHECK(message_len < 200 && strlen(message) == message_len);
    memcpy(user, message, message_len + 1);
}

static void a_profile_sets_values_clamps_triggers_and_tags(fixture_t* f) {
    attune_attribute_value_t values[] = {{f->health, 1}, {f->speed, 150}, {f->health, 120}};
    attune_clamp_rule_t clamp = {.attribute = f->health, .max_attribute = f->speed, .min = 10, .max = 20};
    clamp.flags = ATTUNE_CLAMP_HAS_MIN | ATTUNE_CLAMP_HAS_MAX | ATTUNE_CLAMP_LOG;
    attune_trigger_rule_t trigger = {f->health, tag("Event.Full"), 150, ATTUNE_THRESHOLD_AT_LEAST, 0};
    uint64_t elite = tag("Rank.Elite");
    attune_profile_desc_t boss = {sizeof boss, 0, tag("Boss"), values, &clamp, &trigger, &elite, 3, 1, 1, 1};
    OK(attune_profile_define(f->world, &boss));
    OK(attune_actor_apply_profile(f->world, f->hero, boss.name));
    EQUAL(current(f, f->hero, f->health), 120);
    CHECK(has_status(f, f->hero, "Rank.Elite"));

    char replaced[200] = "", line[200] = "";
    OK(attune_world_set_log_callback(f->world, remember_line, replaced));
    OK(attune_world_set_log_callback(f->world, remember_line, line));
    subscribe(f, ATTUNE_EVENT_GAMEPLAY, f->hero, NULL, NULL);
    OK(hurt(f, f->hero, -500));
    CHECK(strstr(line, "Health") && strstr(line, "from 620 to 150") && !replaced[0]);
    attune_event_t event;
    uint32_t written;
    OK(attune_event_drain(f->world, &event, 1, &written));
    CHECK(written == 1 && event.tag == trigger.event);

    line[0] = 0;
    OK(attune_world_set_log_callback(f->world, NULL, NULL));
    OK(hurt(f, f->hero, 500));
    EQUAL(current(f, f->hero, f->health), 10);
    CHECK(!line[0]);
}

static void an_ability_pays_waits_and_lands(fixture_t* f) {
    attune_condition_t awake = {.tag = tag("State.Asleep"), .test = ATTUNE_TEST_NOT_EXISTS};
    attune_ability_desc_t mend = {
        .size = sizeof mend,
        .name = tag("Mend"),
        .cost_attribute = f->mana,
        .cost = 15,
        .cooldown_tag = tag("Cooldown.Healing"),
        .cooldown_ticks = 5,
        .activate_cue = tag("Cue.Cast"),
        .payload_attribute = f->health,
        .payload_op = ATTUNE_OP_MULTIPLY,
        .payload_magnitude = 2,
        .payload_delay_ticks = 3,
        .payload_cue = tag("Cue.Healed"),
        .requirement = &awake,
        .requirement_count = 1,
    };
    uint32_t outcome, written;
    OK(attune_ability_define(f->world, &mend));
    OK(attune_ability_check(f->world, f->hero, mend.name, 0, NULL, &outcome));
    EQUAL(outcome, ATTUNE_OUTCOME_NOT_GRANTED);
    OK(attune_tag_add(f->world, f->other, ATTUNE_SET_STATUS, awake.tag));
    OK(attune_ability_check_inline(f->world, f->other, &mend, &outcome));
    EQUAL(outcome, ATTUNE_OUTCOME_MISSING_TAGS);

    subscribe(f, ATTUNE_EVENT_CUE, 0, NULL, NULL);
    OK(attune_ability_activate_inline(f->world, f->hero, &mend, &outcome));
    EQUAL(outcome, ATTUNE_OUTCOME_APPLIED);
    EQUAL(current(f, f->hero, f->mana), 35);
    EQUAL(world_info(f->world).payloads, 1);
    OK(attune_tag_add(f->world, f->hero, ATTUNE_SET_ABILITY, mend.name));
    OK(attune_ability_activate(f->world, f->hero, mend.name, 0, NULL, &outcome));
    EQUAL(outcome, ATTUNE_OUTCOME_ON_COOLDOWN);

    attune_step_result_t result;
    OK(attune_world_step(f->world, 5, &result));
    CHECK(result.ticks == 5 && result.payloads_fired == 1 && result.effects_expired == 1);
    EQUAL(current(f, f->hero, f->health), 200);
    attune_event_t cues[3];
    OK(attune_event_drain(f->world, cues, COUNT(cues), &written));
    CHECK(written == 2 && cues[0].tag == mend.activate_cue && cues[1].tag == mend.payload_cue && cues[1].tick == 3);
}

void definition_tests(void) {
    RUN(an_attribute_is_described_as_it_was_defined);
    RUN(an_infinite_bound_is_no_bound);
    RUN(definitions_are_listed_and_found_in_order);
    RUN(a_timed_effect_stacks_grants_and_ends);
    RUN(an_effect_says_what_refused_it);
    RUN(a_periodic_effect_ticks_until_its_parent_is_removed);
    RUN(a_profile_sets_values_clamps_triggers_and_tags);
    RUN(an_ability_pays_waits_and_lands);
}
