#pragma once
#include <retick/editor/viewport.h>

// The tools that select, move, rotate and scale. They pass over what is locked or hidden, and what has no place.

void rk_editor_add_transform_tools(rk_editor *editor);

/// For a drag of the selection that starts on an entity, whichever tool is in use.
void rk_transform_begin_move(rk_editor *editor);
/// Follows the viewport's pointer.
void rk_transform_drag(rk_editor *editor);
/// Moves the selection by whole pixels, or by steps of the grid. False if nothing can be moved.
bool rk_transform_nudge(rk_editor *editor, rk_vec2 direction, bool by_grid);
