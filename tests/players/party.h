#pragma once
#include <retick/retick.h>

typedef enum Style { STYLE_SWORD = 1, STYLE_BOW = 5 } Style;

RK_JOIN_DATA(Loadout) {
    RK_FIELD(default = STYLE_SWORD) Style style;
    RK_FIELD(default = 1, min = 1, max = 9) int32_t level;
};

RK_PLAYER_COMMAND(Pick, bots = true) {
    RK_FIELD(min = 1, max = 3) int32_t card;
};

/// Only logs its number.
RK_PLAYER_COMMAND(Say) {
    int32_t number;
};

/// Has a field of every kind, and padding.
RK_PLAYER_COMMAND(Order) {
    RK_FIELD(max = 200) uint8_t squad;
    rk_entity target;
    bool urgent;
    RK_FIELD(default = STYLE_BOW) Style style;
    RK_FIELD(default = {0.5, 0.25}, min = -1, max = 1) rk_vec2 aim;
    RK_FIELD(min = -5) int64_t debt;
    RK_FIELD(max = 7) RK_BOUNDED_LIST(int16_t, 3) route;
    RK_BOUNDED_STRING(4) motto;
};

/// Despawns its sender's body, and asks for another.
RK_PLAYER_COMMAND(Fall) {
    float seconds;
};

/// Slows the world for half a second.
RK_PLAYER_COMMAND(Dawdle) {
    float scale;
};

RK_PLAYER_COMMAND(Seize) {
    rk_entity body;
};

RK_PLAYER_COMMAND(Wave){};

/// The game mode.
RK_BEHAVIOUR(Quest){};

/// A mode that is told when it is covered.
RK_BEHAVIOUR(Siege){};

/// On a soul.
RK_COMPONENT(Hero) {
    uint32_t picks, digest;
    rk_entity pet, rival;
};

RK_COMPONENT(Body) {
    uint32_t ticks_firing;
};

RK_RESOURCE(Board) {
    Order last_order;
    uint32_t present;
    rk_entity soul_of_1, body_of_1;
};
