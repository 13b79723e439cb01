#pragma once
#include <retick/color.h>

#define RK_ASEPRITE_BLEND_MODE_COUNT 19

/// Lays `top` on `under` in one of Aseprite's modes, numbered as in its files, and rounds as Aseprite does.
rk_color rk_aseprite_blend(rk_color under, rk_color top, uint8_t opacity, uint16_t mode);
/// Two opacities in one.
uint8_t rk_aseprite_multiply(uint8_t first, uint8_t second);
