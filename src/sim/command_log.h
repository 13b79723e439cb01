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
/// Adds a copy of an entry of another log, for `tick`.
void rk_command_log_copy(rk_command_log *log, const rk_command_log *from, const rk_log_entry *entry, uint64_t tick);
/// Adds copies of the entries of the ticks from `first` up to `end`.
void rk_command_log_copy_ticks(rk_command_log *log, const rk_command_log *from, uint64_t first, uint64_t end);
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

RK_INLINE bool rk_entry_has_value(rk_entry_kind kind) {
    return kind == RK_ENTRY_COMMAND || kind == RK_ENTRY_JOIN_DATA;
}

RK_INLINE bool rk_type_is_sendable(const rk_type *type) {
    return type->purpose == RK_PURPOSE_COMMAND || type->purpose == RK_PURPOSE_JOIN_DATA;
}

/// Follows entries as they are read from a file or a packet. Start with all but `most_join_data` zeroed.
typedef struct rk_entry_tally {
    uint32_t most_join_data;
    rk_log_entry last;
    uint32_t commands, comings_and_goings, join_data; ///< Of the last one's player and tick.
} rk_entry_tally;

/// False if it is out of order, or more than one player may send in one tick.
bool rk_entry_may_follow(rk_entry_tally *so_far, rk_log_entry entry);
