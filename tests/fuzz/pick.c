#include "fuzz.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { RARE = 250 };

uint8_t pick_byte(player_t* p) {
    if (p->script.size == 0) {
        return 0;
    }
    p->script.size--;
    return *p->script.data++;
}

static uint64_t pick_bits(player_t* p) {
    uint64_t bits = 0;
    for (int i = 0; i < 8; i++) {
        bits = bits << 8 | pick_byte(p);
    }
    return bits;
}

uint32_t pick_below(player_t* p, uint32_t bound) { return pick_byte(p) % bound; }

uint32_t pick_enum(player_t* p, uint32_t members) {
    uint8_t byte = pick_byte(p);
    return byte < RARE ? byte % members : byte & 1 ? members : UINT32_MAX;
}

double pick_number(player_t* p) {
    static const double EDGES[] = {NAN,   INFINITY, -INFINITY, DBL_MAX, -DBL_MAX, FLT_MAX, -FLT_MAX, DBL_MIN,
                                   1e-45, -0.0,     0x1p53,    -0x1p53, 0x1p32,   65535.5, 1e12,     1e200};
    uint8_t byte = pick_byte(p);
    if (byte < 224) {
        return byte < 64 ? (byte - 16) / 8.0 : (byte - 144) * 2.0;
    }
    if (byte < RARE) {
        return EDGES[byte % COUNT(EDGES)];
    }
    uint64_t bits = pick_bits(p);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

uint64_t pick_ticks(player_t* p) {
    static const uint64_t EDGES[] = {ATTUNE_FOREVER, ATTUNE_FOREVER - 1, 1ull << 63, 1ull << 62, (1ull << 32) + 1};
    uint8_t byte = pick_byte(p);
    return byte < 240 ? byte % 12u : EDGES[byte % COUNT(EDGES)];
}

uint64_t pick_tag(player_t* p) {
    static const char* const NAMES[] = {"A", "A.X", "A.Z", "B", "B.Y", "C", "Bolt", "Ray", "Dash", "Dot", "New", ""};
    uint8_t byte = pick_byte(p);
    const char* name = NAMES[byte % COUNT(NAMES)];
    uint64_t tag;
    MUST(attune_tag_from_name(name, (uint32_t)strlen(name), &tag));
    return byte < RARE ? tag : byte;
}

uint64_t pick_defined(player_t* p, uint32_t kind) {
    uint64_t names[64];
    uint32_t count = 0, byte = pick_byte(p);
    survive(attune_definitions_list(p->world, kind, names, COUNT(names), &count));
    return byte < 240 && count > 0 ? names[byte % count % COUNT(names)] : pick_tag(p);
}

uint64_t pick_attribute(player_t* p) { return pick_defined(p, ATTUNE_DEFINITION_ATTRIBUTE); }

/* One of the handles, or null, or one that is a generation off, or any bits. */
static uint64_t pick_handle(player_t* p, const uint64_t* handles, uint32_t count) {
    uint8_t byte = pick_byte(p);
    uint64_t handle = count > 0 ? handles[byte % count] : 0;
    return byte < 236 ? handle : byte < 246 ? 0 : byte < 254 ? handle - (2ull << 32) : pick_bits(p);
}

uint64_t pick_actor(player_t* p) {
    uint64_t actors[8];
    uint32_t count = 0;
    survive(attune_actor_list(p->world, actors, COUNT(actors), &count));
    return pick_handle(p, actors, count < COUNT(actors) ? count : COUNT(actors));
}

uint64_t pick_effect(player_t* p) {
    attune_effect_info_t effects[8];
    uint64_t handles[COUNT(effects)];
    uint32_t count = 0, listed = 0;
    survive(attune_effect_list(p->world, pick_actor(p), effects, COUNT(effects), &count));
    for (; listed < count && listed < COUNT(effects); listed++) {
        handles[listed] = effects[listed].effect;
    }
    return pick_handle(p, handles, listed);
}

attune_condition_t pick_condition(player_t* p) {
    return (attune_condition_t){.tag = pick_tag(p),
                                .compare_tag = pick_below(p, 2) ? pick_tag(p) : 0,
                                .compare_value = pick_number(p),
                                .test = pick_enum(p, 11),
                                .match = pick_enum(p, 2),
                                .logic = pick_enum(p, 3)};
}

attune_ability_desc_t pick_ability(player_t* p, const attune_condition_t* requirement) {
    return (attune_ability_desc_t){.size = sizeof(attune_ability_desc_t),
                                   .payload_op = pick_enum(p, 4),
                                   .name = pick_tag(p),
                                   .cost_attribute = pick_attribute(p),
                                   .cooldown_tag = pick_tag(p),
                                   .activate_cue = pick_tag(p),
                                   .payload_attribute = pick_attribute(p),
                                   .payload_cue = pick_tag(p),
                                   .cost = pick_number(p),
                                   .payload_magnitude = pick_number(p),
                                   .cooldown_ticks = pick_ticks(p),
                                   .payload_delay_ticks = pick_ticks(p),
                                   .requirement = requirement,
                                   .requirement_count = pick_below(p, 2)};
}
