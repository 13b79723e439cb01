#pragma once
#include "support.h"

#include "arena_module.h"
#include "base/text.h"
#include "modules/tilemap/model.h"
#include "rk_core_module.h"
#include "rk_flow_field_module.h"
#include "rk_neighbour_module.h"
#include "scouts.h"
#include <retick/sim.h>

enum { LAYOUT_COUNT = 10, SIDE = 24, CELLS = SIDE * SIDE, SWAMP_COST = 4, FAR = INT32_MAX };
/// The ids of the tileset "land".
enum { GRASS, WALL, SWAMP };

/// A sim with the scouts' scripts, on a random map of SIDE by SIDE cells.
typedef struct arena {
    test_space *space;
    rk_rng rng;
    rk_map_model *model;
    rk_tiles tiles;
    rk_grid grid;
    uint8_t costs[CELLS]; ///< What the map was written from.
    rk_sim *sim;
    rk_world *world;
    const rk_flow_fields *fields;
    const rk_neighbours *neighbours;
    rk_text warnings; ///< What the sims have said, a line each.
} arena;

int arena_create(void **state);
int arena_destroy(void **state);
#define TEST_IN_ARENA(test) cmocka_unit_test_setup_teardown(test, arena_create, arena_destroy)

/// Writes a map, in which that many cells in a hundred are walls, and as many swamp. Returns its path.
const char *arena_write_map(arena *self, const char *name, uint32_t layout, int32_t percent);
/// Starts afresh on such a map.
void arena_open(arena *self, uint32_t layout, int32_t percent, rk_sim_desc desc);
/// Starts afresh on the map in a file.
void arena_open_file(arena *self, const char *path, rk_sim_desc desc);
/// Adds goals, followers and scouts.
void arena_populate(arena *self);
void arena_tick(arena *self, uint32_t count);
/// Has the next tick set a cell.
void arena_order(arena *self, rk_map_cell cell, uint32_t id);

#define VALUES(...) (const rk_value[]){__VA_ARGS__}, sizeof((const rk_value[]){__VA_ARGS__}) / sizeof(rk_value)
#define SPAWN_AT(self, place, ...)                                                                                     \
    rk_world_spawn((self)->world, VALUES(RK_VALUE(rk_transform, .position = (place)), __VA_ARGS__), NULL)

rk_map_cell arena_cell(const arena *self, int32_t index);
rk_map_cell arena_any_cell(arena *self);
rk_map_cell arena_open_cell(arena *self);
/// RK_BLOCKED outside the map.
uint32_t arena_cost(const arena *self, rk_map_cell cell);
/// What a step in one direction costs, or FAR if it is not allowed.
int32_t arena_step_cost(const arena *self, rk_map_cell from, uint32_t direction);
/// Lowers each of `least` until no step leads to a cheaper way: from the cells that start at 0, or else to them.
void arena_relax(const arena *self, int32_t least[CELLS], bool is_outward);

RK_INLINE int32_t index_of(rk_map_cell cell) {
    return cell.y * SIDE + cell.x;
}
