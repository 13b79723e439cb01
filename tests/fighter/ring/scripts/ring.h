#pragma once
#include <retick/retick.h>

enum { CORNERS = 2, ROUNDS_TO_WIN = 2, FULL_HEALTH = 100, HALF_RING = 45, BODY_WIDTH = 22, REACH = 44 };

typedef enum Style { STYLE_QUICK, STYLE_HEAVY } Style;

/// What a player chose before the match.
RK_JOIN_DATA(Training) {
    Style style;
};

/// On a soul.
RK_COMPONENT(Record) {
    int32_t rounds, matches;
};

typedef enum Stance { READY, BLOCKING, WINDING_UP, STRIKING, REELING, DOWN } Stance;

RK_BEHAVIOUR(Fighter) {
    RK_MACHINE(Stance) stance;
    rk_press punch;
    RK_FIELD(default = FULL_HEALTH) int32_t health;
    RK_FIELD(default = 1) float facing;
};

RK_BEHAVIOUR(Match) {
    rk_sequence script;
    /// The player who took the last round. Negative while one is on.
    RK_FIELD(default = -1) int32_t victor;
    /// How many blows have landed, to hold the frames' count against.
    uint32_t blows;
};

RK_TICK_EVENT(Blow) {
    int32_t damage;
    rk_entity by;
};

RK_TICK_EVENT(Landed){};

RK_TICK_EVENT(Knockout) {
    uint32_t loser;
};

RK_EFFECT(Thud) {
    rk_vec2 at;
    bool was_blocked;
};

RK_EFFECT(Won, waits = true) {
    uint32_t player;
};
