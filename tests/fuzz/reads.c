/* The calls that leave a world's state as it is. */
#include "shorthand.h"

static void touch_plane(const uint64_t* words, uint32_t slots) {
    if (words) {
        (void)((const volatile uint64_t*)words)[(slots - 1) / 64];
    }
}

/* Touches the last element of each array that the view promises. */
static int32_t read_view(player_t* p) {
    static const size_t WIDTHS[] = {1, 2, 4, 4, 8};
    attune_field_view_t field = {0};
    const attune_column_view_t* view = &field.column;
    int32_t status = FLAG ? attune_attribute_view(W, ATTRIBUTE, &field.column)
                          : attune_attribute_view_field(W, ATTRIBUTE, FIELD, &field);
    if (status == ATTUNE_OK && view->slots > 0) {
        (void)((const volatile uint8_t*)view->values)[view->slots * WIDTHS[view->storage] - 1];
        (void)((const volatile uint32_t*)view->generations)[view->slots - 1];
        touch_plane(view->present, view->slots);
        touch_plane(field.elsewhere, view->slots);
    }
    return status;
}

int32_t call_read(player_t* p) {
    // clang-format off
    switch (pick_below(p, 42)) {
    case 0: return attune_world_get_info(W, &(attune_world_info_t){.size = sizeof(attune_world_info_t)});
    case 1: return attune_definitions_find(W, ENUM(4), TAG, OUT(int32_t));
    case 2: return attune_attribute_describe(W, ATTRIBUTE, &(attune_attribute_desc_t){.size = sizeof(attune_attribute_desc_t)});
    case 3: return attune_actor_is_alive(W, ACTOR, OUT(uint32_t));
    case 4: return attune_actor_at_slot(W, ENUM(100), OUT(uint64_t));
    case 5: return attune_actor_is_immune(W, ACTOR, TAG, OUT(uint32_t));
    case 6: return attune_attribute_get(W, ACTOR, ATTRIBUTE, FIELD, OUT(double));
    case 7: return attune_attribute_get_batch(W, ACTORS, ATTRIBUTE, FIELD, THREE(double));
    case 8: return attune_attribute_has(W, ACTOR, ATTRIBUTE, OUT(uint32_t));
    case 9: return attune_attribute_list(W, ACTOR, LIST(attune_attribute_value_t));
    case 10: return attune_attribute_list_for_save(W, ACTOR, LIST(attune_attribute_value_t));
    case 11: return attune_attribute_explain(W, ACTOR, ATTRIBUTE, LIST(attune_explain_line_t));
    case 12: return attune_attribute_explain_text(W, ACTOR, ATTRIBUTE, LIST(char));
    case 13: return read_view(p);
    case 14: return attune_tag_has(W, ACTOR, SET, TAG, ENUM(2), OUT(uint32_t));
    case 15: return attune_tag_list(W, ACTOR, SET, LIST(attune_tag_info_t));
    case 16: return attune_tag_get_name(TAG, LIST(char));
    case 17: return attune_tag_get_parent(TAG, OUT(uint64_t));
    case 18: return attune_tag_is_under(TAG, TAG, OUT(uint32_t));
    case 19: return attune_condition_test(W, ACTOR, CONDITIONS, OUT(uint32_t));
    case 20: return attune_condition_count(W, CONDITIONS, OUT(uint32_t));
    case 21: return attune_condition_list(W, CONDITIONS, LIST(uint64_t));
    case 22: return attune_effect_is_active(W, pick_effect(p), OUT(uint32_t));
    case 23: return attune_effect_get_info(W, pick_effect(p), OUT(attune_effect_info_t));
    case 24: return attune_effect_time_remaining(W, ACTOR, TAG, OUT(double));
    case 25: return attune_effect_can_afford(W, ACTOR, EFFECT, APPLICATION, OUT(uint32_t));
    case 26: return attune_effect_get_magnitude(W, EFFECT, ATTRIBUTE, OUT(double));
    case 27: return attune_ability_check(W, ACTOR, ABILITY, ACTOR, APPLICATION, OUT(uint32_t));
    case 28: return attune_ability_check_inline(W, ACTOR, INLINE_ABILITY, OUT(uint32_t));
    case 29: return attune_ability_get_state(W, ACTOR, ABILITY, OUT(attune_ability_state_t));
    case 30: return attune_curve_evaluate(&(attune_curve_t){ENUM(4), FLAG, FLOAT, FLOAT, FLOAT, FLOAT}, FLOAT, OUT(float));
    case 31: return attune_ai_best_actor(W, OUT(uint64_t), OUT(float));
    case 32: return attune_ai_get_choice(W, ACTOR, OUT(int32_t));
    case 33: return attune_ai_get_score(W, ACTOR, ENUM(2), OUT(float));
    case 34: return attune_ai_get_utility(W, ACTOR, OUT(float));
    case 35: return attune_ai_get_variance(W, ACTOR, OUT(float));
    case 36: return attune_ai_is_eligible(W, ACTOR, OUT(uint32_t));
    case 37: return attune_ai_copy_choices(W, LIST(int32_t));
    case 38: return attune_ai_copy_utilities(W, LIST(float));
    case 39: return attune_ai_copy_eligibility(W, LIST(int32_t));
    case 40: return attune_tag_find_nearest(TAG, TAGS, OUT(uint64_t));
    default: return attune_event_drain(W, LIST(attune_event_t));
    }
    // clang-format on
}
