// What the maker is asked before work could be lost.
#include "editor/core/editor.h"
#include "editor/documents/documents.h"
#include "editor/documents/recovery.h"
#include "editor/hub/projects.h"
#include "editor/shell/editing.h"
#include "editor/shell/shell.h"
#include "editor/widgets/dialogs.h"

static const char *const saving_answers[] = {"Cancel", "Discard", "Save", NULL};

static void on_close_answered(rk_editor *editor, const char *answer, GObject *dialog) {
    rk_document *document = rk_editor_find_document(editor, g_object_get_data(dialog, "rk-path"));
    if (document != NULL &&
        (strcmp(answer, "Discard") == 0 || (strcmp(answer, "Save") == 0 && rk_editor_save(document)))) {
        rk_document_close(document);
    }
}

void rk_shell_close_document(rk_document *document) {
    if (!rk_document_has_unsaved_edits(document)) {
        rk_document_close(document);
        return;
    }
    GtkWidget *dialog = rk_ask(rk_editor_window(document->editor), "Save the edits?", document->path, saving_answers,
                               G_CALLBACK(on_close_answered), document->editor);
    g_object_set_data_full(G_OBJECT(dialog), "rk-path", g_strdup(document->path), g_free);
}

static void on_leave_answered(rk_shell *shell, const char *answer) {
    shell->is_asking = false;
    if (strcmp(answer, "Cancel") == 0 || (strcmp(answer, "Save") == 0 && !rk_editor_save_all(shell->editor))) {
        return;
    }
    const char *folder = rk_editor_folder(shell->editor);
    if (shell->leaving == RK_LEAVE_TO_QUIT) {
        rk_app_quit(shell->app);
    } else if (shell->leaving == RK_LEAVE_TO_HUB) {
        rk_app_go_to(shell->app, NULL, false);
    } else {
        rk_projects_trust(RK_EDITOR_SERVICE(shell->editor, rk_user_settings), folder);
        rk_app_go_to(shell->app, folder, true);
    }
}

void rk_shell_leave(rk_editor *editor, rk_leaving leaving) {
    rk_shell *shell = RK_EDITOR_SERVICE(editor, rk_shell);
    if (shell->is_asking) {
        return;
    }
    g_autoptr(GString) losses = g_string_new(NULL);
    const rk_document *document = NULL;
    for (size_t i = 0; (document = rk_editor_document_at(editor, i)) != NULL; i++) {
        if (rk_document_has_unsaved_edits(document)) {
            g_string_append_printf(losses, "%s has unsaved edits.\n", document->path);
        }
    }
    const bool has_edits = losses->len > 0;
    rk_arena arena = {0};
    for (const char *const *objection = rk_editor_objections(editor, &arena); *objection != NULL; objection++) {
        g_string_append_printf(losses, "%s\n", *objection);
    }
    rk_arena_free(&arena);
    shell->leaving = leaving;
    shell->is_asking = true;
    if (losses->len == 0) {
        on_leave_answered(shell, "Close");
        return;
    }
    rk_ask(shell->window, "Close the project?", g_strchomp(losses->str),
           has_edits ? saving_answers : (const char *[]){"Cancel", "Close", NULL}, G_CALLBACK(on_leave_answered),
           shell);
}

static void on_save_failed(void *user, const rk_save_failed *event, rk_delivery *delivery) {
    (void)delivery;
    g_autofree char *body = g_strdup_printf("%s is as it was, and your edits are still here.\n\n%s",
                                            event->document->path, event->problem->message);
    rk_ask(rk_editor_window(user), "Not saved", body, (const char *[]){"OK", NULL}, NULL, NULL);
}

static void on_recovery_answered(rk_editor *editor, const char *answer) {
    if (strcmp(answer, "Recover") == 0) {
        rk_recovery_accept(editor);
    } else if (strcmp(answer, "Discard") == 0) {
        rk_recovery_decline(editor);
    }
}

static void trust(rk_editor *editor) {
    rk_shell_leave(editor, RK_LEAVE_TO_TRUST);
}

void rk_shell_greet(const rk_shell *shell) {
    rk_editor *editor = shell->editor;
    RK_WIDGET_SUBSCRIBE(shell->window, editor, rk_save_failed, on_save_failed, editor);
    if (!editor->desc.is_trusted) {
        GtkWidget *banner =
            rk_banner_add(shell->banners, "This project is not trusted, so its scripts and plugins do not run.");
        rk_box_add(banner, rk_button_new("Trust and Reopen", G_CALLBACK(trust), editor));
    }
    g_autoptr(GString) body = g_string_new("The editor ended before these were saved:\n");
    size_t count = 0;
    for (; rk_recovery_offer_at(editor, count) != NULL; count++) {
        g_string_append_printf(body, "\n%s", rk_recovery_offer_at(editor, count));
    }
    if (count > 0) {
        rk_ask(shell->window, "Recover unsaved edits?", body->str,
               (const char *[]){"Later", "Discard", "Recover", NULL}, G_CALLBACK(on_recovery_answered), editor);
    }
}
