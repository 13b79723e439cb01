#pragma once
#include "editor/maps/nodes.h"
#include "modules/tilemap/layout.h"
#include <retick/editor/viewport.h>

// Where objects lie: those of a map's layer, or the collision shapes of a tile.

/// A group of objects as it is now. It lasts until the next edit.
typedef struct rk_object_board {
    rk_node_ref group;
    const rk_map_model *model;
    rk_map_layout layout;
    rk_map_objects objects;
    rk_point origin; ///< In the world.
    rk_point snap;   ///< The steps that positions keep to.
    uint32_t gid;    ///< For a new tile object, which has `tile_size`.
    rk_point tile_size;
} rk_object_board;

typedef RK_ARRAY(rk_vec2) rk_points;

/// The position that an object at a point of the world has, and the other way round.
rk_point rk_board_position(const rk_object_board *board, rk_vec2 at);
rk_vec2 rk_board_point(const rk_object_board *board, rk_point position);
rk_point rk_board_snap(const rk_object_board *board, rk_point position);

// An object's own coordinates start at its position, and turn with it.

rk_vec2 rk_object_to_world(const rk_object_board *board, const rk_map_object *object, rk_point own);
rk_point rk_object_from_world(const rk_object_board *board, const rk_map_object *object, rk_vec2 at);
/// The box around it, in its own coordinates.
rk_area rk_object_box(const rk_object_board *board, const rk_map_object *object);
/// Replaces `outline` with its points in the world.
void rk_object_outline(const rk_object_board *board, const rk_map_object *object, rk_points *outline);
/// The topmost whose edge is near, or else the smallest that holds the point. SIZE_MAX if there is none.
size_t rk_board_pick(const rk_object_board *board, rk_vec2 at, float zoom);
void rk_object_draw(const rk_object_board *board, const rk_map_object *object, rk_sketch *sketch, rk_sketch_pen pen);
