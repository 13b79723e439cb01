#pragma once
#include <retick/math.h>

/// As `rk_clamp`, for a maker's numbers: what is not a number becomes `least`.
RK_INLINE float rk_within(float value, float least, float most) {
    return value > least ? rk_min(value, most) : least;
}
