#pragma once
#include <retick/base.h>

/// Red, green, blue and straight alpha, each from 0 to 255. Documents write it as `[r, g, b, a]`.
typedef struct RK_TUPLE rk_color {
    uint8_t r, g, b, a;
} rk_color;
