#include "toolchain/checking.h"

#include "base/hash.h"
#include "base/os/path.h"
#include "host/stage.h"
#include "modules/physics/inspection.h"
#include "runtime/game.h"
#include "runtime/scene_instance.h"

static void pass_if_new(void *user, const rk_error *problem) {
    rk_sieve *s = user;
    // Without its severity: a strict build's error comes again as a warning when the scripts are built to be run.
    uint64_t key = rk_hash_combine(rk_hash_name(problem->file), rk_hash_name(problem->message));
    key = rk_hash_combine(key, (uint64_t)problem->line << 32 | problem->column);
    if (!rk_map_get(&s->seen, key, NULL)) {
        rk_map_put(&s->seen, key, 0);
        rk_report_add(s->outer, problem);
    }
}

void rk_sieve_init(rk_sieve *sieve, rk_report *outer) {
    *sieve = (rk_sieve){.report = {.receive = pass_if_new, .user = sieve}, .outer = outer};
}

void rk_sieve_free(rk_sieve *sieve) {
    rk_map_free(&sieve->seen);
}

rk_game *rk_assemble_for_checking(rk_builder *builder) {
    const rk_game_desc desc = {.mode = RK_MODE_EDIT, .settings = RK_STRINGS("assets.watch=false", "threads=1")};
    return rk_builder_assemble(builder, &desc, &(rk_session_desc){0});
}

/// The document or map that a scene was made from, or else the project's file.
static const char *file_of(rk_scene *scene) {
    const char *path = rk_scene_parameter(scene, "path");
    const rk_catalog *catalog = rk_assets_catalog(scene->game->assets);
    return path != NULL ? rk_path_join(&scene->arena, catalog->folder, path)
                        : rk_project_place_of_scene(&scene->game->parts->project, scene->request.name).file;
}

static void check_scene(rk_game *game, const rk_check_desc *desc, rk_scene_request request) {
    if (request.name != NULL) {
        rk_scene *scene = rk_scene_create(game, &request, NULL);
        rk_scene_release_problems(scene, false);
        rk_scene_fill(scene, NULL);
        if (scene->is_loaded) {
            rk_frame_systems_check_services(game, scene->services);
            rk_physics_inspect(scene->sim, file_of(scene), &scene->report);
        }
        if (desc->content_hash != NULL) {
            *desc->content_hash = rk_hash_combine(*desc->content_hash, scene->content_hash);
        }
        rk_scene_destroy(scene);
    }
}

static bool needs_scripts(const rk_asset *asset) {
    return rk_asset_has_extension(asset, ".data") || rk_asset_has_extension(asset, ".prefab");
}

void rk_check_game(rk_game *game, const rk_check_desc *desc) {
    const bool has_scripts = !desc->lacks_scripts;
    const rk_project *project = &game->parts->project;
    const rk_catalog *catalog = rk_assets_catalog(game->assets);
    rk_arena arena = {0};
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const rk_asset *asset = &catalog->assets.items[i];
        if (desc->only != NULL && !rk_map_get(desc->only, asset->id, NULL)) {
            continue;
        }
        const bool is_scene = rk_asset_has_kind(asset, "scene");
        if (is_scene && has_scripts) {
            check_scene(game, desc, rk_request_for_document(&arena, asset->path));
        } else if (!is_scene && (has_scripts || !needs_scripts(asset))) {
            rk_stage_check_asset(game->assets, asset, game->report);
        }
    }
    if (has_scripts) {
        check_scene(game, desc, project->start_scene);
        check_scene(game, desc, project->play_scene);
    }
    rk_arena_free(&arena);
}
