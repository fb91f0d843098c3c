/* Runs Attune's bulk passes on the host's threads. This pool stands for an engine's job system. */
#include "support.h"
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { WORKERS = 3, ACTORS = 500000 };

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    attune_job_t job;
    void* context;
    uint32_t count, started, finished, passes;
    bool closing;
} Pool;

/* Runs jobs until none is left to start. The caller holds the lock. */
static void help(Pool* pool) {
    while (pool->started < pool->count) {
        uint32_t index = pool->started++;
        pthread_mutex_unlock(&pool->lock);
        pool->job(pool->context, index);
        pthread_mutex_lock(&pool->lock);
        if (++pool->finished == pool->count)
            pthread_cond_broadcast(&pool->changed);
    }
}

static void* work(void* user) {
    Pool* pool = user;
    pthread_mutex_lock(&pool->lock);
    for (help(pool); !pool->closing; help(pool))
        pthread_cond_wait(&pool->changed, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* All that Attune asks: call job(context, i) once for each i below count, and return when every call has. */
static void parallel_for(void* user, uint32_t count, attune_job_t job, void* context) {
    Pool* pool = user;
    pthread_mutex_lock(&pool->lock);
    pool->job = job;
    pool->context = context;
    pool->count = count;
    pool->started = pool->finished = 0;
    pool->passes++;
    pthread_cond_broadcast(&pool->changed);
    help(pool);
    while (pool->finished < count)
        pthread_cond_wait(&pool->changed, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

/* Gives how many actors are hurt enough to choose to flee. */
static uint32_t decide(uint64_t world) {
    attune_attribute_desc_t health = {
        .size = sizeof health, .name = tag("Health"), .value_type = ATTUNE_VALUE_TYPE_F32, .max = 100};
    check(attune_attribute_define(world, &health));
    uint64_t* actors = allocate(ACTORS, sizeof *actors);
    check(attune_actor_spawn_batch(world, 0, actors, ACTORS));
    for (uint32_t i = 0; i < ACTORS; i++)
        check(attune_attribute_set(world, actors[i], health.name, ATTUNE_FIELD_BASE, i % 100));
    free(actors);

    attune_consideration_t hurt = {.attribute = health.name,
                                   .curve = {.kind = ATTUNE_CURVE_LINEAR, .invert = 1, .max = 100, .p0 = 1},
                                   .weight = 1};
    uint32_t fleeing = 0;
    check(attune_ai_score(world, 0, 0, NULL, &hurt, 1, ATTUNE_AGGREGATE_PRODUCT));
    check(attune_ai_select(world, 0.755f, NULL));
    int32_t* choices = allocate(ACTORS, sizeof *choices);
    uint32_t count;
    check(attune_ai_copy_choices(world, choices, ACTORS, &count));
    for (uint32_t i = 0; i < count; i++)
        fleeing += choices[i] == 0;
    free(choices);
    return fleeing;
}

int main(void) {
    static Pool pool = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    pthread_t workers[WORKERS];
    for (int i = 0; i < WORKERS; i++)
        if (pthread_create(&workers[i], NULL, work, &pool) != 0)
            fail("pthread_create", "no thread");

    uint64_t world;
    attune_world_options_t options = {.size = sizeof options, .capacity = ACTORS, .score_slots = 1};
    check(attune_world_create(&options, &world));
    check(attune_world_set_job_system(world, parallel_for, &pool, WORKERS + 1));
    printf("%u of %d actors flee\n", decide(world), ACTORS);
    printf("the host's threads %s\n", pool.passes ? "did the work" : "were not needed");
    check(attune_world_destroy(world));

    pthread_mutex_lock(&pool.lock);
    pool.closing = true;
    pthread_cond_broadcast(&pool.changed);
    pthread_mutex_unlock(&pool.lock);
    for (int i = 0; i < WORKERS; i++)
        pthread_join(workers[i], NULL);
    return 0;
}
