/* Each export forwards its arguments and reports its results. The rules themselves are tested in the core. */
#include "harness.h"

static void tags_know_their_parents(fixture_t* f) {
    (void)f;
    uint64_t parent;
    uint32_t under;
    OK(attune_tag_get_parent(tag("State.Stunned.Hard"), &parent));
    CHECK(parent == tag("state.stunned"));
    OK(attune_tag_is_under(parent, tag("State"), &under));
    EQUAL(under, 1);
    OK(attune_tag_is_under(parent, parent, &under));
    EQUAL(under, 0);
    uint64_t nearest, known[] = {tag("State"), tag("State.Stunned"), tag("State.Stunned.Hard.Long")};
    OK(attune_tag_find_nearest(tag("State.Stunned.Hard"), known, 3, &nearest));
    CHECK(nearest == known[1]);
    OK(attune_tag_find_nearest(known[0], known, 3, &nearest));
    CHECK(nearest == known[0]);
    OK(attune_tag_find_nearest(tag("Stately"), known, 3, &nearest));
    CHECK(nearest == 0);
    FAILS(attune_tag_get_name(12345, NULL, 0, &under), UNKNOWN_NAME, "3039");
}

static void batches_read_and_write_in_order(fixture_t* f) {
    uint64_t actors[3];
    double values[] = {1, 2, 3}, magnitudes[] = {10, 20, 30};
    OK(attune_actor_spawn_batch(f->world, tag("Hero"), actors, 3));
    OK(attune_attribute_set_batch(f->world, actors, 3, f->speed, ATTUNE_FIELD_BASE, values));
    OK(attune_attribute_apply_batch(f->world, actors, 3, f->speed, ATTUNE_OP_MULTIPLY, magnitudes));
    OK(attune_attribute_set(f->world, actors[2], f->speed, ATTUNE_FIELD_MAX, 75));
    OK(attune_attribute_get_batch(f->world, actors, 3, f->speed, ATTUNE_FIELD_CURRENT, values));
    CHECK(values[0] == 10 && values[1] == 40 && values[2] == 75);
    OK(attune_actor_despawn_batch(f->world, actors, 2));
    EQUAL(world_info(f->world).actors, 3);
    EQUAL(world_info(f->world).slots, 5);
}

static void bulk_calls_follow_conditions(fixture_t* f) {
    attune_condition_t burning = {.tag = tag("State.Burning"), .match = ATTUNE_MATCH_HIERARCHICAL};
    uint32_t count, met;
    uint64_t actor;
    OK(attune_tag_add_all(f->world, ATTUNE_SET_STATUS, tag("State.Burning.Hot"), &count));
    EQUAL(count, 2);
    OK(attune_tag_remove(f->world, f->hero, ATTUNE_SET_STATUS, tag("State.Burning.Hot")));
    OK(attune_condition_test(f->world, f->other, &burning, 1, &met));
    OK(attune_condition_list(f->world, &burning, 1, &actor, 1, &count));
    CHECK(met && count == 1 && actor == f->other);

    OK(attune_attribute_apply_all(f->world, f->health, ATTUNE_OP_ADD, -1, &count));
    EQUAL(count, 2);
    OK(attune_attribute_apply_where(f->world, f->health, ATTUNE_OP_ADD, -2, &burning, 1, &count));
    EQUAL(count, 1);
    OK(attune_effect_apply_where(f->world, tag("Strike"), NULL, &burning, 1, &count));
    EQUAL(count, 1);
    CHECK(current(f, f->hero, f->health) == 99 && current(f, f->other, f->health) == 87);
    OK(attune_tag_remove_all(f->world, ATTUNE_SET_STATUS, tag("State.Burning.Hot"), NULL));
    OK(attune_condition_count(f->world, &burning, 1, &count));
    EQUAL(count, 0);
}

static void a_long_list_of_conditions_is_read_to_its_end(fixture_t* f) {
    attune_condition_t conditions[100];
    for (uint32_t i = 0; i < COUNT(conditions); i++) {
        conditions[i] = (attune_condition_t){.tag = tag("Never"), .logic = ATTUNE_LOGIC_OR};
    }
    conditions[99].test = ATTUNE_TEST_LESS;
    conditions[99].compare_value = 1;
    uint32_t count;
    OK(attune_condition_count(f->world, conditions, 99, &count));
    EQUAL(count, 0);
    OK(attune_condition_count(f->world, conditions, 100, &count));
    EQUAL(count, 2);
}

static void immunity_stops_a_gated_change(fixture_t* f) {
    uint32_t immune, outcome;
    OK(attune_tag_add(f->world, f->hero, ATTUNE_SET_IMMUNITY, tag("Fire")));
    OK(attune_actor_is_immune(f->world, f->hero, tag("Fire.Lava"), &immune));
    OK(attune_attribute_try_apply(f->world, f->hero, f->health, ATTUNE_OP_ADD, -5, tag("Fire.Lava"), 0, &outcome));
    CHECK(immune && outcome == ATTUNE_OUTCOME_IMMUNE);
    OK(attune_attribute_try_apply(f->world, f->hero, f->health, ATTUNE_OP_ADD, -5, tag("Ice"), 0, &outcome));
    CHECK(outcome == ATTUNE_OUTCOME_APPLIED && current(f, f->hero, f->health) == 95);
}

static void values_are_listed_saved_and_restored(fixture_t* f) {
    attune_lasting_desc_t haste = {.size = sizeof haste, .attribute = f->speed, .magnitude = 5, .ticks = 10};
    attune_attribute_value_t values[4];
    uint32_t count, has;
    OK(attune_effect_apply_lasting(f->world, f->hero, &haste, NULL, NULL));
    OK(attune_attribute_add(f->world, f->hero, tag("Rage"), 7));
    OK(attune_attribute_has(f->world, f->other, tag("Rage"), &has));
    OK(attune_attribute_list(f->world, f->hero, values, COUNT(values), &count));
    CHECK(!has && count == 4 && values[2].attribute == f->speed && values[2].value == 15 && values[3].value == 7);
    OK(attune_attribute_list_for_save(f->world, f->hero, values, COUNT(values), &count));
    EQUAL(values[2].value, 10);
    values[0].value = 33;
    OK(attune_attribute_restore(f->world, f->other, values, 3));
    EQUAL(current(f, f->other, f->health), 33);
}

static void a_view_follows_the_world(fixture_t* f) {
    attune_column_view_t view;
    OK(attune_attribute_view(f->world, f->mana, &view));
    CHECK(view.storage == ATTUNE_STORAGE_U8 && view.slots >= 2 && view.present == NULL);
    OK(attune_attribute_apply(f->world, f->other, f->mana, ATTUNE_OP_ADD, -53));
    EQUAL(((const uint8_t*)view.values)[(uint32_t)f->other] + view.offset, -3);
    EQUAL(view.generations[(uint32_t)f->hero], f->hero >> 32);
    OK(attune_actor_despawn(f->world, f->hero));
    EQUAL(view.generations[(uint32_t)f->hero] % 2, 0);

    OK(attune_attribute_add(f->world, f->other, tag("Rage"), 7));
    OK(attune_attribute_view(f->world, tag("Rage"), &view));
    EQUAL(view.present[0], 2);
    EQUAL(((const float*)view.values)[1], 7);
}

static void a_view_of_a_field_follows_the_world(fixture_t* f) {
    attune_field_view_t base, max;
    OK(attune_attribute_view_field(f->world, f->speed, ATTUNE_FIELD_BASE, &base));
    OK(attune_attribute_view_field(f->world, f->speed, ATTUNE_FIELD_MAX, &max));
    CHECK(base.column.storage == ATTUNE_STORAGE_F64 && base.elsewhere == NULL);
    OK(attune_attribute_set(f->world, f->other, f->speed, ATTUNE_FIELD_BASE, 9));
    OK(attune_attribute_set(f->world, f->other, f->speed, ATTUNE_FIELD_MAX, 4));
    EQUAL(((const double*)base.column.values)[(uint32_t)f->other], 9);
    EQUAL(((const double*)max.column.values)[(uint32_t)f->other], 4);

    OK(attune_attribute_add(f->world, f->other, tag("Rage"), 7));
    OK(attune_attribute_view_field(f->world, tag("Rage"), ATTUNE_FIELD_BASE, &base));
    EQUAL(base.elsewhere[0], 0);
    attune_lasting_desc_t boost = {.size = sizeof boost, .attribute = tag("Rage"), .magnitude = 2, .ticks = 30};
    OK(attune_effect_apply_lasting(f->world, f->other, &boost, NULL, NULL));
    EQUAL(base.elsewhere[0], 2);
}

static void an_ad_hoc_effect_is_described_and_explained(fixture_t* f) {
    attune_lasting_desc_t boost = {.size = sizeof boost, .attribute = f->speed, .magnitude = 2, .ticks = 30};
    boost.op = ATTUNE_OP_MULTIPLY;
    boost.grant = tag("Cue.Wind");
    boost.grant_set = ATTUNE_SET_CUE;
    boost.stack_id = 9;
    boost.stack_limit = 5;
    uint64_t actors[] = {f->hero, f->hero}, effects[2];
    OK(attune_effect_apply_lasting_batch(f->world, actors, 2, &boost, effects));
    CHECK(effects[0] == effects[1]);

    attune_effect_info_t info;
    OK(attune_effect_get_info(f->world, effects[0], &info));
    CHECK(info.effect == effects[0] && info.actor == f->hero && !info.instigator && !info.definition);
    CHECK(info.attribute == f->speed && info.op == boost.op && info.field == ATTUNE_FIELD_CURRENT);
    CHECK(info.grant == boost.grant && info.grant_set == ATTUNE_SET_CUE && info.magnitude == 2 && !info.suspended);
    CHECK(info.end_tick == 30 && info.seconds_left == 3 && info.stacks == 2 && info.stack_id == 9);

    attune_explain_line_t lines[8];
    uint32_t count;
    OK(attune_attribute_explain(f->world, f->hero, f->speed, lines, COUNT(lines), &count));
    CHECK(lines[0].kind == ATTUNE_EXPLAIN_BASE && lines[0].value == 10);
    CHECK(lines[1].kind == ATTUNE_EXPLAIN_MODIFIER && lines[1].effect == effects[0] && lines[1].stacks == 2);
    CHECK(lines[count - 1].kind == ATTUNE_EXPLAIN_RESULT && lines[count - 1].value == 40);
    char text[500];
    OK(attune_attribute_explain_text(f->world, f->hero, f->speed, text, sizeof text, &count));
    CHECK(strlen(text) == count && strstr(text, "40"));

    OK(attune_effect_remove(f->world, effects[0], 1));
    EQUAL(current(f, f->hero, f->speed), 20);
}

static void an_endless_effect_waits_on_its_condition(fixture_t* f) {
    attune_condition_t grounded = {.tag = tag("State.Grounded")};
    attune_lasting_desc_t slow = {.size = sizeof slow, .attribute = f->speed, .magnitude = 4, .ticks = ATTUNE_FOREVER};
    slow.op = ATTUNE_OP_OVERRIDE;
    slow.field = ATTUNE_FIELD_MAX;
    slow.ongoing = &grounded;
    slow.ongoing_count = 1;
    OK(attune_effect_apply_lasting(f->world, f->other, &slow, NULL, NULL));
    attune_effect_info_t info;
    uint32_t count;
    OK(attune_effect_list(f->world, 0, &info, 1, &count));
    CHECK(count == 1 && info.suspended && info.end_tick == ATTUNE_FOREVER && info.stack_id == -1);
    OK(attune_effect_list(f->world, f->hero, NULL, 0, &count));
    EQUAL(count, 0);
    OK(attune_tag_add(f->world, f->other, ATTUNE_SET_STATUS, grounded.tag));
    EQUAL(current(f, f->other, f->speed), 4);
    OK(attune_effect_remove_all(f->world, f->other, &count));
    EQUAL(count, 1);
}

static void an_application_carries_its_level_instigator_and_values(fixture_t* f) {
    load(f->world, "{'effects': [{'name': 'Rally', 'duration': 'infinite',"
                   " 'modifiers': [{'attribute': 'Speed', 'magnitude': 'level * value.Bonus'}]}]}");
    attune_named_value_t bonus = {tag("Bonus"), 7};
    attune_application_t application = {sizeof application, 1, f->other, 3, &bonus, 0, 0};
    uint64_t effect;
    attune_effect_info_t info;
    OK(attune_effect_apply(f->world, f->hero, tag("Rally"), &application, &effect, NULL));
    OK(attune_effect_get_info(f->world, effect, &info));
    CHECK(info.instigator == f->other && info.level == 3 && info.definition == tag("Rally"));
    EQUAL(current(f, f->hero, f->speed), 31);
}

static void a_zeroed_application_is_level_1_unless_it_asks_for_0(fixture_t* f) {
    attune_application_t application = {.size = sizeof application, .instigator = f->other};
    OK(attune_effect_apply(f->world, f->hero, tag("Strike"), &application, NULL, NULL));
    EQUAL(current(f, f->hero, f->health), 90);
    application.flags = ATTUNE_APPLICATION_HAS_LEVEL;
    OK(attune_effect_apply(f->world, f->hero, tag("Strike"), &application, NULL, NULL));
    EQUAL(current(f, f->hero, f->health), 90);
}

static void checks_and_batches_go_by_the_application(fixture_t* f) {
    load(f->world, "{'abilities': [{'name': 'Bolt', 'costs': [{'attribute': 'Mana', 'amount': '5 * level'}]}]}");
    uint64_t casters[] = {f->hero, f->hero}, bolt = tag("Bolt");
    uint32_t outcomes[2], answer;
    attune_application_t ranked = {.size = sizeof ranked, .level = 11};
    OK(attune_ability_check(f->world, f->hero, bolt, 0, &ranked, &answer));
    EQUAL(answer, ATTUNE_OUTCOME_CANNOT_AFFORD);
    OK(attune_effect_can_afford(f->world, f->hero, tag("Strike"), &ranked, &answer));
    EQUAL(answer, 0);
    ranked.level = 6;
    OK(attune_effect_can_afford(f->world, f->hero, tag("Strike"), &ranked, &answer));
    EQUAL(answer, 1);
    OK(attune_ability_activate_batch(f->world, casters, 2, bolt, NULL, &ranked, outcomes));
    CHECK(outcomes[0] == ATTUNE_OUTCOME_APPLIED && outcomes[1] == ATTUNE_OUTCOME_CANNOT_AFFORD);
    EQUAL(current(f, f->hero, f->mana), 20);
}

static void a_spawn_that_runs_away_still_gives_its_actor(fixture_t* f) {
    load(f->world, "{'effects': [{'name': 'Echo', 'duration': 'infinite', 'stacking': {'on_overflow': 'Echo'}},"
                   " {'name': 'Call', 'duration': 'infinite', 'stacking': {'group': 'Echo', 'on_overflow': 'Echo'}}],"
                   " 'profiles': [{'name': 'Canyon', 'effects': ['Echo', 'Call']}]}");
    uint64_t actor = 0;
    FAILS(attune_actor_spawn(f->world, tag("Canyon"), &actor), CASCADE_LIMIT, "");
    OK(attune_actor_despawn(f->world, actor));
}

static void defined_effects_are_queried_and_removed(fixture_t* f) {
    uint64_t actors[] = {f->hero, f->hero, f->other}, effects[3], poison = tag("Poison");
    uint32_t outcomes[3], number;
    double value;
    OK(attune_effect_apply_batch(f->world, actors, 3, poison, NULL, effects, outcomes));
    CHECK(outcomes[0] == ATTUNE_OUTCOME_APPLIED && outcomes[1] == ATTUNE_OUTCOME_STACKED && effects[2] != effects[0]);
    OK(attune_effect_get_magnitude(f->world, poison, f->health, &value));
    EQUAL(value, -4);
    OK(attune_effect_can_afford(f->world, f->hero, tag("Strike"), NULL, &number));
    EQUAL(number, 1);
    OK(attune_world_step(f->world, 10, NULL));
    OK(attune_effect_time_remaining(f->world, f->hero, tag("State.Poisoned"), &value));
    EQUAL(value, 4);
    OK(attune_effect_remove_by_tag(f->world, f->hero, tag("State.Poisoned"), 1, &number));
    EQUAL(number, 1);
    OK(attune_world_step(f->world, 10, NULL));
    EQUAL(current(f, f->hero, f->health), 88);
}

static void the_phases_of_a_step_run_apart(fixture_t* f) {
    uint64_t count;
    OK(attune_effect_apply(f->world, f->hero, tag("Poison"), NULL, NULL, NULL));
    OK(attune_world_advance_clock(f->world, 50));
    CHECK(world_info(f->world).tick == 50 && current(f, f->hero, f->health) == 84);
    OK(attune_world_fire_due(f->world, NULL));
    CHECK(world_info(f->world).effects == 1 && current(f, f->hero, f->health) == 80);
    OK(attune_world_expire_due(f->world, &count));
    EQUAL(count, 1);
}

static void abilities_aim_cool_down_and_cancel(fixture_t* f) {
    uint64_t casters[] = {f->hero, f->hero}, targets[] = {f->other, f->other};
    uint32_t outcomes[2], cancelled;
    attune_ability_state_t state;
    OK(attune_ability_activate_batch(f->world, casters, 2, tag("Bolt"), targets, NULL, outcomes));
    CHECK(outcomes[0] == ATTUNE_OUTCOME_APPLIED && outcomes[1] == ATTUNE_OUTCOME_ON_COOLDOWN);
    EQUAL(current(f, f->other, f->health), 90);
    OK(attune_ability_get_state(f->world, f->hero, tag("Bolt"), &state));
    CHECK(state.granted && !state.active && state.cooldown_seconds == 2);

    OK(attune_ability_activate_batch(f->world, casters, 1, tag("Prayer"), NULL, NULL, NULL));
    OK(attune_ability_get_state(f->world, f->hero, tag("Prayer"), &state));
    CHECK(state.active && state.active_seconds == 3);
    OK(attune_ability_cancel(f->world, f->hero, 0, &cancelled));
    EQUAL(cancelled, 1);
}

static void a_hit_reports_what_it_did(fixture_t* f) {
    uint64_t fire = tag("Damage.Fire");
    attune_damage_result_t result;
    OK(attune_attribute_set(f->world, f->hero, f->mana, ATTUNE_FIELD_MIN, 0));
    OK(attune_damage_deal(f->world, f->other, f->hero, 500, &fire, 1, &result));
    CHECK(result.absorbed == 50 && result.dealt == 100 && result.killed && result.outcome == ATTUNE_OUTCOME_APPLIED);
}

static void a_client_ignores_writes_and_takes_replicas(fixture_t* f) {
    uint32_t outcome;
    OK(attune_world_set_client(f->world, 1));
    OK(attune_effect_apply(f->world, f->hero, tag("Strike"), NULL, NULL, &outcome));
    CHECK(outcome == ATTUNE_OUTCOME_NOT_AUTHORITY && world_info(f->world).client);

    uint64_t stunned = tag("State.Stunned");
    attune_tag_info_t cue = {.tag = tag("Cue.Stars"), .stacks = 3};
    OK(attune_replica_set_attributes(f->world, f->hero, &(attune_attribute_value_t){f->health, 42}, 1));
    OK(attune_replica_set_tags(f->world, f->hero, &stunned, 1, &cue, 1));
    CHECK(current(f, f->hero, f->health) == 42 && has_status(f, f->hero, "State.Stunned"));
    attune_tag_info_t held;
    uint32_t count;
    OK(attune_tag_list(f->world, f->hero, ATTUNE_SET_CUE, &held, 1, &count));
    CHECK(count == 1 && held.tag == cue.tag && held.stacks == 3);
}

void gameplay_tests(void) {
    RUN(tags_know_their_parents);
    RUN(batches_read_and_write_in_order);
    RUN(bulk_calls_follow_conditions);
    RUN(a_long_list_of_conditions_is_read_to_its_end);
    RUN(immunity_stops_a_gated_change);
    RUN(values_are_listed_saved_and_restored);
    RUN(a_view_follows_the_world);
    RUN(a_view_of_a_field_follows_the_world);
    RUN(an_ad_hoc_effect_is_described_and_explained);
    RUN(an_endless_effect_waits_on_its_condition);
    RUN(an_application_carries_its_level_instigator_and_values);
    RUN(a_zeroed_application_is_level_1_unless_it_asks_for_0);
    RUN(checks_and_batches_go_by_the_application);
    RUN(a_spawn_that_runs_away_still_gives_its_actor);
    RUN(defined_effects_are_queried_and_removed);
    RUN(the_phases_of_a_step_run_apart);
    RUN(abilities_aim_cool_down_and_cancel);
    RUN(a_hit_reports_what_it_did);
    RUN(a_client_ignores_writes_and_takes_replicas);
}
