#include "editor/shell/editing.h"

#include "editor/commands/commands.h"
#include "editor/core/console.h"
#include "editor/core/editor.h"
#include "editor/core/history.h"
#include "editor/documents/documents.h"

bool rk_editor_show_document(rk_editor *editor, const char *path) {
    rk_error err;
    rk_document *document = rk_editor_open_document(editor, path, &err);
    if (document == NULL) {
        return rk_editor_tell(editor, &err);
    }
    rk_document_activate(document);
    return true;
}

bool rk_editor_save(rk_document *document) {
    rk_error err;
    if (rk_document_save(document, &err)) {
        return true;
    }
    rk_console_add_problem(document->editor, NULL, &err);
    RK_PUBLISH(document->editor->events, rk_save_failed, &(rk_save_failed){document, &err});
    return false;
}

bool rk_editor_save_all(rk_editor *editor) {
    bool ok = true;
    rk_document *document = NULL;
    for (size_t i = 0; (document = rk_editor_document_at(editor, i)) != NULL; i++) {
        ok &= !rk_document_has_unsaved_edits(document) || rk_editor_save(document);
    }
    return ok;
}

/// Those with no tab of their own, such as game.json, go with the active one.
static void save(rk_editor *editor, void *user) {
    (void)user;
    rk_document *document = NULL;
    for (size_t i = 0; (document = rk_editor_document_at(editor, i)) != NULL; i++) {
        if (document == rk_editor_active_document(editor) ||
            (document->kind == RK_DOCUMENT_OTHER && rk_document_has_unsaved_edits(document))) {
            rk_editor_save(document);
        }
    }
}

static void save_all(rk_editor *editor, void *user) {
    (void)user;
    rk_editor_save_all(editor);
}

static bool has_document(rk_editor *editor, void *user) {
    (void)user;
    return rk_editor_document_at(editor, 0) != NULL;
}

static bool has_active_document(rk_editor *editor, void *user) {
    (void)user;
    return rk_editor_active_document(editor) != NULL;
}

static void activate_next(rk_editor *editor, void *user) {
    (void)user;
    size_t count = 0;
    size_t index = 0;
    for (; rk_editor_document_at(editor, count) != NULL; count++) {
        index = rk_editor_document_at(editor, count) == rk_editor_active_document(editor) ? count : index;
    }
    for (size_t i = 1; i < count; i++) {
        rk_document *next = rk_editor_document_at(editor, (index + i) % count);
        if (next->kind != RK_DOCUMENT_OTHER) {
            rk_document_activate(next);
            return;
        }
    }
}

/// The step that undoing, or redoing, would go over. NULL if there is none.
static const rk_undo_step *next_step(const rk_editor *editor, bool is_redo) {
    const rk_undo_history *history = RK_EDITOR_SERVICE(editor, rk_undo_history);
    const size_t index = history->done_count - !is_redo;
    return index < history->steps.count ? &history->steps.items[index] : NULL;
}

typedef struct direction {
    bool is_redo;
    char title[96];
} direction;

static void step(rk_editor *editor, void *user) {
    const direction *way = user;
    (way->is_redo ? rk_editor_redo : rk_editor_undo)(editor);
}

static bool can_step(rk_editor *editor, void *user) {
    const direction *way = user;
    return next_step(editor, way->is_redo) != NULL;
}

static const char *step_title(rk_editor *editor, void *user) {
    direction *way = user;
    const rk_undo_step *next = next_step(editor, way->is_redo);
    (void)snprintf(way->title, sizeof way->title, "%s%s%s", way->is_redo ? "Redo" : "Undo", next != NULL ? " " : "",
                   next != NULL ? next->label : "");
    return way->title;
}

void rk_editor_add_editing_commands(rk_editor *editor) {
    direction *ways = RK_ARENA_NEW(&editor->arena, direction, 2);
    ways[1].is_redo = true;
    const rk_editor_command_desc commands[] = {
        {"file.save", NULL, "Save", save, "File", 10, "Ctrl+S", "document-save-symbolic", .is_enabled = has_document},
        {"file.save_all", NULL, "Save All", save_all, "File", 10, "Ctrl+Shift+S", .is_enabled = has_document},
        {"file.next", NULL, "Next Scene", activate_next, "File", 20, "Ctrl+Tab", .is_enabled = has_active_document},
        {"edit.undo", &ways[0], "Undo", step, "Edit", 0, "Ctrl+Z", "edit-undo-symbolic", .is_in_app_bar = true,
         .is_enabled = can_step, .title_now = step_title},
        {"edit.redo", &ways[1], "Redo", step, "Edit", 0, "Ctrl+Shift+Z Ctrl+Y", "edit-redo-symbolic",
         .is_in_app_bar = true, .is_enabled = can_step, .title_now = step_title},
    };
    rk_editor_add_commands(editor, commands, RK_COUNT(commands));
}
