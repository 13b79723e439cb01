#pragma once
#include "host/arguments.h"
#include "render/renderers.h"

/// The flags of the network simulator, each of which is short for an option.
typedef struct rk_net_condition_flag {
    const char *flag, *option;
} rk_net_condition_flag;

#define RK_NET_CONDITION_COUNT 6
extern const rk_net_condition_flag rk_net_condition_flags[RK_NET_CONDITION_COUNT];

/// Those that only `retick serve` and an exported server have.
typedef struct rk_server_options {
    uint64_t drain_seconds, idle_seconds;
    bool has_idle_limit;
    const char *metrics, *log_format;
} rk_server_options;

extern const char rk_run_options_help[], rk_serve_options_help[];

/// The options of `retick run`, which docs/commands.md describes. Zero and NULL mean not given.
typedef struct rk_run_options {
    bool headless, watches, starts_paused, prints_hash, no_simd, no_history, chaos;
    bool has_ticks, has_seed;
    uint64_t ticks, seed, threads, bots, sync_test, checkpoint_interval;
    const char *dump, *screenshot, *scene, *record, *load, *save, *inspect, *profile, *trace, *renderer;
    const char *until;
    rk_strings settings, parameters;

    const char *host, *join;
    bool spectates;
    bool is_dedicated; ///< For `retick serve`, which has no flag for it.
    rk_server_options server;
    uint64_t players;
    const char *net_conditions[RK_NET_CONDITION_COUNT];
} rk_run_options;

RK_INLINE bool rk_run_is_online(const rk_run_options *run) {
    return run->host != NULL || run->join != NULL;
}

RK_INLINE bool rk_run_logs_json(const rk_run_options *run) {
    return run->server.log_format != NULL && strcmp(run->server.log_format, "json") == 0;
}

/// Adds the options that fill `run` to a command's list.
void rk_run_options_list(rk_run_options *run, rk_flags *options);
/// The same for a dedicated server, which it makes `run` the options of.
void rk_serve_options_list(rk_run_options *run, rk_flags *options);
/// Parses and checks a command line that has no operand. `options` are those that fill `run`.
bool rk_run_options_read(const rk_run_options *run, const char *const *arguments, const rk_flags *options,
                         rk_error *err);
/// Refuses options that contradict each other.
bool rk_run_options_check(const rk_run_options *run, rk_error *err);
/// The value of `--renderer`, which may be NULL.
bool rk_read_renderer_flag(const char *name, rk_renderer_wish *wish, rk_error *err);
void rk_run_options_free(rk_run_options *run);
