#pragma once
#include <retick/editor/editor.h>

void rk_editor_add_asset_browser(rk_editor *editor);
void rk_editor_add_asset_browser_views(rk_editor *editor);
