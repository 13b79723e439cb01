#pragma once
#include "assets/catalog.h"

/// Paths relative to the assets folder, each once.
typedef struct rk_path_list {
    const char *const *items;
    size_t count;
} rk_path_list;

/// Which of a catalog's files name which. A zeroed graph is empty.
typedef struct rk_asset_graph {
    RK_ARRAY(struct rk_graph_node) nodes;
    rk_map index_by_id;
    rk_arena arena;
} rk_asset_graph;

/// Runs every importer's `list_dependencies`. Scenes, prefabs and data files need none. `graph` must be empty.
void rk_asset_graph_build(rk_asset_graph *graph, const rk_catalog *catalog, const rk_importer *importers,
                          size_t importer_count, rk_report *report);
/// Adds what one file's importer lists.
void rk_asset_graph_add_file(rk_asset_graph *graph, const rk_catalog *catalog, const rk_asset *asset,
                             const rk_importer *importer, rk_report *report);
/// All that one file names must be added together.
void rk_asset_graph_add(rk_asset_graph *graph, const char *from_path, const char *to_path);
void rk_asset_graph_free(rk_asset_graph *graph);

/// What the file names, in that order. Those that are missing are there as it wrote them.
rk_path_list rk_asset_graph_dependencies(const rk_asset_graph *graph, const char *path);
/// The files that name it, sorted. It may be missing.
rk_path_list rk_asset_graph_dependants(const rk_asset_graph *graph, const char *path);
