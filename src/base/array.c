#include "base/array.h"

#include "base/memory.h"

void *rk_array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    const size_t doubled = *capacity < 4 ? 8 : *capacity * 2;
    *capacity = wanted > doubled ? wanted : doubled;
    return rk_realloc(items, *capacity, item_size);
}
