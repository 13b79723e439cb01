#include "heap_watch.h"

#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>

// NOLINTBEGIN: these names, their parameters and the global count are what replacing glibc's allocator takes.
extern void *__libc_malloc(size_t size);
extern void *__libc_calloc(size_t count, size_t size);
extern void *__libc_realloc(void *block, size_t size);
extern void *__libc_memalign(size_t alignment, size_t size);

#define EXPORTED __attribute__((visibility("default")))

static _Atomic uint64_t allocation_count;

EXPORTED void *malloc(size_t size) {
    allocation_count++;
    return __libc_malloc(size);
}

EXPORTED void *calloc(size_t count, size_t size) {
    allocation_count++;
    return __libc_calloc(count, size);
}

EXPORTED void *realloc(void *block, size_t size) {
    allocation_count++;
    return __libc_realloc(block, size);
}

EXPORTED void *aligned_alloc(size_t alignment, size_t size) {
    allocation_count++;
    return __libc_memalign(alignment, size);
}
// NOLINTEND

uint64_t heap_allocation_count(void) {
    return allocation_count;
}

size_t heap_bytes_in_use(void) {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}
