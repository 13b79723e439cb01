#pragma once
#include <retick/retick.h>

RK_COMPONENT(Heat) {
    float degrees;
};

RK_COMPONENT(Glow, tier = volatile) {
    float strength;
};

RK_TAG(Shaded);

RK_RESOURCE(Sun) {
    RK_FIELD(default = 100) float strength;
};

/// The service in which the frame systems count.
typedef struct scoreboard {
    uint32_t frames, previews, drawings, shaky_runs;
    bool shakes;
    char order[8];
} scoreboard;

/// A transient service.
typedef struct ticket {
    uint32_t number;
} ticket;
