#pragma once
#include "base/array.h"
#include "base/numbers.h"
#include <retick/sim.h>

#define RK_SECOND_NS UINT64_C(1000000000)
#define RK_MILLISECOND_NS UINT64_C(1000000)

/// No match gets this far, so sums of ticks never overflow.
#define RK_LAST_TICK (UINT64_C(1) << 48)
/// Peers compare their hashes at each multiple of this, which is called a mark.
#define RK_TICKS_BETWEEN_MARKS 64

/// What peers must have in common. Each is a hash, so that a refusal can say which differs.
typedef struct rk_fingerprint {
    uint64_t name, scripts, options, actions;
} rk_fingerprint;

/// What a match's messages are read and written by. It does not change once the match has begun.
typedef struct rk_rules {
    rk_fingerprint fingerprint;
    uint32_t tick_rate, action_count;
    rk_action_desc actions[RK_MAX_ACTIONS];
    RK_ARRAY(const rk_type *) sendable; ///< Commands and join data, by name.
} rk_rules;

RK_INLINE uint64_t rk_ticks_in_ms(const rk_rules *rules, uint64_t ms) {
    return (ms * rules->tick_rate + 999) / 1000;
}
