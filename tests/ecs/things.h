#pragma once
#include <retick/retick.h>

RK_COMPONENT(Health) {
    RK_FIELD(default = 100) int32_t left;
    float regrowth;
};

RK_COMPONENT(Trail) {
    bool is_on;
    rk_vec2 points[3];
    rk_entity leader;
};

RK_COMPONENT(Look, tier = static) {
    RK_FIELD(default = 0.5f) float brightness;
};

RK_COMPONENT(Recipe, tier = cold) {
    uint8_t kind;
    int32_t amounts[1000];
};

RK_COMPONENT(Glow, tier = volatile, from = Look) {
    float brightness;
    RK_FIELD(default = 7) float phase;
};

RK_TAG(Asleep);

RK_RESOURCE(Score) {
    RK_FIELD(default = 3) int32_t lives;
};
