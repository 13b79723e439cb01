#pragma once
#include "couch.h"
#include "party.h"
#include <party_module.h>

#define QUEST_SCENE "{'entities': [{'components': {'Quest': {}}}]}"

/// A bare sim with the game mode.
static inline void party_start_sim(couch *c, uint32_t seats, uint32_t empty_seats) {
    couch_start_sim(c, &party_module, (rk_sim_desc){.player_count = seats, .empty_seats = empty_seats});
    rk_world_spawn(c->world, &RK_VALUE(Quest), 1, NULL);
}

/// A game with the game mode, in which two of three seats are taken from the start.
static inline void party_start(couch *c, rk_session_desc session) {
    couch_write(c, "assets/main.scene", QUEST_SCENE);
    couch_start(c, &party_module, RK_STRINGS("players.local=2", "players.seats=3"), session);
}

static inline Board party_board(const couch *c) {
    Board board;
    assert_true(rk_world_get_resource(c->world, RK_TYPE(Board), &board));
    return board;
}

static inline Hero party_hero(const couch *c, uint32_t player) {
    return GET(c, rk_game_player_soul(c->game, player), Hero);
}
