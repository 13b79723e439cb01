#include "runtime/user_file.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "runtime/game.h"
#include "runtime/options.h"

#define USER_FILE_FORMAT 1

static void pass_as_warning(void *user, const rk_error *problem) {
    rk_error warning = *problem;
    warning.severity = RK_SEVERITY_WARNING;
    rk_report_add(user, &warning);
}

static bool read_file(rk_user_file *file) {
    rk_error err;
    if (!rk_json_load(&file->document, file->path, &err)) {
        return rk_report_add(&file->warnings, &err);
    }
    const rk_node root = rk_node_root(&file->reader);
    if (!rk_node_check_format(&root, USER_FILE_FORMAT)) {
        rk_json_free(&file->document);
        return false;
    }
    return true;
}

rk_node rk_user_file_open_at(rk_user_file *file, const char *path, rk_report *report) {
    *file = (rk_user_file){.path = path, .digits = 6, .warnings = {.receive = pass_as_warning, .user = report}};
    file->reader =
        (rk_node_reader){&file->document, &file->warnings, &rk_project_codes, path != NULL ? rk_path_name(path) : ""};
    const bool exists = file->path != NULL && rk_path_kind_of(file->path) != RK_PATH_MISSING;
    file->is_unreadable = exists && !read_file(file);
    if (!exists || file->is_unreadable) {
        file->document = (rk_json_document){.root = json_pack("{si}", "format", USER_FILE_FORMAT)};
    }
    return rk_node_root(&file->reader);
}

rk_node rk_user_file_open(rk_user_file *file, rk_game *game, const char *name) {
    rk_arena arena = {0};
    const char *options = game->desc.ignores_user ? NULL : rk_options_user_file(&arena, game->parts->project.name);
    const char *path = options != NULL ? rk_path_join(&arena, rk_path_folder(&arena, options), name) : NULL;
    const rk_node root = rk_user_file_open_at(file, path, game->report);
    file->arena = arena;
    return root;
}

// Copied, not moved, if it can be read: a write that then fails must not leave the user without it.
static bool set_aside(rk_user_file *file, rk_error *err) {
    if (!file->is_unreadable && !file->keeps_a_copy) {
        return true;
    }
    const char *aside = rk_arena_format(&file->arena, "%s.old", file->path);
    for (uint32_t number = 2; rk_path_kind_of(aside) != RK_PATH_MISSING; number++) {
        aside = rk_arena_format(&file->arena, "%s.old%u", file->path, number);
    }
    rk_text old = {0};
    const bool ok = file->is_unreadable
                        ? rk_rename(file->path, aside, err)
                        : rk_read_text_file(file->path, &old, err) && rk_write_file(aside, old.items, old.count, err);
    rk_array_free(&old);
    file->is_unreadable &= !ok;
    file->keeps_a_copy &= !ok;
    return ok;
}

bool rk_user_file_save(rk_user_file *file) {
    if (file->path == NULL) {
        return true;
    }
    char *json = json_dumps(file->document.root, JSON_INDENT(2) | (size_t)JSON_REAL_PRECISION(file->digits));
    rk_text text = {0};
    rk_text_printf(&text, "%s\n", json);
    rk_error err;
    const bool ok = rk_make_folder(rk_path_folder(&file->arena, file->path), &err) && set_aside(file, &err) &&
                    rk_write_file(file->path, text.items, text.count, &err);
    if (!ok) {
        rk_report_add(&file->warnings, &err);
    }
    rk_array_free(&text);
    free(json);
    return ok;
}

void rk_user_file_close(rk_user_file *file) {
    rk_json_free(&file->document);
    rk_arena_free(&file->arena);
}

json_t *rk_user_file_object(json_t *parent, const char *key) {
    if (!json_is_object(json_object_get(parent, key))) {
        json_object_set_new(parent, key, json_object());
    }
    return json_object_get(parent, key);
}
