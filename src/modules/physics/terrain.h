#pragma once
#include "modules/physics/geometry/convex.h"
#include <retick/tilemap.h>

// The outline of a scene's solid tiles, as physics sees it. A host lends it to the sim, so that physics needs no maps.

/// A stretch of the outline that is of one material.
typedef struct rk_terrain_edge {
    rk_vec2 origin;                  ///< In the world.
    rk_vec2 before, from, to, after; ///< From `origin`, as for `rk_convex_edge`.
    uint32_t id;                     ///< Below 2^31. A hash of where it is, so it depends on no cache.
    uint32_t map_layer;              ///< As in `rk_map_cell`.
    float friction, restitution;
    uint8_t layer;
    bool is_one_way;
} rk_terrain_edge;

/// `edge` lasts until a tile changes. Returns false to stop.
typedef bool rk_edge_visitor(void *user, const rk_terrain_edge *edge);

typedef struct rk_terrain_source rk_terrain_source;

/// Any thread may call these while no tile changes. They are all NULL where a scene has nothing that can be solid.
RK_VIEW(rk_terrain) {
    rk_terrain_source *source;
    /// Visits once each edge whose bounds meet `area`, in an order that depends on the tiles alone. It takes time by
    /// the part of the maps that `area` covers, however large or non-finite that is.
    void (*visit)(rk_terrain_source * source, rk_rect area, rk_edge_visitor * visitor, void *user);
    /// The cell behind a point of an edge.
    rk_map_cell (*cell_behind)(rk_terrain_source * source, const rk_terrain_edge *edge, rk_vec2 point);
    /// The cell whose solid part holds `point`, among those on `layers`, a mask. Its `layer` is 0 if there is none.
    rk_map_cell (*cell_holding)(rk_terrain_source * source, rk_vec2 point, uint32_t layers);
    /// Forgets all that it has built.
    void (*drop_caches)(rk_terrain_source * source);
};
