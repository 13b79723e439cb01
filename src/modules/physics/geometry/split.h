#pragma once
#include "base/array.h"
#include "modules/physics/geometry/convex.h"

typedef RK_ARRAY(rk_convex) rk_convexes;

typedef enum rk_split_outcome {
    RK_SPLIT_DONE,
    RK_SPLIT_NO_AREA, ///< Under three points are left, or they are in a line.
    RK_SPLIT_CROSSES_ITSELF,
} rk_split_outcome;

/// Places in a splitter's `points`.
typedef struct rk_split_piece {
    uint32_t count;
    uint32_t corners[RK_CONVEX_POINTS];
} rk_split_piece;

/// Keeps its memory for the next polygon. A zeroed one is ready.
typedef struct rk_splitter {
    RK_ARRAY(rk_vec2) points;
    RK_ARRAY(uint32_t) uncut;
    RK_ARRAY(rk_split_piece) pieces;
} rk_splitter;

/// Appends few convex pieces that cover a polygon of finite points, which may go either way round. Points within
/// `slop` of the one before, or of the line between their neighbours, are dropped. A failure appends nothing.
rk_split_outcome rk_split_polygon(rk_splitter *splitter, const rk_vec2 *points, uint32_t count, float slop,
                                  rk_convexes *pieces);
void rk_splitter_free(rk_splitter *splitter);
