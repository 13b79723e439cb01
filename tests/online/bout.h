#pragma once
#include <retick/retick.h>

// A game that only keeps count of what its players do.

RK_JOIN_DATA(Colours) {
    uint32_t shirt;
};

RK_PLAYER_COMMAND(Shout) {
    uint32_t number;
    uint8_t padding[200];
};

typedef enum Ruling { RULING_NEXT_RING, RULING_MISSING_RING, RULING_QUIT } Ruling;

RK_PLAYER_COMMAND(Appeal) {
    Ruling ruling;
};

/// On each soul.
RK_COMPONENT(Record) {
    uint32_t presses, releases, stick_moves, shouts;
    uint32_t shouts_out_of_order, last_shout;
    int32_t stick;
    uint64_t joined_at, pressed_at;
};

/// Every input leaves its trace here.
RK_RESOURCE(Crowd) {
    uint32_t noise;
    uint32_t leaves;
    uint64_t last_left_at;
};

RK_COMPONENT(Banner) {
    uint32_t colour;
};

RK_BEHAVIOUR(Referee) {
    uint32_t unused;
};

/// For each press.
RK_EFFECT(Thump) {
    uint32_t player;
};
