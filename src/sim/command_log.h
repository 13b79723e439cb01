#pragma once
#include "base/array.h"
#include <retick/reflect.h>

/// Recordings store these numbers.
typedef enum rk_entry_kind {
    RK_ENTRY_COMMAND = 1,
    RK_ENTRY_JOIN = 2,
    RK_ENTRY_JOIN_DATA = 3, ///< Part of that player's join in the same tick.
    RK_ENTRY_LEAVE = 4,
} rk_entry_kind;

typedef struct rk_log_entry {
    uint64_t tick;
    uint32_t player;
    rk_entry_kind kind;
    const rk_type *type; ///< NULL for a join or a leave.
    size_t offset;       ///< Of its value in the log's bytes.
} rk_log_entry;

/// What players have sent beside their inputs, sorted by tick, then by player, then in the order sent. A zeroed one is
/// empty.
typedef struct rk_command_log {
    RK_ARRAY(rk_log_entry) entries;
    RK_ARRAY(uint8_t) bytes;
    size_t unused_bytes;
} rk_command_log;

/// The position of the first entry of `player` in `tick`, or where it would be.
size_t rk_command_log_find(const rk_command_log *log, uint64_t tick, uint32_t player);
uint32_t rk_command_log_count(const rk_command_log *log, uint64_t tick, uint32_t player, rk_entry_kind kind);
/// Returns where the caller is to write the entry's value, which lasts until the log changes.
uint8_t *rk_command_log_add(rk_command_log *log, rk_log_entry entry);
void rk_command_log_remove(rk_command_log *log, size_t first, size_t count);
void rk_command_log_forget_from(rk_command_log *log, uint64_t tick);
void rk_command_log_free(rk_command_log *log);

RK_INLINE rk_value rk_command_log_value(const rk_command_log *log, const rk_log_entry *entry) {
    return (rk_value){entry->type, log->bytes.items + entry->offset};
}

/// False if no entry is for `tick` or a later one, which is quick to tell.
RK_INLINE bool rk_command_log_reaches(const rk_command_log *log, uint64_t tick) {
    return log->entries.count > 0 && log->entries.items[log->entries.count - 1].tick >= tick;
}
