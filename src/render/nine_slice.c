#include "render/nine_slice.h"

/// Where one axis is cut: as shares of the quad, and in texels.
typedef struct cuts {
    float shares[4];
    uint16_t texels[4];
} cuts;

static cuts cut(uint16_t start, uint16_t size, uint16_t first, uint16_t last, float texel_share) {
    // The middle keeps a texel to stretch.
    first = first < size ? first : (uint16_t)(size - 1);
    last = last < size - first ? last : (uint16_t)(size - first - 1);
    const float share = rk_min(texel_share, 1 / rk_max((float)(first + last), 1));
    return (cuts){{0, (float)first * share, 1 - (float)last * share, 1},
                  {start, (uint16_t)(start + first), (uint16_t)(start + size - last), (uint16_t)(start + size)}};
}

void rk_render_frame_add_nine_slice(rk_render_frame *frame, const rk_texture *texture, const rk_quad *quad,
                                    rk_borders borders, rk_vec2 scale, rk_depth depth) {
    const rk_vec2 size = {rk_vec2_length(quad->across), rk_vec2_length(quad->down)};
    if (!(size.x > 0 && size.y > 0) || !rk_is_finite(scale.x + scale.y) ||
        !rk_area_overlaps(rk_quad_bounds(quad), frame->visible)) {
        return;
    }
    const cuts columns = cut(quad->source_x, quad->source_width, borders.left, borders.right, rk_abs(scale.x) / size.x);
    const cuts rows = cut(quad->source_y, quad->source_height, borders.top, borders.bottom, rk_abs(scale.y) / size.y);
    rk_quad *parts = rk_render_frame_begin_run(frame, 9);
    uint32_t count = 0;
    for (size_t y = 0; y < 3; y++) {
        for (size_t x = 0; x < 3; x++) {
            const rk_vec2 arm =
                rk_vec2_add(rk_vec2_scale(quad->across, columns.shares[x]), rk_vec2_scale(quad->down, rows.shares[y]));
            parts[count] = (rk_quad){rk_vec2_add(quad->corner, arm),
                                     rk_vec2_scale(quad->across, columns.shares[x + 1] - columns.shares[x]),
                                     rk_vec2_scale(quad->down, rows.shares[y + 1] - rows.shares[y]),
                                     columns.texels[x],
                                     rows.texels[y],
                                     (uint16_t)(columns.texels[x + 1] - columns.texels[x]),
                                     (uint16_t)(rows.texels[y + 1] - rows.texels[y]),
                                     quad->color};
            count += columns.shares[x + 1] > columns.shares[x] && rows.shares[y + 1] > rows.shares[y];
        }
    }
    rk_render_frame_end_run(frame, texture, count, depth);
}
