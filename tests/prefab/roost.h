#pragma once
#include <retick/retick.h>

typedef struct Slot {
    RK_FIELD(max = 99) int32_t count;
    rk_entity owner;
} Slot;

RK_COMPONENT(Health) {
    RK_FIELD(default = 3) int32_t max;
    float left;
    rk_entity pal;
};

RK_COMPONENT(Weapon) {
    Slot slots[3];
    rk_prefab_ref shot;
    rk_color glow;
};

RK_COMPONENT(Sparkle, tier = volatile) {
    float phase;
};

RK_COMPONENT(Age) {
    uint32_t ticks, ticks_asleep;
};

RK_COMPONENT(Spin) {
    float speed;
};

/// Keeps one instance alive, and replaces it now and then.
RK_COMPONENT(Nest) {
    rk_prefab_ref prefab;
    RK_FIELD(default = 1) uint32_t odds;
    rk_entity last;
};
