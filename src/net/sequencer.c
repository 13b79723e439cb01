#include "net/sequencer.h"

#include "sim/players.h"

/// After a longer gap, as when the process was suspended, the clock has lost the rest.
#define LONGEST_STEP_NS (250 * RK_MILLISECOND_NS)

void rk_sequencer_start(rk_sequencer *sequencer, uint64_t countdown_ms, uint64_t now_ns) {
    sequencer->is_running = true;
    sequencer->clock = -(double)rk_ticks_in_ms(sequencer->rules, countdown_ms);
    sequencer->clock_at_ns = now_ns;
}

void rk_sequencer_count_time(rk_sequencer *sequencer, uint64_t now_ns, uint64_t limit) {
    if (sequencer->is_running) {
        const uint64_t passed = rk_earlier(rk_since(now_ns, sequencer->clock_at_ns), LONGEST_STEP_NS);
        const double clock = sequencer->clock + (double)passed * 1e-9 * sequencer->rules->tick_rate;
        const double most = (double)(limit + sequencer->patience + 1);
        sequencer->clock = clock < most ? clock : most;
        sequencer->clock_at_ns = rk_later(now_ns, sequencer->clock_at_ns);
    }
}

bool rk_sequencer_waits_for(const rk_sequencer *sequencer, uint64_t received) {
    return (double)(received + sequencer->patience) >= sequencer->clock;
}

void rk_sequencer_confirm(rk_sequencer *sequencer, uint64_t limit) {
    if (sequencer->is_running && sequencer->clock > 0) {
        sequencer->ledger.end = rk_later(sequencer->ledger.end, rk_earlier((uint64_t)sequencer->clock, limit));
    }
}

static void note_leave(rk_sequencer *sequencer, uint32_t player) {
    sequencer->joined &= ~rk_player_bit(player);
    memset(sequencer->levels[player], 0, sizeof sequencer->levels[player]);
}

uint64_t rk_sequencer_take_turn(rk_sequencer *sequencer, const rk_ledger *from, const rk_turn *turn) {
    const uint64_t tick = rk_turn_order_place(&sequencer->order, turn, sequencer->ledger.end);
    rk_ledger_add_turn(&sequencer->ledger, from, turn, tick);
    for (size_t i = turn->first_input; i < turn->input_end; i++) {
        sequencer->levels[turn->player][from->inputs.items[i].action] = from->inputs.items[i].level;
    }
    for (size_t i = turn->first_entry; i < turn->entry_end; i++) {
        const rk_entry_kind kind = from->entries.entries.items[i].kind;
        sequencer->joined |= kind == RK_ENTRY_JOIN ? rk_player_bit(turn->player) : 0;
        if (kind == RK_ENTRY_LEAVE) {
            note_leave(sequencer, turn->player);
        }
    }
    return tick;
}

static uint64_t place_own_turn(rk_sequencer *sequencer, uint32_t player) {
    return rk_turn_order_place(&sequencer->order, &(rk_turn){.player = player}, sequencer->ledger.end);
}

void rk_sequencer_release(rk_sequencer *sequencer, uint32_t player) {
    const uint64_t tick = place_own_turn(sequencer, player);
    for (uint32_t action = 0; action < sequencer->rules->action_count; action++) {
        if (sequencer->levels[player][action] != 0) {
            sequencer->levels[player][action] = 0;
            rk_input_log_put(&sequencer->ledger.inputs, (rk_input_change){tick, (uint8_t)player, (uint8_t)action, 0});
        }
    }
}

/// Before the first tick, nobody has seen the turns of one who comes and goes, and they must not pile up.
static void forget_turns(rk_sequencer *sequencer, uint32_t player) {
    rk_ledger kept = {0};
    for (rk_turn turn = {0}; rk_ledger_next_turn(&sequencer->ledger, &turn);) {
        if (turn.player != player) {
            rk_ledger_add_turn(&kept, &sequencer->ledger, &turn, turn.tick);
        }
    }
    rk_ledger_free(&sequencer->ledger);
    sequencer->ledger = kept;
    sequencer->order.free_from[player] = 0;
}

void rk_sequencer_unseat(rk_sequencer *sequencer, uint32_t player) {
    if (!sequencer->is_running) {
        forget_turns(sequencer, player);
    } else if ((sequencer->joined & rk_player_bit(player)) != 0) {
        rk_command_log_add(&sequencer->ledger.entries,
                           (rk_log_entry){place_own_turn(sequencer, player), player, RK_ENTRY_LEAVE});
    }
    note_leave(sequencer, player);
}
