#pragma once
#include "render/renderers.h"
#include <retick/error.h>

/// Draws a whole Tiled map to a PNG, at its own size, on a transparent background. Returns false, and writes nothing,
/// if the map or one of its images has an error. It draws with Vulkan only if that is the wish.
bool rk_render_map(const char *map_path, const char *png_path, rk_renderer_wish wish, rk_report *report);
