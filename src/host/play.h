#pragma once
#include "host/reload/reloader.h"
#include "host/run_options.h"
#include "sim/tape/tape.h"
#include <retick/builder.h>
#include <signal.h>

/// Lets a program take part in the start of the first game. Either function may be NULL.
typedef struct rk_overseer {
    void (*before_start)(void *user, rk_game *game);
    void (*after_start)(void *user, rk_game *game); ///< It has a scene, and no frame has run.
    void *user;
} rk_overseer;

typedef struct rk_play_desc {
    rk_overseer overseer;
    bool is_coming_back; ///< From a crash: `replay` is what these same options have led to.
    rk_run_options options;
    rk_tape *replay; ///< May be NULL.
    bool verify;
    struct rk_pane *pane;  ///< The editor's, in place of a window, or NULL.
    rk_reloader *reloader; ///< That the builder has come from, or NULL.
    /// The game ends, in good order, once this is set. May be NULL.
    const volatile sig_atomic_t *interrupted;
} rk_play_desc;

/// `rk_play` for options that have been read. Where no window opens it says why and goes on without: for a few seconds
/// with a bot and a screenshot, if nothing else would end it. Any error on the way makes the status 1.
int rk_play_with(rk_builder *builder, rk_play_desc desc);
