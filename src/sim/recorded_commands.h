#pragma once
#include "ecs/registry.h"
#include "sim/command_log.h"
#include "sim/schema.h"
#include <retick/sim.h>

// Commands, joins and leaves as a recording holds them: by field name, so that it outlives changes to the structs.

typedef struct rk_recorded_entry {
    uint64_t tick;
    uint32_t player;
    rk_entry_kind kind;
    const rk_schema *schema; ///< NULL for a join or a leave.
    const uint8_t *data;
} rk_recorded_entry;

typedef struct rk_recorded_commands {
    const rk_schema *schemas;
    uint32_t schema_count;
    RK_ARRAY(rk_recorded_entry) entries; ///< By tick, then by player.
} rk_recorded_commands;

/// The ticks and seats that a block's entries must keep to.
typedef struct rk_entry_bounds {
    uint64_t first, end;
    uint32_t player_count;
} rk_entry_bounds;

/// Describes every type that players can send.
void rk_recorded_commands_write_schemas(const rk_registry *registry, rk_text *out);
/// Ticks are written as counted from `first`.
void rk_recorded_commands_write(const rk_command_log *log, const rk_registry *registry, uint64_t first, rk_text *out);

// Each of these two spoils `reader` if it breaks the format. The entries point into its bytes.

void rk_recorded_commands_read_schemas(rk_recorded_commands *recorded, rk_reader *reader, rk_arena *arena);
void rk_recorded_commands_read(rk_recorded_commands *recorded, rk_reader *reader, rk_entry_bounds bounds);

/// The position of the first entry at or after `tick`.
size_t rk_recorded_commands_find(const rk_recorded_commands *recorded, uint64_t tick);
/// Logs the entries of the coming tick. One whose type the game no longer has is passed over.
void rk_recorded_commands_feed(const rk_recorded_commands *recorded, rk_sim *sim);
