#include "net/ledger.h"

rk_turn rk_ledger_seek(const rk_ledger *ledger, uint64_t tick) {
    return (rk_turn){.input_end = rk_input_log_find(&ledger->inputs, tick),
                     .entry_end = rk_command_log_find(&ledger->entries, tick, 0)};
}

// Each of these two orders turns, and is UINT64_MAX past the end.

static uint64_t key_of_input(const rk_ledger *ledger, size_t at) {
    const rk_input_log *log = &ledger->inputs;
    return at < log->count ? log->items[at].tick * RK_MAX_PLAYERS + log->items[at].player : UINT64_MAX;
}

static uint64_t key_of_entry(const rk_ledger *ledger, size_t at) {
    const rk_log_entry *entries = ledger->entries.entries.items;
    return at < ledger->entries.entries.count ? entries[at].tick * RK_MAX_PLAYERS + entries[at].player : UINT64_MAX;
}

bool rk_ledger_next_turn(const rk_ledger *ledger, rk_turn *turn) {
    const uint64_t key = rk_earlier(key_of_input(ledger, turn->input_end), key_of_entry(ledger, turn->entry_end));
    if (key == UINT64_MAX) {
        return false;
    }
    turn->tick = key / RK_MAX_PLAYERS;
    turn->player = (uint32_t)(key % RK_MAX_PLAYERS);
    turn->first_input = turn->input_end;
    turn->first_entry = turn->entry_end;
    while (key_of_input(ledger, turn->input_end) == key) {
        turn->input_end++;
    }
    while (key_of_entry(ledger, turn->entry_end) == key) {
        turn->entry_end++;
    }
    return true;
}

void rk_ledger_add_turn(rk_ledger *ledger, const rk_ledger *from, const rk_turn *turn, uint64_t tick) {
    for (size_t i = turn->first_input; i < turn->input_end; i++) {
        rk_input_change change = from->inputs.items[i];
        change.tick = tick;
        rk_input_log_put(&ledger->inputs, change);
    }
    for (size_t i = turn->first_entry; i < turn->entry_end; i++) {
        rk_command_log_copy(&ledger->entries, &from->entries, &from->entries.entries.items[i], tick);
    }
}

void rk_ledger_copy(rk_ledger *ledger, const rk_ledger *from, uint64_t first, uint64_t end) {
    rk_input_log_copy_ticks(&ledger->inputs, &from->inputs, first, end);
    rk_command_log_copy_ticks(&ledger->entries, &from->entries, first, end);
}

void rk_ledger_restart(rk_ledger *ledger, uint64_t tick) {
    ledger->first = tick;
    ledger->end = tick;
    ledger->inputs.count = 0;
    rk_command_log_forget_from(&ledger->entries, 0);
}

void rk_ledger_forget_before(rk_ledger *ledger, uint64_t tick) {
    ledger->first = rk_later(ledger->first, rk_earlier(tick, ledger->end));
    rk_input_log_forget_before(&ledger->inputs, ledger->first);
    const size_t stale = rk_command_log_find(&ledger->entries, ledger->first, 0);
    if (stale * 2 >= ledger->entries.entries.count) {
        rk_command_log_remove(&ledger->entries, 0, stale);
    }
}

size_t rk_ledger_size(const rk_ledger *ledger) {
    return ledger->inputs.count * sizeof(rk_input_change) + ledger->entries.entries.count * sizeof(rk_log_entry) +
           ledger->entries.bytes.count;
}

void rk_ledger_free(rk_ledger *ledger) {
    rk_array_free(&ledger->inputs);
    rk_command_log_free(&ledger->entries);
}
