#pragma once
#include <retick/entity.h>

/// Whom a `command`, `joined`, `left` or `spawn` hook is about.
typedef struct rk_player {
    uint32_t index; ///< As the functions for inputs take it.
    rk_entity soul;
} rk_player;
