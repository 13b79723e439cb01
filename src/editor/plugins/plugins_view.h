#pragma once
#include <retick/editor/editor.h>

void rk_editor_add_plugins_panel(rk_editor *editor);
