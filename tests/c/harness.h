/* Checks, and a small world for tests to start from. A failed check reports itself and ends the program. */
#ifndef HARNESS_H
#define HARNESS_H

#include "attune.h"

#include <math.h>
#include <string.h>

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

#define CHECK(condition) check((condition) != 0, #condition, __FILE__, __LINE__)
#define EQUAL(actual, expected) check_equal((double)(actual), (double)(expected), #actual, __FILE__, __LINE__)
#define OK(call) check_status(call, ATTUNE_OK, "", #call, __FILE__, __LINE__)
/* The call gives ATTUNE_ERROR_<error>, with a message that contains `cause`. */
#define FAILS(call, error, cause) check_status(call, ATTUNE_ERROR_##error, cause, #call, __FILE__, __LINE__)
#define RUN(test) run(test, #test)

void check(int holds, const char* text, const char* file, int line);
void check_equal(double actual, double expected, const char* text, const char* file, int line);
void check_status(int32_t actual, int32_t expected, const char* cause, const char* text, const char* file, int line);

/* A world with the definitions in harness.c, and two actors of the profile Hero: 100 Health, 50 Mana, 10 Speed. */
typedef struct fixture {
    uint64_t world, hero, other;
    uint64_t health, mana, speed;
} fixture_t;

fixture_t fixture_create(const attune_world_options_t* options);
/* Gives the test a fixture of its own, and destroys the world afterwards unless the test has. */
void run(void (*test)(fixture_t* f), const char* name);
/* Prints the count of tests, and gives the program's exit code. */
int finish(void);

uint64_t tag(const char* name);
/* These take ' for ", which a C string would have to escape. */
int32_t try_load(uint64_t world, const char* json);
void load(uint64_t world, const char* json);
double current(const fixture_t* f, uint64_t actor, uint64_t attribute);
int32_t hurt(const fixture_t* f, uint64_t actor, double amount);
uint32_t has_status(const fixture_t* f, uint64_t actor, const char* name);
attune_world_info_t world_info(uint64_t world);
uint64_t world_hash(uint64_t world);
uint64_t subscribe(const fixture_t* f, uint32_t kinds, uint64_t actor, attune_event_callback_t callback, void* user);

/* Fills score slot 0 with 32 times Health / 200. With a CROWD of actors, that is enough work to be split over threads.
 */
enum { CROWD = 40000 };
void score_at_length(const fixture_t* f);

void argument_tests(void);
void handle_tests(void);
void definition_tests(void);
void gameplay_tests(void);
void ai_tests(void);
void callback_tests(void);
void hook_tests(void);
void state_tests(void);
void network_tests(void);

#endif
