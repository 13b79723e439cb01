#include "host/server/metrics.h"

#include "host/backend_library.h"
#include "host/codes.h"
#include "net/http.h"
#include "runtime/game.h"
#include "runtime/online/keeper.h"
#include <retick/world.h>

struct rk_metrics {
    const rk_http_page_backend *backend;
    rk_http_page *page;
    // While it serves.
    rk_game *game;
    bool is_draining;
};

static void write_head(rk_text *body, const char *name, const char *help) {
    const char *type = rk_ends_with_ignoring_case(name, "_total") ? "counter" : "gauge";
    rk_text_printf(body, "# HELP retick_%s %s\n# TYPE retick_%s %s\nretick_%s", name, help, name, type, name);
}

static void write_count(rk_text *body, const char *name, const char *help, uint64_t count) {
    write_head(body, name, help);
    rk_text_printf(body, " %llu\n", (unsigned long long)count);
}

static void write_seconds(rk_text *body, const char *name, const char *help, float seconds) {
    char number[RK_FLOAT_TEXT_SIZE];
    rk_format_float(seconds, number);
    write_head(body, name, help);
    rk_text_printf(body, " %s\n", number);
}

static void write_info(rk_text *body, const char *game_name) {
    write_head(body, "server_info", "Names the game and the engine.");
    rk_text_append(body, "{game=\"");
    for (const char *letter = game_name; *letter != '\0'; letter++) {
        rk_text_append(body, strchr("\\\"\n", *letter) != NULL ? "\\" : "");
        rk_text_append_bytes(body, *letter == '\n' ? "n" : letter, 1);
    }
    rk_text_append(body, "\",version=\"" RK_VERSION "\"} 1\n");
}

static void write_page(void *user, rk_text *body) {
    const rk_metrics *metrics = user;
    rk_game *game = metrics->game;
    const rk_census census = rk_online_take_census(game);
    const rk_online_status status = rk_game_online_status(game);
    write_info(body, game->parts->project.name);
    write_count(body, "playing", "1 once the match has begun.", status.state == RK_ONLINE_PLAYING);
    write_count(body, "draining", "1 once the server lets nobody new in.", metrics->is_draining);
    write_count(body, "seats", "The most players that the match takes.", census.seats);
    write_count(body, "players", "Players who are connected.", census.players);
    write_count(body, "kept_seats", "Players who have lost their connection, and may come back.", census.kept_seats);
    write_count(body, "spectators", "Machines that only watch.", census.spectators);
    write_count(body, "entities", "Entities in the match's world.", rk_world_count(game->frame.world));
    write_count(body, "ticks_total", "Ticks of the match that have run.", rk_sim_now(rk_game_sim(game)));
    write_seconds(body, "tick_seconds", "What a tick costs, over about the last 512.", (float)census.tick_seconds);
    write_seconds(body, "backlog_seconds", "How far the server's game is behind the confirmed ticks.",
                  status.backlog / 1000);
    write_count(body, "sent_bytes_total", "Bytes sent to all machines.", census.bytes_sent);
    write_count(body, "received_bytes_total", "Bytes received from them.", census.bytes_received);
}

rk_metrics *rk_metrics_open(const char *address, rk_logger *logger, rk_error *err) {
    rk_metrics *metrics = RK_NEW(rk_metrics, 1);
    rk_http_page_desc desc = {.path = "/metrics",
                              .content_type = "text/plain; version=0.0.4; charset=utf-8",
                              .write = write_page,
                              .user = metrics};
    rk_error cause = {0};
    rk_udp_parse_address(address, &desc.address);
    metrics->backend = rk_backend_load_for_good("librk_backend_libevent" RK_LIBRARY_ENDING, RK_HTTP_PAGE_SYMBOL,
                                                RK_HTTP_PAGE_FORMAT, &cause);
    metrics->page = metrics->backend != NULL ? metrics->backend->open(&desc, &cause) : NULL;
    if (metrics->page == NULL) {
        rk_fail(err, RK_CODE_NO_METRICS, (rk_place){0}, "there can be no metrics at %s (%s); %s", address,
                cause.message,
                metrics->backend != NULL ? "give --metrics another address" : "build Retick with libevent");
        free(metrics);
        return NULL;
    }
    char bound[RK_UDP_ADDRESS_SIZE];
    rk_udp_format_address(desc.address, bound);
    RK_LOG(logger, RK_LOG_INFO, "server", "metrics are at http://%s%s", bound, desc.path);
    return metrics;
}

void rk_metrics_serve(rk_metrics *metrics, rk_game *game, bool is_draining) {
    metrics->game = game;
    metrics->is_draining = is_draining;
    metrics->backend->serve(metrics->page);
}

void rk_metrics_close(rk_metrics *metrics) {
    if (metrics != NULL) {
        metrics->backend->close(metrics->page);
        free(metrics);
    }
}
