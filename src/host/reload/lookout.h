#pragma once
#include "assets/catalog.h"

/// Watches all that a project is built from, and tells how much each change matters.
typedef struct rk_lookout rk_lookout;

/// Each outweighs those before it.
typedef enum rk_saved_kind {
    RK_SAVED_NOTHING,
    RK_SAVED_FOR_FRAMES, ///< Such as an image, which a game takes in by itself.
    RK_SAVED_OTHER_ASSET,
    RK_SAVED_FOR_TICKS, ///< An asset that ticks can read.
    RK_SAVED_CODE,      ///< Or game.json.
} rk_saved_kind;

typedef struct rk_saved {
    rk_saved_kind kind;
    const char *file; ///< One of that kind. It lasts until the next poll.
} rk_saved;

rk_lookout *rk_lookout_create(const char *project_folder);
/// NULL is fine.
void rk_lookout_destroy(rk_lookout *lookout);
/// Also watches a build's `inputs`, wherever they lie.
void rk_lookout_add(rk_lookout *lookout, const rk_text *inputs);
/// Never waits. Gives the weightiest of what has been saved, once the writing has died down.
rk_saved rk_lookout_poll(rk_lookout *lookout, const rk_catalog *catalog, rk_report *report);
