#pragma once
#include "net/link/allowance.h"
#include "net/messages.h"

// Which machine has which seat. One that has lost its connection keeps its seats for a while.

typedef struct rk_seat {
    bool is_taken;
    uint64_t kept_until_ns; ///< 0 while its machine is there.
    uint8_t ticket[RK_TICKET_SIZE];
    char name[RK_PLAYER_NAME_SIZE];
    rk_allowance changes;
} rk_seat;

typedef struct rk_seats {
    uint32_t count;
    rk_seat items[RK_MAX_PLAYERS];
} rk_seats;

/// Gives a machine the seats that are kept for it, and then the lowest that are free. Returns false, changing nothing,
/// if there are too few.
bool rk_seats_grant(rk_seats *seats, const rk_hello *hello, uint64_t *granted);
/// Whether it has players, and a seat is kept for each.
bool rk_seats_are_kept_for(const rk_seats *seats, const rk_hello *hello);
uint32_t rk_seats_count_free(const rk_seats *seats);
