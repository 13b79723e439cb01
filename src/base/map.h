#pragma once
#include <retick/base.h>

/// The one hash map, from 64-bit keys to 64-bit values (usually an index into an array). A zeroed map is empty.
/// It cannot be iterated, so no result can come to depend on its order.
typedef struct rk_map {
    struct rk_map_slot *slots;
    size_t count, capacity;
} rk_map;

/// Any key will do, 0 included.
void rk_map_put(rk_map *map, uint64_t key, uint64_t value);
/// Returns false, leaving `value` alone, if the key is absent. `value` may be NULL.
bool rk_map_get(const rk_map *map, uint64_t key, uint64_t *value);
void rk_map_remove(rk_map *map, uint64_t key);
/// Keeps the memory.
void rk_map_clear(rk_map *map);
void rk_map_free(rk_map *map);
