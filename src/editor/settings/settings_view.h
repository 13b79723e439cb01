#pragma once
#include <retick/editor/editor.h>

/// The Settings dialog, and the commands for themes.
void rk_editor_add_settings_view(rk_editor *editor);
