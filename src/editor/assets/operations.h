#pragma once
#include "assets/graph.h"
#include <jansson.h>
#include <retick/editor/editor.h>

// What the maker can do to assets. Each is one step that can be undone, and does all or nothing. Paths start from the
// assets folder, which itself is "". They are of files or folders, and a file's meta goes where it goes.

bool rk_assets_move(rk_editor *editor, rk_path_list paths, const char *folder, rk_error *err);
/// A file keeps its ending, whether or not `name` has it.
bool rk_asset_rename(rk_editor *editor, const char *path, const char *name, rk_error *err);
/// Moves them to the trash. Unless `is_forced`, it refuses to leave a reference that leads nowhere.
bool rk_assets_delete(rk_editor *editor, rk_path_list paths, bool is_forced, rk_error *err);
/// Makes each reference to `path`, which may be missing or a guid, lead to `other`.
bool rk_asset_replace_uses(rk_editor *editor, const char *path, const char *other, rk_error *err);
/// That, and then deletes `path`.
bool rk_asset_merge(rk_editor *editor, const char *path, const char *other, rk_error *err);
bool rk_assets_new_folder(rk_editor *editor, const char *folder, const char *name, rk_error *err);
/// Takes `value`, or removes the import setting for NULL. An asset with no meta gets one.
bool rk_asset_set_setting(rk_editor *editor, const char *path, const char *key, json_t *value, rk_error *err);

/// Appends the other files that name any of them, on disk or in unsaved edits. The project's own start with "../".
void rk_assets_list_users(rk_editor *editor, rk_path_list paths, rk_arena *arena, rk_strings *users);
/// Where `user` first names `path` or something in it, with its file from the project.
rk_place rk_asset_place_of_use(rk_editor *editor, const char *user, const char *path, rk_arena *arena);

// importing.c. What these make is selected.

/// Copies files or folders, by their absolute paths. A map or a tileset brings the files that it names.
bool rk_assets_import(rk_editor *editor, rk_path_list files, const char *folder, rk_error *err);
bool rk_assets_duplicate(rk_editor *editor, rk_path_list paths, rk_error *err);
/// Moves what lies among the assets already, and imports the rest. `lines` is as in "editor/viewport/asset_drop.h".
bool rk_assets_take_drop(rk_editor *editor, const char *lines, const char *folder, rk_error *err);
/// Writes a new file, and selects nothing.
bool rk_asset_add(rk_editor *editor, const char *path, const char *text, rk_error *err);
/// `wanted`, or with a number if that is taken.
const char *rk_free_asset_path(rk_editor *editor, const char *wanted, rk_arena *arena);

/// The folder that holds it.
const char *rk_asset_folder(const char *path, rk_arena *arena);
