#pragma once
#include "support.h"

#include "ecs/state.h"
#include "sim/trace.h"

/// Does all that a tracer may, and checks what it is promised.
typedef struct witness {
    bool is_in_step;
    uint64_t hash;
    rk_checkpoint checkpoint;
    uint32_t changes[RK_TRACE_COMMANDS + 1], system_entities, hook_entities;
    rk_text changers; ///< Each that has changed the state, once.
} witness;

/// Takes turns at plain ticks, traced ones, and ones traced by entity. Free the result's `changers`.
witness check_against_plain_ticks(rk_sim *(*create)(void), uint32_t ticks);
