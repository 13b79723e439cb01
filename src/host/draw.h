#pragma once
#include "host/screen.h"
#include "sim/debug_shapes.h"

struct rk_draw {
    const rk_frame *frame;
    const rk_screen *screen;
    rk_shared_stage *stage;
    RK_ARRAY(rk_shape) shapes;
    /// `shapes` are the last frame's. They stay until the next one draws or ends, for a screenshot between the two.
    bool is_published;
};

/// Adds the service, and the hook that ends each frame's drawing.
void rk_builder_add_draw(rk_builder *builder);
