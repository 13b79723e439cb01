#pragma once
#include <retick/editor/editor.h>

void rk_editor_add_viewport_view(rk_editor *editor);
