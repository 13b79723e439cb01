#pragma once
#include "assets/targets.h"
#include <retick/editor/undo.h>

// Changes of the project's files as steps of its history. Each does all or nothing, and none destroys a file: what
// goes is moved to the trash. Paths start from the assets folder, so the project's own files start with "../".

typedef enum rk_file_step_kind {
    RK_FILES_MOVE,    ///< References and open documents follow.
    RK_FILES_SWAP,    ///< Files move into the trash or out of it, and nothing follows.
    RK_FILES_REPOINT, ///< Only references change.
} rk_file_step_kind;

void rk_editor_add_file_steps(rk_editor *editor);
/// Takes `changes`, which are made in their order.
bool rk_file_step(rk_editor *editor, const char *label, rk_file_step_kind kind, rk_path_changes *changes,
                  rk_error *err);

/// A folder that is not there yet, in the trash.
const char *rk_new_trash_folder(rk_arena *arena);
/// The path to open.
const char *rk_asset_file(const rk_editor *editor, const char *path, rk_arena *arena);
/// As documents have it.
const char *rk_project_path(const char *path, rk_arena *arena);
/// Whether `path` is `outer`, or lies in it.
bool rk_file_is_within(const char *path, const char *outer);

/// After each step, and each undoing of one. `moves` is empty unless it is of RK_FILES_MOVE.
RK_EVENT(rk_files_rearranged, { const rk_path_changes *moves; });
