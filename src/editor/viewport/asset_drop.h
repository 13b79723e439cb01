#pragma once
#include "base/os/file.h"
#include <retick/editor/scenes.h>
#include <retick/math.h>

// A drag of assets is a plain string, with a path on each line. A path starts from the assets folder or from the
// project, or is absolute, or is a file:// address.

/// Appends them: from the assets folder if they lie in it, and otherwise absolute.
void rk_dropped_paths(const rk_editor *editor, const char *lines, rk_arena *arena, rk_strings *paths);

/// Explained in docs/diagnostics/editor.md.
enum { RK_CODE_NOT_PLACEABLE = 2350 };

/// `path` starts from the assets folder.
bool rk_asset_is_placeable(const rk_editor *editor, const char *path);
/// Makes an instance, a sprite, an animated one or a tile map of each, last among the children of `parent` and at
/// `position` in the world, and selects them. It is one step, and does all or nothing.
bool rk_drop_assets(rk_document *document, const char *lines, rk_handle parent, rk_vec2 position, rk_error *err);
