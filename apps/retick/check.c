#include "base/hash.h"
#include "base/os/path.h"
#include "commands.h"
#include "host/stage.h"
#include "modules/physics/inspection.h"
#include "runtime/game.h"
#include "runtime/scene_instance.h"
#include "toolchain/workshop.h"
#include <stdio.h>

/// Passes each problem on once. Every scene loads the same data and systems, and would repeat what is wrong with them.
typedef struct sieve {
    rk_report report;
    rk_report *outer;
    rk_map seen;
} sieve;

static void pass_if_new(void *user, const rk_error *problem) {
    sieve *s = user;
    // Without its severity: a strict build's error comes again as a warning when the scripts are built to be run.
    uint64_t key = rk_hash_combine(rk_hash_name(problem->file), rk_hash_name(problem->message));
    key = rk_hash_combine(key, (uint64_t)problem->line << 32 | problem->column);
    if (!rk_map_get(&s->seen, key, NULL)) {
        rk_map_put(&s->seen, key, 0);
        rk_report_add(s->outer, problem);
    }
}

/// The document or map that a scene was made from, or else the project's file.
static const char *file_of(rk_scene *scene) {
    const char *path = rk_scene_parameter(scene, "path");
    const rk_catalog *catalog = rk_assets_catalog(scene->game->assets);
    return path != NULL ? rk_path_join(&scene->arena, catalog->folder, path)
                        : rk_project_place_of_scene(&scene->game->parts->project, scene->request.name).file;
}

static void check_scene(rk_game *game, rk_scene_request request) {
    if (request.name != NULL) {
        rk_scene *scene = rk_scene_create(game, &request, NULL);
        rk_scene_release_problems(scene, false);
        rk_scene_fill(scene, NULL);
        if (scene->is_loaded) {
            rk_frame_systems_check_services(game, scene->services);
            rk_physics_inspect(scene->sim, file_of(scene), &scene->report);
        }
        rk_scene_destroy(scene);
    }
}

static bool needs_scripts(const rk_asset *asset) {
    return rk_asset_has_extension(asset, ".data") || rk_asset_has_extension(asset, ".prefab");
}

static void check_game(rk_game *game, bool has_scripts) {
    const rk_project *project = &game->parts->project;
    const rk_catalog *catalog = rk_assets_catalog(game->assets);
    rk_arena arena = {0};
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const rk_asset *asset = &catalog->assets.items[i];
        const bool is_scene = asset->kind != NULL && strcmp(asset->kind, "scene") == 0;
        if (is_scene && has_scripts) {
            check_scene(game, rk_request_for_document(&arena, asset->path));
        } else if (!is_scene && (has_scripts || !needs_scripts(asset))) {
            rk_stage_check_asset(game->assets, asset, game->report);
        }
    }
    if (has_scripts) {
        check_scene(game, project->start_scene);
        check_scene(game, project->play_scene);
    }
    rk_arena_free(&arena);
}

static void check_project(const char *path, rk_report *report) {
    rk_builder *builder = rk_open_project(path, report);
    if (builder == NULL) {
        return;
    }
    // Code that only breaks determinism still builds, and the assets can be checked against it.
    rk_project_code code = {0};
    rk_project_code_load(&code, &builder->project, true, report);
    rk_project_code_unload(&code);
    const bool has_scripts = rk_builder_load_code(builder, &code, report);

    const rk_game_desc desc = {.mode = RK_MODE_EDIT, .settings = RK_STRINGS("assets.watch=false", "threads=1")};
    rk_game *game = rk_builder_assemble(builder, &desc, &(rk_session_desc){0});
    if (game != NULL) {
        check_game(game, has_scripts);
    }
    rk_game_destroy(game);
    rk_project_code_unload(&code);
}

rk_status command_check(const char *const *arguments, rk_report *report) {
    const char *path = read_command_line(arguments, &(rk_flags){0}, "check PROJECT", report);
    if (path == NULL) {
        return RK_STATUS_BAD_USAGE;
    }
    sieve once = {.report = {.receive = pass_if_new, .user = &once}, .outer = report};
    check_project(path, &once.report);
    rk_map_free(&once.seen);
    (void)fprintf(stderr, "Errors: %u. Warnings: %u.\n", report->error_count, report->warning_count);
    return report->error_count == 0 ? RK_STATUS_OK : RK_STATUS_BAD_INPUT;
}
