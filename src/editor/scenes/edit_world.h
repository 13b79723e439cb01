#pragma once
#include <retick/editor/scenes.h>
#include <retick/world.h>

// The active scene or prefab, in the edit game. It follows each change at once. With no document it is empty.

void rk_editor_add_edit_world(rk_editor *editor);

/// Never NULL. It is another after `rk_edit_world_changed` with `is_new`, and so are all its entities.
rk_world *rk_edit_world(const rk_editor *editor);
/// The zero id if the active document has no such entity.
rk_entity rk_edit_world_entity(const rk_editor *editor, rk_handle handle);
/// 0 for one that the document does not have, such as what a map's object has spawned.
rk_handle rk_edit_world_handle(const rk_editor *editor, rk_entity entity);

/// Switches the edit game between Edit and Preview mode. Leaving Preview loads the document again.
void rk_edit_world_set_preview(rk_editor *editor, bool is_on);
bool rk_edit_world_is_previewing(const rk_editor *editor);

/// It would be drawn otherwise now.
RK_EVENT(rk_edit_world_changed, { bool is_new; });
