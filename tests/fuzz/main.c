/* libFuzzer's entry points. ATTUNE_FUZZ_TARGET names the target. */
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t capacity);

static const target_t* target;

int LLVMFuzzerInitialize(int* argc, char*** argv) {
    (void)argc, (void)argv;
    const target_t* targets[] = {&DEFINITIONS, &FORMULA, &SAVE, &SNAPSHOT, &DELTA, &ACK, &CALLS};
    const char* name = getenv("ATTUNE_FUZZ_TARGET");
    for (uint32_t i = 0; name && i < COUNT(targets); i++) {
        target = strcmp(targets[i]->name, name) == 0 ? targets[i] : target;
    }
    REQUIRE(target != NULL);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    target->run((bytes_t){data, size});
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t capacity, unsigned seed) {
    size_t invented = target->invent && (size < 8 || seed % 64 == 0) ? target->invent(data, capacity, seed) : 0;
    return invented > 0 ? invented : LLVMFuzzerMutate(data, size, capacity);
}
