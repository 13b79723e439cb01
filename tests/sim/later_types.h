#pragma once
// The churn game's types as a later version of it might have them. No program links both.
#include <retick/retick.h>

typedef enum Mood { MOOD_WILD, MOOD_CALM } Mood;

RK_COMPONENT(Age) {
    Mood mood;
    RK_FIELD(default = 2.5f) float added;
    int8_t left;
};

RK_COMPONENT(Drift, tier = cold) {
    rk_vec2 position;
};

RK_COMPONENT(Heritage) {
    float line;
    RK_FIELD(default = {0, 0, 0, 0, 9}) int32_t weights[5];
    rk_entity parent;
};

RK_RESOURCE(Census) {
    uint64_t count;
};
