#pragma once
#include "sim/schema.h"
#include <retick/sim.h>

/// What a sim does not know of its own run.
typedef struct rk_billing {
    const char *scene;
    const char *const *parameters; ///< Ends with NULL, as does the next. Either may be NULL.
    const char *const *settings;   ///< The options that affect the simulation, as "key=value".
    uint64_t content_hash;         ///< Of the scripts and the data that the scene's ticks read.
} rk_billing;

/// All that decides a stretch of play, but for its first state and what its players did.
typedef struct rk_terms {
    uint32_t revision; ///< RK_SIMULATION_REVISION.
    uint64_t seed;
    uint32_t tick_rate, player_count, empty_seats;
    const rk_action_desc *actions;
    uint32_t action_count;
    const rk_schema *schemas; ///< Of the types that players can send, so that their values outlive changes to those.
    uint32_t schema_count;
    rk_billing billing;

    const uint8_t *bytes; ///< All of the above, as files have it.
    size_t size;
} rk_terms;

// `arena` owns what the results point to.

rk_terms rk_terms_of(const rk_sim *sim, const rk_billing *billing, rk_arena *arena);
/// Spoils `reader` if it breaks the format.
rk_terms rk_terms_read(rk_reader *reader, rk_arena *arena);

/// How many bytes one value takes, without padding.
size_t rk_schema_packed_size(const rk_schema *schema);
