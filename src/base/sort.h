#pragma once
#include <retick/base.h>

/// Defines `void name(type *items, size_t count)`, which orders them by `bool is_before(const type *, const type *)`.
/// Unlike `qsort` it never allocates, and leaves equal items in the same order on every machine. It is a Shell sort,
/// which suits the short or nearly sorted lists of a tick.
#define RK_DEFINE_SORT(name, type, is_before)                                                                          \
    static void name(__typeof__(type) *items, size_t count) {                                                          \
        size_t gap = 1;                                                                                                \
        while (gap < count / 3) {                                                                                      \
            gap = 3 * gap + 1;                                                                                         \
        }                                                                                                              \
        for (; gap > 0; gap /= 3) {                                                                                    \
            for (size_t next = gap; next < count; next++) {                                                            \
                const type moving = items[next];                                                                       \
                size_t at = next;                                                                                      \
                for (; at >= gap && is_before(&moving, &items[at - gap]); at -= gap) {                                 \
                    items[at] = items[at - gap];                                                                       \
                }                                                                                                      \
                items[at] = moving;                                                                                    \
            }                                                                                                          \
        }                                                                                                              \
    }
