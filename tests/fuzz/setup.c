/* The calls that change a world's definitions, listeners or role, or replace its state. */
#include "shorthand.h"

#include <math.h>
#include <string.h>

static int32_t define_attribute(player_t* p) {
    attune_attribute_desc_t desc = {sizeof desc, ENUM(3), FLAG ? TAG : ATTRIBUTE, NUMBER, NUMBER, NUMBER, ENUM(16), 0};
    return attune_attribute_define(W, &desc);
}

static int32_t define_effect(player_t* p) {
    attune_modifier_t modifiers[] = {{ATTRIBUTE, NUMBER, OP, ENUM(3)}, {ATTRIBUTE, NUMBER, OP, 0}};
    uint64_t tags[] = {TAG, TAG, TAG};
    attune_effect_desc_t desc = {.size = sizeof desc,
                                 .duration_type = ENUM(3),
                                 .name = EFFECT,
                                 .parent = FLAG ? EFFECT : 0,
                                 .asset_tag = TAG,
                                 .duration_seconds = NUMBER,
                                 .period_seconds = FLAG ? NUMBER : 0,
                                 .chance = NUMBER,
                                 .stacking = ENUM(3),
                                 .max_stacks = ENUM(4),
                                 .flags = ENUM(8),
                                 .modifier_count = pick_below(p, 3),
                                 .modifiers = modifiers,
                                 .granted_tags = tags,
                                 .cues = tags,
                                 .required_tags = tags + 1,
                                 .blocking_tags = tags + 2,
                                 .removes = tags + 1,
                                 .granted_tag_count = pick_below(p, 3),
                                 .cue_count = FLAG,
                                 .required_tag_count = FLAG,
                                 .blocking_tag_count = FLAG,
                                 .remove_count = FLAG};
    return attune_effect_define(W, &desc);
}

static int32_t define_profile(player_t* p) {
    attune_attribute_value_t value = {ATTRIBUTE, NUMBER};
    attune_clamp_rule_t clamp = {ATTRIBUTE, FLAG ? ATTRIBUTE : 0, NUMBER, NUMBER, ENUM(8), 0};
    attune_trigger_rule_t trigger = {ATTRIBUTE, TAG, NUMBER, ENUM(3), 0};
    uint64_t tag = TAG;
    attune_profile_desc_t desc = {sizeof desc, 0, PROFILE, &value, &clamp, &trigger, &tag, FLAG, FLAG, FLAG, FLAG};
    return attune_profile_define(W, &desc);
}

static void reenter(player_t* p) {
    if (p->reentries > 0 && FLAG) {
        p->reentries--;
        survive(FLAG ? call_write(p) : FLAG ? call_read(p) : call_setup(p));
    }
}

static void on_event(void* user, uint64_t world, const attune_event_t* event) {
    (void)world;
    REQUIRE(!isnan(event->value) && !isnan(event->old_value));
    reenter(user);
}

static void on_log(void* user, const char* message, uint32_t length) {
    REQUIRE(strlen(message) == length);
    reenter(user);
}

static double answer(player_t* p, double asked) {
    REQUIRE(!isnan(asked));
    p->hook_calls++;
    reenter(p);
    return FLAG ? NUMBER : asked;
}

static double on_change(void* user, uint64_t world, uint64_t actor, uint64_t attribute, double attempted) {
    (void)world, (void)actor, (void)attribute;
    return answer(user, attempted);
}

static double on_magnitude(void* user, uint64_t world, const attune_magnitude_query_t* query) {
    (void)world;
    return answer(user, query->magnitude);
}

static uint32_t likes_odd_slots(void* user, uint64_t actor, uint32_t kind) {
    (void)user, (void)kind;
    return actor % 2;
}

static int32_t subscribe(player_t* p) {
    attune_filter_t filter = {sizeof filter, FLAG ? ALL_EVENTS : 1u << pick_below(p, 13), FLAG ? ACTOR : 0,
                              FLAG   ? 0
                              : FLAG ? TAG
                                     : ATTRIBUTE};
    uint64_t* subscription = &p->subscriptions[pick_below(p, COUNT(p->subscriptions))];
    int32_t status = attune_event_subscribe(W, &filter, FLAG ? on_event : NULL, p, subscription);
    return status == ATTUNE_OK && FLAG ? attune_event_set_interest(W, *subscription, likes_odd_slots, NULL) : status;
}

static int32_t copy_actor(player_t* p) {
    uint8_t save[8192];
    uint32_t size = 0;
    int32_t status = attune_actor_save(W, ACTOR, save, sizeof save, &size);
    return status != ATTUNE_OK || size > sizeof save ? status : attune_actor_load(W, ACTOR, save, size);
}

/* Saves, or loads the last save whatever has been defined since. */
static int32_t reload(player_t* p) {
    if (FLAG) {
        return attune_world_save(W, p->save, sizeof p->save, &p->save_size);
    }
    return attune_world_load(W, p->save, p->save_size < sizeof p->save ? p->save_size : (uint32_t)sizeof p->save);
}

int32_t call_setup(player_t* p) {
    uint64_t* snapshot = &p->snapshots[pick_below(p, COUNT(p->snapshots))];
    // clang-format off
    switch (pick_below(p, 21)) {
    case 0: return define_attribute(p);
    case 1: return define_effect(p);
    case 2: return define_profile(p);
    case 3: return attune_ability_define(W, INLINE_ABILITY);
    case 4: return subscribe(p);
    case 5: return attune_event_unsubscribe(W, p->subscriptions[pick_below(p, COUNT(p->subscriptions))]);
    case 6: return attune_world_set_pre_change_hook(W, FLAG ? on_change : NULL, p, FLAG);
    case 7: return attune_world_set_magnitude_hook(W, FLAG ? on_magnitude : NULL, p);
    case 8: return attune_world_set_log_callback(W, FLAG ? on_log : NULL, p);
    case 9: return attune_actor_set_hooked(W, ACTOR, FLAG);
    case 10: return attune_snapshot_create(W, snapshot);
    case 11: return attune_snapshot_capture(W, *snapshot);
    case 12: return attune_snapshot_restore(W, *snapshot);
    case 13: return attune_snapshot_end_replay(W);
    case 14: return attune_snapshot_destroy(W, *snapshot);
    case 15: return copy_actor(p);
    case 16: return reload(p);
    case 17: return attune_world_set_client(W, pick_byte(p) > 200);
    case 18: return attune_replica_set_attributes(W, ACTOR, VALUES);
    case 19: return attune_replica_set_tags(W, ACTOR, TAGS, &(attune_tag_info_t){.tag = TAG, .stacks = ENUM(3)}, FLAG);
    default: return pick_byte(p) == 255 ? attune_world_destroy(W) : ATTUNE_OK;
    }
    // clang-format on
}
