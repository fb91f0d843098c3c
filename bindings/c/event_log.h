/* Prints what happens in a world of 60 ticks a second, a line an event. Actor #1 is the one in slot 0. */
#ifndef EVENT_LOG_H
#define EVENT_LOG_H

#include <attune.h>

/* Subscribes to every event. */
void log_events(uint64_t world);

/* Prints why an effect or an ability was refused, if it was. A refusal is an outcome, not an event. */
void log_outcome(uint64_t world, uint64_t actor, uint64_t subject, uint32_t outcome);

void log_explanation(uint64_t world, uint64_t actor, uint64_t attribute);

#endif
