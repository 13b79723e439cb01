#include "borders.h"

#include "render/canvas.h"
#include <math.h>

/// In texels. Qt steps along a row in 16.16 fixed point, so each pixel from the tile's left adds up to this much error.
#define DRIFT_PER_PIXEL (1.0 / 65536)
/// Its first texel is nudged by one such step, and rounded by another.
#define STEPS_AT_THE_START 2
/// In pixels. Qt rounds a turned tile's corners down to 1/64 on each axis.
#define OUTLINE_ROUNDING (M_SQRT2 / 64)
/// In texels: how far to each side of a border its colours are taken.
#define BESIDE (1.0 / 8192)

typedef struct dispute {
    const rk_render_frame *frame;
    rk_point center;
    const uint8_t *ours, *tileds;
} dispute;

/// One of a tile's two texel coordinates.
typedef struct texel_axis {
    double position; ///< Of the pixel's centre.
    double size;
    rk_point per_texel; ///< The way in the world to the next texel.
} texel_axis;

int gap_between(const uint8_t *a, const uint8_t *b) {
    int gap = abs(a[3] - b[3]);
    for (int channel = 0; channel < 3; channel++) {
        gap = rk_max_int(gap, abs(rk_multiply_bytes(a[channel], a[3]) - rk_multiply_bytes(b[channel], b[3])));
    }
    return gap;
}

/// Whether the map has that colour `texels` along the axis from the pixel's centre.
static bool shows(const dispute *pixel, const texel_axis *axis, double texels, const uint8_t *color) {
    const rk_point point = {pixel->center.x + axis->per_texel.x * texels, pixel->center.y + axis->per_texel.y * texels};
    rk_render_view view = pixel->frame->views.items[0];
    view.viewport = (rk_viewport){point, 1, 1, 1};
    rk_render_frame probe = *pixel->frame;
    probe.width = 1;
    probe.height = 1;
    probe.views.items = &view;
    rk_image image = rk_render_frame_to_image(&probe);
    const bool is_alike = gap_between(image.pixels, color) <= ROUNDING;
    rk_image_free(&image);
    return is_alike;
}

static bool axis_splits(const dispute *pixel, const texel_axis *axis, double drift, bool is_turned) {
    const double border = round(axis->position);
    const double way = border - axis->position;
    const bool is_outline = is_turned && (border == 0 || border == axis->size);
    if (fabs(way) > (is_outline ? OUTLINE_ROUNDING / hypot(axis->per_texel.x, axis->per_texel.y) : drift)) {
        return false;
    }
    return (shows(pixel, axis, way - BESIDE, pixel->ours) && shows(pixel, axis, way + BESIDE, pixel->tileds)) ||
           (shows(pixel, axis, way + BESIDE, pixel->ours) && shows(pixel, axis, way - BESIDE, pixel->tileds));
}

static bool tile_splits(const dispute *pixel, const rk_quad *quad, rk_point cell) {
    const rk_point from = {pixel->center.x - cell.x - quad->corner.x, pixel->center.y - cell.y - quad->corner.y};
    const double width = quad->source_width;
    const double height = quad->source_height;
    const rk_point across = {quad->across.x / width, quad->across.y / width};
    const rk_point down = {quad->down.x / height, quad->down.y / height};
    const double determinant = across.x * down.y - across.y * down.x;
    const texel_axis u = {(from.x * down.y - from.y * down.x) / determinant, width, across};
    const texel_axis v = {(from.y * across.x - from.x * across.y) / determinant, height, down};
    if (!(u.position > -0.5 && u.position < width + 0.5 && v.position > -0.5 && v.position < height + 0.5)) {
        return false;
    }
    const double steps = pixel->center.x - cell.x - rk_quad_bounds(quad).min.x;
    const bool is_turned = across.y != 0;
    return axis_splits(pixel, &u, (steps + STEPS_AT_THE_START) * DRIFT_PER_PIXEL, is_turned) ||
           axis_splits(pixel, &v, ((is_turned ? steps : 0) + STEPS_AT_THE_START) * DRIFT_PER_PIXEL, is_turned);
}

static bool chunk_splits(const dispute *pixel, const rk_tile_chunk *chunk) {
    for (uint32_t row = 0; row < chunk->rows; row++) {
        const uint32_t *cells = chunk->cells + (ptrdiff_t)row * chunk->row_stride;
        for (uint32_t column = 0; column < chunk->columns; column++) {
            const rk_tile_look *look = &chunk->looks[cells[(ptrdiff_t)column * chunk->column_stride]];
            const rk_point cell = {chunk->origin.x + chunk->first.x + column * (double)chunk->step.x,
                                   chunk->origin.y + chunk->first.y + row * (double)chunk->step.y};
            const rk_tile_still *still = rk_tile_look_at(look, pixel->frame->milliseconds);
            if (still != NULL && tile_splits(pixel, &still->quad, cell)) {
                return true;
            }
        }
    }
    return false;
}

bool is_split_by_a_border(const rk_render_frame *frame, uint32_t x, uint32_t y, const uint8_t *ours,
                          const uint8_t *tileds) {
    const dispute pixel = {frame, {frame->visible.min.x + x + 0.5, frame->visible.min.y + y + 0.5}, ours, tileds};
    for (size_t i = 0; i < frame->chunks.count; i++) {
        if (chunk_splits(&pixel, &frame->chunks.items[i])) {
            return true;
        }
    }
    return false;
}
