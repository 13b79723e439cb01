#include "runtime/scene_instance.h"

#include "base/hash.h"
#include "base/os/path.h"
#include "ecs/world.h"
#include "runtime/codes.h"
#include "runtime/game.h"
#include "runtime/node.h"
#include "runtime/options.h"
#include "runtime/scene.h"
#include "runtime/services.h"
#include <retick/timers.h>

/// More than this many from one load say nothing new, and each takes two kilobytes to hold.
#define MOST_HELD_PROBLEMS 10000

static void receive_problem(void *user, const rk_error *problem) {
    rk_scene *scene = user;
    if (!scene->holds_problems) {
        rk_report_add(scene->game->report, problem);
    } else if (scene->held_problems.count < MOST_HELD_PROBLEMS) {
        rk_array_push(&scene->held_problems, *problem);
    } else if (problem->severity == RK_SEVERITY_ERROR) {
        scene->held_problems.items[MOST_HELD_PROBLEMS - 1] = *problem;
    }
}

void rk_scene_release_problems(rk_scene *scene, bool as_warnings) {
    for (size_t i = 0; i < scene->held_problems.count; i++) {
        rk_error *problem = &scene->held_problems.items[i];
        problem->severity = as_warnings ? RK_SEVERITY_WARNING : problem->severity;
        rk_report_add(scene->game->report, problem);
    }
    rk_array_free(&scene->held_problems);
    scene->holds_problems = false;
}

rk_scene_request rk_scene_request_copy(rk_arena *arena, const rk_scene_request *request) {
    size_t count = 0;
    while (request->parameters != NULL && request->parameters[count] != NULL) {
        count++;
    }
    const char **parameters = RK_ARENA_NEW(arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        parameters[i] = rk_arena_string(arena, request->parameters[i]);
    }
    return (rk_scene_request){rk_arena_string(arena, request->name != NULL ? request->name : ""), parameters,
                              request->fade_seconds};
}

void rk_scene_tell_of_correction(rk_scene *scene, bool has_run) {
    if (scene->around_correction != NULL) {
        scene->around_correction(scene->around_tick_user, rk_scene_world(scene), has_run);
    }
}

uint64_t rk_scene_request_hash(const rk_scene_request *request) {
    return rk_hash_strings(rk_hash_name(request->name), request->parameters);
}

static bool find_desc(rk_scene *scene) {
    const rk_builder *parts = scene->game->parts;
    rk_nearest nearest = {.wanted = scene->request.name};
    for (size_t i = parts->scenes.count; i-- > 0;) {
        if (strcmp(parts->scenes.items[i].name, scene->request.name) == 0) {
            scene->desc = parts->scenes.items[i];
            return true;
        }
        rk_nearest_offer(&nearest, parts->scenes.items[i].name);
    }
    const rk_phrase remedy =
        rk_suggest(nearest.best, "add it with rk_builder_add_scene, or name a .scene file in full");
    return rk_report_error(&scene->report, RK_CODE_NO_SUCH_SCENE,
                           rk_project_place_of_scene(&parts->project, scene->request.name),
                           "there is no scene named \"%s\"; %s", scene->request.name, remedy.text);
}

static bool create_sim(rk_scene *scene) {
    rk_error err;
    const rk_sim_desc desc = rk_session_sim_desc(scene->game);
    scene->sim = rk_sim_create(&desc, &err);
    if (scene->sim == NULL) {
        rk_builder_locate_problem(scene->game->parts, &err);
        return rk_report_add(&scene->report, &err);
    }
    scene->services = rk_services_create_scope(scene->game->services);
    rk_services_provide(scene->services, "rk_scene", scene);
    rk_services_provide(scene->services, "rk_world", rk_sim_world(scene->sim));
    return true;
}

/// A hook that fails without a word would otherwise look as if nothing had been asked for.
static bool fail_in_hook(rk_scene *scene, const char *hook_name) {
    if (scene->report.error_count == 0 && !rk_scene_is_cancelled(scene)) {
        rk_report_error(&scene->report, RK_CODE_SCENE_HOOK_FAILED, (rk_place){0},
                        "the `%s` of scene \"%s\" returned false; have it say why with rk_report_error", hook_name,
                        scene->request.name);
    }
    return false;
}

static bool run_hook(rk_scene *scene, bool (*hook)(rk_scene *scene, rk_report *report), const char *hook_name) {
    return hook == NULL || hook(scene, &scene->report) || fail_in_hook(scene, hook_name);
}

rk_scene *rk_scene_create(rk_game *game, const rk_scene_request *request, const rk_keyframe *stand_in) {
    rk_scene *scene = RK_NEW(rk_scene, 1);
    scene->game = game;
    scene->stand_in = stand_in;
    scene->report = (rk_report){.receive = receive_problem, .user = scene};
    scene->holds_problems = true;
    scene->request = rk_scene_request_copy(&scene->arena, request);
    if ((stand_in != NULL || find_desc(scene)) && create_sim(scene)) {
        scene->state = rk_arena_alloc(&scene->arena, 1, scene->desc.state_size);
        scene->is_initialised = run_hook(scene, scene->desc.initialise, "initialise");
    }
    return scene;
}

static bool fill_world(rk_scene *scene) {
    const rk_game *game = scene->game;
    if (scene->stand_in != NULL) {
        return rk_sim_load(scene->sim, scene->stand_in->snapshot, scene->stand_in->size, game->timeline.tape->path,
                           &scene->report);
    }
    return run_hook(scene, scene->desc.load, "load") && !rk_scene_is_cancelled(scene) &&
           rk_options_apply_to_world(game->options, rk_scene_world(scene), rk_assets_catalog(game->assets),
                                     &scene->report);
}

void rk_scene_cover(rk_scene *scene, uint64_t hash) {
    scene->content_hash = rk_hash_combine(scene->content_hash, hash);
}

static void cover_the_rest(rk_scene *scene) {
    const rk_game *game = scene->game;
    const rk_project *project = &game->parts->project;
    rk_scene_cover(scene, rk_hash_strings(game->parts->source_hash, rk_options_of_simulation(game->options, NULL)));
    for (uint32_t i = 0; i < project->action_count; i++) {
        rk_scene_cover(scene, project->actions[i].axis_steps);
    }
    rk_scene_cover(scene, scene->resident.hash + project->shipment.left_out_hash);
    scene->first_state_hash = rk_world_hash(rk_scene_world(scene));
    rk_scene_cover(scene, scene->first_state_hash);
}

static bool load_resident(rk_scene *scene) {
    if (scene->forgives) {
        rk_resident_load_what_can_be(&scene->resident, scene->game->assets, &scene->report);
        return true;
    }
    return rk_resident_load(&scene->resident, scene->game->assets, &scene->report);
}

void rk_scene_fill(rk_scene *scene, const rk_work *work) {
    const rk_builder *parts = scene->game->parts;
    scene->work = work;
    bool ok = scene->is_initialised && load_resident(scene);
    if (ok) {
        rk_sim_set_resident(scene->sim, &scene->resident.resident);
        ok = fill_world(scene) || scene->forgives;
        // Before the listeners too, for which places count. The first tick or frame reports a circle.
        rk_world_update_hierarchy(rk_scene_world(scene), NULL);
    }
    for (size_t i = 0; ok && i < parts->listeners.count; i++) {
        const rk_scene_listener *listener = &parts->listeners.items[i];
        ok = !rk_scene_is_cancelled(scene) &&
             (listener->prepare == NULL || listener->prepare(listener->user, scene, &scene->report) ||
              fail_in_hook(scene, "prepare") || scene->forgives);
    }
    if (ok) {
        rk_world_update_hierarchy(rk_scene_world(scene), NULL);
        cover_the_rest(scene);
        rk_scene_set_progress(scene, 1);
    }
    scene->work = NULL;
    scene->is_loaded = ok;
}

void rk_scene_destroy(rk_scene *scene) {
    if (scene == NULL) {
        return;
    }
    // Its background work first, since that may still be using whatever `unload` frees.
    rk_tasks_drop_owner(scene->game->tasks, scene);
    if (scene->is_initialised && scene->desc.unload != NULL) {
        scene->desc.unload(scene);
    }
    rk_events_drop_owner(scene->game->events, scene);
    rk_timers_drop_owner(scene->game->timers, scene);
    rk_services_destroy(scene->services);
    rk_sim_destroy(scene->sim);
    rk_resident_free(&scene->resident);
    for (size_t i = 0; i < scene->held_assets.count; i++) {
        rk_asset_release(scene->held_assets.items[i]);
    }
    rk_array_free(&scene->held_assets);
    rk_array_free(&scene->world_events.waiting);
    rk_array_free(&scene->held_problems);
    rk_arena_free(&scene->arena);
    free(scene);
}

const char *rk_scene_name(const rk_scene *scene) {
    return scene->request.name;
}

const char *rk_scene_parameter(const rk_scene *scene, const char *key) {
    const size_t length = strlen(key);
    const char *value = NULL;
    for (const char *const *parameter = scene->request.parameters; *parameter != NULL; parameter++) {
        if (strncmp(*parameter, key, length) == 0 && (*parameter)[length] == '=') {
            value = *parameter + length + 1;
        }
    }
    return value;
}

void rk_scene_check_parameters(const rk_scene *scene, const char *const *keys, rk_report *report) {
    rk_arena arena = {0};
    for (const char *const *parameter = scene->request.parameters; *parameter != NULL; parameter++) {
        rk_nearest nearest = {.wanted = rk_arena_format(&arena, "%.*s", (int)strcspn(*parameter, "="), *parameter)};
        bool is_known = false;
        for (const char *const *key = keys; *key != NULL; key++) {
            is_known |= strcmp(*key, nearest.wanted) == 0;
            rk_nearest_offer(&nearest, *key);
        }
        if (!is_known) {
            rk_report_warning(report, RK_CODE_SCENE_PARAMETER, (rk_place){0},
                              "the scene \"%s\" takes no parameter '%s', so it is ignored; %s", scene->request.name,
                              nearest.wanted, rk_suggest(nearest.best, "remove it").text);
        }
    }
    rk_arena_free(&arena);
}

rk_world *rk_scene_world(rk_scene *scene) {
    return rk_sim_world(scene->sim);
}

rk_services *rk_scene_services(rk_scene *scene) {
    return scene->services;
}

void *rk_scene_state(rk_scene *scene) {
    return scene->state;
}

void rk_scene_hold(rk_scene *scene, const rk_loaded_asset *asset) {
    rk_array_push(&scene->held_assets, asset);
}

void rk_scene_set_progress(rk_scene *scene, float progress) {
    atomic_store(&scene->progress, progress > 0 ? rk_min(progress, 1) : 0);
}

bool rk_scene_is_cancelled(const rk_scene *scene) {
    return scene->work != NULL && rk_work_is_cancelled(scene->work);
}

static char *read_from_sources(const rk_builder *parts, const char *path) {
    char *text = NULL;
    for (size_t i = parts->sources.count; text == NULL && i-- > 0;) {
        text = parts->sources.items[i].read(parts->sources.items[i].user, path);
    }
    return text;
}

static const char *find_document(rk_scene *scene, const char *path, rk_report *report) {
    const rk_catalog *catalog = rk_assets_catalog(scene->game->assets);
    // Any file will do, such as a dump, and not only one that the catalog knows as a scene.
    const char *file = rk_path_join(&scene->arena, catalog->folder, path);
    if (rk_path_kind_of(file) == RK_PATH_FILE) {
        return file;
    }
    const rk_asset *asset = rk_catalog_resolve(catalog, path, "scene", (rk_place){.file = catalog->folder}, report);
    return asset != NULL ? asset->file : NULL;
}

bool rk_scene_load_document(rk_scene *scene, const char *path, rk_report *report) {
    if (!rk_world_is_new(rk_scene_world(scene))) {
        return rk_report_error(report, RK_CODE_WORLD_NOT_EMPTY, (rk_place){.file = path},
                               "scene \"%s\" already has entities; load one document, before spawning any",
                               scene->request.name);
    }
    const rk_builder *parts = scene->game->parts;
    char *text = read_from_sources(parts, path);
    const char *file = text != NULL ? path : find_document(scene, path, report);
    const bool ok = file != NULL && rk_scene_load_text(rk_scene_world(scene), file, text,
                                                       rk_assets_catalog(scene->game->assets), report);
    free(text);
    return ok;
}

void rk_scene_first_error(const rk_scene *scene, rk_error *err) {
    for (size_t i = scene->held_problems.count; err != NULL && i-- > 0;) {
        if (scene->held_problems.items[i].severity == RK_SEVERITY_ERROR) {
            *err = scene->held_problems.items[i];
        }
    }
}
