#include "commands.h"
#include "runtime/scene.h"
#include "workspace.h"
#include <stdio.h>

static bool is_kind(const rk_asset *asset, const char *kind) {
    return asset->kind != NULL && strcmp(asset->kind, kind) == 0;
}

/// Returns false if the scripts' systems cannot be scheduled, which every other scene would only report again.
static bool check_scene(const workspace *space, rk_assets *manager, const rk_asset *scene, bool maps_are_good,
                        rk_report *report) {
    rk_error err;
    rk_sim *sim = rk_content_create_sim(&space->content, (rk_sim_desc){.thread_count = 1}, &err);
    if (sim == NULL) {
        return rk_report_add(report, &err);
    }
    const rk_catalog *catalog = &space->project.catalog;
    if (rk_scene_load(rk_sim_world(sim), scene->file, catalog, report) && maps_are_good) {
        // Maps that are good one by one may still not fit together.
        const rk_stage_desc desc = {.assets = manager, .report = report, .without_images = true};
        rk_stage_destroy(rk_stage_create(rk_sim_world(sim), &desc));
    }
    rk_sim_destroy(sim);
    return true;
}

static void check_project(workspace *space, rk_report *report) {
    // Scripts that only break determinism still build, and the scenes can be checked against them.
    rk_report said_already = {0};
    bool can_check_scenes =
        workspace_load_scripts(space, true, report) || workspace_load_scripts(space, false, &said_already);

    const rk_asset *assets = space->project.catalog.assets.items;
    const size_t asset_count = space->project.catalog.assets.count;
    rk_assets *manager = rk_stage_create_assets(&space->project.catalog);
    bool maps_are_good = true;
    for (size_t i = 0; i < asset_count; i++) {
        if (!rk_stage_check_asset(manager, &assets[i], report)) {
            maps_are_good &= !is_kind(&assets[i], "map");
        }
    }
    for (size_t i = 0; can_check_scenes && i < asset_count; i++) {
        can_check_scenes =
            !is_kind(&assets[i], "scene") || check_scene(space, manager, &assets[i], maps_are_good, report);
    }
    rk_assets_destroy(manager, report);
}

rk_status command_check(const char *const *arguments, rk_report *report) {
    const char *path = read_command_line(arguments, &(rk_flags){0}, "check PROJECT", report);
    if (path == NULL) {
        return RK_STATUS_BAD_USAGE;
    }
    workspace space;
    if (workspace_open(&space, path, report)) {
        check_project(&space, report);
    }
    workspace_close(&space);
    (void)fprintf(stderr, "Errors: %u. Warnings: %u.\n", report->error_count, report->warning_count);
    return report->error_count == 0 ? RK_STATUS_OK : RK_STATUS_BAD_INPUT;
}
