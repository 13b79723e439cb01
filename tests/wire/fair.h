#pragma once
#include <retick/bounded.h>
#include <retick/flow_fields.h>
#include <retick/neighbours.h>
#include <retick/retick.h>

RK_TICK_EVENT(Chime) {
    uint32_t strokes;
};

typedef enum Mood { MOOD_CALM, MOOD_ROUSED } Mood;

/// Keeps tweens, delayed events, paces, children and changed tiles in the state.
RK_BEHAVIOUR(Showman) {
    RK_MACHINE(Mood) mood;
    rk_sequence act;
    rk_cooldown breath;
    float glow;
    uint32_t chimes;
};

/// Walks down a flow field and along a path, and counts who is near.
RK_COMPONENT(Visitor) {
    rk_path path;
    uint32_t field, met;
};

RK_JOIN_DATA(Costume) {
    int32_t hat;
};

/// Has a field of each kind that must be made safe as it is read.
RK_PLAYER_COMMAND(Heckle) {
    RK_FIELD(min = -1, max = 1) float aim;
    Mood mood;
    bool is_loud;
    rk_entity target;
    RK_BOUNDED_STRING(12) words;
};

RK_PLAYER_COMMAND(Bow){};
