#pragma once
#include "base/bytes.h"
#include "ecs/state.h"

// docs/formats.md gives the layout.

#define RK_SNAPSHOT_MAGIC "RKSTATE\n"
#define RK_SNAPSHOT_FORMAT 1

typedef struct rk_snapshot_header {
    uint64_t tick, seed;
    uint32_t tick_rate;
} rk_snapshot_header;

/// Appends a snapshot to `out`. Equal states give equal bytes on every machine.
void rk_snapshot_write(const rk_state *state, rk_snapshot_header header, rk_text *out);
/// The tick that its header names, which is all that is looked at. UINT64_MAX if it is too short for that.
uint64_t rk_snapshot_tick(rk_reader bytes);
/// Returns a new state with the types and banks of `model`, or NULL.
rk_state *rk_snapshot_read(const rk_state *model, rk_reader bytes, const char *file, rk_snapshot_header *header,
                           rk_report *report);
