#pragma once
#include "host/run_options.h"
#include <retick/game.h>

/// The life of a dedicated server, around its one match. docs/servers.md describes it.
typedef struct rk_server rk_server;

/// The first interrupt drains the match, and this one stops it at once.
#define RK_SERVER_INTERRUPTS 2

/// Before the game starts. `run` must outlive it.
rk_server *rk_server_open(const rk_run_options *run, const rk_game *game, rk_error *err);
/// After each frame, with the number of interrupts so far. False if there are to be no more frames.
bool rk_server_step(rk_server *server, rk_game *game, int interrupts);
/// Once the game is gone, and its recording closed. NULL is fine.
void rk_server_close(rk_server *server);
