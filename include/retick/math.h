#pragma once
#include <retick/base.h>

typedef struct RK_TUPLE rk_vec2 {
    float x, y;
} rk_vec2;
