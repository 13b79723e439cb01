#pragma once
#include "base/memory.h"
#include "base/text.h"
#include <retick/builder.h>
#include <retick/online.h>
#include <retick/sim.h>

// Online play, as the rest of the runtime and hosts see it.

typedef enum rk_online_wish { RK_WISH_NOTHING, RK_WISH_TO_HOST, RK_WISH_TO_JOIN, RK_WISH_TO_LEAVE } rk_online_wish;

/// What a game keeps from one match to the next.
typedef struct rk_lobby {
    /// What the next frame is to do. A match cannot start or end in the middle of one.
    rk_online_wish wish;
    rk_online_desc desc;
    rk_arena desc_arena;
    bool is_from_flags; ///< The game then ends with the match.
    bool is_dedicated;

    rk_text identity;
    uint32_t matches_hosted, desyncs;
    struct rk_lan_search *search;
    bool search_has_failed;
} rk_lobby;

void rk_builder_add_online_options(rk_builder *builder);
void rk_lobby_free(rk_lobby *lobby);

/// A frame's step, before its ticks: takes in what has arrived, rolls back if need be, and sets the clock. The game
/// need not have a scene yet.
void rk_online_update(rk_game *game, uint64_t frame_ns);
/// After ticks have run.
void rk_online_flush(rk_game *game, uint64_t frame_ns);
/// For a game that is over: goes back to what is confirmed, and leaves any match.
void rk_online_finish(rk_game *game);

/// Whether the running scene is a match's. The rest are only for when it is.
bool rk_online_is_in_match(const rk_game *game);
/// How fast ticks are to come, with 1 for the tick rate.
double rk_online_speed(const rk_game *game);
/// False while the next tick must wait for the authority.
bool rk_online_may_tick(const rk_game *game);
/// Runs one new tick.
void rk_online_tick(rk_game *game);

/// Whether a match chooses the scenes, from the moment that it has let this machine in.
bool rk_online_owns_scenes(const rk_game *game);
/// Whether this machine may now ask for a scene.
bool rk_online_lets_load(const rk_game *game);
/// Makes the sim of a scene that is to load a match's, if one owns the scenes.
void rk_online_adjust_sim(const rk_game *game, rk_sim_desc *desc);
