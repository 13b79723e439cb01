#pragma once
#include "desk.h"

#include "editor/maps/editing.h"
#include "editor/maps/tileset_editing.h"

// A project with assets/tiles.tsx, 16 tiles of 16 pixels in 4 columns. They are a Wang set of corners: bits 0 to 3 of
// a tile's id say which have colour 2 rather than 1, clockwise from the top right.

#define MAP_PATH "assets/level.tmx"
enum { MAP_WIDTH = 8, MAP_HEIGHT = 6, SHIFT = 1, CTRL = 2 };

/// The attributes of a map of each orientation. It ends with NULL.
extern const char *const map_shapes[];

/// With the empty layers "ground" and "things", and a scene that shows it at (100, 50).
void map_write_project(desk *d, const char *shape, bool is_infinite);
/// Writes that, opens the scene, and starts to edit the map in a panel of 640 by 480.
rk_map_editing *map_open(desk *d, const char *shape, bool is_infinite);

/// In the world.
rk_vec2 map_cell_center(const rk_map_editing *map, rk_coords cell);
void map_use(rk_map_editing *map, const char *tool);
/// From one point of the world to another, through the viewport. `held` is SHIFT and CTRL.
void map_drag_points(rk_map_editing *map, rk_vec2 from, rk_vec2 to, int held);
void map_drag(rk_map_editing *map, rk_coords from, rk_coords to, int held);
void map_key(rk_map_editing *map, const char *shortcut);
/// A letter for each cell of the layer's first rows, from 'a' for tile 0, or a dot. A space parts the rows.
const char *map_rows(desk *d, int32_t count);
size_t map_step_count(const desk *d);
