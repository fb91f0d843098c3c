/* Times one row at one size. */
#include "bench.h"

enum {
    WARM_ROUNDS = 3,
    LEAST_ROUNDS = 5,
    CALLS_A_SAMPLE = 1000, /* Enough to hide the clock's own cost. */
    MAX_SAMPLES = 1 << 19,
    PROOF_ROUNDS = 100000,
};

typedef struct {
    double times[MAX_SAMPLES];
    size_t count;
    uint64_t allocations;
} Samples;

static void record(Samples* samples, double time) {
    if (samples->count < MAX_SAMPLES)
        samples->times[samples->count++] = time;
}

static void run_round(Scene* scene, Samples* samples) {
    const Row* row = scene->row;
    if (row->prepare)
        row->prepare(scene);
    uint64_t allocations = heap_allocations();
    if (row->frame) {
        int64_t start = nanoseconds();
        row->frame(scene);
        record(samples, (double)(nanoseconds() - start) / 1e6);
    }
    for (uint32_t first = 0, end; row->calls && first < scene->count; first = end) {
        end = scene->count - first < CALLS_A_SAMPLE ? scene->count : first + CALLS_A_SAMPLE;
        int64_t start = nanoseconds();
        row->calls(scene, first, end);
        record(samples, (double)(nanoseconds() - start) / (end - first));
    }
    samples->allocations += heap_allocations() - allocations;
    scene->frame++;
}

static void note_event(void* seen, uint64_t world, const attune_event_t* event) {
    (void)world, (void)event;
    *(bool*)seen = true;
}

/* Listening costs time, so this follows the timed rounds. */
static void prove(Scene* scene, Samples* scratch) {
    static bool seen;
    seen = false;
    attune_filter_t filter = {.size = sizeof filter, .kinds = scene->row->proof};
    uint64_t subscription;
    check(attune_event_subscribe(scene->world, &filter, note_event, &seen, &subscription));
    for (uint32_t round = 0; round < PROOF_ROUNDS && !seen; round++)
        run_round(scene, scratch);
    require(scene, seen, "its rounds do not cause the events that they should");
}

Measurement measure(const Row* row, uint32_t size, Budget budget) {
    static Samples samples;
    Scene scene = {.row = row, .size = size, .subject = row->subject ? tag(row->subject) : 0};
    int64_t empty = heap_bytes() - scene_bytes();
    row->build(&scene);
    for (uint32_t round = 0; round < WARM_ROUNDS + row->warm_rounds; round++)
        run_round(&scene, &samples);
    double held = (double)(heap_bytes() - scene_bytes() - empty);
    require(&scene, held > 0 || !HEAP_IS_WATCHED, "the library's allocations are not being counted");

    samples.count = samples.allocations = 0;
    uint32_t least = budget.rounds ? budget.rounds : LEAST_ROUNDS + row->least_rounds;
    int64_t deadline = budget.rounds ? 0 : nanoseconds() + (int64_t)(budget.seconds * 1e9);
    for (uint32_t round = 0; round < least || (samples.count < MAX_SAMPLES && nanoseconds() < deadline); round++)
        run_round(&scene, &samples);
    Measurement result = {spread_of(samples.times, samples.count), samples.count, held, samples.allocations,
                          scene.byte_count};

    if (row->proof)
        prove(&scene, &samples);
    close_scene(&scene);
    return result;
}
