#include "sim/input_log.h"

size_t rk_input_log_find(const rk_input_log *log, uint64_t tick) {
    size_t low = 0;
    size_t high = log->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (log->items[middle].tick < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void rk_input_log_put(rk_input_log *log, rk_input_change change) {
    const bool is_last = log->count == 0 || rk_input_change_is_before(&log->items[log->count - 1], &change);
    size_t at = is_last ? log->count : rk_input_log_find(log, change.tick);
    while (at < log->count && rk_input_change_is_before(&log->items[at], &change)) {
        at++;
    }
    if (at < log->count && !rk_input_change_is_before(&change, &log->items[at])) {
        log->items[at] = change;
    } else {
        rk_array_insert(log, at, change);
    }
}

void rk_input_log_copy_ticks(rk_input_log *log, const rk_input_log *from, uint64_t first, uint64_t end) {
    for (size_t i = rk_input_log_find(from, first); i < from->count && from->items[i].tick < end; i++) {
        rk_input_log_put(log, from->items[i]);
    }
}

void rk_input_log_forget_before(rk_input_log *log, uint64_t tick) {
    const size_t stale = rk_input_log_find(log, tick);
    if (stale * 2 >= log->count) {
        rk_array_remove(log, 0, stale);
    }
}
