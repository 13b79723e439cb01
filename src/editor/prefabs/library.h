#pragma once
#include "assets/catalog.h"
#include <retick/editor/editor.h>

// The prefabs that instances are made of: as their open documents have them, saved or not, and else as on disk.

void rk_editor_add_prefab_library(rk_editor *editor);
/// NULL if it cannot be read, or contains itself. It lasts until `rk_prefab_library_emptied` has been delivered.
const struct rk_expansion *rk_prefab_library_find(rk_editor *editor, const rk_asset *asset);
/// The asset's id, for a path from the project's folder.
uint64_t rk_prefab_library_id(const char *path);

/// A prefab has changed, or with `concerns_all` the types or the catalog.
RK_EVENT(rk_prefab_library_emptied, { bool concerns_all; });
