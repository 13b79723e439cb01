#pragma once
#include "render/canvas.h"

/// Takes a quad's coordinates to a canvas's: `(point + offset) * zoom + shift`. Neighbouring tiles differ only in
/// `offset`, whose sums are exact, so both round their shared edge to the same pixel.
typedef struct rk_projection {
    rk_point offset;
    double zoom;
    rk_point shift;
} rk_projection;

/// Blends a quad, multiplied by `tint` from `rk_pixel_of`, into each pixel whose centre it covers. It takes no
/// texel from outside the source. With no texture it draws the tint alone.
void rk_raster_quad(const rk_canvas *canvas, const rk_projection *projection, const rk_texture *texture,
                    const rk_quad *quad, uint32_t tint, rk_finish finish);

// Its two halves, for drawing many small quads at one go.

#define RK_MOST_SAMPLES 8

/// The columns or the rows of pixels that a quad covers, and the column or row of its source that each shows.
typedef struct rk_raster_samples {
    int32_t first, count;
    uint16_t texels[RK_MOST_SAMPLES];
} rk_raster_samples;

/// For a quad whose top edge is level and whose left edge is upright. False if it covers too many, or is too thin.
bool rk_raster_sample(const rk_canvas *canvas, const rk_projection *projection, const rk_quad *quad, bool is_down,
                      rk_raster_samples *samples);
/// Blends texels, multiplied by `tint`, into as many pixels.
void rk_raster_run(uint32_t *pixels, const uint32_t *texels, int32_t count, uint32_t tint, rk_blend mode);
