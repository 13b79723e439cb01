#pragma once
#include "sim/banks.h"
#include "sim/command_log.h"
#include "sim/persistent.h"
#include <retick/sim.h>

// Who is there, and the step of a tick that takes in their joins, leaves and commands.

typedef RK_ARRAY(const rk_type *) rk_type_list;

/// A sim's part in that. The state is in the bank and on the souls.
typedef struct rk_players {
    rk_bank *bank; ///< In the world's present state.
    rk_type_list join_data, bot_commands;
    bool has_souls;
    rk_entities found;
} rk_players;

/// Call once the hooks are bound. Free them whether or not this fails.
bool rk_players_init(rk_sim *sim, rk_error *err);
void rk_players_free(rk_players *players);

RK_INLINE uint64_t rk_player_bit(uint32_t player) {
    return player < RK_MAX_PLAYERS ? (uint64_t)1 << player : 0;
}

/// `players` must not be 0.
RK_INLINE uint32_t rk_lowest_player(uint64_t players) {
    return (uint32_t)__builtin_ctzll(players);
}

RK_INLINE uint32_t rk_player_count(uint64_t players) {
    return (uint32_t)__builtin_popcountll(players);
}

/// A loop over the bits of a mask, from the lowest up.
#define RK_EACH_PLAYER_IN(player, mask)                                                                                \
    for (uint64_t player##_left = (mask); player##_left != 0; player##_left &= player##_left - 1)                      \
        for (uint32_t player = rk_lowest_player(player##_left), player##_once = 1; player##_once; player##_once = 0)

RK_INLINE const rk_players_row *rk_players_read(const rk_players *players) {
    return (const rk_players_row *)rk_strip_read(&players->bank->strip, 0);
}

/// Valid as `rk_strip_write`.
RK_INLINE rk_players_row *rk_players_write(rk_players *players) {
    return (rk_players_row *)rk_strip_write(&players->bank->strip, 0);
}

/// A bit for each player who has an entry of that kind in the coming tick.
uint64_t rk_players_logged(const rk_sim *sim, rk_entry_kind kind);
/// The step. `seed` is the tick's.
void rk_players_step(rk_sim *sim, uint64_t seed);
/// Copies the players, and all that is persistent, into the next scene's sim. `carried` must be empty.
void rk_players_carry_over(rk_sim *next, rk_sim *previous, rk_carried *carried);
