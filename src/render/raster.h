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
