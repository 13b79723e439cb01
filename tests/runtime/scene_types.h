#pragma once
#include <retick/assets.h>
#include <retick/entity.h>
#include <retick/marks.h>
#include <retick/math.h>

// A field of every kind, for scenes to fill.

typedef enum Mood { CALM, ANGRY = 5 } Mood;

typedef struct Slot {
    RK_FIELD(default = 3) uint8_t count;
    rk_entity owner;
} Slot;

RK_COMPONENT(Body) {
    RK_FIELD(default = {1, 2}) rk_vec2 at;
    RK_FIELD(min = 0, max = 0.1) float drag;
    bool solid;
    Mood mood;
};

RK_COMPONENT(Numbers) {
    int8_t tiny;
    uint16_t small;
    int64_t wide;
    uint64_t huge;
    float floats[4];
};

RK_COMPONENT(Bag, tier = cold) {
    Slot slots[2];
    rk_image_ref icon;
};

RK_COMPONENT(Follow, tier = static) {
    rk_entity target;
};

RK_COMPONENT(Glow, tier = volatile) {
    float level;
    rk_entity lamp;
};

RK_COMPONENT(Ledger, tier = cold) {
    uint8_t entries[60000];
};

RK_TAG(Ghost);

RK_RESOURCE(Rules) {
    RK_FIELD(default = 980) float gravity;
    rk_entity leader;
};
