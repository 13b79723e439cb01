#pragma once
#include "ecs/failures.h"
#include "ecs/pace_row.h"
#include <retick/actions.h>
#include <retick/requests.h>

// The rows of the sim's own banks. They are marked only to be described: no world holds them as resources, so
// scripts, scenes and dumps never see them.

RK_RESOURCE(rk_action_row) {
    rk_action_state state;
};

RK_RESOURCE(rk_failures_row) {
    rk_failures failures;
};

RK_RESOURCE(rk_pace_row) {
    rk_shared_pace shared;
};

RK_RESOURCE(rk_tweens_row) {
    uint64_t started;
};

/// The scene that is running, and what its ticks have asked for.
RK_RESOURCE(rk_scene_row) {
    uint64_t start;
    uint64_t requested_at; ///< One more than the last tick that asked for a scene. 0 if none has.
    rk_scene_ref document;
    char request[RK_MAX_REQUEST_SIZE + 1]; ///< The name, then each parameter, each with its NUL, then an empty one.
    bool quits;
    uint8_t status;
    uint64_t rewind_asked_at; ///< As `requested_at`.
    uint32_t rewind_ticks;
};

/// Each mask has a bit for each player. A seat that is neither empty nor has its player present is taken in the next
/// tick.
RK_RESOURCE(rk_players_row) {
    uint64_t empty, present;
    uint64_t unwelcomed; ///< Some `joined` hook has yet to run for them.
    uint64_t unspawned;  ///< The `spawn` hooks are owed.
    uint64_t respawning;
    rk_entity souls[RK_MAX_PLAYERS];
    float ticks_to_respawn[RK_MAX_PLAYERS];
};
