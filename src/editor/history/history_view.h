#pragma once
#include <retick/editor/editor.h>

void rk_editor_add_history_view(rk_editor *editor);
