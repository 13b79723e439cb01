#include "editor/shell/editing.h"

#include "base/os/file.h"
#include "editor/core/editor.h"
#include "editor/documents/documents.h"
#include "editor/settings/state_file.h"

#define STATE_FILE "documents.json"

typedef struct rk_open_documents {
    rk_editor *editor;
    json_t *noted;
} rk_open_documents;

static uint32_t note_documents(void *instance) {
    rk_open_documents *notes = instance;
    const rk_document *active = rk_editor_active_document(notes->editor);
    json_t *paths = json_array();
    const rk_document *document = NULL;
    for (size_t i = 0; (document = rk_editor_document_at(notes->editor, i)) != NULL; i++) {
        if (document->kind != RK_DOCUMENT_OTHER) {
            json_array_append_new(paths, json_string(document->path));
        }
    }
    json_t *now = json_pack("{s:o, s:o*}", "open", paths, "active", json_string(active != NULL ? active->path : NULL));
    if (!json_equal(now, notes->noted)) {
        rk_arena arena = {0};
        json_decref(notes->noted);
        notes->noted = json_copy(now);
        rk_state_file_write(rk_editor_state_file(notes->editor, &arena, STATE_FILE), now, NULL);
        rk_arena_free(&arena);
    }
    json_decref(now);
    return RK_POLL_IDLE;
}

static void on_closing(void *user, const rk_editor_closing *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    note_documents(user);
}

static void destroy_notes(void *instance) {
    rk_open_documents *notes = instance;
    json_decref(notes->noted);
    free(notes);
}

/// Returns NULL, quietly, for one that has gone.
static rk_document *reopen(rk_editor *editor, const char *path, rk_arena *arena) {
    if (path == NULL || rk_path_kind_of(rk_editor_file(editor, arena, path)) != RK_PATH_FILE) {
        return NULL;
    }
    rk_error err;
    rk_document *document = rk_editor_open_document(editor, path, &err);
    if (document == NULL) {
        rk_editor_tell(editor, &err);
    }
    return document;
}

static const char *start_scene(const rk_editor *editor, rk_arena *arena) {
    json_t *game = NULL;
    rk_text text = {0};
    if (rk_read_text_file(rk_editor_file(editor, arena, "game.json"), &text, NULL)) {
        game = json_loads(rk_text_string(&text), 0, NULL);
    }
    const char *name = json_string_value(json_object_get(game, "start_scene"));
    const bool is_document = name != NULL && rk_ends_with_ignoring_case(name, ".scene");
    const char *path = is_document ? rk_arena_format(arena, "assets/%s", name) : NULL;
    json_decref(game);
    rk_array_free(&text);
    return path;
}

void rk_editor_restore_documents(rk_editor *editor) {
    rk_arena arena = {0};
    json_t *state = rk_state_file_read(rk_editor_state_file(editor, &arena, STATE_FILE));
    const json_t *paths = json_object_get(state, "open");
    const char *wanted = json_string_value(json_object_get(state, "active"));
    rk_document *active = NULL;
    for (size_t i = 0; i < json_array_size(paths); i++) {
        rk_document *document = reopen(editor, json_string_value(json_array_get(paths, i)), &arena);
        const bool is_wanted = document != NULL && wanted != NULL && strcmp(document->path, wanted) == 0;
        active = active == NULL || is_wanted ? document : active;
    }
    active = active != NULL ? active : reopen(editor, start_scene(editor, &arena), &arena);
    if (active != NULL) {
        rk_document_activate(active);
    }
    json_decref(state);
    rk_arena_free(&arena);

    rk_open_documents *notes = RK_NEW(rk_open_documents, 1);
    notes->editor = editor;
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_open_documents", notes, note_documents, destroy_notes});
    RK_SUBSCRIBE(editor->events, rk_editor_closing, on_closing, .user = notes, .owner = notes);
}
