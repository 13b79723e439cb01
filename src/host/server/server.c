#include "host/server/server.h"

#include "base/os/clock.h"
#include "base/os/process.h"
#include "host/server/agones.h"
#include "host/server/json_log.h"
#include "host/server/metrics.h"
#include "net/rules.h"
#include "runtime/game.h"
#include "runtime/online/keeper.h"

/// A server that nobody ended would stay allocated for ever.
enum { IDLE_SECONDS_UNDER_AGONES = 60 };

struct rk_server {
    rk_server_options options;
    rk_logger *logger; ///< Its own, as it outlives the game's.
    rk_agones *agones;
    rk_metrics *metrics;

    bool has_been_wanted; ///< By a player, or by an allocation.
    bool is_draining, is_concluding;
    uint64_t occupied_at_ns, draining_since_ns;
};

rk_server *rk_server_open(const rk_run_options *run, const rk_game *game, rk_error *err) {
    rk_server *server = RK_NEW(rk_server, 1);
    rk_server_options *options = &server->options;
    const char *agones_port = rk_environment(RK_AGONES_PORT_VARIABLE);
    *options = run->server;
    if (agones_port != NULL && !options->has_idle_limit) {
        options->has_idle_limit = true;
        options->idle_seconds = IDLE_SECONDS_UNDER_AGONES;
    }
    server->logger = rk_logger_create();
    rk_logger_set_filter(server->logger, rk_options_text(game->options, "log.level"), NULL);
    if (rk_run_logs_json(run)) {
        rk_logger_use_json(server->logger);
    }
    server->metrics = options->metrics != NULL ? rk_metrics_open(options->metrics, server->logger, err) : NULL;
    const bool has_metrics = options->metrics == NULL || server->metrics != NULL;
    server->agones = has_metrics && agones_port != NULL ? rk_agones_start(agones_port, server->logger, err) : NULL;
    if (!has_metrics || (agones_port != NULL && server->agones == NULL)) {
        rk_server_close(server);
        return NULL;
    }
    return server;
}

static void start_draining(rk_server *server, rk_game *game, uint64_t now) {
    server->is_draining = true;
    server->draining_since_ns = now;
    rk_online_close_doors(game);
    RK_LOG(server->logger, RK_LOG_INFO, "server", "asked to stop; nobody new is let in, and the match has %llu s left",
           (unsigned long long)server->options.drain_seconds);
}

/// Returns NULL while the match is to go on.
static const char *find_reason_to_end(const rk_server *server, bool is_empty, uint64_t now) {
    const rk_server_options *options = &server->options;
    if (server->is_draining && (is_empty || now - server->draining_since_ns >= options->drain_seconds * RK_SECOND_NS)) {
        return is_empty ? "it has no players" : "its time is up";
    }
    const bool is_idle = is_empty && server->has_been_wanted && options->has_idle_limit &&
                         now - server->occupied_at_ns >= options->idle_seconds * RK_SECOND_NS;
    return is_idle ? "it has been left without players" : NULL;
}

bool rk_server_step(rk_server *server, rk_game *game, int interrupts) {
    const uint64_t now = rk_clock_ns();
    if (interrupts > 0 && !server->is_draining) {
        start_draining(server, game, now);
    }
    const rk_census census = rk_online_take_census(game);
    const bool is_empty = census.players + census.kept_seats == 0;
    if (!is_empty || !server->has_been_wanted) {
        server->occupied_at_ns = now;
    }
    server->has_been_wanted |= !is_empty || (server->agones != NULL && rk_agones_is_allocated(server->agones));
    const char *reason = server->is_concluding ? NULL : find_reason_to_end(server, is_empty, now);
    if (reason != NULL) {
        RK_LOG(server->logger, RK_LOG_INFO, "server", "ending the match, as %s", reason);
        rk_online_conclude(game);
        server->is_concluding = true;
    }
    if (server->agones != NULL) {
        rk_agones_tell(server->agones, census.is_open && !server->is_draining, !is_empty);
    }
    if (server->metrics != NULL) {
        rk_metrics_serve(server->metrics, game, server->is_draining);
    }
    return interrupts < RK_SERVER_INTERRUPTS && (!server->is_concluding || census.is_open);
}

void rk_server_close(rk_server *server) {
    if (server != NULL) {
        rk_metrics_close(server->metrics);
        rk_agones_stop(server->agones);
        rk_logger_destroy(server->logger);
        free(server);
    }
}
