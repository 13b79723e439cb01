#pragma once
#include <retick/character.h>
#include <retick/colliders.h>
#include <retick/joints.h>
#include <retick/pace.h>
#include <retick/tick_events.h>

/// Logs each contact and trigger that it enters or leaves, and keeps the last contact that it entered.
RK_BEHAVIOUR(Ear) {
    uint32_t contact_stays, trigger_stays, steps;
    rk_entity other, collider;
    rk_vec2 point, normal;
    float speed, impulse, step_seconds;
};

/// Folds its events into a number in silence, so that their order is part of the hash.
RK_BEHAVIOUR(Tally) {
    uint32_t digest, count;
};

/// Pushes its body in every tick.
RK_COMPONENT(Engine) {
    rk_vec2 force;
    float torque;
};

/// Moves its transform in every tick, as a tween would.
RK_COMPONENT(Glider) {
    rk_vec2 velocity;
};

typedef enum Deed { DEED_IMPULSE_AT, DEED_FREEZE, DEED_SLOW, DEED_SLOW_WORLD, DEED_FREEZE_WORLD } Deed;

/// Gives one command in the next tick, and goes.
RK_BEHAVIOUR(Order) {
    Deed deed;
    rk_entity target;
    rk_vec2 impulse, point;
    float scale, seconds;
};

/// Now and then spawns, despawns, kicks, moves or reshapes something.
RK_BEHAVIOUR(Meddler) {
    /// The chance of that in a tick.
    float eagerness;
};

/// What the meddler may pick on.
RK_TAG(Toy);

/// Holds its character's level speed, as a player's script would, and counts its bumps.
RK_BEHAVIOUR(Walker) {
    float speed;
    /// It jumps at this speed whenever it is on the ground, and then turns round at walls too.
    float jump;
    uint32_t bumps;
    rk_entity bumped;
    rk_vec2 bump_normal;
    float bump_speed;
};

/// Keeps the answer to each kind of query, from a system that runs on any thread.
RK_COMPONENT(Lookout) {
    rk_vec2 way;
    rk_entity seen, swept, nearest;
    float distance;
    uint32_t overlap_digest;
};
