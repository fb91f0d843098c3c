/* Bad arguments are refused by name, and change nothing. */
#include "harness.h"

#define INVALID(call, cause) FAILS(call, INVALID_ARGUMENT, cause)
#define REFUSES_NULL(call) INVALID(call, "is null")

static void null_outputs_are_refused(fixture_t* f) {
    uint64_t w = f->world, a = f->hero, bolt = tag("Bolt"), actor;
    attune_curve_t curve = {.max = 1};
    attune_ability_desc_t ability = {.size = sizeof ability, .cost_attribute = f->mana, .cost = 1};
    attune_filter_t filter = {.size = sizeof filter, .kinds = ATTUNE_EVENT_CUE};
    float utility;

    REFUSES_NULL(attune_tag_from_name("A", 1, NULL));
    REFUSES_NULL(attune_tag_get_name(bolt, NULL, 0, NULL));
    REFUSES_NULL(attune_tag_get_parent(bolt, NULL));
    REFUSES_NULL(attune_tag_find_nearest(bolt, &bolt, 1, NULL));
    REFUSES_NULL(attune_tag_is_under(bolt, bolt, NULL));
    REFUSES_NULL(attune_curve_evaluate(&curve, 0, NULL));
    REFUSES_NULL(attune_world_create(NULL, NULL));
    REFUSES_NULL(attune_world_get_info(w, NULL));
    REFUSES_NULL(attune_definitions_list(w, ATTUNE_DEFINITION_EFFECT, NULL, 0, NULL));
    REFUSES_NULL(attune_definitions_find(w, ATTUNE_DEFINITION_ABILITY, bolt, NULL));
    REFUSES_NULL(attune_attribute_describe(w, f->health, NULL));
    REFUSES_NULL(attune_actor_spawn(w, 0, NULL));
    REFUSES_NULL(attune_actor_spawn_batch(w, 0, NULL, 3));
    REFUSES_NULL(attune_actor_is_alive(w, a, NULL));
    REFUSES_NULL(attune_actor_list(w, NULL, 0, NULL));
    REFUSES_NULL(attune_actor_at_slot(w, 0, NULL));
    REFUSES_NULL(attune_attribute_get(w, a, f->health, ATTUNE_FIELD_CURRENT, NULL));
    REFUSES_NULL(attune_attribute_try_apply(w, a, f->health, ATTUNE_OP_ADD, -1, 0, 0, NULL));
    REFUSES_NULL(attune_attribute_get_batch(w, &a, 1, f->health, ATTUNE_FIELD_CURRENT, NULL));
    REFUSES_NULL(attune_attribute_has(w, a, f->health, NULL));
    REFUSES_NULL(attune_attribute_list(w, a, NULL, 0, NULL));
    REFUSES_NULL(attune_attribute_list_for_save(w, a, NULL, 0, NULL));
    REFUSES_NULL(attune_attribute_view(w, f->health, NULL));
    REFUSES_NULL(attune_attribute_view_field(w, f->health, ATTUNE_FIELD_BASE, NULL));
    REFUSES_NULL(attune_attribute_explain(w, a, f->health, NULL, 0, NULL));
    REFUSES_NULL(attune_attribute_explain_text(w, a, f->health, NULL, 0, NULL));
    REFUSES_NULL(attune_tag_has(w, a, ATTUNE_SET_STATUS, bolt, ATTUNE_MATCH_EXACT, NULL));
    REFUSES_NULL(attune_tag_list(w, a, ATTUNE_SET_STATUS, NULL, 0, NULL));
    REFUSES_NULL(attune_actor_is_immune(w, a, bolt, NULL));
    REFUSES_NULL(attune_condition_test(w, a, NULL, 0, NULL));
    REFUSES_NULL(attune_condition_count(w, NULL, 0, NULL));
    REFUSES_NULL(attune_condition_list(w, NULL, 0, NULL, 0, NULL));
    REFUSES_NULL(attune_effect_is_active(w, 1, NULL));
    REFUSES_NULL(attune_effect_get_info(w, 1, NULL));
    REFUSES_NULL(attune_effect_list(w, a, NULL, 0, NULL));
    REFUSES_NULL(attune_effect_time_remaining(w, a, bolt, NULL));
    REFUSES_NULL(attune_effect_can_afford(w, a, tag("Strike"), NULL, NULL));
    REFUSES_NULL(attune_effect_get_magnitude(w, tag("Strike"), f->health, NULL));
    REFUSES_NULL(attune_ability_check(w, a, bolt, f->other, NULL, NULL));
    REFUSES_NULL(attune_ability_activate(w, a, bolt, f->other, NULL, NULL));
    REFUSES_NULL(attune_ability_check_inline(w, a, &ability, NULL));
    REFUSES_NULL(attune_ability_activate_inline(w, a, &ability, NULL));
    REFUSES_NULL(attune_ability_get_state(w, a, bolt, NULL));
    REFUSES_NULL(attune_ai_best_actor(w, NULL, &utility));
    REFUSES_NULL(attune_ai_best_actor(w, &actor, NULL));
    REFUSES_NULL(attune_ai_get_choice(w, a, NULL));
    REFUSES_NULL(attune_ai_get_score(w, a, 0, NULL));
    REFUSES_NULL(attune_ai_get_utility(w, a, NULL));
    REFUSES_NULL(attune_ai_is_eligible(w, a, NULL));
    REFUSES_NULL(attune_ai_get_variance(w, a, NULL));
    REFUSES_NULL(attune_ai_copy_choices(w, NULL, 0, NULL));
    REFUSES_NULL(attune_ai_copy_utilities(w, NULL, 0, NULL));
    REFUSES_NULL(attune_ai_copy_eligibility(w, NULL, 0, NULL));
    REFUSES_NULL(attune_event_subscribe(w, &filter, NULL, NULL, NULL));
    REFUSES_NULL(attune_event_drain(w, NULL, 0, NULL));

    EQUAL(world_info(w).actors, 2);
    EQUAL(current(f, a, f->health), 100);
    EQUAL(current(f, a, f->mana), 50);
}

static void null_inputs_are_refused(fixture_t* f) {
    uint64_t w = f->world, a = f->hero, strike = tag("Strike"), handle;
    attune_lasting_desc_t lasting = {.size = sizeof lasting, .ticks = 1, .grant = strike};
    uint32_t number;
    double value = 1;
    float score;

    REFUSES_NULL(attune_tag_from_name(NULL, 1, &handle));
    REFUSES_NULL(attune_curve_evaluate(NULL, 0, &score));
    REFUSES_NULL(attune_definitions_load(w, NULL, 2));
    REFUSES_NULL(attune_attribute_define(w, NULL));
    REFUSES_NULL(attune_effect_define(w, NULL));
    REFUSES_NULL(attune_profile_define(w, NULL));
    REFUSES_NULL(attune_ability_define(w, NULL));
    REFUSES_NULL(attune_actor_despawn_batch(w, NULL, 1));
    REFUSES_NULL(attune_actor_list(w, NULL, 1, &number));
    REFUSES_NULL(attune_attribute_get_batch(w, NULL, 1, f->health, ATTUNE_FIELD_CURRENT, &value));
    REFUSES_NULL(attune_attribute_set_batch(w, NULL, 1, f->health, ATTUNE_FIELD_BASE, &value));
    REFUSES_NULL(attune_attribute_set_batch(w, &a, 1, f->health, ATTUNE_FIELD_BASE, NULL));
    REFUSES_NULL(attune_attribute_apply_batch(w, NULL, 1, f->health, ATTUNE_OP_ADD, &value));
    REFUSES_NULL(attune_attribute_apply_batch(w, &a, 1, f->health, ATTUNE_OP_ADD, NULL));
    REFUSES_NULL(attune_attribute_apply_where(w, f->health, ATTUNE_OP_ADD, 1, NULL, 1, NULL));
    REFUSES_NULL(attune_attribute_restore(w, a, NULL, 1));
    REFUSES_NULL(attune_condition_test(w, a, NULL, 1, &number));
    REFUSES_NULL(attune_effect_apply_batch(w, NULL, 1, strike, NULL, NULL, NULL));
    REFUSES_NULL(attune_effect_apply_where(w, strike, NULL, NULL, 1, NULL));
    REFUSES_NULL(attune_effect_apply_lasting(w, a, NULL, NULL, NULL));
    REFUSES_NULL(attune_effect_apply_lasting_batch(w, NULL, 1, &lasting, NULL));
    REFUSES_NULL(attune_ability_activate_batch(w, NULL, 1, tag("Bolt"), NULL, NULL, NULL));
    REFUSES_NULL(attune_ability_activate_inline(w, a, NULL, &number));
    REFUSES_NULL(attune_damage_deal(w, 0, a, 1, NULL, 1, NULL));
    REFUSES_NULL(attune_ai_score(w, 0, 0, NULL, NULL, 1, ATTUNE_AGGREGATE_PRODUCT));
    REFUSES_NULL(attune_event_subscribe(w, NULL, NULL, NULL, &handle));
    REFUSES_NULL(attune_event_drain(w, NULL, 1, &number));
    REFUSES_NULL(attune_replica_set_attributes(w, a, NULL, 1));
    REFUSES_NULL(attune_replica_set_tags(w, a, NULL, 1, NULL, 0));
    REFUSES_NULL(attune_replica_set_tags(w, a, NULL, 0, NULL, 1));

    attune_effect_desc_t effect = {.size = sizeof effect, .name = strike, .cue_count = 2};
    INVALID(attune_effect_define(w, &effect), "`cues` is null, but its length is 2");
    attune_application_t application = {.size = sizeof application, .value_count = 1};
    INVALID(attune_effect_apply(w, a, strike, &application, NULL, NULL), "`values` is null");
    EQUAL(current(f, a, f->health), 100);
}

static void empty_arrays_may_be_null(fixture_t* f) {
    OK(attune_actor_spawn_batch(f->world, 0, NULL, 0));
    OK(attune_actor_despawn_batch(f->world, NULL, 0));
    OK(attune_attribute_get_batch(f->world, NULL, 0, f->health, ATTUNE_FIELD_CURRENT, NULL));
    OK(attune_effect_apply_batch(f->world, NULL, 0, tag("Strike"), NULL, NULL, NULL));
    EQUAL(world_info(f->world).actors, 2);
}

static void misaligned_arrays_are_refused(fixture_t* f) {
    uint64_t room[2] = {0};
    void* misaligned = (char*)room + 1;
    INVALID(attune_actor_spawn_batch(f->world, 0, misaligned, 1), "`actors` is not aligned");
}

static void unknown_enums_and_flags_are_refused(fixture_t* f) {
    uint64_t w = f->world, a = f->hero, name = tag("New"), handle;
    uint32_t number;
    double value;
    float score;

    INVALID(attune_attribute_get(w, a, f->health, 4, &value), "4 is not an attribute field");
    INVALID(attune_attribute_apply(w, a, f->health, UINT32_MAX, 1), "4294967295 is not a modifier operation");
    INVALID(attune_attribute_apply(w, a, f->health, 256, 1), "256");
    INVALID(attune_attribute_adjust_for_max_change(w, a, f->health, f->speed, 1, 99), "99");
    INVALID(attune_tag_add(w, a, 99, name), "99");
    INVALID(attune_tag_has(w, a, ATTUNE_SET_STATUS, name, 99, &number), "99");
    INVALID(attune_definitions_list(w, 99, NULL, 0, &number), "99");
    INVALID(attune_ai_score(w, 0, 0, NULL, NULL, 0, 99), "99");
    INVALID(attune_curve_evaluate(&(attune_curve_t){.kind = 99}, 0, &score), "99");
    INVALID(attune_condition_count(w, &(attune_condition_t){.tag = name, .test = 99}, 1, &number), "99");
    INVALID(attune_condition_count(w, &(attune_condition_t){.tag = name, .match = 99}, 1, &number), "99");
    INVALID(attune_condition_count(w, &(attune_condition_t){.tag = name, .logic = 99}, 1, &number), "99");

    attune_world_options_t options = {.size = sizeof options, .instruction_set = 99};
    INVALID(attune_world_create(&options, &handle), "99");
    attune_attribute_desc_t attribute = {.size = sizeof attribute, .name = name, .flags = 0x100};
    INVALID(attune_attribute_define(w, &attribute), "0x100");
    attune_effect_desc_t effect = {.size = sizeof effect, .name = name, .duration_type = 99};
    INVALID(attune_effect_define(w, &effect), "99");
    effect = (attune_effect_desc_t){.size = sizeof effect, .name = name, .stacking = 98};
    INVALID(attune_effect_define(w, &effect), "98");
    attune_lasting_desc_t lasting = {.size = sizeof lasting, .ticks = 1, .grant = name, .refresh = 99};
    INVALID(attune_effect_apply_lasting(w, a, &lasting, NULL, NULL), "99");
    attune_filter_t filter = {.size = sizeof filter, .kinds = 0x10000};
    INVALID(attune_event_subscribe(w, &filter, NULL, NULL, &handle), "");
    attune_application_t application = {.size = sizeof application, .flags = 2};
    INVALID(attune_effect_apply(w, a, tag("Strike"), &application, NULL, NULL), "0x2");
    EQUAL(current(f, a, f->health), 100);
}

static void reserved_fields_must_be_zero(fixture_t* f) {
#define SET(type) (&(type){.size = sizeof(type), .reserved = 1})
#define REFUSED(call) INVALID(call, "`reserved` is 1")
    uint64_t w = f->world, handle;
    uint32_t count;
    REFUSED(attune_world_create(SET(attune_world_options_t), &handle));
    REFUSED(attune_effect_define(w, SET(attune_effect_desc_t)));
    REFUSED(attune_ability_define(w, SET(attune_ability_desc_t)));
    REFUSED(attune_profile_define(w, SET(attune_profile_desc_t)));
    REFUSED(attune_effect_apply(w, f->hero, tag("Strike"), SET(attune_application_t), NULL, NULL));
    REFUSED(attune_condition_count(w, &(attune_condition_t){.reserved = 1}, 1, &count));
    REFUSED(attune_ai_score(w, 0, 0, NULL, &(attune_consideration_t){.reserved = 1}, 1, ATTUNE_AGGREGATE_PRODUCT));
    attune_profile_desc_t profile = {.size = sizeof profile, .clamp_count = 1};
    profile.clamps = &(attune_clamp_rule_t){.reserved = 1};
    profile.triggers = &(attune_trigger_rule_t){.reserved = 1};
    REFUSED(attune_profile_define(w, &profile));
    profile.clamp_count = 0;
    profile.trigger_count = 1;
    REFUSED(attune_profile_define(w, &profile));
}

static void numbers_must_be_finite(fixture_t* f) {
    INVALID(hurt(f, f->hero, NAN), "NaN");
    INVALID(attune_attribute_set(f->world, f->hero, f->speed, ATTUNE_FIELD_BASE, INFINITY), "inf");
    INVALID(attune_world_advance_seconds(f->world, NAN, NULL), "NaN");
    INVALID(attune_world_ticks_in(f->world, NAN, &(uint64_t){0}), "NaN");
    uint64_t actors[] = {f->hero, f->other};
    double magnitudes[] = {-1, NAN};
    INVALID(attune_attribute_apply_batch(f->world, actors, 2, f->health, ATTUNE_OP_ADD, magnitudes), "NaN");
    EQUAL(current(f, f->hero, f->health), 100);
}

static void text_must_be_utf8(fixture_t* f) {
    const char* bad[] = {"\xff", "A\xc3", "\xc0\xaf", "\xed\xa0\x80"};
    uint64_t id = 7;
    for (uint32_t i = 0; i < COUNT(bad); i++) {
        INVALID(attune_tag_from_name(bad[i], (uint32_t)strlen(bad[i]), &id), "`name` is not UTF-8");
    }
    EQUAL(id, 7);
    const char json[] = "{\"attributes\": [{\"name\": \"\xff\"}]}";
    FAILS(attune_definitions_load(f->world, (const uint8_t*)json, sizeof json - 1), INVALID_DEFINITION, "UTF-8");
}

static void text_is_read_by_its_length(fixture_t* f) {
    uint64_t id = 7;
    OK(attune_tag_from_name(" hEALTH and more", 8, &id));
    CHECK(id == f->health);
    OK(attune_tag_from_name(NULL, 0, &id));
    EQUAL(id, 0);
}

static void text_is_cut_between_characters(fixture_t* f) {
    (void)f;
    uint64_t id = tag("Caf\xc3\xa9");
    uint32_t length = 0;
    OK(attune_tag_get_name(id, NULL, 0, &length));
    EQUAL(length, 5);
    const char* expected[] = {"#######",  "C######",       "Ca#####",       "Caf####",
                              "Caf\0###", "Caf\xc3\xa9##", "Caf\xc3\xa9\0#"};
    for (uint32_t capacity = 0; capacity < COUNT(expected); capacity++) {
        char text[] = "#######";
        OK(attune_tag_get_name(id, text, capacity, &length));
        EQUAL(length, 5);
        CHECK(memcmp(text, expected[capacity], sizeof text) == 0);
    }
}

static void a_list_is_counted_in_full_and_written_as_far_as_it_fits(fixture_t* f) {
    uint64_t actors[] = {7, 7};
    uint32_t count = 0;
    OK(attune_actor_list(f->world, actors, 1, &count));
    EQUAL(count, 2);
    CHECK(actors[0] == f->hero && actors[1] == 7);
}

static void a_struct_must_give_its_size(fixture_t* f) {
    uint64_t world;
    INVALID(attune_world_create(&(attune_world_options_t){.size = 0}, &world), "`options->size` is 0");
    INVALID(attune_world_create(&(attune_world_options_t){.size = 0xCCCCCCCC}, &world), "`options->size`");
    INVALID(attune_world_get_info(f->world, &(attune_world_info_t){.size = 8}), "`info->size` is 8");
}

static void a_newer_callers_structs_work_while_their_new_fields_are_zero(fixture_t* f) {
    struct {
        attune_world_options_t known;
        uint64_t added;
    } options = {.known = {.size = sizeof options, .ticks_per_second = 25}};
    uint64_t world;
    OK(attune_world_create(&options.known, &world));
    EQUAL(world_info(world).ticks_per_second, 25);
    OK(attune_world_destroy(world));
    options.added = 1;
    INVALID(attune_world_create(&options.known, &world), "this version of the library");

    struct {
        attune_world_info_t known;
        uint64_t added;
    } info = {.known = {.size = sizeof info}, .added = 7};
    OK(attune_world_get_info(f->world, &info.known));
    CHECK(info.known.size == sizeof info && info.known.actors == 2 && info.added == 7);
}

static void the_last_error_outlasts_a_success_and_is_bounded(fixture_t* f) {
    FAILS(attune_attribute_apply(f->world, f->hero, tag("Helth"), ATTUNE_OP_ADD, 1), UNKNOWN_NAME, "Helth");
    OK(hurt(f, f->hero, 1));
    CHECK(strstr(attune_last_error(), "Helth"));

    uint8_t json[5000];
    memset(json, 'x', sizeof json);
    memcpy(json, "{\"", 2);
    memcpy(json + sizeof json - 4, "\":1}", 4);
    FAILS(attune_definitions_load(f->world, json, sizeof json), INVALID_DEFINITION, "xxx");
    CHECK(strlen(attune_last_error()) <= 2047);
}

void argument_tests(void) {
    RUN(null_outputs_are_refused);
    RUN(null_inputs_are_refused);
    RUN(empty_arrays_may_be_null);
    RUN(misaligned_arrays_are_refused);
    RUN(unknown_enums_and_flags_are_refused);
    RUN(reserved_fields_must_be_zero);
    RUN(numbers_must_be_finite);
    RUN(text_must_be_utf8);
    RUN(text_is_read_by_its_length);
    RUN(text_is_cut_between_characters);
    RUN(a_list_is_counted_in_full_and_written_as_far_as_it_fits);
    RUN(a_struct_must_give_its_size);
    RUN(a_newer_callers_structs_work_while_their_new_fields_are_zero);
    RUN(the_last_error_outlasts_a_success_and_is_bounded);
}
