#pragma once
#include "render/renderers.h"
#include <retick/error.h>

typedef struct rk_view_map_options {
    bool headless; ///< Opens no window, and goes straight to the last tick.
    bool has_ticks;
    uint64_t ticks;         ///< With `has_ticks`, when to stop. The viewer counts 512 ticks a second.
    const char *screenshot; ///< Where to write the last frame, or NULL.
    rk_renderer_wish renderer;
} rk_view_map_options;

/// Shows a Tiled map in a window until it is closed: the arrow keys or WASD pan, + and - zoom, and Escape quits.
/// Where there is no display it warns, and goes on as if headless provided that it was given a tick count or a
/// screenshot; otherwise that is an error. Returns false if there was any error.
bool rk_view_map(const char *map_path, const rk_view_map_options *options, rk_report *report);
