#pragma once
// The types of a game that exists to use every feature of storage and scheduling at once.
#include <retick/retick.h>

typedef enum Mood { MOOD_CALM, MOOD_RESTLESS, MOOD_WILD } Mood;

/// Has padding, inside an array, so that a hash which read padding would be caught.
typedef struct Pocket {
    uint8_t kind;
    int64_t amount;
} Pocket;

RK_COMPONENT(Age) {
    RK_FIELD(default = 40) int32_t left;
    Mood mood;
};

RK_COMPONENT(Bag) {
    Pocket pockets[2];
    bool is_open;
    rk_entity child;
};

RK_COMPONENT(Drift) {
    rk_vec2 position;
    RK_FIELD(default = {3, -1}) rk_vec2 speed;
};

RK_COMPONENT(Heritage, tier = cold) {
    uint8_t line;
    float weights[3];
    rk_entity parent;
};

RK_COMPONENT(Kind, tier = static) {
    RK_FIELD(default = 1.5f) float drag;
};

RK_TAG(Marked);

RK_RESOURCE(Census) {
    uint32_t count;
    float total_x;
    float least_y;
    int16_t most_left;
};

RK_RESOURCE(Ledger) {
    uint32_t running_hash;
    rk_entity previous;
    rk_entity latest_spawn;
};

RK_RESOURCE(Spells) {
    /// How likely an entity is to freeze or slow something in a tick.
    float chance;
    float total_dt;
    uint32_t met;
};
