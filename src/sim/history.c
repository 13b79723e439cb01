#include "sim/history.h"

enum { THINNING = 8 };

static void drop(rk_history *history, rk_state *state, size_t at) {
    rk_checkpoint *checkpoint = &history->moments.items[at].checkpoint;
    rk_checkpoint_release(checkpoint, state);
    rk_array_push(&history->spares, *checkpoint);
    rk_array_remove(&history->moments, at, (size_t)1);
}

// A checkpoint is needed for as long as it is the nearest before some tick in reach: until the next one is out too.
static bool is_out_of_reach(const rk_history *history, size_t at, uint64_t now, uint64_t reach) {
    return at + 1 < history->moments.count && history->moments.items[at + 1].tick + reach <= now;
}

static void drop_old(rk_history *history, rk_state *state, uint64_t now) {
    const rk_history_desc *desc = &history->desc;
    const uint64_t reach = desc->rewind_ticks > desc->rollback_ticks ? desc->rewind_ticks : desc->rollback_ticks;
    while (is_out_of_reach(history, 0, now, reach)) {
        drop(history, state, 0);
    }
    size_t at = history->moments.count;
    while (at > 0 && !is_out_of_reach(history, at, now, desc->rollback_ticks)) {
        at--;
    }
    const uint64_t kept_interval = (uint64_t)desc->checkpoint_interval * THINNING;
    if (at > 0 && !history->moments.items[at].is_pinned && history->moments.items[at].tick % kept_interval != 0) {
        drop(history, state, at);
    }
}

void rk_history_note(rk_history *history, rk_state *state, uint64_t tick, bool is_edited) {
    const size_t count = history->moments.count;
    const bool is_pinned = is_edited || count == 0;
    if (history->desc.off || !(is_pinned || tick % history->desc.checkpoint_interval == 0)) {
        return;
    }
    if (count > 0 && history->moments.items[count - 1].tick == tick) {
        if (!is_edited) {
            return;
        }
        drop(history, state, count - 1);
    }
    drop_old(history, state, tick);
    rk_moment moment = {.tick = tick, .is_pinned = is_pinned};
    if (history->spares.count > 0) {
        moment.checkpoint = history->spares.items[--history->spares.count];
    }
    rk_checkpoint_take(&moment.checkpoint, state);
    rk_array_push(&history->moments, moment);
}

uint64_t rk_history_restore(rk_history *history, rk_state *state, uint64_t tick) {
    while (history->moments.items[history->moments.count - 1].tick > tick) {
        drop(history, state, history->moments.count - 1);
    }
    const rk_moment *nearest = &history->moments.items[history->moments.count - 1];
    rk_checkpoint_restore(&nearest->checkpoint, state);
    return nearest->tick;
}

const rk_checkpoint *rk_history_find(const rk_history *history, uint64_t tick) {
    for (size_t i = history->moments.count; i-- > 0;) {
        if (history->moments.items[i].tick == tick) {
            return &history->moments.items[i].checkpoint;
        }
    }
    return NULL;
}

void rk_history_clear(rk_history *history, rk_state *state) {
    while (history->moments.count > 0) {
        drop(history, state, history->moments.count - 1);
    }
}

void rk_history_free(rk_history *history, rk_state *state) {
    rk_history_clear(history, state);
    for (size_t i = 0; i < history->spares.count; i++) {
        rk_array_free(&history->spares.items[i]);
    }
    rk_array_free(&history->spares);
    rk_array_free(&history->moments);
}
