#include "editor/commands/commands.h"
#include "editor/hierarchy/entity_commands.h"
#include "editor/hierarchy/hierarchy_view.h"
#include "editor/scenes/edits.h"
#include "editor/viewport/viewport.h"

static bool copy_selection(rk_editor *editor) {
    rk_document *document = rk_editor_edited_document(editor);
    size_t count = 0;
    const rk_handle *selected = rk_selected_entities(document, &count);
    rk_text text = {0};
    rk_error err;
    const bool ok = rk_outline_copy(document, selected, count, &text, &err) || rk_editor_tell(editor, &err);
    if (ok) {
        gdk_clipboard_set_text(gtk_widget_get_clipboard(rk_editor_window(editor)), rk_text_string(&text));
    }
    rk_array_free(&text);
    return ok;
}

static void copy(rk_editor *editor, void *user) {
    (void)user;
    if (!rk_viewport_take_edit(editor, "Ctrl+C")) {
        copy_selection(editor);
    }
}

static void cut(rk_editor *editor, void *user) {
    (void)user;
    if (!rk_viewport_take_edit(editor, "Ctrl+X") && copy_selection(editor)) {
        rk_editor_run_command(editor, "edit.delete");
    }
}

static void on_text(GObject *clipboard, GAsyncResult *result, void *user) {
    g_autoptr(GCancellable) closing = user;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (!g_cancellable_is_cancelled(closing)) {
        rk_paste_entities(g_object_get_data(G_OBJECT(closing), "rk-editor"), text != NULL ? text : "");
    }
}

static void paste(rk_editor *editor, void *closing) {
    if (rk_viewport_take_edit(editor, "Ctrl+V")) {
        return;
    }
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(rk_editor_window(editor)), closing, on_text,
                                  g_object_ref(closing));
}

static void cancel_pastes(void *closing) {
    g_cancellable_cancel(closing);
    g_object_unref(closing);
}

void rk_editor_add_entity_clipboard(rk_editor *editor) {
    // The clipboard may answer after the project has closed.
    GCancellable *closing = g_cancellable_new();
    g_object_set_data(G_OBJECT(closing), "rk-editor", editor);
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_entity_clipboard", closing, .destroy = cancel_pastes});
    const rk_editor_command_desc commands[] = {
        {"edit.cut", NULL, "Cut", cut, "Edit", 10, "Ctrl+X", .is_enabled = rk_can_cut},
        {"edit.copy", NULL, "Copy", copy, "Edit", 10, "Ctrl+C", .is_enabled = rk_can_cut},
        {"edit.paste", closing, "Paste", paste, "Edit", 10, "Ctrl+V", .is_enabled = rk_can_paste},
    };
    rk_editor_add_commands(editor, commands, RK_COUNT(commands));
}
