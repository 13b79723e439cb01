// Decides which assets an export takes.
#include "toolchain/export/job.h"

#include "assets/reach.h"
#include "base/os/path.h"
#include "runtime/resident.h"

/// Stands for export.include in the graph, where whatever the project's own files name is reached.
#define INCLUDED "../export.include"

static bool include_folder(rk_export_job *job, rk_asset_graph *graph, const char *folder) {
    const rk_catalog *catalog = &job->project->catalog;
    const char *tidy = rk_path_collapse(&job->arena, folder);
    const char *start = strcmp(tidy, ".") == 0 ? "" : rk_arena_format(&job->arena, "%s/", tidy);
    bool has_any = false;
    for (size_t i = 0; i < catalog->assets.count; i++) {
        if (rk_starts_with(catalog->assets.items[i].path, start)) {
            rk_asset_graph_add(graph, INCLUDED, catalog->assets.items[i].path);
            has_any = true;
        }
    }
    return has_any;
}

static void include_entry(rk_export_job *job, rk_asset_graph *graph, const rk_code_entry *entry) {
    if (!include_folder(job, graph, entry->text)) {
        const rk_asset *asset =
            rk_catalog_resolve(&job->project->catalog, entry->text, NULL, entry->place, job->report);
        if (asset != NULL) {
            rk_asset_graph_add(graph, INCLUDED, asset->path);
        }
    }
}

static void hash_what_is_left_out(rk_export_job *job) {
    rk_resident_set resident;
    rk_resident_load(&resident, job->game->assets, job->report);
    for (size_t i = 0; i < resident.held.count; i++) {
        const rk_loaded_asset *asset = resident.held.items[i];
        job->shipment.left_out_hash += rk_map_get(&job->taken, asset->id, NULL) ? 0 : rk_resident_share(asset);
    }
    rk_resident_free(&resident);
}

bool rk_export_choose_assets(rk_export_job *job) {
    const rk_project *project = job->project;
    const rk_builder *parts = job->game->parts;
    rk_asset_graph graph = {0};
    rk_usage_build(&graph, &(rk_usage_desc){&project->catalog, parts->importers.items, parts->importers.count,
                                            .built_from = &job->built_from});
    for (size_t i = 0; i < project->exported_assets.count; i++) {
        include_entry(job, &graph, &project->exported_assets.items[i]);
    }
    rk_usage_reach(&graph, &project->catalog, &job->taken);
    rk_asset_graph_free(&graph);
    hash_what_is_left_out(job);
    return job->report->error_count == 0;
}
