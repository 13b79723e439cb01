#pragma once
#include <retick/editor/editor.h>

/// Has a jump to a line of a scene or a prefab select the entity that is written there.
void rk_editor_add_entity_lines(rk_editor *editor);
