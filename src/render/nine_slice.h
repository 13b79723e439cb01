#pragma once
#include "render/frame.h"

/// The widths of a source's four borders, in texels.
typedef struct rk_borders {
    uint16_t left, top, right, bottom;
} rk_borders;

/// Adds a quad whose corners keep their size, `scale` world pixels to a texel, and whose edges stretch only along
/// themselves. Borders that do not fit shrink.
void rk_render_frame_add_nine_slice(rk_render_frame *frame, const rk_texture *texture, const rk_quad *quad,
                                    rk_borders borders, rk_vec2 scale, rk_depth depth);
