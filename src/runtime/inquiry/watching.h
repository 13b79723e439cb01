#pragma once
#include "base/text.h"
#include <retick/game.h>

// Stops an offline game at the first tick where a condition holds. Use it on the game thread.

/// Its strings last for the call that it is passed to.
typedef struct rk_watch_stop {
    uint64_t tick;      ///< The `number` of the tick that made it hold, or else of the tick that is to come.
    const char *values; ///< Such as `player.Health.left is 0`.
    /// The first step after which it held. NULL if it held before the tick, or if the game keeps no history.
    const char *who;
    rk_place source; ///< Of a system or a hook.
} rk_watch_stop;

typedef struct rk_watch_desc {
    const char *condition; ///< It is copied. NULL ends any watch.
    /// Called once the game has paused, and the watch has ended. It may quit, or set another. May be NULL.
    void (*on_stop)(void *user, rk_game *game, const rk_watch_stop *stop);
    void *user;
} rk_watch_desc;

/// Replaces any watch, unless it fails. Before the first scene, a path can only fail later, which ends the game.
/// A watch whose field a reload removes is dropped, with a warning.
bool rk_game_watch(rk_game *game, const rk_watch_desc *desc, rk_error *err);
/// Appends `tick 28: player.Health.left is 0, after system burn (scripts/fire.c:12)`.
void rk_watch_stop_describe(rk_text *text, const rk_watch_stop *stop);

// For the session, while it has a watch.

typedef struct rk_game_watcher rk_game_watcher;
/// Returns whether the game has stopped, so that the step must not be taken.
bool rk_watcher_before_step(rk_game *game);
void rk_watcher_after_step(rk_game *game);
/// At a reload, since a later game may lie where this one did.
void rk_watcher_leave_game(rk_game_watcher *watcher);
/// Warns of a path that never named anything.
void rk_watcher_finish(rk_game *game);
