#pragma once
#include "modules/tilemap/layout.h"
#include "modules/tilemap/tree/gids.h"

// Coordinates in which the same step leads the same way from any cell, so that a shape keeps its form wherever it is
// put. On square and isometric maps they are the cells' own. On the others x runs down to the right and y down to the
// left, as on an isometric map, and as Tiled's terrains take it.

typedef RK_ARRAY(rk_coords) rk_coords_list;

enum { RK_MOST_NEIGHBOURS = 6 };

rk_coords rk_lattice_of_cell(const rk_map_layout *layout, rk_coords cell);
rk_coords rk_cell_of_lattice(const rk_map_layout *layout, rk_coords point);
/// The cell that lies a step of the lattice away.
rk_coords rk_cell_stepped(const rk_map_layout *layout, rk_coords cell, rk_coords step);
/// The step that leads from one cell to another.
rk_coords rk_step_between(const rk_map_layout *layout, rk_coords from, rk_coords to);
/// How far a step leads, in pixels.
rk_point rk_step_in_pixels(const rk_map_layout *layout, rk_coords step);
/// The steps to the cells that share an edge with one. Returns how many there are.
size_t rk_neighbour_steps(const rk_map_layout *layout, rk_coords steps[RK_MOST_NEIGHBOURS]);
/// Appends the cells of a line, with both ends.
void rk_cells_of_line(const rk_map_layout *layout, rk_coords from, rk_coords to, rk_coords_list *cells);
/// The corners of a cell, clockwise. Returns how many there are.
size_t rk_cell_outline(const rk_map_layout *layout, rk_coords cell, rk_point corners[RK_MOST_NEIGHBOURS]);
/// The cells between two corners, with both.
rk_cell_range rk_range_between(rk_coords a, rk_coords b);
rk_cell_range rk_range_within(rk_cell_range range, rk_cell_range limits);

typedef enum rk_tile_turn { RK_TURN_FLIP_X, RK_TURN_FLIP_Y, RK_TURN_RIGHT, RK_TURN_LEFT } rk_tile_turn;

/// As it looks on the screen. A turn is a quarter, or on a hexagonal map a sixth.
rk_coords rk_turn_step(const rk_map_layout *layout, rk_coords step, rk_tile_turn turn);
/// A diamond's picture does not fit its cell once turned, so that is only ever flipped.
uint32_t rk_turn_gid(const rk_map_layout *layout, uint32_t gid, rk_tile_turn turn);
