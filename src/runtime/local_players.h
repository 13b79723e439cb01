#pragma once
#include "sim/command_log.h"
#include "sim/persistent.h"
#include <retick/game.h>

/// This machine's players as its frames want them. The sim is brought into line before each new tick, so a pause, a
/// rewind or a change of scene loses nothing. The masks have a bit for each player. A zeroed one has nobody.
typedef struct rk_local_players {
    uint64_t wanted;
    uint64_t managed; ///< Whoever has ever been wanted.
    // The ticks of these two are all 0.
    rk_command_log waiting; ///< Commands and leaves.
    rk_command_log join_data;
    RK_ARRAY(rk_value) values;
    bool has_warned; ///< Of too many commands.
} rk_local_players;

void rk_local_players_free(rk_local_players *local);
/// Logs a player's join or leave in the coming tick, if one is due. Returns whether they play here in that tick.
bool rk_local_players_seat(rk_local_players *local, rk_sim *sim, uint32_t player);
/// Logs as many of their commands as the coming tick has room for.
void rk_local_players_send(rk_local_players *local, rk_sim *sim, uint32_t player);
/// At a change of scene: gives the entities in what is waiting their new ids.
void rk_local_players_follow(rk_local_players *local, const rk_carried *carried, const rk_world *world);

// The steps of those, for a match.

/// Whether the player is to be there in the next tick. Ask once for each.
bool rk_local_players_plays_next(rk_local_players *local, uint32_t player);
/// An entry of `waiting`, or NULL.
const rk_log_entry *rk_local_players_next_command(const rk_local_players *local, uint32_t player);
void rk_local_players_drop_command(rk_local_players *local, uint32_t player);
