/* Short names for the tables of calls. Each reads the script of the player `p`. */
#ifndef SHORTHAND_H
#define SHORTHAND_H

#include "fuzz.h"

#define W p->world
#define ACTOR pick_actor(p)
#define ATTRIBUTE pick_attribute(p)
#define EFFECT pick_defined(p, ATTUNE_DEFINITION_EFFECT)
#define ABILITY pick_defined(p, ATTUNE_DEFINITION_ABILITY)
#define PROFILE pick_defined(p, ATTUNE_DEFINITION_PROFILE)
#define TAG pick_tag(p)
#define NUMBER pick_number(p)
#define FLOAT (float)pick_number(p)
#define ENUM(members) pick_enum(p, members)
#define OP ENUM(4)
#define FIELD ENUM(4)
#define SET ENUM(4)
#define FLAG pick_below(p, 2)

/* An array and a count that it has room for. */
#define ACTORS ((uint64_t[]){ACTOR, ACTOR, ACTOR}), pick_below(p, 4)
#define NUMBERS ((double[]){NUMBER, NUMBER, NUMBER})
#define TAGS ((uint64_t[]){TAG, TAG}), pick_below(p, 3)
#define CONDITION (&(attune_condition_t[]){pick_condition(p)}[0])
#define CONDITIONS ((attune_condition_t[]){pick_condition(p), pick_condition(p)}), pick_below(p, 3)
#define VALUES ((attune_attribute_value_t[]){{ATTRIBUTE, NUMBER}, {ATTRIBUTE, NUMBER}}), pick_below(p, 3)
#define INLINE_ABILITY (&(attune_ability_desc_t[]){pick_ability(p, CONDITION)}[0])
#define APPLICATION                                                                                                    \
    (FLAG ? NULL                                                                                                       \
          : &(attune_application_t){sizeof(attune_application_t), 1, ACTOR, NUMBER,                                    \
                                    &(attune_named_value_t){TAG, NUMBER}, FLAG, 0})

/* Outputs of exactly the size that the call is told, so that AddressSanitizer sees a write past them. */
#define OUT(type) (&(type){0})
#define THREE(type) ((type[3]){0})
#define LIST(type) THREE(type), 3, OUT(uint32_t)

#endif
