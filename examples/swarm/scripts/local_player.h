#pragma once
#include <retick/retick.h>

/// The seats are counted from 0, so this is past them all if nobody here plays.
static inline uint32_t first_local_player(const rk_game *game) {
    uint32_t player = 0;
    while (player < rk_game_seat_count(game) && !rk_game_player_is_local(game, player)) {
        player++;
    }
    return player;
}
