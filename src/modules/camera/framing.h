#pragma once
#include "render/view.h"

typedef enum rk_scaling {
    RK_SCALING_EXPAND,    ///< A larger window shows more.
    RK_SCALING_LETTERBOX, ///< The picture keeps its size in screen units, and bars fill the rest.
    RK_SCALING_PIXEL,     ///< The same, but the world is drawn at that size, and enlarged by a whole number.
} rk_scaling;

/// A zeroed one fills the window, a pixel to a unit.
typedef struct rk_framing_desc {
    rk_scaling scaling;
    uint32_t width, height; ///< In screen units. Not for RK_SCALING_EXPAND.
    float display_scale;    ///< Only for that. 0 means 1.
} rk_framing_desc;

/// Where the picture lies in the window.
typedef struct rk_framing {
    uint32_t left, top, width, height; ///< In pixels.
    double scale;                      ///< Pixels for each screen unit.
    rk_point size;                     ///< In screen units.
    bool is_enlarged;                  ///< The world is drawn at a pixel to a unit first.
} rk_framing;

rk_framing rk_framing_of(rk_framing_desc desc, uint32_t window_width, uint32_t window_height);
