#pragma once
#include <retick/actions.h>
#include <retick/world.h>

/// One input action, as the simulation knows it.
typedef struct rk_action_desc {
    const char *name;
    uint16_t axis_steps; ///< 0 for a button, whose values are 0 and 1. An axis takes -steps to steps, at most 32767.
} rk_action_desc;
