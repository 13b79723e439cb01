#include "host/run_options.h"

#include "base/jobs.h"
#include "base/os/udp.h"
#include "host/codes.h"
#include "runtime/inquiry/condition.h"
#include <retick/actions.h>
#include <retick/requests.h>

enum { DEEPEST_SYNC_TEST = 65536, LONGEST_CHECKPOINT_INTERVAL = 4096, LONGEST_WAIT_SECONDS = 1000000 };

const rk_net_condition_flag rk_net_condition_flags[RK_NET_CONDITION_COUNT] = {
    {"--net-delay", "net.simulate.delay_ms"},
    {"--net-jitter", "net.simulate.jitter_ms"},
    {"--net-loss", "net.simulate.loss"},
    {"--net-duplication", "net.simulate.duplication"},
    {"--net-reordering", "net.simulate.reordering"},
    {"--net-seed", "net.simulate.seed"},
};

void rk_run_options_list(rk_run_options *run, rk_flags *options) {
    const rk_flag list[] = {
        {"--headless", .is_given = &run->headless},
        {"--watch", .is_given = &run->watches},
        {"--ticks", .is_given = &run->has_ticks, .number = &run->ticks, .most = INT64_MAX},
        {"--until", .text = &run->until},
        {"--hash", .is_given = &run->prints_hash},
        {"--dump", .text = &run->dump},
        {"--screenshot", .text = &run->screenshot},
        {"--renderer", .text = &run->renderer},
        {"--scene", .text = &run->scene},
        {"--param", .texts = &run->parameters},
        {"--set", .texts = &run->settings},
        {"--profile", .text = &run->profile},
        {"--trace", .text = &run->trace},
        {"--seed", .is_given = &run->has_seed, .number = &run->seed, .most = UINT64_MAX},
        {"--threads", .number = &run->threads, .least = 1, .most = RK_MAX_THREADS},
        {"--no-simd", .is_given = &run->no_simd},
        {"--no-history", .is_given = &run->no_history},
        {"--checkpoint-interval", .number = &run->checkpoint_interval, .least = 1, .most = LONGEST_CHECKPOINT_INTERVAL},
        {"--bots", .number = &run->bots, .most = RK_MAX_PLAYERS},
        {"--record", .text = &run->record},
        {"--load", .text = &run->load},
        {"--save", .text = &run->save},
        {"--inspect", .text = &run->inspect},
        {"--paused", .is_given = &run->starts_paused},
        {"--sync-test", .number = &run->sync_test, .least = 1, .most = DEEPEST_SYNC_TEST},
        {"--chaos", .is_given = &run->chaos},
        {"--host", .text = &run->host},
        {"--join", .text = &run->join},
        {"--players", .number = &run->players, .least = 1, .most = RK_MAX_PLAYERS},
        {"--spectate", .is_given = &run->spectates},
    };
    for (size_t i = 0; i < RK_NET_CONDITION_COUNT; i++) {
        rk_array_push(options, (rk_flag){rk_net_condition_flags[i].flag, .text = &run->net_conditions[i]});
    }
    for (size_t i = 0; i < RK_COUNT(list); i++) {
        rk_array_push(options, list[i]);
    }
}

void rk_serve_options_list(rk_run_options *run, rk_flags *options) {
    *run = (rk_run_options){.headless = true, .spectates = true, .is_dedicated = true, .players = 1};
    rk_server_options *server = &run->server;
    rk_run_options_list(run, options);
    rk_array_push(options, (rk_flag){"--listen", .text = &run->host});
    rk_array_push(options, (rk_flag){"--drain", .number = &server->drain_seconds, .most = LONGEST_WAIT_SECONDS});
    rk_array_push(options, (rk_flag){"--idle", .is_given = &server->has_idle_limit, .number = &server->idle_seconds,
                                     .most = LONGEST_WAIT_SECONDS});
    rk_array_push(options, (rk_flag){"--metrics", .text = &server->metrics});
    rk_array_push(options, (rk_flag){"--log-format", .text = &server->log_format});
}

void rk_run_options_free(rk_run_options *run) {
    rk_array_free(&run->settings);
    rk_array_free(&run->parameters);
}

static bool check_pairs(const char *flag, const rk_strings *pairs, rk_error *err) {
    for (size_t i = 0; i < pairs->count; i++) {
        if (strchr(pairs->items[i], '=') == NULL) {
            return rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "%s cannot be \"%s\"; write KEY=VALUE", flag,
                           pairs->items[i]);
        }
    }
    return true;
}

bool rk_read_renderer_flag(const char *name, rk_renderer_wish *wish, rk_error *err) {
    return rk_renderer_wish_of(name, wish) ||
           rk_fail(err, RK_CODE_NO_SUCH_RENDERER, (rk_place){0},
                   "there is no renderer \"%s\"; use vulkan, software or auto", name);
}

static const char *find_online_contradiction(const rk_run_options *run) {
    if (run->host != NULL && run->join != NULL) {
        return "a game either hosts or joins; leave out one of the two addresses";
    }
    if (run->players != 0 && run->host == NULL) {
        return "--players says how many a host waits for; add --host HOST:PORT";
    }
    if (run->spectates && (!rk_run_is_online(run) || run->bots != 0)) {
        return run->bots != 0 ? "a server or a spectator has no players; leave out --bots"
                              : "--spectate is for online play; add --join HOST:PORT";
    }
    if (run->join != NULL && run->scene != NULL) {
        return "the host chooses the scene; leave out --scene";
    }
    if (rk_run_is_online(run) && (run->load != NULL || run->save != NULL)) {
        return "a match cannot be saved or loaded; leave out --load and --save";
    }
    if (rk_run_is_online(run) && run->until != NULL) {
        return "a match cannot be stopped; record it, and give --until to `retick replay`";
    }
    const bool minds_history = run->sync_test != 0 || run->no_history;
    return rk_run_is_online(run) && minds_history
               ? "online play needs history for itself; leave out --sync-test and --no-history"
               : NULL;
}

static bool check_server(const rk_server_options *server, rk_error *err) {
    if (server->log_format != NULL && !rk_is_among(server->log_format, RK_STRINGS("text", "json"))) {
        return rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "there is no log format \"%s\"; use text or json",
                       server->log_format);
    }
    return server->metrics == NULL || rk_udp_parse_address(server->metrics, &(rk_udp_address){0}) ||
           rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "--metrics cannot be \"%s\"; write it as in 0.0.0.0:9100",
                   server->metrics);
}

bool rk_run_options_check(const rk_run_options *run, rk_error *err) {
    if (find_online_contradiction(run) != NULL) {
        return rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "%s", find_online_contradiction(run));
    }
    if (!rk_read_renderer_flag(run->renderer, &(rk_renderer_wish){0}, err) || !check_server(&run->server, err)) {
        return false;
    }
    if (run->parameters.count > 0 && run->scene == NULL) {
        return rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "--param is for a named scene; add --scene NAME");
    }
    if (run->load != NULL && run->scene != NULL) {
        return rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "a save has its own scene; leave out --scene");
    }
    if (run->chaos && run->sync_test == 0) {
        return rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "--chaos is a way of running a sync test; add --sync-test 8");
    }
    if (run->no_history && run->sync_test != 0) {
        return rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "a sync test needs history; leave out --no-history");
    }
    if (run->until != NULL) {
        rk_condition *condition = rk_condition_parse(run->until, err);
        if (condition == NULL) {
            return false;
        }
        rk_condition_destroy(condition);
    }
    return check_pairs("--set", &run->settings, err) && check_pairs("--param", &run->parameters, err);
}

bool rk_run_options_read(const rk_run_options *run, const char *const *arguments, const rk_flags *options,
                         rk_error *err) {
    const char *operand = NULL;
    return rk_parse_arguments(arguments, options, &operand, err) && rk_run_options_check(run, err) &&
           (operand == NULL ||
            rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "\"%s\" is not an option; leave it out", operand));
}
