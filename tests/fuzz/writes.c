/* The calls that change a world's state. */
#include "shorthand.h"

/* A long step that is allowed takes as long as what it fires, so only short and refused ones are tried. */
static int32_t advance_seconds(player_t* p) {
    double seconds = NUMBER;
    return attune_world_advance_seconds(W, seconds > 2 && seconds < 1e10 ? 0.125 : seconds, NULL);
}

static int32_t spawn_batch(player_t* p) {
    uint64_t actors[70];
    return attune_actor_spawn_batch(W, PROFILE, actors, pick_byte(p) == 255 ? COUNT(actors) : 2);
}

static int32_t apply_lasting(player_t* p) {
    attune_lasting_desc_t desc = {.size = sizeof desc,
                                  .op = OP,
                                  .attribute = ATTRIBUTE,
                                  .magnitude = NUMBER,
                                  .ticks = pick_ticks(p),
                                  .field = ENUM(3),
                                  .grant_set = SET,
                                  .grant = TAG,
                                  .asset_tag = TAG,
                                  .blocked_cue = TAG,
                                  .stack_id = ENUM(2),
                                  .stack_limit = ENUM(4),
                                  .refresh = ENUM(3),
                                  .ongoing_count = FLAG,
                                  .ongoing = CONDITION};
    return FLAG ? attune_effect_apply_lasting(W, ACTOR, &desc, OUT(uint64_t), OUT(uint32_t))
                : attune_effect_apply_lasting_batch(W, ACTORS, &desc, THREE(uint64_t));
}

static attune_consideration_t pick_consideration(player_t* p) {
    return (attune_consideration_t){ATTRIBUTE, {ENUM(4), FLAG, FLOAT, FLOAT, FLOAT, FLOAT}, FLOAT, 0};
}

static int32_t call_ai(player_t* p) {
    uint32_t gating = pick_below(p, 3);
    uint64_t ability = gating == 1 ? ABILITY : 0;
    const attune_ability_desc_t* gate = gating == 2 ? INLINE_ABILITY : NULL;
    attune_consideration_t considerations[] = {pick_consideration(p), pick_consideration(p)};
    // clang-format off
    switch (pick_below(p, 9)) {
    case 0: return attune_ai_evaluate_eligibility(W, ability, gate, NULL);
    case 1: return attune_ai_evaluate_utility(W, ability, gate, ATTRIBUTE, FLOAT, FLOAT);
    case 2: return attune_ai_score(W, ENUM(2), ability, gate, considerations, pick_below(p, 3), ENUM(2));
    case 3: return attune_ai_perturb(W, pick_ticks(p), pick_ticks(p), FLOAT, FLOAT);
    case 4: return attune_ai_select(W, FLOAT, NULL);
    case 5: return attune_ai_set_variance(W, ACTOR, FLOAT);
    case 6: return attune_ai_set_variance_all(W, FLOAT, NULL);
    case 7: return attune_ai_set_command(W, ACTOR, (int32_t)ENUM(3));
    default: return attune_ai_clear_commands(W, NULL);
    }
    // clang-format on
}

int32_t call_write(player_t* p) {
    // clang-format off
    switch (pick_below(p, 43)) {
    case 0: return attune_world_step(W, pick_below(p, 3), NULL);
    case 1: return attune_world_step(W, pick_ticks(p), OUT(attune_step_result_t));
    case 2: return advance_seconds(p);
    case 3: return attune_world_advance_clock(W, pick_ticks(p));
    case 4: return attune_world_fire_due(W, OUT(uint64_t));
    case 5: return attune_world_expire_due(W, OUT(uint64_t));
    case 6: return attune_actor_spawn(W, PROFILE, OUT(uint64_t));
    case 7: return spawn_batch(p);
    case 8: return attune_actor_despawn(W, ACTOR);
    case 9: return attune_actor_despawn_batch(W, ACTORS);
    case 10: return attune_actor_apply_profile(W, ACTOR, PROFILE);
    case 11: return attune_attribute_set(W, ACTOR, ATTRIBUTE, FIELD, NUMBER);
    case 12: return attune_attribute_apply(W, ACTOR, ATTRIBUTE, OP, NUMBER);
    case 13: return attune_attribute_try_apply(W, ACTOR, ATTRIBUTE, OP, NUMBER, TAG, TAG, OUT(uint32_t));
    case 14: return attune_attribute_set_batch(W, ACTORS, ATTRIBUTE, FIELD, NUMBERS);
    case 15: return attune_attribute_apply_batch(W, ACTORS, ATTRIBUTE, OP, NUMBERS);
    case 16: return attune_attribute_apply_all(W, ATTRIBUTE, OP, NUMBER, NULL);
    case 17: return attune_attribute_apply_where(W, ATTRIBUTE, OP, NUMBER, CONDITIONS, OUT(uint32_t));
    case 18: return attune_attribute_add(W, ACTOR, ATTRIBUTE, NUMBER);
    case 19: return attune_attribute_restore(W, ACTOR, VALUES);
    case 20: return attune_attribute_adjust_for_max_change(W, ACTOR, ATTRIBUTE, ATTRIBUTE, NUMBER, ENUM(2));
    case 21: return attune_tag_add(W, ACTOR, SET, TAG);
    case 22: return attune_tag_remove(W, ACTOR, SET, TAG);
    case 23: return attune_tag_clear(W, ACTOR, SET);
    case 24: return attune_tag_add_all(W, SET, TAG, NULL);
    case 25: return attune_tag_remove_all(W, SET, TAG, NULL);
    case 26: return attune_effect_apply(W, ACTOR, EFFECT, NULL, NULL, NULL);
    case 27: return attune_effect_apply(W, ACTOR, EFFECT, APPLICATION, OUT(uint64_t), OUT(uint32_t));
    case 28: return attune_effect_apply_batch(W, ACTORS, EFFECT, APPLICATION, THREE(uint64_t), THREE(uint32_t));
    case 29: return attune_effect_apply_where(W, EFFECT, APPLICATION, CONDITIONS, NULL);
    case 30: return apply_lasting(p);
    case 31: return attune_effect_remove(W, pick_effect(p), ENUM(3));
    case 32: return attune_effect_remove_by_tag(W, ACTOR, TAG, ENUM(3), NULL);
    case 33: return attune_effect_remove_by_definition(W, ACTOR, EFFECT, ENUM(3), NULL);
    case 34: return attune_effect_remove_all(W, ACTOR, NULL);
    case 35: return attune_ability_activate(W, ACTOR, ABILITY, ACTOR, APPLICATION, OUT(uint32_t));
    case 36: return attune_ability_activate_batch(W, ACTORS, ABILITY, (uint64_t[]){ACTOR, ACTOR, ACTOR}, APPLICATION, THREE(uint32_t));
    case 37: return attune_ability_activate_inline(W, ACTOR, INLINE_ABILITY, OUT(uint32_t));
    case 38: return attune_ability_cancel(W, ACTOR, TAG, NULL);
    case 39: return attune_damage_deal(W, ACTOR, ACTOR, NUMBER, TAGS, OUT(attune_damage_result_t));
    case 40: return attune_event_send(W, ACTOR, TAG, ACTOR, NUMBER);
    case 41: return attune_cue_emit(W, ACTOR, TAG, ATTRIBUTE, NUMBER);
    default: return call_ai(p);
    }
    // clang-format on
}
