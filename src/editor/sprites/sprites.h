#pragma once
#include <retick/editor/editor.h>

void rk_editor_add_sprite_editing(rk_editor *editor);
void rk_editor_add_sprite_views(rk_editor *editor);
