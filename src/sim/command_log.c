#include "sim/command_log.h"

#include <retick/players.h>

/// Room to spare, so that a steady game does not allocate, and so that even a value of no size has an address.
enum { SPARE_BYTES = 4096 };

static size_t padded_size(const rk_log_entry *entry) {
    return entry->type != NULL ? ((size_t)entry->type->size + 7) & ~(size_t)7 : 0;
}

size_t rk_command_log_find(const rk_command_log *log, uint64_t tick, uint32_t player) {
    size_t low = 0;
    size_t high = log->entries.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const rk_log_entry *entry = &log->entries.items[middle];
        if (entry->tick < tick || (entry->tick == tick && entry->player < player)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

uint32_t rk_command_log_count(const rk_command_log *log, uint64_t tick, uint32_t player, rk_entry_kind kind) {
    uint32_t count = 0;
    const size_t end = rk_command_log_find(log, tick, player + 1);
    for (size_t i = rk_command_log_find(log, tick, player); i < end; i++) {
        count += log->entries.items[i].kind == kind;
    }
    return count;
}

uint8_t *rk_command_log_add(rk_command_log *log, rk_log_entry entry) {
    entry.offset = log->bytes.count;
    rk_array_reserve(&log->bytes, log->bytes.count + padded_size(&entry) + SPARE_BYTES);
    log->bytes.count += padded_size(&entry);
    const size_t at = rk_command_log_find(log, entry.tick, entry.player + 1);
    rk_array_insert(&log->entries, at, entry);
    return log->bytes.items + entry.offset;
}

void rk_command_log_copy(rk_command_log *log, const rk_command_log *from, const rk_log_entry *entry, uint64_t tick) {
    uint8_t *value = rk_command_log_add(log, (rk_log_entry){tick, entry->player, entry->kind, entry->type});
    if (entry->type != NULL) {
        memcpy(value, rk_command_log_value(from, entry).data, entry->type->size);
    }
}

void rk_command_log_copy_ticks(rk_command_log *log, const rk_command_log *from, uint64_t first, uint64_t end) {
    for (size_t i = rk_command_log_find(from, first, 0); i < from->entries.count && from->entries.items[i].tick < end;
         i++) {
        rk_command_log_copy(log, from, &from->entries.items[i], from->entries.items[i].tick);
    }
}

// Values lie in the order of their arrival. They are gathered behind the last, in order, then moved to the front.
static void compact(rk_command_log *log) {
    const size_t start = log->bytes.count;
    size_t size = 0;
    rk_array_reserve(&log->bytes, 2 * start - log->unused_bytes);
    for (size_t i = 0; i < log->entries.count; i++) {
        rk_log_entry *entry = &log->entries.items[i];
        memcpy(log->bytes.items + start + size, log->bytes.items + entry->offset, padded_size(entry));
        entry->offset = size;
        size += padded_size(entry);
    }
    memmove(log->bytes.items, log->bytes.items + start, size);
    log->bytes.count = size;
    log->unused_bytes = 0;
}

void rk_command_log_remove(rk_command_log *log, size_t first, size_t count) {
    for (size_t i = first; i < first + count; i++) {
        log->unused_bytes += padded_size(&log->entries.items[i]);
    }
    rk_array_remove(&log->entries, first, count);
    if (log->unused_bytes * 2 > log->bytes.count) {
        compact(log);
    }
}

void rk_command_log_forget_from(rk_command_log *log, uint64_t tick) {
    const size_t first = rk_command_log_find(log, tick, 0);
    rk_command_log_remove(log, first, log->entries.count - first);
}

void rk_command_log_free(rk_command_log *log) {
    rk_array_free(&log->entries);
    rk_array_free(&log->bytes);
    log->unused_bytes = 0;
}

bool rk_entry_may_follow(rk_entry_tally *so_far, rk_log_entry entry) {
    const rk_log_entry last = so_far->last;
    if (entry.tick != last.tick || entry.player != last.player) {
        *so_far = (rk_entry_tally){so_far->most_join_data};
    }
    const bool has_joined = so_far->last.kind == RK_ENTRY_JOIN || so_far->last.kind == RK_ENTRY_JOIN_DATA;
    so_far->last = entry;
    if (entry.tick < last.tick || (entry.tick == last.tick && entry.player < last.player)) {
        return false;
    }
    switch (entry.kind) {
    case RK_ENTRY_COMMAND:
        return ++so_far->commands <= RK_MAX_COMMANDS_PER_TICK;
    case RK_ENTRY_JOIN:
    case RK_ENTRY_LEAVE:
        return ++so_far->comings_and_goings == 1;
    case RK_ENTRY_JOIN_DATA:
        return has_joined && ++so_far->join_data <= so_far->most_join_data;
    }
    return false;
}
