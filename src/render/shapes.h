#pragma once
#include "render/frame.h"
#include "sim/debug_shapes.h"

/// Adds a shape as plain quads that never overlap, so that a translucent one is even. Only what is on screen costs
/// anything. A shape with a number that is not finite, or a size that is not positive, is dropped.
void rk_render_frame_add_shape(rk_render_frame *frame, const rk_shape *shape);
