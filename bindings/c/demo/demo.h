#ifndef DEMO_H
#define DEMO_H

/* Each takes the path of demo.json. */
void play_scenarios(const char* definitions);
void play_battle(const char* definitions);

#endif
