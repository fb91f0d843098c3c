/* What the examples and the benchmark share. They stop at the first error; a game would handle the status. */
#ifndef SUPPORT_H
#define SUPPORT_H

#include <attune.h>
#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

/* Prints "subject: problem" and exits. */
_Noreturn void fail(const char* subject, const char* problem);

static inline void check(int32_t status) {
    if (status != ATTUNE_OK)
        fail("attune", attune_last_error());
}

/* Zeroed memory, to be freed with free(). */
void* allocate(size_t count, size_t size);

/* A whole file with a NUL after it, to be freed with free(). */
char* read_file(const char* path, uint32_t* length);

void load_definitions(uint64_t world, const char* path);

/* Hashes the name on every call, so keep the result where speed matters. */
uint64_t tag(const char* name);

/* A repeatable number from 0 to limit - 1. */
uint32_t random_below(uint64_t* state, uint32_t limit);

int64_t nanoseconds(void);

typedef struct {
    double median, p99, worst;
} Spread;

/* Sorts the samples, of which there must be at least one. */
Spread spread_of(double* samples, size_t count);

/* Prints the instruction set and the threads that the world's bulk passes use. */
void print_executor(uint64_t world);

#endif
