#pragma once
// Components whose systems, in probes.c, write down what a tick showed them.
#include <retick/retick.h>

RK_COMPONENT(Witness) {
    uint32_t runs, presses, releases, held_ticks;
    uint64_t last_tick;
    float dt, axis;
};

RK_COMPONENT(SlowWitness) {
    uint32_t runs, presses;
    float dt;
};

RK_COMPONENT(Dice) {
    uint32_t first, second;
};

RK_COMPONENT(Talker) {
    RK_FIELD(default = 1) int32_t health;
};

RK_COMPONENT(Arithmetic) {
    RK_FIELD(default = 1) float one;
    RK_FIELD(default = 1e-30f) float tiny;
    float sum, denormal;
};

/// Asks for a command that only playback can find fault with.
RK_COMPONENT(Vandal, tier = static) {
    int32_t victim;
};

/// Fails while the button is held.
RK_COMPONENT(Fragile) {
    uint32_t runs;
};

RK_COMPONENT(Weight) {
    int64_t grams;
    float height;
};

RK_RESOURCE(Totals) {
    int64_t grams;
    RK_FIELD(default = -1000) float tallest;
};

RK_COMPONENT(Runner) {
    uint32_t steps;
};

RK_COMPONENT(Spectator) {
    uint32_t steps_seen;
};

RK_RESOURCE(Scoreboard) {
    uint32_t steps;
};
