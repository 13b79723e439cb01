// The one list of built-in models. Each adds itself as a plugin would, and may use those before it.
#include "editor/features.h"

#include "editor/core/console.h"
#include "editor/core/history.h"
#include "editor/dock/dock.h"
#include "editor/documents/documents.h"
#include "editor/documents/recovery.h"
#include "editor/settings/user_settings.h"
#include "editor/shell/editing.h"

rk_editor *rk_editor_open(const rk_editor_desc *desc, rk_error *err) {
    rk_editor *editor = rk_editor_create(desc, err);
    if (editor == NULL) {
        return NULL;
    }
    rk_editor_add_console(editor);
    rk_editor_add_user_settings(editor);
    rk_editor_add_dock(editor);
    rk_editor_add_editing_commands(editor);
    rk_editor_add_history(editor);
    rk_editor_add_documents(editor);
    rk_editor_add_recovery(editor);
    return editor;
}
