#pragma once
#include <retick/retick.h>

// A small game with a bit of everything that time can go wrong with: input, chance, physics, timers and effects.

RK_RESOURCE(Tally) {
    uint32_t ticks, presses, blasts, dice, gifts;
};

RK_RESOURCE(Rules) {
    uint32_t rewind_ticks; ///< How far each press goes back.
};

RK_RESOURCE(Memory, timeless = true) {
    uint32_t ticks, presses;
};

RK_TAG(Clerk);

RK_COMPONENT(Rock) {
    uint32_t age;
};

RK_TICK_EVENT(Blast){};
RK_EFFECT(Click){};

RK_PLAYER_COMMAND(Gift, bots = true) {
    uint8_t amount;
};
