#pragma once
#include "assets/catalog.h"
#include "assets/problems.h"
#include "ecs/registry.h"
#include <retick/editor/editor.h>
#include <retick/game.h>
#include <retick/options.h>

// The project's code, and the game that is made of it for editing. That game runs on the UI thread, never ticks, is
// silent, and knows nothing of the user's saves, profile or options. There always is one: of the engine alone until
// a build has succeeded. Whatever these return lasts until `rk_edit_game_replaced` has been delivered.

/// The scene that the edit game is always in. Its `load` publishes `rk_edit_scene_loading`.
#define RK_EDIT_SCENE "rk_edit"

typedef enum rk_code_state {
    RK_CODE_IS_UNTRUSTED, ///< Nothing of the project's is compiled or run.
    RK_CODE_IS_BUILDING,  ///< Or is about to be.
    RK_CODE_IS_BUILT,
    RK_CODE_IS_BROKEN, ///< The last build failed, so the edit game is an earlier one.
} rk_code_state;

bool rk_editor_add_edit_game(rk_editor *editor, rk_error *err);

/// Its `rk_screen` loads images and is not watched: whoever shows it runs its frames.
rk_game *rk_editor_game(const rk_editor *editor);
const rk_options *rk_editor_game_options(const rk_editor *editor);
/// Components, tags, resources and views, sorted by name.
const rk_registry *rk_editor_types(const rk_editor *editor);
/// Of any role, data types too. NULL if there is none.
const rk_type *rk_editor_find_type(const rk_editor *editor, const char *name);
/// It also ends with `rk_catalog_changed`.
const rk_catalog *rk_editor_catalog(const rk_editor *editor);
/// For whoever has just made, moved or removed an asset, and cannot wait for that to be noticed.
void rk_editor_scan_assets(rk_editor *editor);
/// The same after files have been moved and the `written` ones rewritten, by their paths from `assets/`. The edit game
/// takes them in at once. Then `follow` brings the documents up to date, and until it returns every problem is excused.
void rk_editor_rearrange_assets(rk_editor *editor, const rk_strings *written, void (*follow)(void *user), void *user);

rk_code_state rk_editor_code_state(const rk_editor *editor);
/// Those of the last build, warnings too.
const rk_problems *rk_editor_build_problems(const rk_editor *editor);
/// Builds again, whether or not anything has changed.
void rk_editor_build(rk_editor *editor);
/// Lets the project's code be built and run from now on.
void rk_editor_trust(rk_editor *editor);
/// True for a problem that may only come of the project's types not being known yet, and so is not worth saying.
bool rk_editor_excuses(const rk_editor *editor, const rk_error *problem);

/// Starts the edit scene afresh, at once.
void rk_editor_load_edit_scene(rk_editor *editor);

RK_EVENT(rk_code_state_changed, { rk_code_state state; });
/// The edit game is still the old one.
RK_EVENT(rk_edit_game_replacing, { rk_game *game; });
/// `previous`, with its types and code, ends right afterwards. Outlines, and then the edit world, have followed before
/// handlers of priority 0 run.
RK_EVENT(rk_edit_game_replaced, { rk_game *game, *previous; });
RK_EVENT(rk_catalog_changed, { char unused; });
/// The edit game has read an asset again. `path` starts from `assets/`.
RK_EVENT(rk_edit_asset_reloaded, { const char *path; });
/// For the edit world, which fills `world`.
RK_EVENT(rk_edit_scene_loading, { rk_world *world; });
