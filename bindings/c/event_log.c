#include "event_log.h"

#include "support.h"
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    char text[128];
} Name;

static Name name_of(uint64_t id) {
    Name name = {{0}};
    uint32_t length;
    if (id)
        check(attune_tag_get_name(id, name.text, sizeof name.text - 1, &length));
    return name;
}

static uint32_t number_of(uint64_t actor) { return (uint32_t)actor + 1; }

static void begin_line(uint64_t tick, uint64_t actor) { printf("%6.2f #%u ", (double)tick / 60, number_of(actor)); }

static void print_event(void* user, uint64_t world, const attune_event_t* event) {
    (void)user, (void)world;
    Name subject = name_of(event->tag), attribute = name_of(event->attribute);
    begin_line(event->tick, event->actor);
    switch (event->kind) {
    case ATTUNE_EVENT_ATTRIBUTE_CHANGED:
        printf("%s %g -> %g", attribute.text, event->old_value, event->value);
        break;
    case ATTUNE_EVENT_CLAMPED:
        printf("%s is held at %g instead of %g", attribute.text, event->value, event->old_value);
        break;
    case ATTUNE_EVENT_GAMEPLAY:
        printf("event %s", subject.text);
        break;
    case ATTUNE_EVENT_CUE:
        printf("cue %s", subject.text);
        if (event->attribute)
            printf(", %s %+g", attribute.text, event->value);
        break;
    case ATTUNE_EVENT_TAG_GRANTED:
        printf("gains %s", subject.text);
        break;
    case ATTUNE_EVENT_TAG_REMOVED:
        printf("loses %s", subject.text);
        break;
    case ATTUNE_EVENT_TAG_UPDATED:
        printf("has %s x%g", subject.text, event->value);
        break;
    case ATTUNE_EVENT_EFFECT_CHANGED:
        printf("%s stacks %g -> %g", event->tag ? subject.text : "unnamed effect", event->old_value, event->value);
        break;
    case ATTUNE_EVENT_DAMAGE:
        printf("takes %g of %g %s", event->value, event->old_value, subject.text);
        if (event->other)
            printf(" from #%u", number_of(event->other));
        break;
    case ATTUNE_EVENT_ABILITY_STARTED:
        printf("starts %s", subject.text);
        break;
    case ATTUNE_EVENT_ABILITY_ENDED:
        printf("ends %s", subject.text);
        break;
    }
    printf("%s%s%s\n", event->flags & ATTUNE_EVENT_FLAG_REFLECTED ? " (reflected)" : "",
           event->flags & ATTUNE_EVENT_FLAG_KILLED ? " (killed)" : "",
           event->flags & ATTUNE_EVENT_FLAG_CANCELLED ? " (cancelled)" : "");
}

void log_events(uint64_t world) {
    attune_filter_t everything = {.size = sizeof everything, .kinds = ATTUNE_EVENT_ABILITY_ENDED * 2 - 1};
    uint64_t subscription;
    check(attune_event_subscribe(world, &everything, print_event, NULL, &subscription));
}

void log_outcome(uint64_t world, uint64_t actor, uint64_t subject, uint32_t outcome) {
    static const char* const REFUSALS[] = {
        [ATTUNE_OUTCOME_NOT_AUTHORITY] = "not the authority",
        [ATTUNE_OUTCOME_MISSING_TAGS] = "missing tags",
        [ATTUNE_OUTCOME_BLOCKED] = "blocked",
        [ATTUNE_OUTCOME_IMMUNE] = "immune",
        [ATTUNE_OUTCOME_CHANCE] = "chance",
        [ATTUNE_OUTCOME_NOT_GRANTED] = "not granted",
        [ATTUNE_OUTCOME_CANNOT_AFFORD] = "cannot afford",
        [ATTUNE_OUTCOME_ON_COOLDOWN] = "on cooldown",
        [ATTUNE_OUTCOME_NO_CHARGES] = "no charges",
        [ATTUNE_OUTCOME_BAD_TARGET] = "bad target",
        [ATTUNE_OUTCOME_BUSY] = "busy",
    };
    if (outcome >= COUNT_OF(REFUSALS) || !REFUSALS[outcome])
        return;
    attune_world_info_t info = {.size = sizeof info};
    check(attune_world_get_info(world, &info));
    begin_line(info.tick, actor);
    printf("is refused %s: %s\n", name_of(subject).text, REFUSALS[outcome]);
}

void log_explanation(uint64_t world, uint64_t actor, uint64_t attribute) {
    uint32_t length;
    check(attune_attribute_explain_text(world, actor, attribute, NULL, 0, &length));
    char* text = allocate(length + 1, 1);
    check(attune_attribute_explain_text(world, actor, attribute, text, length + 1, &length));
    fputs(text, stdout);
    free(text);
}
