#pragma once
#include <retick/base.h>

// Sizes that come from input are checked against a stated limit first, so running out of memory is not an input
// error: these never return NULL, and end the process with a message instead.

/// Zeroed. Release with `free`, as for the next, and for a copied string.
void *rk_alloc(size_t count, size_t size) __attribute__((malloc, returns_nonnull));
/// What it adds is not zeroed.
void *rk_realloc(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
/// Not zeroed. `size` is a multiple of `alignment`. Release with `rk_free_aligned`.
void *rk_alloc_aligned(size_t alignment, size_t size) __attribute__((malloc, returns_nonnull));
/// On Windows, `free` cannot release such a block.
void rk_free_aligned(void *block);
char *rk_copy_string(const char *text) __attribute__((malloc, returns_nonnull));

#define RK_NEW(type, count) ((type *)rk_alloc((count), sizeof(type)))

/// Memory that is released as a whole. A zeroed arena is empty and ready.
typedef struct rk_arena {
    struct rk_arena_block *blocks;
} rk_arena;

/// Zeroed, and aligned for any type.
void *rk_arena_alloc(rk_arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
char *rk_arena_string(rk_arena *arena, const char *text) __attribute__((returns_nonnull));
char *rk_arena_format(rk_arena *arena, const char *format, ...) RK_PRINTF(2, 3) __attribute__((returns_nonnull));
/// Forgets everything but keeps the memory, so that the same requests again allocate nothing.
void rk_arena_reset(rk_arena *arena);
/// Releases everything. The arena can be used again.
void rk_arena_free(rk_arena *arena);

#define RK_ARENA_NEW(arena, type, count) ((type *)rk_arena_alloc((arena), (count), sizeof(type)))
