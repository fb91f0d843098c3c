/* Times Attune through its C API. It runs at the root of the checkout. */
#include "bench.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] = "cargo xtask bench c [ROW]... [OPTION]...\n"
                            "  ROW            run the rows whose names start with this, such as step.churn or feature\n"
                            "  --list         print the rows' names\n"
                            "  --sizes A,B,C  up to three sizes, in place of each row's own\n"
                            "  --smallest     only the first size of each row\n"
                            "  --seconds S    how long to time each row at each size (0.25)\n"
                            "  --rounds N     time exactly this many rounds instead\n"
                            "  --threads N    the threads of bulk passes (automatic)";

static const char LEGEND[] =
    "\nA time in ms is one frame or pass. A time in ns is one call, from samples of 1,000 calls.\n"
    "heap/size: the bytes that the library holds for the warm scene, over the size. For most rows, memory an actor.\n"
    "growth: the time for each unit of size, over that at the size before. 1 is linear.\n"
    "allocs: allocations in the timed rounds. Any fails the run, unless it is in brackets: that work is not per frame.";

/* For 8 float attributes and one effect, which is the scene of this row. */
static const char MEMORY_ROW[] = "step.idle";
static const double MEMORY_TARGET = 215;

typedef struct {
    char** prefixes;
    int prefix_count;
    uint32_t sizes[MAX_SIZES];
    bool list, smallest;
    Budget budget;
} Options;

/* Reads a number in the range from `*text`, and moves past it. */
static double read_number(char** text, double least, double most) {
    char* start = *text;
    double number = start ? strtod(start, text) : 0;
    if (*text == start || !(number >= least && number <= most))
        fail("a number is missing or out of range; usage", USAGE);
    return number;
}

static Options parse(char** arguments) {
    Options options = {.prefixes = arguments, .budget = {.seconds = 0.25}};
    for (char* word; (word = *arguments++);) {
        char* value = "";
        if (word[0] != '-') {
            options.prefixes[options.prefix_count++] = word;
        } else if (strcmp(word, "--list") == 0) {
            options.list = true;
        } else if (strcmp(word, "--smallest") == 0) {
            options.smallest = true;
        } else if (strcmp(word, "--seconds") == 0) {
            value = *arguments++;
            options.budget.seconds = read_number(&value, 0, 3600);
        } else if (strcmp(word, "--rounds") == 0) {
            value = *arguments++;
            options.budget.rounds = (uint32_t)read_number(&value, 1, 1e9);
        } else if (strcmp(word, "--threads") == 0) {
            value = *arguments++;
            world_options.threads = (uint32_t)read_number(&value, 1, 1024);
        } else if (strcmp(word, "--sizes") == 0) {
            value = *arguments++;
            options.sizes[0] = (uint32_t)read_number(&value, 1, 1 << 24);
            for (int i = 1; i < MAX_SIZES && *value == ','; i++) {
                value++;
                options.sizes[i] = (uint32_t)read_number(&value, 1, 1 << 24);
            }
        } else {
            fail("usage", USAGE);
        }
        if (*value)
            fail(value, "expected the end of the number");
    }
    return options;
}

static bool is_chosen(const Row* row, const Options* options) {
    for (int i = 0; i < options->prefix_count; i++)
        if (strncmp(row->name, options->prefixes[i], strlen(options->prefixes[i])) == 0)
            return true;
    return options->prefix_count == 0;
}

static double target_at(const Row* row, uint32_t size) {
    for (int i = 0; i < MAX_SIZES; i++)
        if (row->sizes[i] == size)
            return row->targets[i];
    return 0;
}

/* A figure, or a dash for none. */
static void print_cell(int width, double figure) {
    if (figure > 0)
        printf(" %*.*f", width, figure >= 100 ? 0 : figure >= 10 ? 1 : figure >= 1 ? 2 : figure >= 0.1 ? 3 : 5, figure);
    else
        printf(" %*s", width, "-");
}

static void print_heading(void) {
    Scene scene = {0};
    create_world(&scene, 0, 0);
    print_executor(scene.world);
    close_scene(&scene);
    printf("%-30s %8s %9s %9s %9s %4s %8s %8s %9s %7s %8s %7s\n", "row", "size", "median", "p99", "worst", "unit",
           "target", "/target", "heap/size", "growth", "samples", "allocs");
}

static void print_line(const Row* row, uint32_t size, const Measurement* result, double growth) {
    double target = target_at(row, size);
    printf("%-30s %8u", row->name, size);
    print_cell(9, result->time.median);
    print_cell(9, result->time.p99);
    print_cell(9, result->time.worst);
    printf(" %4s", row->frame ? "ms" : "ns");
    print_cell(8, target);
    print_cell(8, target > 0 ? result->time.median / target : 0);
    print_cell(9, result->heap_bytes / size);
    print_cell(7, growth);
    char allocations[32] = "-";
    if (HEAP_IS_WATCHED)
        snprintf(allocations, sizeof allocations, row->may_allocate ? "(%" PRIu64 ")" : "%" PRIu64,
                 result->allocations);
    printf(" %8zu %7s", result->samples, allocations);
    if (result->byte_count)
        printf("  %u bytes", result->byte_count);
    if (strcmp(row->name, MEMORY_ROW) == 0)
        printf("  memory target %g", MEMORY_TARGET);
    printf("\n");
    fflush(stdout);
}

/* Gives false if a warm round allocated. */
static bool run_row(const Row* row, const Options* options) {
    const uint32_t* sizes = options->sizes[0] ? options->sizes : row->sizes;
    bool steady = true;
    double previous = 0;
    for (int i = 0; i < (options->smallest ? 1 : MAX_SIZES) && sizes[i]; i++) {
        Measurement result = measure(row, sizes[i], options->budget);
        double each = result.time.median / (row->frame ? sizes[i] : 1);
        print_line(row, sizes[i], &result, previous > 0 ? each / previous : 0);
        previous = each;
        steady &= row->may_allocate || result.allocations == 0;
    }
    return steady;
}

int main(int argc, char** argv) {
    static const Row* const TABLES[] = {WORLD_ROWS,   CALL_ROWS,    EFFECT_ROWS, STATE_ROWS,
                                        NETWORK_ROWS, FEATURE_ROWS, LOAD_ROWS};
    Options options = parse(argv + (argc > 0));
    bool steady = true;
    uint32_t chosen = 0;
    for (uint32_t table = 0; table < COUNT_OF(TABLES); table++) {
        for (const Row* row = TABLES[table]; row->name; row++) {
            if (!is_chosen(row, &options))
                continue;
            if (chosen++ == 0 && !options.list)
                print_heading();
            if (options.list)
                puts(row->name);
            else
                steady &= run_row(row, &options);
        }
    }
    if (chosen == 0)
        fail(options.prefixes[0], "no row's name starts with this; --list prints them");
    if (!options.list)
        puts(LEGEND);
    if (!steady)
        fail("bench", "a warm round allocated; see the allocs column");
    return 0;
}
