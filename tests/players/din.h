#pragma once
#include <retick/retick.h>

/// From a gun, as its player presses fire.
RK_EFFECT(Bang) {
    uint32_t player;
};

/// From the bullet, a while later. Which id that has depends on who has fired before.
RK_EFFECT(Thud) {
    uint32_t player;
};

/// With each third shot of a gun.
RK_EFFECT(Medal, waits = true) {
    uint32_t player;
    RK_FIELD(default = 7) uint32_t worth;
};

RK_EFFECT(Click){};

RK_COMPONENT(Gun) {
    uint32_t player, shots;
};

enum { BULLET_TICKS = 6 };

RK_COMPONENT(Bullet) {
    uint32_t player, age;
};

/// Clicks in every tick, or emits what is no effect.
RK_BEHAVIOUR(Clock) {
    bool is_broken;
};
