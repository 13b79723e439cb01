#pragma once
#include "base/map.h"
#include "base/text.h"
#include <retick/sim.h>

typedef struct rk_said {
    uint64_t tick, fingerprint;
} rk_said;

/// Remembers what recent ticks have logged, so that a re-run repeats nothing yet can still say something new.
typedef struct rk_message_memory {
    RK_ARRAY(rk_said) said;
    rk_map fingerprints;
    uint64_t first_new_tick;        ///< No tick from this one on has run yet.
    uint64_t first_remembered_tick; ///< Earlier ticks have been forgotten, so their re-runs stay silent.
} rk_message_memory;

/// Returns whether `message` should be shown, and remembers it.
bool rk_message_is_new(rk_message_memory *memory, const rk_message *message);
/// Forgets every tick but those from `first` up to, not including, `end`.
void rk_messages_keep(rk_message_memory *memory, uint64_t first, uint64_t end);
void rk_message_memory_free(rk_message_memory *memory);

/// Appends `FILE:LINE: warning: tick 5, system burn, entity 3 "spark": text`.
void rk_message_describe(rk_text *line, const rk_world *world, const rk_message *message);
/// Prints that to standard error.
void rk_message_print(const rk_world *world, const rk_message *message);
