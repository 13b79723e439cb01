#include "base/map.h"

#include "base/hash.h"
#include "base/memory.h"
#include <stdlib.h>
#include <string.h>

// Linear probing, at most three quarters full. Key 0 marks an empty slot, so the real key 0 has one more slot after
// the last, whose `key` is 1 while it is in use.
typedef struct rk_map_slot {
    uint64_t key, value;
} slot;

static size_t home_of(const rk_map *map, uint64_t key) {
    return (size_t)rk_hash_combine(0, key) & (map->capacity - 1);
}

/// Returns the slot that holds `key`, or the empty one where it belongs.
static slot *find_slot(const rk_map *map, uint64_t key) {
    if (key == 0) {
        return &map->slots[map->capacity];
    }
    size_t at = home_of(map, key);
    while (map->slots[at].key != key && map->slots[at].key != 0) {
        at = (at + 1) & (map->capacity - 1);
    }
    return &map->slots[at];
}

static void grow(rk_map *map) {
    const rk_map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->slots = RK_NEW(slot, map->capacity + 1);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].key != 0) {
            *find_slot(map, old.slots[i].key) = old.slots[i];
        }
    }
    if (old.slots) {
        *find_slot(map, 0) = *find_slot(&old, 0);
    }
    free(old.slots);
}

void rk_map_put(rk_map *map, uint64_t key, uint64_t value) {
    if (map->count >= map->capacity / 4 * 3) {
        grow(map);
    }
    slot *found = find_slot(map, key);
    map->count += found->key == 0;
    *found = (slot){.key = key == 0 ? 1 : key, .value = value};
}

bool rk_map_get(const rk_map *map, uint64_t key, uint64_t *value) {
    if (map->count == 0) {
        return false;
    }
    const slot *found = find_slot(map, key);
    if (found->key != 0 && value) {
        *value = found->value;
    }
    return found->key != 0;
}

void rk_map_remove(rk_map *map, uint64_t key) {
    if (!rk_map_get(map, key, NULL)) {
        return;
    }
    size_t hole = (size_t)(find_slot(map, key) - map->slots);
    const size_t mask = map->capacity - 1;
    // Whatever probed past the hole moves back into it, so that no search stops short.
    for (size_t at = (hole + 1) & mask; key != 0 && map->slots[at].key != 0; at = (at + 1) & mask) {
        if (((at - home_of(map, map->slots[at].key)) & mask) >= ((at - hole) & mask)) {
            map->slots[hole] = map->slots[at];
            hole = at;
        }
    }
    map->slots[hole].key = 0;
    map->count--;
}

void rk_map_clear(rk_map *map) {
    if (map->count > 0) {
        memset(map->slots, 0, (map->capacity + 1) * sizeof(slot));
    }
    map->count = 0;
}

void rk_map_free(rk_map *map) {
    free(map->slots);
    *map = (rk_map){0};
}
