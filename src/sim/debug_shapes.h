#pragma once
#include "base/array.h"
#include "sim/history.h"
#include <retick/draw.h>

typedef struct rk_shape {
    rk_shape_kind_ kind;
    rk_vec2 a; ///< A line's start, or the centre.
    rk_vec2 b; ///< A line's end, a box's size, or a circle's radius twice.
    rk_pen pen;
} rk_shape;

typedef struct rk_debug_shape {
    rk_shape shape;
    uint64_t until;    ///< The tick in which whatever drew it is next due.
    uint64_t saved_at; ///< In `saved`: the checkpoint that it belongs to.
} rk_debug_shape;

/// What ticks have drawn. It is kept outside the pages, so that it never reaches a hash or a snapshot. A zeroed one
/// is empty.
typedef struct rk_debug_shapes {
    RK_ARRAY(rk_debug_shape) shown;
    /// What was shown at each checkpoint, oldest first. A rollback runs the ticks that drew the rest again.
    RK_ARRAY(rk_debug_shape) saved;
} rk_debug_shapes;

/// Call as a tick begins, once `history` has taken any checkpoint of it.
void rk_debug_shapes_begin_tick(rk_debug_shapes *shapes, const rk_history *history, uint64_t tick);
/// Call when the checkpoint of `tick` has been restored.
void rk_debug_shapes_restore(rk_debug_shapes *shapes, uint64_t tick);
void rk_debug_shapes_free(rk_debug_shapes *shapes);
