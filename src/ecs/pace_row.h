#pragma once
#include <retick/pace.h>

/// A row of the bank of paces. The first is the world's. The groups follow it, up to the first whose `group` is 0.
typedef struct rk_shared_pace {
    uint64_t group; ///< The id of a component or tag.
    rk_pace pace;
} rk_shared_pace;
