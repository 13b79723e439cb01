#pragma once
#include <retick/retick.h>

RK_RESOURCE(Rules) {
    RK_FIELD(default = 980) float gravity;
    RK_FIELD(default = 1000) float ground;
    RK_FIELD(default = 0.9) float bounciness;
};

RK_COMPONENT(Drift) {
    rk_vec2 linear;
};

RK_COMPONENT(Fuse) {
    RK_FIELD(default = 512) int32_t ticks_left;
};

RK_TAG(Ghost);
RK_TAG(Restless);
