#include "base/memory.h"

#include "base/check.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_BLOCK_SIZE ((size_t)1 << 10)
#define LARGEST_SHARED_BLOCK_SIZE ((size_t)1 << 20)

typedef struct rk_arena_block {
    struct rk_arena_block *older;
    size_t used, size;
    _Alignas(max_align_t) unsigned char bytes[];
} arena_block;

static _Noreturn void run_out(size_t count, size_t size) {
    fprintf(stderr, "Retick ran out of memory asking for %zu x %zu bytes; close other programs or load less\n", count,
            size);
    _Exit(EXIT_FAILURE);
}

/// At least 1, so that NULL from the allocator always means failure.
static size_t total_size(size_t count, size_t size) {
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 4) {
        run_out(count, size);
    }
    return total ? total : 1;
}

static void *checked(void *block, size_t count, size_t size) {
    if (!block) {
        run_out(count, size);
    }
    return block;
}

void *rk_alloc(size_t count, size_t size) {
    return checked(calloc(1, total_size(count, size)), count, size);
}

void *rk_realloc(void *block, size_t count, size_t size) {
    return checked(realloc(block, total_size(count, size)), count, size);
}

void *rk_alloc_aligned(size_t alignment, size_t size) {
#ifdef _WIN32
    return checked(_aligned_malloc(size ? size : alignment, alignment), 1, size);
#else
    return checked(aligned_alloc(alignment, size ? size : alignment), 1, size);
#endif
}

void rk_free_aligned(void *block) {
#ifdef _WIN32
    _aligned_free(block);
#else
    free(block);
#endif
}

char *rk_copy_string(const char *text) {
    const size_t size = strlen(text) + 1;
    return memcpy(rk_alloc(size, 1), text, size);
}

static arena_block *add_block(rk_arena *arena, size_t wanted) {
    arena_block *newest = arena->blocks;
    size_t usual = newest ? newest->size * 2 : FIRST_BLOCK_SIZE;
    if (usual > LARGEST_SHARED_BLOCK_SIZE) {
        usual = LARGEST_SHARED_BLOCK_SIZE;
    }
    const size_t size = wanted > usual ? wanted : usual;
    arena_block *block = rk_alloc(1, sizeof(arena_block) + size);
    block->size = size;
    // A block that one request fills goes behind the newest, which still has room.
    arena_block **link = newest && wanted >= usual ? &newest->older : &arena->blocks;
    block->older = *link;
    *link = block;
    return block;
}

void *rk_arena_alloc(rk_arena *arena, size_t count, size_t size) {
    const size_t alignment = _Alignof(max_align_t);
    const size_t wanted = (total_size(count, size) + alignment - 1) & ~(alignment - 1);
    arena_block *block = arena->blocks;
    if (!block || block->size - block->used < wanted) {
        block = add_block(arena, wanted);
    }
    block->used += wanted;
    return block->bytes + block->used - wanted;
}

char *rk_arena_string(rk_arena *arena, const char *text) {
    const size_t size = strlen(text) + 1;
    return memcpy(rk_arena_alloc(arena, size, 1), text, size);
}

char *rk_arena_format(rk_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    RK_ASSERT(length >= 0);

    char *text = rk_arena_alloc(arena, (size_t)length + 1, 1);
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

void rk_arena_free(rk_arena *arena) {
    // The arena may itself live in one of its blocks.
    arena_block *block = arena->blocks;
    arena->blocks = NULL;
    while (block) {
        arena_block *older = block->older;
        free(block);
        block = older;
    }
}

void rk_arena_reset(rk_arena *arena) {
    arena_block *newest = arena->blocks;
    if (newest && newest->older) {
        size_t total = 0;
        for (const arena_block *block = newest; block; block = block->older) {
            total += block->size;
        }
        rk_arena_free(arena);
        add_block(arena, total);
    } else if (newest && newest->used > 0) {
        memset(newest->bytes, 0, newest->used);
        newest->used = 0;
    }
}
