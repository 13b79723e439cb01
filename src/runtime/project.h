#pragma once
#include "assets/catalog.h"
#include "input/bindings.h"
#include "runtime/outside_code.h"
#include "runtime/shipment.h"
#include <retick/scene.h>

/// The newest game.json that this engine reads.
#define RK_PROJECT_FORMAT 1
/// How many players game.json can give keys.
#define RK_MAX_KEYBOARD_PLAYERS 8

/// The keys at the top of game.json that are not options. Ends with NULL.
extern const char *const rk_project_keys[];
extern const rk_node_codes rk_project_codes;

/// A game's folder: its name, scenes, actions and assets. docs/projects.md describes game.json.
typedef struct rk_project {
    const char *folder;
    const char *file; ///< Its game.json.
    const char *name;
    rk_scene_request start_scene;
    rk_scene_request play_scene; ///< With no name if it has none.
    rk_place start_place, play_place;
    rk_json_document document; ///< All of game.json. Its options and unknown keys are left to `rk_options_create`.
    rk_outside_code code;      ///< What it is built from beside its scripts.
    rk_code_entries exported_assets, exported_folders; ///< What an export takes though nothing names it.
    rk_code_entry exported_icon;
    rk_shipment shipment;

    rk_action_desc actions[RK_MAX_ACTIONS]; ///< Sorted bytewise by name. An action's number is its position.
    rk_binding bindings[RK_MAX_KEYBOARD_PLAYERS][RK_MAX_ACTIONS];
    uint32_t action_count;

    rk_catalog catalog;
    rk_arena arena;
} rk_project;

/// `path` is a project's folder or its game.json. Reports every problem. After any error it returns false and leaves
/// `project` zeroed.
bool rk_project_load(rk_project *project, const char *path, rk_report *report);
/// The same as if its game.json set nothing, whatever is wrong with that or with its metas.
bool rk_project_load_blank(rk_project *project, const char *path, rk_report *report);
void rk_project_free(rk_project *project);

/// Whether `text` is taken for a named scene rather than for a document's path or guid.
bool rk_is_scene_name(const char *text);
/// Where game.json asks for the scene of that name. Zero if it does not.
rk_place rk_project_place_of_scene(const rk_project *project, const char *name);
/// The request for the scene document at `path`. `arena` owns its strings.
rk_scene_request rk_request_for_document(rk_arena *arena, const char *path);
/// Returns the folder of the project that `path` names, without reading it, or NULL if there is none.
const char *rk_project_locate(rk_arena *arena, const char *path, rk_error *err);
/// Where a running game may leave files: `.retick` in the project, or the user's cache. NULL if neither can be made.
const char *rk_project_cache_folder(rk_arena *arena, const rk_project *project);
