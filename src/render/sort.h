#pragma once
#include "base/array.h"

typedef struct rk_sort_entry {
    uint64_t key;
    uint32_t value;
    uint32_t detail; ///< A second value, in what would be padding.
} rk_sort_entry;

/// A list that sorts without allocating once it has reached its size, which `qsort` does not promise.
typedef struct rk_sorter {
    RK_ARRAY(rk_sort_entry) entries;
    RK_ARRAY(rk_sort_entry) spare;
} rk_sorter;

/// Sorts `entries` by key. Equal keys keep their order.
void rk_sorter_sort(rk_sorter *sorter);
void rk_sorter_free(rk_sorter *sorter);

#define RK_SIGN_BIT 0x80000000u

/// A key that sorts as the number does. The two zeros are equal.
RK_INLINE uint32_t rk_sort_key_of_float(float number) {
    const float without_negative_zero = number + 0.0f;
    uint32_t bits;
    __builtin_memcpy(&bits, &without_negative_zero, sizeof bits);
    return bits & RK_SIGN_BIT ? ~bits : bits | RK_SIGN_BIT;
}
