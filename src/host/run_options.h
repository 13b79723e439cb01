#pragma once
#include "host/arguments.h"
#include "render/renderers.h"

/// The options of `retick run`, which docs/commands.md describes. Zero and NULL mean not given.
typedef struct rk_run_options {
    bool headless, prints_hash, no_simd, no_history, chaos;
    bool has_ticks, has_seed;
    uint64_t ticks, seed, threads, bots, sync_test, checkpoint_interval;
    const char *dump, *screenshot, *scene, *record, *profile, *trace, *renderer;
    rk_strings settings, parameters;
} rk_run_options;

/// Adds the options that fill `run` to a command's list.
void rk_run_options_list(rk_run_options *run, rk_flags *options);
/// Refuses options that contradict each other.
bool rk_run_options_check(const rk_run_options *run, rk_error *err);
/// The value of `--renderer`, which may be NULL.
bool rk_read_renderer_flag(const char *name, rk_renderer_wish *wish, rk_error *err);
void rk_run_options_free(rk_run_options *run);
