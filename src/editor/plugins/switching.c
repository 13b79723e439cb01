#include "editor/plugins/roster.h"

#include "base/json.h"
#include "base/os/file.h"
#include "editor/core/editor.h"
#include "editor/documents/json_tree.h"
#include "editor/documents/source.h"
#include "editor/plugins/codes.h"
#include "editor/project/edit_game.h"
#include <retick/editor/undo.h>

typedef struct switching {
    rk_editor *editor;
    char *path; ///< Of the manifest, from the project.
    bool is_on;
} switching;

/// Gives `text` the file with the change, and the rest as it was written.
static bool rewrite(const char *file, bool is_on, rk_text *text, rk_error *err) {
    rk_text old = {0};
    rk_json_document json;
    if (!rk_read_text_file(file, &old, err) || !rk_json_parse(&json, file, rk_text_string(&old), old.count, err)) {
        rk_array_free(&old);
        return false;
    }
    json_t *root = json_is_object(json.root)
                       ? rk_json_with(json.root, &(rk_json_step){"enabled"}, 1, is_on ? NULL : json_false())
                       : NULL;
    const bool ok =
        root != NULL || rk_fail(err, RK_CODE_PLUGIN_NOT_SWITCHED, (rk_place){file, 1, 1},
                                "the file holds %s; make it an object, in braces", rk_json_describe(json.root));
    if (ok) {
        rk_source source = {0};
        rk_source_init(&source, old, json.root);
        rk_source_write(&source, root, text);
        rk_source_free(&source);
    } else {
        rk_array_free(&old);
    }
    json_decref(root);
    rk_json_free(&json);
    return ok;
}

static bool write_switch(rk_editor *editor, const char *path, bool is_on, rk_error *err) {
    rk_arena arena = {0};
    rk_text text = {0};
    const char *file = rk_editor_file(editor, &arena, path);
    const bool ok = rewrite(file, is_on, &text, err) && rk_write_file(file, text.items, text.count, err);
    if (ok) {
        // The watcher would take a moment, in which play could start with the old code.
        rk_editor_build(editor);
        RK_PUBLISH(editor->events, rk_project_file_changed, &(rk_project_file_changed){path});
    }
    rk_array_free(&text);
    rk_arena_free(&arena);
    return ok;
}

static void turn(const switching *change, bool is_on) {
    rk_error err;
    if (!write_switch(change->editor, change->path, is_on, &err)) {
        rk_editor_tell(change->editor, &err);
    }
}

static void apply(void *user) {
    const switching *change = user;
    turn(change, change->is_on);
}

static void revert(void *user) {
    const switching *change = user;
    turn(change, !change->is_on);
}

static void destroy(void *user) {
    switching *change = user;
    free(change->path);
    free(change);
}

bool rk_plugin_switch(rk_editor *editor, const char *id, bool is_on, rk_error *err) {
    rk_arena arena = {0};
    const char *path = rk_arena_format(&arena, "plugins/%s/plugin.json", id);
    // A step cannot fail, so the file is tried first.
    const bool ok = write_switch(editor, path, is_on, err);
    if (ok) {
        switching *change = RK_NEW(switching, 1);
        *change = (switching){editor, rk_copy_string(path), is_on};
        rk_editor_do(editor, rk_arena_format(&arena, "%s %s", is_on ? "Enable" : "Disable", id), NULL,
                     &(rk_undoable){change, apply, revert, destroy});
    }
    rk_arena_free(&arena);
    return ok;
}
