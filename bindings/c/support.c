#include "support.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void fail(const char* subject, const char* problem) {
    fflush(stdout);
    fprintf(stderr, "%s: %s\n", subject, problem);
    exit(EXIT_FAILURE);
}

void* allocate(size_t count, size_t size) {
    void* memory = calloc(count, size);
    if (!memory)
        fail("calloc", strerror(errno));
    return memory;
}

char* read_file(const char* path, uint32_t* length) {
    FILE* file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (size < 0)
        fail(path, strerror(errno));
    if (size >= INT32_MAX)
        fail(path, "not a file of less than 2 GiB");
    rewind(file);
    char* bytes = allocate((size_t)size + 1, 1);
    *length = (uint32_t)fread(bytes, 1, (size_t)size, file);
    if (ferror(file))
        fail(path, strerror(errno));
    fclose(file);
    return bytes;
}

void load_definitions(uint64_t world, const char* path) {
    uint32_t length;
    char* json = read_file(path, &length);
    if (attune_definitions_load(world, (const uint8_t*)json, length) != ATTUNE_OK)
        fail(path, attune_last_error());
    free(json);
}

uint64_t tag(const char* name) {
    uint64_t id;
    check(attune_tag_from_name(name, (uint32_t)strlen(name), &id));
    return id;
}

uint32_t random_below(uint64_t* state, uint32_t limit) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*state >> 33) % limit;
}

int64_t nanoseconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static int compare_samples(const void* left, const void* right) {
    double a = *(const double*)left, b = *(const double*)right;
    return (a > b) - (a < b);
}

Spread spread_of(double* samples, size_t count) {
    qsort(samples, count, sizeof *samples, compare_samples);
    return (Spread){samples[count / 2], samples[count * 99 / 100], samples[count - 1]};
}

void print_executor(uint64_t world) {
    static const char* const NAMES[] = {[ATTUNE_ISA_SCALAR] = "scalar",
                                        [ATTUNE_ISA_SSE2] = "SSE2",
                                        [ATTUNE_ISA_AVX2] = "AVX2",
                                        [ATTUNE_ISA_NEON] = "NEON"};
    attune_world_info_t info = {.size = sizeof info};
    check(attune_world_get_info(world, &info));
    bool known = info.instruction_set < COUNT_OF(NAMES) && NAMES[info.instruction_set];
    printf("instruction set: %s, threads: %u\n", known ? NAMES[info.instruction_set] : "other", info.threads);
}
