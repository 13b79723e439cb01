#pragma once
#include <retick/editor/editor.h>

void rk_editor_add_map_editing(rk_editor *editor);
void rk_editor_add_map_commands(rk_editor *editor);
void rk_editor_add_map_views(rk_editor *editor);
