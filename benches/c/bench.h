/* The benchmark is a table of rows. A row says how to build a scene and what to time in it. */
#ifndef BENCH_H
#define BENCH_H

#include "../../bindings/c/support.h"

enum { MAX_SIZES = 3, MAX_ATTRIBUTES = 64, MAX_NAMES = 16 };

typedef struct Row Row;
typedef struct Scene Scene;

/* Effects that expire on a fixed schedule and are applied again. */
typedef struct {
    uint32_t period;
    uint32_t* starts;  /* Where each tick of the period begins in `effects`. */
    uint32_t* effects; /* Effect i is on actor i % count. */
} Churn;

/* A server's peer, and the client world that it feeds. */
typedef struct {
    uint64_t peer, client;
} Link;

struct Scene {
    const Row* row;
    uint32_t size;
    uint64_t world, frame, random;
    uint32_t count;
    uint64_t *actors, *shuffled; /* The same actors, in slot order and in random order. */
    uint32_t attribute_count;
    uint64_t attributes[MAX_ATTRIBUTES];
    uint64_t subject;          /* The tag of the row's subject. */
    uint64_t names[MAX_NAMES]; /* Other tags that the row looks up before it is timed. */
    Churn churn;
    Link link;
    uint64_t snapshot;
    uint8_t* bytes; /* A save, a packet or a file. */
    uint32_t byte_capacity, byte_count;
    void* extra;  /* The row's own memory, freed with the scene. */
    Scene* parts; /* Scenes within this one, closed with it. */
    uint32_t part_count;
};

struct Row {
    const char* name;
    uint32_t sizes[MAX_SIZES]; /* Actors, unless the name says otherwise. */
    double targets[MAX_SIZES]; /* For each size, in the row's unit. 0 is none. */
    const char *profile, *subject;
    uint32_t amount; /* A number that tells rows with the same functions apart. */

    void (*build)(Scene* scene);
    void (*prepare)(Scene* scene); /* Before each round, and not timed. */
    /* A round is one frame, in milliseconds, or one call for each actor, in nanoseconds a call. */
    void (*frame)(Scene* scene);
    void (*calls)(Scene* scene, uint32_t first, uint32_t end);

    uint32_t warm_rounds, least_rounds; /* Beyond the few that every row gets. */
    uint32_t proof;                     /* Event kinds that the rounds must cause, to show that they do the work. */
    bool may_allocate;                  /* It is not the work of a steady frame. */
};

/* Each ends with a row that has no name. */
extern const Row WORLD_ROWS[], CALL_ROWS[], EFFECT_ROWS[], STATE_ROWS[], FEATURE_ROWS[], LOAD_ROWS[];
extern const Row NETWORK_ROWS[];

#define ALL_SIZES 1000, 100000, 1000000

/* measure.c */

typedef struct {
    double seconds;  /* How long to time each row at each size. */
    uint32_t rounds; /* If not 0, the number of rounds to time instead. */
} Budget;

typedef struct {
    Spread time;
    size_t samples;
    double heap_bytes; /* What the library holds for the warm scene. */
    uint64_t allocations;
    uint32_t byte_count;
} Measurement;

Measurement measure(const Row* row, uint32_t size, Budget budget);

/* heap.c */

/* Whether this C library lets the heap be watched. If not, both figures stay 0. */
extern const bool HEAP_IS_WATCHED;
uint64_t heap_allocations(void);
int64_t heap_bytes(void);

/* scene.c */

enum { CHURN_PERIOD = 100, LONG_TICKS = 1000000000 };

/* The options of every world, but for capacity and score slots. */
extern attune_world_options_t world_options;

/* Zeroed memory of the benchmark's own, and the total of it so far, to take off the heap's figure. */
void* scene_allocate(size_t count, size_t size);
int64_t scene_bytes(void);

uint64_t numbered_tag(const char* prefix, uint32_t number);
void require(const Scene* scene, bool holds, const char* problem);

void create_world(Scene* scene, uint32_t capacity, uint32_t score_slots);
void define_attributes(Scene* scene, uint32_t count, bool mixed_types);
void spawn(Scene* scene, uint32_t count, uint64_t profile);
void give_random_values(Scene* scene);
void close_scene(Scene* scene);

/* Actors with 8 float attributes of 100 to 899. A quarter of them burn, and a tenth are stunned. */
void build_crowd(Scene* scene, uint32_t count, uint32_t score_slots);
/* A crowd of the row's size, without and with one long effect on everyone. */
void build_plain(Scene* scene);
void build_buffed(Scene* scene);
/* The row's size in actors of the row's profile, from a file of definitions. */
void build_from_file(Scene* scene, const char* path);

/* Adds 10 to an attribute for a while, or applies the scene's subject with the ticks as its level. Effect i is on actor
   i % count. */
void add_effect(Scene* scene, uint32_t effect, uint64_t ticks);
void start_churn(Scene* scene, uint32_t effects, uint32_t period);

void step(Scene* scene);
/* Steps, and applies again what expired. */
void churn(Scene* scene);
/* 1 and -1 in turn, so that values stay in range. */
double swing(const Scene* scene);
void change_every_attribute(Scene* scene);
void change_all_and_step(Scene* scene);

/* Runs the statement for this frame's share of `shuffled`, so that each actor has a turn every `period` frames. */
#define FOR_EACH_TURN(index, scene, period)                                                                            \
    for (uint32_t index = (uint32_t)((scene)->frame % (period)); index < (scene)->count; index += (period))

/* Shared between files of rows. */

/* A cost of `cost`, a cooldown of one tick, and not being stunned. */
attune_ability_desc_t spell(const Scene* scene, uint32_t number, double cost);
void plan_ai(Scene* scene, uint32_t slots, uint32_t considerations, bool gated);
void decide(Scene* scene);
/* Gives each actor the row's subject, a damage-over-time, with the phases spread over a second. */
void spread_subject(Scene* scene);

#endif
