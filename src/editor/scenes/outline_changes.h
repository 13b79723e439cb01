#pragma once
#include "editor/scenes/expansion.h"

/// A zeroed one is empty.
typedef struct rk_outline_changes {
    RK_ARRAY(rk_outline_change) list;
    rk_arena arena;
} rk_outline_changes;

void rk_outline_compare(const rk_expansion *before, const rk_expansion *after, rk_outline_changes *changes);
/// Brings a scene's expansion up to `root` in place, if no more than entities' values differ. Otherwise it returns
/// false, and has changed nothing.
bool rk_outline_patch(rk_expansion *expansion, json_t *root, rk_outline_changes *changes);
void rk_outline_changes_free(rk_outline_changes *changes);
