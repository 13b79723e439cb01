#pragma once
#include "editor/maps/nodes.h"
#include "editor/maps/open_maps.h"

// Edits of a sound map's layers and size. A layer goes by its place among the model's.

/// NULL after the last.
const rk_map_layer *rk_layer_at(const rk_open_map *map, size_t index);
/// Names nothing if there is no such layer.
rk_node_ref rk_layer_ref(const rk_open_map *map, size_t index);
/// By itself or by a group.
bool rk_layer_is_locked(const rk_open_map *map, size_t index);
/// The cells that a tile layer may have.
rk_cell_range rk_layer_limits(const rk_open_map *map, size_t index);
/// Returns an id that no object of the map has, or has had, and notes that in `root`, a copy.
int64_t rk_map_take_object_id(const rk_open_map *map, json_t *root);

// Each of these returns the layer to go on with.

/// In front of the layer at `index`, or inside it if that is a group.
size_t rk_layer_add(rk_open_map *map, size_t index, rk_layer_kind kind);
size_t rk_layer_duplicate(rk_open_map *map, size_t index);
size_t rk_layer_remove(rk_open_map *map, size_t index);
/// One place to the front or the back, and so into and out of groups.
size_t rk_layer_move(rk_open_map *map, size_t index, bool to_front);

/// Keeps the top-left corner, and drops the tiles that no longer fit.
bool rk_map_resize(rk_open_map *map, int64_t width, int64_t height);
/// A map that becomes finite grows to hold its tiles.
bool rk_map_set_infinite(rk_open_map *map, bool is_infinite);
/// Takes Tiled's name for it.
bool rk_map_set_orientation(rk_open_map *map, const char *orientation);
/// Gives each tile from `first` up to `end` an id that is greater by `shift`, or for 0 removes it. `root` is a copy.
void rk_map_renumber(json_t *root, uint32_t first, uint32_t end, uint32_t shift);
