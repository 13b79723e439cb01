#include "editor/plugins/plugins_view.h"

void rk_editor_add_plugins_panel(rk_editor *editor) {
    (void)editor;
}
