#pragma once
#include "backends/vulkan/renderer.h"

/// Records all of a frame's views. The renderer's picture gets the part of the frame that starts at `corner`.
void rk_vk_draw_views(rk_gpu *gpu, rk_vk_stream *stream, const rk_render_frame *frame, VkOffset2D corner);
