#pragma once
#include <retick/retick.h>

RK_PROFILE(Career) {
    uint32_t jumps, sessions;
    RK_FIELD(default = 250) uint8_t stamina;
    int64_t latest;
    RK_FIELD(default = 1000) int32_t earliest;
    bool stars[3];
    RK_FIELD(default = 0.5f) float volume;
    struct {
        int32_t width;
    } window;
    RK_BOUNDED_STRING(7) name;
};

RK_COMPONENT(Athlete) {
    uint32_t player, star;
};
