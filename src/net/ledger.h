#pragma once
#include "net/rules.h"
#include "sim/command_log.h"
#include "sim/input_log.h"

// A turn is all that one player does in one tick: changes of input, commands, a join or a leave. Turns are never split,
// merged, dropped or reordered on their way to being confirmed. They are only ever moved to a later tick.

/// Turns. A zeroed one is empty.
typedef struct rk_ledger {
    uint64_t first, end; ///< It has every turn of these ticks. Some uses keep later ones too.
    rk_input_log inputs;
    rk_command_log entries;
} rk_ledger;

/// One turn of a ledger. A zeroed one comes before the first.
typedef struct rk_turn {
    uint64_t tick;
    uint32_t player;
    size_t first_input, input_end, first_entry, entry_end;
} rk_turn;

/// What `rk_ledger_next_turn` goes on from to give the turns from `tick` on.
rk_turn rk_ledger_seek(const rk_ledger *ledger, uint64_t tick);
/// By tick, then by player. Returns false after the last.
bool rk_ledger_next_turn(const rk_ledger *ledger, rk_turn *turn);
/// Copies a turn of another ledger to `tick`, in which its player must have none.
void rk_ledger_add_turn(rk_ledger *ledger, const rk_ledger *from, const rk_turn *turn, uint64_t tick);
/// Copies the turns of the ticks from `first` up to `end`.
void rk_ledger_copy(rk_ledger *ledger, const rk_ledger *from, uint64_t first, uint64_t end);

/// Empties it, keeping its memory.
void rk_ledger_restart(rk_ledger *ledger, uint64_t tick);
/// Raises `first`. Some earlier turns may stay, so that the cost of moving the rest is spread out.
void rk_ledger_forget_before(rk_ledger *ledger, uint64_t tick);
/// About how much memory its turns take.
size_t rk_ledger_size(const rk_ledger *ledger);
void rk_ledger_free(rk_ledger *ledger);

/// For each player, the first tick that their next turn can have.
typedef struct rk_turn_order {
    uint64_t free_from[RK_MAX_PLAYERS];
} rk_turn_order;

/// The tick that a turn gets when those before `confirmed` are closed. The authority and a client's prediction both go
/// by this.
RK_INLINE uint64_t rk_turn_order_place(rk_turn_order *order, const rk_turn *turn, uint64_t confirmed) {
    const uint64_t tick = rk_later(rk_later(turn->tick, confirmed), order->free_from[turn->player]);
    order->free_from[turn->player] = tick + 1;
    return tick;
}

/// What an entry counts for against a player's ration, in bytes.
RK_INLINE uint32_t rk_entry_cost(const rk_type *type) {
    return 16 + (type != NULL ? type->size : 0);
}
