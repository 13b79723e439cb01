#pragma once
#include "render/frame.h"
#include <math.h>

/// A chunk's columns or its rows, in the pixels of a view.
typedef struct rk_chunk_axis {
    double first, step;
    uint32_t count;
    bool repeats;
} rk_chunk_axis;

/// Where a point of the world lands in a view.
RK_INLINE rk_point rk_viewport_project(const rk_viewport *viewport, rk_point point) {
    return (rk_point){(point.x - viewport->center.x) * viewport->zoom + viewport->width / 2.0,
                      (point.y - viewport->center.y) * viewport->zoom + viewport->height / 2.0};
}

RK_INLINE rk_chunk_axis rk_chunk_columns(const rk_tile_chunk *chunk, double zoom, rk_point projected_origin) {
    return (rk_chunk_axis){chunk->first.x * zoom + projected_origin.x, chunk->step.x * zoom, chunk->columns,
                           chunk->column_stride == 0};
}

RK_INLINE rk_chunk_axis rk_chunk_rows(const rk_tile_chunk *chunk, double zoom, rk_point projected_origin) {
    return (rk_chunk_axis){chunk->first.y * zoom + projected_origin.y, chunk->step.y * zoom, chunk->rows,
                           chunk->row_stride == 0};
}

/// An image that repeats has no end, so when its copies are smaller than a pixel, those between pixels are skipped.
RK_INLINE uint32_t rk_chunk_axis_next(const rk_chunk_axis *axis, uint32_t cell) {
    if (!axis->repeats || axis->step >= 1 || axis->step <= 0) {
        return cell + 1;
    }
    // The small change errs towards a copy too early, which costs a step, rather than one too late, which leaves a gap.
    const double next_center = floor(axis->first + (cell + 1) * axis->step + 0.499) + 0.499;
    return (uint32_t)fmin(fmax(floor((next_center - axis->first) / axis->step), cell + 1), axis->count);
}
