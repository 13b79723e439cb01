#pragma once
#include "base/array.h"

typedef struct rk_sort_entry {
    uint64_t key;
    uint32_t value;
} rk_sort_entry;

/// A list that sorts without allocating once it has reached its size, which `qsort` does not promise.
typedef struct rk_sorter {
    RK_ARRAY(rk_sort_entry) entries;
    RK_ARRAY(rk_sort_entry) spare;
} rk_sorter;

/// Sorts `entries` by key. Equal keys keep their order.
void rk_sorter_sort(rk_sorter *sorter);
void rk_sorter_free(rk_sorter *sorter);
/// A key that sorts as the number does. The two zeros are equal.
uint32_t rk_sort_key_of_float(float number);
