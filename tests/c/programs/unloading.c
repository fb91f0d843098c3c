/* After its last world, the library leaves no thread or memory behind, however often it is loaded. Linux only. */
#define _GNU_SOURCE
#undef NDEBUG /* The calls are inside the assertions. */
#include "attune.h"

#include <assert.h>
#include <dirent.h>
#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

/* More than the 1024 thread-local keys that glibc has, in case each load keeps one. */
enum { LOADS = 1100, CROWD = 40000, CONSIDERATIONS = 32 };

#define CALL(library, function) (__extension__(__typeof__(&function)) dlsym(library, #function))

static int count_threads(void) {
    DIR* tasks = opendir("/proc/self/task");
    assert(tasks);
    int count = 0;
    for (struct dirent* entry; (entry = readdir(tasks));) {
        count += entry->d_name[0] != '.';
    }
    closedir(tasks);
    return count;
}

/* A joined thread may stay listed for a moment. */
static int is_alone(void) {
    for (int tries = 0; tries < 5000 && count_threads() > 1; tries++) {
        usleep(1000);
    }
    return count_threads() == 1;
}

static void count_event(void* user, uint64_t world, const attune_event_t* event) {
    (void)world, (void)event;
    ++*(int*)user;
}

/* Uses the worker threads, callbacks and the last error: all that is kept for each thread. */
static void* play(void* library) {
    static uint64_t crowd[CROWD];
    attune_world_options_t options = {.size = sizeof options, .score_slots = 1, .threads = 3};
    attune_filter_t filter = {.size = sizeof filter, .kinds = ATTUNE_EVENT_CUE};
    uint64_t world, health, cue, subscription;
    int events = 0;
    assert(CALL(library, attune_world_create)(&options, &world) == ATTUNE_OK);
    assert(CALL(library, attune_actor_spawn_batch)(world, 0, crowd, CROWD) == ATTUNE_OK);
    assert(CALL(library, attune_tag_from_name)("Stat.Health", 11, &health) == ATTUNE_OK);
    assert(CALL(library, attune_attribute_add)(world, crowd[0], health, 1) == ATTUNE_OK);
    attune_consideration_t healthy[CONSIDERATIONS];
    for (int i = 0; i < CONSIDERATIONS; i++) {
        healthy[i] = (attune_consideration_t){.attribute = health, .curve = {.max = 1}};
    }
    assert(CALL(library, attune_ai_score)(world, 0, 0, NULL, healthy, CONSIDERATIONS, 0) == ATTUNE_OK);
    assert(count_threads() > 2);
    assert(CALL(library, attune_tag_from_name)("Cue", 3, &cue) == ATTUNE_OK);
    assert(CALL(library, attune_event_subscribe)(world, &filter, count_event, &events, &subscription) == ATTUNE_OK);
    assert(CALL(library, attune_cue_emit)(world, crowd[0], cue, 0, 1) == ATTUNE_OK && events == 1);
    assert(CALL(library, attune_world_destroy)(world) == ATTUNE_OK);
    assert(CALL(library, attune_world_destroy)(world) == ATTUNE_ERROR_INVALID_WORLD);
    return NULL;
}

int main(int argc, char** argv) {
    assert(argc == 2);
    size_t warm = 0;
    for (int round = 0; round < LOADS; round++) {
        void* library = dlopen(argv[1], RTLD_NOW);
        assert(library);
        assert(!dlsym(library, "faulty_write"));
        /* A thread that has ended holds none of its thread-locals, which would keep the library open. */
        pthread_t player;
        assert(pthread_create(&player, NULL, play, library) == 0 && pthread_join(player, NULL) == 0);
        assert(is_alone());
        assert(dlclose(library) == 0);
        warm = round == LOADS / 10 ? mallinfo2().uordblks : warm;
    }
    /* Less than the smallest block for each load. */
    assert(mallinfo2().uordblks < warm + LOADS * 16);
    printf("loaded and unloaded %d times\n", LOADS);
    return 0;
}
