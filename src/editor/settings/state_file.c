#include "editor/settings/state_file.h"

#include "base/json.h"
#include "base/os/file.h"
#include "base/os/path.h"

#define FORMAT 1

json_t *rk_state_file_read(const char *file) {
    if (file == NULL || rk_path_kind_of(file) != RK_PATH_FILE) {
        return json_object();
    }
    json_t *root = NULL;
    rk_json_document document;
    if (rk_json_load(&document, file, NULL)) {
        const bool is_known = json_integer_value(json_object_get(document.root, "format")) <= FORMAT;
        root = is_known && json_is_object(document.root) ? json_incref(document.root) : NULL;
        rk_json_free(&document);
    }
    if (root == NULL) {
        rk_arena arena = {0};
        rk_rename(file, rk_arena_format(&arena, "%s.unread", file), NULL);
        rk_arena_free(&arena);
    }
    return root != NULL ? root : json_object();
}

bool rk_state_file_write(const char *file, json_t *root, rk_error *err) {
    rk_arena arena = {0};
    json_object_set_new(root, "format", json_integer(FORMAT));
    char *json = json_dumps(root, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    const char *text = rk_arena_format(&arena, "%s\n", json);
    const bool ok = rk_make_folder(rk_path_folder(&arena, file), err) && rk_write_file(file, text, strlen(text), err);
    free(json);
    rk_arena_free(&arena);
    return ok;
}
