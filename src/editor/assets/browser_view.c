#include "editor/assets/browser.h"

void rk_editor_add_asset_browser_views(rk_editor *editor) {
    (void)editor;
}
