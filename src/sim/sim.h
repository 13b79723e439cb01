#pragma once
#include "ecs/schedule.h"
#include "ecs/world.h"
#include "sim/history.h"
#include "sim/input_log.h"
#include "sim/messages.h"

// The inside of a sim, for the rest of src/sim.

struct rk_sim {
    rk_sim_desc desc; ///< With defaults filled in, and lists of its own.
    rk_world *world;
    rk_schedule *schedule;
    uint64_t now;
    rk_history history;
    rk_input_log inputs;
    rk_bank *action_banks[RK_MAX_ACTIONS]; ///< In the world's present state: a row for each player.
    rk_message_memory messages;
    bool is_silent;
    rk_arena arena;
};

/// Runs one tick with inputs and random draws made up from `noise`, in silence: a timeline that is only there to be
/// rolled back.
void rk_sim_tick_wrongly(rk_sim *sim, uint64_t noise);
/// Goes on from `state` at `tick`, with no history. Returns the state that it replaces, for the caller to destroy.
rk_state *rk_sim_exchange_state(rk_sim *sim, rk_state *state, uint64_t tick);
