#pragma once
#include <stddef.h>
#include <stdint.h>

// Linking this replaces the C library's allocator with one that counts, so it also sees what libc itself allocates.
// It cannot be used with a sanitizer, which has an allocator of its own.

/// Calls of `malloc` and its kin so far, on any thread.
uint64_t heap_allocation_count(void);
/// With the allocator's own overhead.
size_t heap_bytes_in_use(void);
