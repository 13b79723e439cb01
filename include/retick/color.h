#pragma once
#include <retick/base.h>

/// Red, green, blue and straight alpha, each from 0 to 255. Documents write it as `[r, g, b, a]`.
typedef struct RK_TUPLE rk_color {
    uint8_t r, g, b, a;
} rk_color;

/// How a picture's colours meet those behind it.
typedef enum rk_blend {
    RK_BLEND_NORMAL,
    RK_BLEND_ADD,      ///< Brightens, as fire and light do.
    RK_BLEND_MULTIPLY, ///< Darkens, as a shadow does.
    RK_BLEND_SCREEN,   ///< Brightens more gently, never past white.
} rk_blend;
