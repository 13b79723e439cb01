#pragma once
// Types whose hooks log what happens to them.
#include <retick/retick.h>

RK_COMPONENT(Health) {
    RK_FIELD(default = 10) int32_t left;
    int32_t hits;
};

RK_COMPONENT(Shield) {
    int32_t strength;
};

/// A system counts its ticks.
RK_COMPONENT(Age) {
    uint32_t ticks;
};

typedef enum Deed {
    DEED_NONE,
    DEED_DESPAWN,
    DEED_SPAWN_DIARIST,
    DEED_REMOVE_DIARIST,
    DEED_DISABLE_DIARIST,
    DEED_ENABLE_DIARIST,
    DEED_HEAL,
    DEED_MUST_HEAL,
    DEED_HEAL_EVERYONE,
    DEED_OWN_A_DIARIST,
    DEED_HIT,
    DEED_ALARM,
    DEED_HIT_LATER,
    DEED_ECHO,
    DEED_PUSH,
    DEED_POP,
    DEED_REPLACE,
} Deed;

/// Does one deed in its next tick.
RK_BEHAVIOUR(Doer, order = -5) {
    Deed deed;
    rk_entity target, made;
    int32_t amount;
};

/// Has a hook of each kind in its life.
RK_BEHAVIOUR(Diarist) {
    int32_t number;
    bool logs_ticks;
    bool leaves_a_shield;
};

RK_BEHAVIOUR(Stateless){};

/// Its `added` hook needs a shield.
RK_BEHAVIOUR(Squire){};

/// Takes a required transform and an optional shield.
RK_BEHAVIOUR(Walker) {
    int32_t shielding;
    bool fails;
};

RK_BEHAVIOUR(Plodder) {
    uint32_t slow_runs, staggered_runs, physics_steps;
    float slow_dt, physics_dt;
    uint32_t draw;
};

/// A hook without a behaviour fails on it if it is `cracked`, and a staggered system if it is `bent`.
RK_COMPONENT(Cog) {
    bool cracked, bent;
    uint32_t hook_runs, system_runs;
};

RK_TICK_EVENT(Hit) {
    RK_FIELD(default = 1) int32_t damage;
    rk_entity by;
};

RK_TICK_EVENT(Alarm){};

RK_TICK_EVENT(Echo) {
    int32_t left;
};

/// A system has it hit its target, and despawn.
RK_COMPONENT(Bullet) {
    rk_entity target;
    int32_t damage;
};

/// Handles hits every fourth tick.
RK_COMPONENT(Ledger) {
    int32_t total;
    uint32_t draws[2];
};

/// A system copies its target's age and position.
RK_COMPONENT(Watcher) {
    rk_entity target;
    uint32_t age;
    float x;
    bool sees;
};

RK_RESOURCE(Tally) {
    int32_t alarms, echoes, deaths;
};

/// Keeps spawning, hurting and switching others, as inputs and chance say.
RK_BEHAVIOUR(Brawler) {
    uint32_t mischief;
};

/// While the button is held it spawns and draws, and despawns its target.
RK_BEHAVIOUR(Trigger) {
    rk_entity target, last_made;
    uint32_t last_draw;
};

/// What a frame would draw an entity with.
RK_COMPONENT(Glow, tier = volatile) {
    float brightness;
};
