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
    size_t at = rk_input_log_find(log, change.tick);
    for (; at < log->count && log->items[at].tick == change.tick; at++) {
        if (log->items[at].player == change.player && log->items[at].action == change.action) {
            log->items[at] = change;
            return;
        }
    }
    rk_array_insert(log, at, change);
}

void rk_input_log_forget_before(rk_input_log *log, uint64_t tick) {
    const size_t stale = rk_input_log_find(log, tick);
    if (stale * 2 >= log->count) {
        rk_array_remove(log, 0, stale);
    }
}
