#pragma once
#include <retick/game.h>
#include <retick/log.h>

/// Answers Prometheus for a dedicated server, on the game's thread.
typedef struct rk_metrics rk_metrics;

/// `address` is one that `rk_udp_parse_address` takes.
rk_metrics *rk_metrics_open(const char *address, rk_logger *logger, rk_error *err);
/// Once in each frame. It never waits.
void rk_metrics_serve(rk_metrics *metrics, rk_game *game, bool is_draining);
/// NULL is fine.
void rk_metrics_close(rk_metrics *metrics);
