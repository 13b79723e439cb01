#pragma once
#include "modules/tilemap/model.h"

// Where things lie in a map's own pixels, for each orientation. Layer offsets are not included.

/// The grid of a map, reduced to what placing a cell takes.
typedef struct rk_map_layout {
    rk_orientation orientation;
    bool stagger_x, stagger_even;
    rk_point cell_size;
    rk_point pitch;   ///< How far a cell is from the one before, across and down. Half a cell on an isometric map.
    rk_point stagger; ///< What a shifted row or column is moved by.
    double left;      ///< Of cell (0, 0) on an isometric map.
} rk_map_layout;

rk_map_layout rk_map_layout_of(const rk_map_model *model);
/// The map's, unless the layer has a grid of its own.
rk_map_layout rk_layer_layout(const rk_map_model *model, const rk_map_layer *layer);
/// The cells that a layer can hold. For an infinite map those are the blocks around the cells in use.
rk_cell_range rk_layer_extent(const rk_map_model *model, const rk_map_layer *layer);
/// Tells whether the row or column with this index, along the stagger axis, is a shifted one.
bool rk_layout_is_shifted(const rk_map_layout *layout, int32_t index);
/// The top-left corner of the upright box around a cell.
rk_point rk_layout_cell_corner(const rk_map_layout *layout, int32_t x, int32_t y);
rk_point rk_layout_cell_center(const rk_map_layout *layout, int32_t x, int32_t y);
/// The cell that holds a point, with `layer` 0. NaN and what is too far out give a cell that no map has.
rk_map_cell rk_layout_cell_at(const rk_map_layout *layout, rk_point point);
/// The box around some cells.
rk_area rk_layout_area(const rk_map_layout *layout, rk_cell_range cells);
/// Where an object's position lies. Only on an isometric map is that not the position itself.
rk_point rk_layout_object_point(const rk_map_layout *layout, rk_point position);
/// The point of a tile object that lies at its position, from (0, 0) to (1, 1).
rk_point rk_layout_object_alignment(const rk_map_layout *layout, const rk_map_tileset *tileset);
/// How far a layer is moved while the view has that centre.
rk_point rk_layer_parallax_shift(const rk_map_model *model, const rk_map_layer *layer, rk_point view_center);

/// The box around the map's cells. For an infinite map those are the cells in use.
rk_area rk_map_bounds(const rk_map_model *model);
/// What a picture of the whole map shows, in whole pixels: the frame that Tiled's own rasteriser gives it.
rk_area rk_map_picture_area(const rk_map_model *model);
