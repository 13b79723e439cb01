// The one list of built-in views. Panels of one side start in this order.
#include "editor/views.h"

#include "editor/shell/shell.h"

void rk_editor_add_views(rk_editor *editor) {
    rk_editor_add_shell_commands(editor);
}
