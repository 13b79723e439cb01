#pragma once
#include <retick/retick.h>

/// The most trivial behaviour: it counts its ticks.
RK_BEHAVIOUR(Counter) {
    uint32_t ticks;
};

/// The same, and it moves its entity through a view.
RK_BEHAVIOUR(Mover) {
    uint32_t ticks;
};

RK_TICK_EVENT(Poke) {
    uint32_t amount;
};

/// A system has it poke its target in each tick.
RK_COMPONENT(Poker) {
    rk_entity target;
};

RK_COMPONENT(Poked) {
    uint32_t total;
};
