#pragma once
#include "editor/maps/painting.h"

// Painting with Tiled's Wang sets, whose tiles each have a colour, or 0, at their corners and edges.

/// Clockwise from the top edge, as in Tiled, so that corners are odd.
enum { RK_WANG_POINTS = 8, RK_WANG_EDGES = 0x55, RK_WANG_CORNERS = 0xaa };
extern const rk_coords rk_wang_directions[RK_WANG_POINTS];

typedef struct rk_wang_tile {
    uint32_t gid;
    uint8_t colors[RK_WANG_POINTS];
    double weight;
    bool may_be_chosen; ///< False for a flipped one that the tileset does not allow.
} rk_wang_tile;

typedef struct rk_terrain_set {
    RK_ARRAY(rk_wang_tile) tiles;
    rk_map index_of;      ///< By gid.
    uint32_t used_points; ///< A bit for each that sets of its type have.
    size_t color_count;   ///< With 0.
    uint8_t *distances;   ///< For each two colours, how many tiles it takes to get from one to the other.
    bool has_gaps;        ///< Some of its tiles border on nothing.
} rk_terrain_set;

/// A bit for each point that the tiles of a Wang set's node have.
uint32_t rk_wang_used_points(const json_t *set);
/// The colour at a point of one of its "wangtiles".
uint8_t rk_wang_color_at(const json_t *wang_tile, size_t point);
/// How likely a tile of a tileset's node is to be chosen, beside others.
double rk_tile_probability(const json_t *tileset, uint32_t tile_id);

/// Flipped tiles are only used with `may_flip`.
void rk_terrain_set_read(rk_terrain_set *terrain, const json_t *tileset, size_t set_index, uint32_t first_gid,
                         bool may_flip);
void rk_terrain_set_free(rk_terrain_set *terrain);

/// The corner or edge of a cell that is nearest to a point of the map, as a bit.
uint32_t rk_terrain_point_at(uint32_t used_points, const rk_map_layout *layout, rk_coords cell, rk_point at);
/// Gives `color` to some points of a cell, and lays the tiles that this calls for, as far out as it takes.
void rk_paint_terrain(rk_cell_painting *painting, const rk_terrain_set *terrain, rk_coords cell, uint32_t points,
                      uint8_t color, uint64_t seed);
/// The same for each edge that is crossed on the way from one cell to another.
void rk_paint_terrain_path(rk_cell_painting *painting, const rk_terrain_set *terrain, rk_coords from, rk_coords to,
                           uint8_t color, uint64_t seed);
