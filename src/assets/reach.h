#pragma once
#include "assets/graph.h"

// Which assets a game can come to. Paths start from the assets folder, so the project's own files start with "../".

typedef struct rk_usage_desc {
    const rk_catalog *catalog;
    const rk_importer *importers; ///< For the files whose syntax only they know.
    size_t importer_count;
    /// May be NULL. Appends the text that an editor has for a file, if any. What that names counts as well.
    void (*unsaved)(void *user, const char *path, rk_text *text);
    void *user;
    /// May be NULL. The files that a build has read, each with a NUL after its path. They then count in place of all
    /// the code in the project's folders, which has tests too, and lacks what comes from elsewhere.
    const rk_text *built_from;
} rk_usage_desc;

/// As `rk_asset_graph_build`, with what game.json and the scripts name. It loads no map and reports nothing.
void rk_usage_build(rk_asset_graph *graph, const rk_usage_desc *desc);
/// Puts into `reached` the id of each scene, and of all that a scene, game.json or a script leads to. A path that a
/// script puts together as it runs cannot be seen.
void rk_usage_reach(const rk_asset_graph *graph, const rk_catalog *catalog, rk_map *reached);
