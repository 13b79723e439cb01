#pragma once
#include <retick/base.h>
#include <stdlib.h>
#include <string.h>

/// The one growable array: `RK_ARRAY(int) numbers = {0};`. Set `count` to shrink it. Growing moves `items`.
/// The macros below evaluate `array` more than once.
#define RK_ARRAY(type)                                                                                                 \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

/// Returns `items` with room for at least `wanted`, at least doubling `capacity`.
void *rk_array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) __attribute__((returns_nonnull));

#define rk_array_reserve(array, wanted)                                                                                \
    ((wanted) > (array)->capacity ? (void)((array)->items = rk_array_grow((array)->items, &(array)->capacity,          \
                                                                          (wanted), sizeof *(array)->items))           \
                                  : (void)0)

/// The new item must not be computed from the array itself.
#define rk_array_push(array, ...)                                                                                      \
    (rk_array_reserve((array), (array)->count + 1), (array)->items[(array)->count] = (__VA_ARGS__),                    \
     (void)(array)->count++)

#define rk_array_insert(array, at, ...)                                                                                \
    (rk_array_reserve((array), (array)->count + 1),                                                                    \
     memmove((array)->items + (at) + 1, (array)->items + (at), ((array)->count - (at)) * sizeof *(array)->items),      \
     (array)->items[at] = (__VA_ARGS__), (void)(array)->count++)

/// Removes `how_many` items from `at` on, keeping the order of the rest.
#define rk_array_remove(array, at, how_many)                                                                           \
    ((how_many) > 0 ? (void)(memmove((array)->items + (at), (array)->items + (at) + (how_many),                        \
                                     ((array)->count - (at) - (how_many)) * sizeof *(array)->items),                   \
                             (array)->count -= (how_many))                                                             \
                    : (void)0)

/// For a walk through an array that may have outgrown the cache: asks for what lies a little further on, even past its
/// end.
RK_INLINE void rk_prefetch_after(const void *item) {
    __builtin_prefetch((const char *)item + 1024);
}

#define rk_array_free(array)                                                                                           \
    (free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))
