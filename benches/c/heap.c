/* Watches the heap by standing in front of glibc's allocator. The library's calls resolve to these functions too. */
#include "bench.h"
#include <stdlib.h>

#ifdef __GLIBC__

#include <errno.h>
#include <malloc.h>
#include <stdatomic.h>

void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* memory, size_t size);
void* __libc_memalign(size_t alignment, size_t size);
void __libc_free(void* memory);

const bool HEAP_IS_WATCHED = true;
static _Atomic uint64_t allocations;
static _Atomic int64_t bytes;

static void* counted(void* memory) {
    allocations++;
    bytes += (int64_t)malloc_usable_size(memory);
    return memory;
}

void* malloc(size_t size) { return counted(__libc_malloc(size)); }

void* calloc(size_t count, size_t size) { return counted(__libc_calloc(count, size)); }

void* aligned_alloc(size_t alignment, size_t size) { return counted(__libc_memalign(alignment, size)); }

int posix_memalign(void** memory, size_t alignment, size_t size) {
    *memory = aligned_alloc(alignment, size);
    return *memory ? 0 : ENOMEM;
}

void* realloc(void* memory, size_t size) {
    bytes -= (int64_t)malloc_usable_size(memory);
    return counted(__libc_realloc(memory, size));
}

void free(void* memory) {
    bytes -= (int64_t)malloc_usable_size(memory);
    __libc_free(memory);
}

uint64_t heap_allocations(void) { return allocations; }

int64_t heap_bytes(void) { return bytes; }

#else

const bool HEAP_IS_WATCHED = false;

uint64_t heap_allocations(void) { return 0; }

int64_t heap_bytes(void) { return 0; }

#endif
