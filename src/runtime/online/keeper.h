#pragma once
#include <retick/online.h>

// For whoever keeps a dedicated server. Each does nothing, or gives zeros, unless the game hosts a match.

typedef struct rk_census {
    bool is_open; ///< Players can join.
    uint32_t seats, players, spectators;
    uint32_t kept_seats; ///< For players who have lost their connection.
    uint64_t bytes_sent, bytes_received;
    double tick_seconds; ///< What one costs, on average.
} rk_census;

rk_census rk_online_take_census(const rk_game *game);
/// From now on, only players whose seats are kept can join.
void rk_online_close_doors(rk_game *game);
/// Ends the match for everyone at the last tick that has run, and then the game, as `--ticks` would.
void rk_online_conclude(rk_game *game);
