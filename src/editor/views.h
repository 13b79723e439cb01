#pragma once
#include <retick/editor/editor.h>

/// Adds the panels and other views of all built-in features. The window is there, but still empty.
void rk_editor_add_views(rk_editor *editor);
