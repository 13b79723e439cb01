#pragma once
#include "base/map.h"
#include "runtime/builder.h"

// Loading all of a project in order to find its problems.

/// Passes each problem on once. Every scene loads the same data and systems, and would repeat what is wrong with them.
typedef struct rk_sieve {
    rk_report report;
    rk_report *outer;
    rk_map seen;
} rk_sieve;

/// It must stay where it is.
void rk_sieve_init(rk_sieve *sieve, rk_report *outer);
void rk_sieve_free(rk_sieve *sieve);

typedef struct rk_check_desc {
    bool lacks_scripts;     ///< So scenes, prefabs and data are passed over.
    const rk_map *only;     ///< The ids of the assets to check. NULL means all.
    uint64_t *content_hash; ///< May be NULL. Each scene's content hash is folded into it.
} rk_check_desc;

/// A game that runs nothing, or NULL. The builder is gone either way.
rk_game *rk_assemble_for_checking(rk_builder *builder);
/// Loads each asset and each scene. Problems go to the game's report.
void rk_check_game(rk_game *game, const rk_check_desc *desc);
