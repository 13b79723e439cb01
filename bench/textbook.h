#pragma once
#include <retick/math.h>

// The peers of the grid benchmark: what a maker would write for one square map of a known size.

enum { MAP_SIDE = 256, MAP_CELLS = MAP_SIDE * MAP_SIDE, CELL_PIXELS = 16, HORDE = 10000, HASH_BUCKETS = 16384 };
#define NO_GOAL (-1)
#define NOT_REACHED UINT32_MAX

/// Start from a zeroed one, and fill `costs`. The map's border must be blocked.
typedef struct textbook_map {
    uint8_t costs[MAP_CELLS];
    /// A cell's `spent` and `parents` count only while its stamp is `stamp`, so that no search clears the map.
    uint32_t spent[MAP_CELLS], stamps[MAP_CELLS], stamp;
    int32_t parents[MAP_CELLS];
    uint64_t heap[8 * MAP_CELLS];
    uint32_t heap_count;
} textbook_map;

/// A* with a binary heap, over eight directions. With NO_GOAL it is Dijkstra's search for the ways to `start`.
void textbook_search(textbook_map *map, int32_t start, int32_t goal, uint32_t most_spent);
/// What the last search paid to reach a cell.
uint32_t textbook_spent(const textbook_map *map, int32_t cell);

typedef struct textbook_horde {
    rk_vec2 positions[HORDE], ways[HORDE];
    uint32_t counts[HORDE];
    int32_t heads[HASH_BUCKETS], next[HORDE];
} textbook_horde;

/// Hashes all into cells of one diameter, chained, and counts for each the others that touch it.
void textbook_jostle(textbook_horde *horde, float radius);
/// Points each at the middle of its cell's parent.
void textbook_seek(textbook_horde *horde, const textbook_map *map);
/// Counts 1 for each that is in a wall.
void textbook_probe(textbook_horde *horde, const textbook_map *map);
