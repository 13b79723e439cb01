#pragma once
#include <retick/players.h>
#include <retick/sim.h>

/// Each of these two returns the zero id unless the player has a living one.
rk_entity rk_soul_of(const rk_sim *sim, uint32_t player);
rk_entity rk_body_of(const rk_sim *sim, uint32_t player);

/// In a tick: gives a player the soul that the scene has for them, as a dump does, or else a new one.
rk_entity rk_soul_provide(rk_sim *sim, uint32_t player);
/// In a tick: despawns a player's soul, with all that it owns.
void rk_soul_end(rk_sim *sim, uint32_t player);
/// Despawns the scene's own souls for the players in `players`, which has a bit for each.
void rk_souls_remove(rk_sim *sim, uint64_t players);
